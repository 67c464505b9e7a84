"""Parse a log as a stream: the tagged numbers that docs/logs.md describes."""

import re
import unicodedata
from array import array
from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from math import isfinite
from pathlib import Path
from typing import NamedTuple

from som_reference import Vector

from ..file_io import annotate_errors, require_text_file
from ..limits import MAX_GLYPHS, MAX_WEIGHTS, require_at_most
from ..verification.number_parsing import (
    NumberFormatError,
    parse_decimal,
    parse_floats,
    split_tokens,
)
from .log_scanner import MAX_ENTRY_LENGTH, Entry, scan_entries

MAX_LOG_BYTES = 1000 * 10**6
MAX_RECORD_ENTRIES = 200_000
MAX_NOISE_LEVELS = 1000
MAX_DISTINCT_INPUTS = 10_000
MAX_QUOTE_LENGTH = 40  # of a label, or of text that an error quotes
MAX_CURVE_VALUE = 1e12

# Records are all kept until one of these two budgets is spent. Then only stretches of
# consecutive records are kept, at growing gaps, and the last stretch of the log.
FULL_RECORD_COUNT = 6000
FULL_COST = 5 * 10**6  # the time to audit the records, in units of one weight's time
NEURON_COST, MAXNET_OUTPUT_COST = 20, 4
STRETCH_LENGTH, MIN_GAP, GAP_GROWTH = 4, 20, 1.02

# To measure a tag's precision, sample its first entries and then every 97th.
SAMPLED_ENTRY_COUNT, SAMPLE_PERIOD, SAMPLES_PER_ENTRY = 20, 97, 50

RESULT_TAGS = "glyph", "map", "curve"  # the other tags belong to a record
LABEL_END = re.compile(r"(?<=.)(?:[\s:;,=]+|(?=[\[({])|$)")


class NoiseLevel(NamedTuple):
    percent: float
    correct_count: float
    shown_count: float


class LoggedGlyph(NamedTuple):
    label: str
    pixels: Vector


class ParseError(NamedTuple):
    message_id: str
    line_number: int
    tag: str
    text: str


@dataclass
class Record:
    """A training step or a recall: an @x, with its @n and its @w or @y."""

    line_number: int
    index: int  # among all the records of the log, kept or not
    n: int | None = None
    x: Vector = ()
    w: "array[float]" = field(default_factory=lambda: array("d"))
    y: list[Vector] = field(default_factory=list)
    is_readable: bool = True


@dataclass
class Log:
    records: list[Record] = field(default_factory=list)
    record_count: int = 0  # kept or not
    input_counts: Counter[tuple[float, ...]] = field(default_factory=Counter)
    glyphs: list[LoggedGlyph] = field(default_factory=list)
    glyph_order: list[int] = field(default_factory=list)  # as printed, with repeats
    map_weights: list[float] = field(default_factory=list)
    curve: list[NoiseLevel] = field(default_factory=list)
    tag_counts: Counter[str] = field(default_factory=Counter)
    last_tag: str = ""
    # By tag: how often a line of bare numbers follows it; its first error; and a
    # sample of its numbers, with their printed digits.
    continued_counts: Counter[str] = field(default_factory=Counter)
    parse_errors: dict[str, ParseError] = field(default_factory=dict)
    printed_samples: dict[str, list[Decimal]] = field(
        default_factory=lambda: defaultdict(list)
    )


def read_log(path: Path, encoding: str = "utf-8") -> Log:
    with annotate_errors(path, encoding):
        if path.stat().st_size > MAX_LOG_BYTES:
            raise ValueError(
                f"it is over the limit of {MAX_LOG_BYTES // 10**6} MB: use the print"
                " statements of docs/logs.md"
            )
        require_text_file(path)
        with open(path, encoding=encoding) as file:
            return parse_log(iter(lambda: file.readline(MAX_ENTRY_LENGTH + 1), ""))


def parse_log(lines: Iterable[str]) -> Log:
    builder = LogBuilder()
    for entry in scan_entries(lines, builder.log.continued_counts):
        builder.add_entry(entry)
    return builder.finish_log()


