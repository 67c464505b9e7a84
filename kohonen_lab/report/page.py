"""The report's layout: what section 3.2 of the lab asks for, as one HTML page."""

from hashlib import sha256
from html import escape
from math import sqrt
from pathlib import Path
from textwrap import wrap

from ..rendering.mathml import FORMULAS, render_mathml
from ..rendering.page import render_page
from ..rendering.svg import draw_glyph
from .markup import (
    Locale,
    render_blank,
    render_fields,
    render_figures,
    render_table,
    render_text,
)
from .network_section import render_network
from .noise_section import render_noise_test
from .results import Results

ASSETS = [Path(__file__).with_name(name) for name in ("report.css", "report.js")]
TITLE_FIELDS = "school", "student", "group", "teacher", "date"

# These keep the report within six A4 sheets.
MAX_GLYPH_WIDTH_MM = 14
GLYPH_SQUARE_MM = 110  # many glyphs shrink to fill a square with this side
MAX_ENCODING_LINES = 16
ENCODING_LINE_WIDTH = 86

Source = tuple[str, str]  # a file's name and text


def render_report(
    results: Results, language: str, sources: list[Source], command: str | None
) -> str:
    """command reproduces a run of the reference, and is None for a student's log."""
    locale, glyphs = Locale(language), results.glyphs.drawings
    task = locale("task", count=len(glyphs), m=len(glyphs[0].x))
    sections = {
        "task": [render_text("p", task)],
        "formulas": render_formulas(locale),
        "training_set": [render_training_set(results)],
        "encoding": render_encoding(locale, results),
        "network": render_network(locale, results),
        "results": render_noise_test(locale, results),
        "conclusions": [render_blank("conclusions", locale("section.conclusions"))],
    }
    if sources:
        sections["source"] = [
            render_text("h3", name) + render_text("pre", text) for name, text in sources
        ]
    body = [render_toolbar(locale), *render_title_block(locale, command)]
    for number, (name, parts) in enumerate(sections.items(), 1):
        heading = render_text("h2", f"{number}. " + locale(f"section.{name}"))
        body += ["<section>", heading, *parts, "</section>"]
    # Typed text belongs to the results, so it survives a new --source or --lang.
    data = {"reportId": sha256(repr(results).encode()).hexdigest()}
    return render_page(language, locale("title"), "\n".join(body), ASSETS, data)


def render_toolbar(locale: Locale) -> str:
    return f"""<nav>{render_text("p", locale("toolbar.help"))}
<button id="save">{escape(locale("toolbar.save"))}</button>
<button id="print">{escape(locale("toolbar.print"))}</button>
<p id="storage-warning" hidden>{escape(locale("toolbar.storage_warning"))}</p></nav>"""


def render_title_block(locale: Locale, command: str | None) -> list[str]:
    label = locale("field.number")
    subtitle = f"<p>{escape(label)} {render_blank('field.number', label)}</p>"
    parts = [
        f"<header>{subtitle}{render_text('h1', locale('title'))}</header>",
        render_fields(
            locale, "fields", {f"field.{name}": None for name in TITLE_FIELDS}
        ),
    ]
    if command:
        notice = render_text("p", locale("reference_notice")) + render_text(
            "pre", command
        )
        parts.append(f'<div class="reference-notice">{notice}</div>')
    return parts


def render_formulas(locale: Locale) -> list[str]:
    rows = []
    for tag, formula in FORMULAS.items():
        name = escape(locale(f"formula.{tag}"))
        # The parts of a formula wrap on a narrow screen.
        parts = [render_mathml(part, "block") for part in formula.split("~")]
        rows.append([name, "".join(parts), f"({tag})"])
    return [render_table("formulas", rows), render_text("p", locale("formula.symbols"))]


def render_training_set(results: Results) -> str:
    glyphs = results.glyphs.drawings
    width = min(MAX_GLYPH_WIDTH_MM, GLYPH_SQUARE_MM / sqrt(len(glyphs)))
    figures = [(draw_glyph(g.label, g.x, g.cols), g.label) for g in glyphs]
    return render_figures(figures, f"{width:.1f}mm")


def render_encoding(locale: Locale, results: Results) -> list[str]:
    """A log shows neither a glyph's shape nor its colours, so the text says only how
    the report draws the vectors."""
    glyphs = results.glyphs
    on, off = locale.format_number(glyphs.on), locale.format_number(glyphs.off)
    m, cols = len(glyphs.drawings[0].x), glyphs.drawings[0].cols
    size = f"{m // cols}×{cols}"
    sentences = [locale("encoding.vector", m=m, size=size, on=on, off=off)]
    if glyphs.is_normalised:
        sentences.append(locale("encoding.normalised"))
    lines = []
    for glyph in glyphs.drawings:
        values = " ".join((on if x_k > 0 else off).rjust(2) for x_k in glyph.x)
        line = f"{glyph.label}: {values}"
        lines += wrap(line, ENCODING_LINE_WIDTH, subsequent_indent="   ")
    if len(lines) > MAX_ENCODING_LINES:
        sentences.append(locale("encoding.examples"))
        lines[MAX_ENCODING_LINES:] = ["…"]
    return [render_text("p", " ".join(sentences)), render_text("pre", "\n".join(lines))]
