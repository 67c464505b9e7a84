"""A lecturer's table, with a row for each log: as aligned text, or as CSV."""

from dataclasses import replace
from math import isfinite
from typing import NamedTuple
from unicodedata import normalize

from ..audit import AuditResult, ScheduleFit
from ..audit.output import (
    MAIN_STATUSES,
    convert_to_json,
    format_summary,
    select_findings,
)
from ..file_io import format_spreadsheet
from ..verification.findings import Message
from .options import CONSTANTS

CSV_COLUMNS = (
    *("log", "verdict", "equations", "lattice"),
    *("eta_law", "eta0", "tau2", "sigma_law", "sigma0", "tau1"),
    *("clean", "finding"),
)
TEXT_COLUMNS = [column for column in CSV_COLUMNS if not column.endswith("_law")]


class Row(NamedTuple):
    """All that is printed for a log. A worker process returns it quickly."""

    cells: dict[str, str]  # by column; an unknown value is absent
    json: dict[str, object]


def create_row(name: str, result: AuditResult, language: str) -> Row:
    cells = {
        "log": name,
        "verdict": result.verdict,
        "equations": " ".join(result.equations),
        "finding": format_first_finding(result, language),
    }
    if result.lattices and result.lattice:  # not a guess
        cells["lattice"] = result.lattice.size
        if result.lattice.kind != "rectangle":
            cells["lattice"] += f" {result.lattice.kind}"
    if result.has_true_start:
        cells |= format_schedule(result.eta, "eta_law", "eta0", "tau2")
        cells |= format_schedule(result.sigma, "sigma_law", "sigma0", "tau1")
    if (fraction := compute_clean_fraction(result)) is not None:
        cells["clean"] = f"{fraction:.0%}"
    return Row(cells, {"log": name} | convert_to_json(result, language))


def create_error_row(name: str, message: str) -> Row:
    return Row(
        {"log": name, "verdict": "error", "finding": message},
        {"log": name, "verdict": "error", "equations": [], "message": message},
    )


def format_first_finding(result: AuditResult, language: str) -> str:
    findings = select_findings(result, *MAIN_STATUSES)
    return format_summary(replace(result, findings=findings[:1]), language)


def format_schedule(
    fit: ScheduleFit | None, law_column: str, start_column: str, tau_column: str
) -> dict[str, str]:
    if fit is None:
        return {}
    cells = {law_column: fit.law, start_column: f"{fit.start:.3g}"}
    if isfinite(fit.tau):
        cells[tau_column] = f"{fit.tau:.5g}"
    return cells


def compute_clean_fraction(result: AuditResult) -> float | None:
    """Of the clean glyphs: by the logged map, or else by the program's own test."""
    if result.outcome:
        return result.outcome.correct_count / result.outcome.glyph_count
    for level in result.curve.levels if result.curve else []:
        if level.percent == 0:
            return level.correct_count / level.shown_count
    return None


def format_table(rows: list[Row], language: str) -> str:
    header = [
        column if column in CONSTANTS else Message(f"table.{column}").format(language)
        for column in TEXT_COLUMNS
    ]
    lines = [header]
    lines += [[get_cell(row, column) or "-" for column in TEXT_COLUMNS] for row in rows]
    widths = [max(map(len, cells)) for cells in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)


def format_csv(rows: list[Row]) -> str:
    lines = [[get_cell(row, column) for column in CSV_COLUMNS] for row in rows]
    return format_spreadsheet([CSV_COLUMNS, *lines])


def get_cell(row: Row, column: str) -> str:
    """As one line of printable text, since a student chooses names and labels."""
    text = normalize("NFC", row.cells.get(column, ""))
    return "".join(character if character.isprintable() else " " for character in text)
