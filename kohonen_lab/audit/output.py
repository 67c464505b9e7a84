"""An audit's result as text for a terminal, as one line, and as JSON."""

from contextlib import redirect_stdout
from io import StringIO
from itertools import zip_longest
from textwrap import wrap

import som_reference as som

from ..rendering.text_plots import WRAP_WIDTH, print_lattice
from ..verification.catalogue import ACCEPT_IDS, Status
from ..verification.findings import Finding, Message, Text, format_text
from .measurements import generate_measurements
from .noise_curve import CurveFit
from .result import AuditResult

NAME_WIDTH, VALUE_WIDTH = 20, 32  # of the table of measurements
MAIN_STATUSES = Status.FAULT, Status.UNSURE, Status.VARIANT, Status.ACCEPTED
LISTED_STATUSES = (
    Status.UNSURE,
    Status.VARIANT,
    Status.ACCEPTED,
    Status.SKIPPED,
    Status.NOTE,
)


def select_findings(result: AuditResult, *statuses: Status) -> list[Finding]:
    return [f for status in statuses for f in result.findings if f.status is status]


def format_causes(finding: Finding, language: str) -> str:
    separator = Message("either", a="", b="").format(language)
    return separator.join(cause.format(language) for cause in finding.causes)


def format_brief(finding: Finding, language: str) -> str:
    """One line: the hypotheses and the observation, whichever the finding has."""
    observation = finding.observation.format(language) if finding.observation else ""
    return ". ".join(filter(None, [format_causes(finding, language), observation]))


def format_finding(finding: Finding, language: str) -> list[str]:
    """A headline; and for a fault the observation, its causes and a worked step."""
    if finding.status is not Status.FAULT:
        return [format_brief(finding, language)]
    equation = Message(f"equation.{finding.equation}")
    texts: list[Message | str] = [Message("wrong", equation=equation)]
    if finding.observation:
        texts.append(finding.observation)
    if len(finding.causes) == 1:
        texts.append(Message("cause", cause=finding.causes[0]))
    elif finding.causes:
        texts.append(Message("causes"))
        texts += [f"- {cause.format(language)}" for cause in finding.causes]
    if finding.hypothesis_id in ACCEPT_IDS:
        texts.append(Message("accept_hint", name=finding.hypothesis_id))
    return [format_text(text, language) for text in (*texts, *finding.example)]


def format_summary(result: AuditResult, language: str = "en") -> str:
    """The findings that decide the verdict, in one line."""
    faults = []
    for fault in select_findings(result, Status.FAULT):
        text = format_causes(fault, language) or format_brief(fault, language)
        faults.append(f"{fault.equation}: {text}")
    doubts = select_findings(result, Status.UNSURE)[:1]
    others = doubts or select_findings(result, Status.VARIANT, Status.ACCEPTED)
    parts = faults or [format_brief(finding, language) for finding in others]
    return "; ".join(parts) or Message("summary.pass").format(language)


def convert_to_json(result: AuditResult, language: str = "en") -> dict[str, object]:
    def list_texts(status: Status) -> list[str]:
        return [format_brief(f, language) for f in select_findings(result, status)]

    def convert_fault(fault: Finding) -> dict[str, object]:
        texts = filter(None, [fault.observation, *fault.example])
        return {
            "equation": fault.equation,
            "mistake": format_causes(fault, language) or None,
            "worked": [format_text(text, language) for text in texts],
            "hypotheses": [cause.id for cause in fault.causes],
            "step": fault.n,
        }

    return {
        "verdict": result.verdict,
        "equations": result.equations,
        "message": format_summary(result, language),
        "faults": list(map(convert_fault, select_findings(result, Status.FAULT))),
        "variants": list_texts(Status.VARIANT),
        "accepted": list_texts(Status.ACCEPTED),
        "doubts": list_texts(Status.UNSURE),
        "skipped": list_texts(Status.SKIPPED),
        "notes": list_texts(Status.NOTE),
        "measured": {
            name: format_text(value, language)
            for name, value, _ in generate_measurements(result)
        },
    }


