"""The command line: python -m kohonen_lab COMMAND."""

import sys
from importlib import import_module

from som_reference import exit_status

from .cli.options import Parser

# Each module has add_options(parser) and command(args). Only one is imported.
COMMANDS = {
    "audit": ("audit", "judge your own program from the log of its run"),
    "check": ("oracle.check_command", "put our cases to a program in any language"),
    "cases": ("oracle.cases_command", "save the check's cases as plain files"),
    "solve": ("oracle.solve_command", "answer one case from standard input"),
    "lesson": ("lessons", "see the lectures' claims at work"),
    "glyphs": ("glyph_files.command", "print a glyph file as it is read"),
    "map": ("table_map", "map the rows of your own table"),
    "report": ("report", "write the lab's report as HTML"),
}


def run() -> int | None:
    top = Parser(prog="kohonen-lab", description="Tools built on the two references.")
    commands = top.add_subparsers(required=True, dest="command")
    for name, (path, text) in COMMANDS.items():
        parser = commands.add_parser(name, help=text, description=text)
        if sys.argv[1:2] == [name]:
            module = import_module(f"kohonen_lab.{path}")
            module.add_options(parser)
    args = top.parse_args()
    status: int | None = module.command(args)
    return status


def main() -> int:
    return exit_status(run)


if __name__ == "__main__":
    sys.exit(main())