class LogBuilder:
    """Groups entries into records, and parses the records that sampling keeps."""

    def __init__(self) -> None:
        self.log = Log()
        self.sampler = RecordSampler()
        self.entries: list[Entry] = []  # of the current record
        self.tags: set[str] = set()  # of the current record
        self.prints_weights_first = False
        # The index and the entries of the latest records, if they were not kept.
        self.skipped: deque[tuple[int, list[Entry]]] = deque(maxlen=STRETCH_LENGTH)
        self.input_texts: Counter[str] = Counter()
        self.parsed_counts: Counter[str] = Counter()

    def add_entry(self, entry: Entry) -> None:
        self.log.tag_counts[entry.tag] += 1
        self.log.last_tag = entry.tag
        if entry.tag in RESULT_TAGS:
            try:
                self.parse_result(entry)
            except NumberFormatError as error:
                self.add_error(entry, error)
            return
        if not self.entries:
            if entry.tag == "y":
                return  # it belongs to no input
            self.prints_weights_first = entry.tag == "w"
        elif self.starts_record(entry.tag):
            self.finish_record()
        self.entries.append(entry)
        self.tags.add(entry.tag)
        require_at_most(MAX_RECORD_ENTRIES, len(self.entries), "tags in one step")
        if entry.tag == "x" and len(self.input_texts) < MAX_DISTINCT_INPUTS:
            self.input_texts[entry.text] += 1

    def starts_record(self, tag: str) -> bool:
        """@n does. Without it, @x does, or @w in a log that prints @w first."""
        if tag == "w" and self.prints_weights_first:
            return "x" in self.tags and "n" not in self.tags
        return tag == "n" or (tag == "x" and "x" in self.tags)

    def finish_record(self) -> None:
        index = self.log.record_count
        if self.sampler.select_record(index, has_outputs=bool(self.tags & {"w", "y"})):
            record = self.parse_record(index, self.entries)
            self.sampler.add_cost(record)
            self.log.records.append(record)
        else:
            self.skipped.append((index, self.entries))
        self.log.record_count += 1
        self.entries, self.tags = [], set()

    def finish_log(self) -> Log:
        log = self.log
        if self.entries:
            self.finish_record()
        for index, entries in self.skipped:
            if index >= log.record_count - STRETCH_LENGTH:
                log.records.append(self.parse_record(index, entries))
        log.records.sort(key=lambda record: record.index)
        for text, count in self.input_texts.items():
            with suppress(NumberFormatError):
                log.input_counts[tuple(parse_floats(split_tokens(text)))] += count
        return log

    def parse_record(self, index: int, entries: list[Entry]) -> Record:
        record = Record(entries[0].line_number, index)
        for entry in entries:
            try:
                self.parse_field(record, entry)
            except NumberFormatError as error:
                self.add_error(entry, error)
                record.is_readable = False
        return record

    def parse_field(self, record: Record, entry: Entry) -> None:
        values = self.parse_values(entry.tag, entry.text)
        if entry.tag == "n":
            if len(values) != 1 or not isfinite(values[0]):
                raise NumberFormatError(entry.text.strip())
            record.n = int(values[0])
        elif entry.tag == "x":
            record.x = tuple(values)
        elif entry.tag == "w":
            record.w.extend(values)
            require_at_most(MAX_WEIGHTS, len(record.w), "weights in one step")
        else:
            record.y.append(values)

    def parse_result(self, entry: Entry) -> None:
        log = self.log
        if entry.tag == "glyph":
            label, pixel_text = split_label(entry.text)
            glyph = LoggedGlyph(label, tuple(self.parse_values("glyph", pixel_text)))
            if glyph not in log.glyphs:
                log.glyphs.append(glyph)
            if len(log.glyph_order) < MAX_GLYPHS:
                log.glyph_order.append(log.glyphs.index(glyph))
            require_at_most(MAX_GLYPHS, len(log.glyphs), "glyphs")
            pixel_count = sum(len(logged.pixels) for logged in log.glyphs)
            require_at_most(MAX_WEIGHTS, pixel_count, "pixels in all the glyphs")
        elif entry.tag == "map":
            log.map_weights += self.parse_values("map", entry.text)
            require_at_most(MAX_WEIGHTS, len(log.map_weights), "weights in @map")
        else:
            values = self.parse_values("curve", re.sub("[%/]", " ", entry.text))
            if len(values) != 3 or not all(0 <= v < MAX_CURVE_VALUE for v in values):
                raise NumberFormatError(entry.text.strip())
            log.curve.append(NoiseLevel(*values))
            require_at_most(MAX_NOISE_LEVELS, len(log.curve), "levels in @curve")

    def parse_values(self, tag: str, text: str) -> list[float]:
        tokens = split_tokens(text)
        values = parse_floats(tokens)
        self.parsed_counts[tag] += 1
        count = self.parsed_counts[tag]
        if count < SAMPLED_ENTRY_COUNT or count % SAMPLE_PERIOD == 0:
            stride = len(tokens) // SAMPLES_PER_ENTRY + 1
            self.log.printed_samples[tag] += map(parse_decimal, tokens[::stride])
        return values

    def add_error(self, entry: Entry, error: NumberFormatError) -> None:
        message_id, text = "log.not_a_number", error.token
        if error.token == "...":
            message_id = "log.numpy_ellipsis"
        elif entry.tag == "curve":
            message_id, text = "log.curve_format", entry.text.strip()[:MAX_QUOTE_LENGTH]
        parse_error = ParseError(message_id, entry.line_number, entry.tag, text)
        self.log.parse_errors.setdefault(entry.tag, parse_error)


class RecordSampler:
    """Decides which records are kept, so that a long log takes bounded time."""

    def __init__(self) -> None:
        self.cost = 0
        self.position = -1  # of the latest record, among those with @w or @y
        self.stretch_start = 0

    def select_record(self, index: int, has_outputs: bool) -> bool:
        if not has_outputs:
            return index < FULL_RECORD_COUNT
        self.position += 1
        if self.position < FULL_RECORD_COUNT and self.cost < FULL_COST:
            self.stretch_start = self.position
        elif self.position >= self.stretch_start + STRETCH_LENGTH:
            self.stretch_start = round(GAP_GROWTH * self.position) + MIN_GAP
        return self.position >= self.stretch_start

    def add_cost(self, record: Record) -> None:
        neuron_count = len(record.w) // max(1, len(record.x))
        self.cost += len(record.w) + NEURON_COST * neuron_count
        self.cost += MAXNET_OUTPUT_COST * sum(map(len, record.y))


def split_label(text: str) -> tuple[str, str]:
    """Return the label and the rest. The first word is the label, even if it is a
    number.

    >>> split_label(" 7: [1, -1]"), split_label("'Ż',1,-1")
    (('7', '[1, -1]'), ('Ż', '1,-1'))
    """
    label, pixel_text = LABEL_END.split(text.strip() or "?", maxsplit=1)
    label = "".join(filter(str.isprintable, label.strip("'\"") or label))
    return unicodedata.normalize("NFC", label)[:MAX_QUOTE_LENGTH] or "?", pixel_text