def format_result(result: AuditResult, language: str = "en") -> str:
    sections = [
        [line for text in format_finding(fault, language) for line in wrap_line(text)]
        for fault in select_findings(result, Status.FAULT)
    ]
    if not sections:
        sections.append(
            wrap_line(Message(f"verdict.{result.verdict}").format(language))
        )
    for status in LISTED_STATUSES:
        if findings := select_findings(result, status):
            items = [f"- {format_brief(finding, language)}" for finding in findings]
            title = Message(f"title.{status.value}").format(language)
            sections.append(
                [title, *(row for item in items for row in wrap_line(item))]
            )
    sections.append(format_measurements(result, language))
    sections.append(format_winner_map(result, language))
    if result.curve and result.curve.recomputed:
        sections.append(format_curve(result.curve, language))
    return "\n\n".join("\n".join(lines) for lines in sections if lines)


def wrap_line(text: str) -> list[str]:
    indent = "  " if text.startswith("- ") else ""
    return wrap(text, WRAP_WIDTH, subsequent_indent=indent, break_on_hyphens=False)


def format_measurements(result: AuditResult, language: str) -> list[str]:
    rows: list[tuple[Text, Text, Text]] = [
        (Message(f"row.{name.replace(' ', '_')}"), value, lecture)
        for name, value, lecture in generate_measurements(result)
    ]
    if not rows:
        return []
    lines = []
    rows.insert(0, ("", Message("title.measured"), Message("title.lecture")))
    for row in rows:
        name, value, lecture = (format_text(text, language) for text in row)
        lecture_width = WRAP_WIDTH - NAME_WIDTH - VALUE_WIDTH
        value_width = VALUE_WIDTH if lecture else VALUE_WIDTH + lecture_width
        columns = (
            wrap(name, NAME_WIDTH - 1),
            wrap(value, value_width - 1),
            wrap(lecture, lecture_width),
        )
        for a, b, c in zip_longest(*columns, fillvalue=""):
            lines.append(f"{a:{NAME_WIDTH}}{b:{VALUE_WIDTH}}{c}".rstrip())
    return lines


def format_winner_map(result: AuditResult, language: str) -> list[str]:
    if not (result.glyphs and result.weights and result.lattice and result.outcome):
        return []
    glyphs, w = result.glyphs.encoded, result.weights
    winners = {som.winner(glyph.x, w) for glyph in glyphs}
    labels = som.neuron_labels(glyphs, w)
    cells = [f"[{a}]" if j in winners else a for j, a in enumerate(labels)]
    notes = [
        Message("note.shared_winner", labels=", ".join(shared))
        for shared in result.outcome.shared_labels
    ]
    if not result.lattices:
        notes.append(Message("note.lattice_guessed", size=result.lattice.size))
    with redirect_stdout(StringIO()) as text:
        print(*wrap_line(Message("title.winner_map").format(language)), "", sep="\n")
        print_lattice(cells, som.rectangle(*result.lattice.shape))
        for note in notes:
            print(*wrap_line(note.format(language)), sep="\n")
    return text.getvalue().rstrip().splitlines()


def format_curve(curve: CurveFit, language: str) -> list[str]:
    actual = [correct / shown for _, correct, shown in curve.levels]
    percents = [level.percent for level in curve.levels]
    curves = {
        Message(name).format(language): {
            percent: 100 * accuracy
            for percent, accuracy in zip(percents, accuracies, strict=True)
        }
        for name, accuracies in ({"curve.yours": actual} | curve.recomputed).items()
    }
    with redirect_stdout(StringIO()) as text:
        print(Message("title.curve").format(language))
        som.print_curves(dict(list(curves.items())[:2]))
        noise = Message("curve.noise").format(language)
        print(f"{noise:>7}", *(f"{name:>14}" for name in curves))
        for percent in percents:
            print(f"{percent:7.4g}", *(f"{c[percent]:14.1f}" for c in curves.values()))
    return text.getvalue().splitlines()
