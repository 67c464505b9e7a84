"""Turn a log's records into steps: an input, and the weights before and after it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from math import hypot, inf, isfinite, sqrt
from statistics import mode
from typing import NamedTuple

from som_reference import Vector, Vectors

from ..limits import MAX_NEURONS, require_at_most
from ..verification.findings import Message
from ..verification.fitting import are_close, is_mostly_true, sample_evenly
from ..verification.number_parsing import Precision, measure_precision
from ..wta import normalise
from .log_parser import Log, Record
from .log_scanner import TRUSTED_DIGIT_COUNT
from .stage import Findings, InsufficientDataError, raise_parse_error

MAX_MAGNITUDE = 1e100  # a larger number counts as not finite: its square may overflow
MAX_WEIGHT_GROWTH = 1e4  # times the first weights; diverged steps are not measured
MIN_MEASURED_STEPS = 6  # even if they diverge, since their rates show why
SINGLE_PRECISION: float = 10**-TRUSTED_DIGIT_COUNT
MIN_COMPLETE_FRACTION = 0.7  # of the records with weights
MIN_INCREASING_FRACTION = 0.97  # of @n, if it counts steps


def keep_input(x: Vector) -> Vector:
    return x


def normalise_vector(x: Vector) -> Vector:
    return normalise(x) if hypot(*x) else x


def convert_to_bipolar(x: Vector) -> Vector:
    return tuple(2 * x_k - 1 for x_k in x)


class LogLayout(NamedTuple):
    encode: Callable[[Vector], Vector] = keep_input  # applied after x is printed
    is_by_component: bool = False  # as a Fortran w(j, k) prints
    is_printed_after: bool = True  # the weights are printed after the update
    is_normalised_first: bool = False  # a step starts by normalising the weights


ENCODING_NOTES: dict[Callable[[Vector], Vector], str] = {
    normalise_vector: "note.input_normalised",
    convert_to_bipolar: "note.input_bipolar",
}
LAYOUTS = [
    LogLayout(encode, is_by_component, is_printed_after)
    for encode in (keep_input, *ENCODING_NOTES)
    for is_by_component in (False, True)
    for is_printed_after in (False, True)
]


def split_weights(flat: Vector, m: int, is_by_component: bool) -> Vectors:
    """One vector for each neuron.

    >>> split_weights([1, 2, 3, 4, 5, 6], 2, is_by_component=True)
    [(1, 4), (2, 5), (3, 6)]
    """
    l = len(flat) // m
    if is_by_component:
        return [tuple(flat[j::l]) for j in range(l)]
    return [tuple(flat[j * m : j * m + m]) for j in range(l)]


class Snapshot(NamedTuple):
    """A record with a whole input and all the weights."""

    n: int
    line_number: int
    x: Vector
    w: Vector  # flat, as printed


class Pair(NamedTuple):
    """The snapshots of two consecutive steps."""

    first: Snapshot
    second: Snapshot
    error: float  # of a printed weight

    @property
    def has_changed(self) -> bool:
        return self.first.w != self.second.w


class Trace(NamedTuple):
    """The training steps that a log holds."""

    snapshots: list[Snapshot]
    pairs: list[Pair]
    has_step_numbers: bool  # else n is the record's index


@dataclass(frozen=True)
class Step:
    pair: Pair
    layout: LogLayout

    @property
    def snapshot(self) -> Snapshot:
        """The one that holds this step's n and x."""
        return self.pair.second if self.layout.is_printed_after else self.pair.first

    @property
    def n(self) -> int:
        return self.snapshot.n

    @cached_property
    def x(self) -> Vector:
        return self.layout.encode(self.snapshot.x)

    @property
    def other_x(self) -> Vector:
        """The input of the neighbouring step in the pair."""
        first, second, _ = self.pair
        return self.layout.encode(first.x if self.layout.is_printed_after else second.x)

    @cached_property
    def before(self) -> Vectors:
        w = split_weights(self.pair.first.w, len(self.x), self.layout.is_by_component)
        return list(map(normalise_vector, w)) if self.layout.is_normalised_first else w

    @cached_property
    def after(self) -> Vectors:
        return split_weights(
            self.pair.second.w, len(self.x), self.layout.is_by_component
        )

    @property
    def changed_neurons(self) -> list[int]:
        return [j for j, w_j in enumerate(self.before) if w_j != self.after[j]]

    @property
    def tolerance(self) -> float:
        """The longest change of a weight vector that rounding alone can cause."""
        return 2 * self.pair.error * sqrt(len(self.x))

    @property
    def location(self) -> Message:
        return Message("at_step", n=self.n, line=self.snapshot.line_number)


def get_magnitude(values: Vector) -> float:
    """The largest absolute value, or infinity if any value is not finite."""
    return max(max(values), -min(values)) if isfinite(sum(values)) else inf


def is_finite(values: Vector) -> bool:
    return get_magnitude(values) <= MAX_MAGNITUDE


def extract_trace(log: Log) -> tuple[Trace, Findings]:
    step_numbers = number_records(log.records)
    snapshots = []
    for record in select_complete_records(log):
        n = step_numbers.get(record.index) if step_numbers else record.index
        if n is not None:
            snapshots.append(Snapshot(n, record.line_number, record.x, record.w))
    if not snapshots:
        raise InsufficientDataError("unsure.no_steps")
    return Trace(snapshots, pair_snapshots(snapshots, log), bool(step_numbers)), []


def select_complete_records(log: Log) -> list[Record]:
    """Those with the most common count of numbers. The others have lost a line."""
    records = [r for r in log.records if r.is_readable and r.x and r.w]
    unreadable_count = sum(not record.is_readable for record in log.records)
    if len(records) < MIN_COMPLETE_FRACTION * (len(records) + unreadable_count):
        raise_parse_error(log, "x", "w", "n")
    if not records:
        raise InsufficientDataError("unsure.no_steps")
    m, size = mode((len(r.x), len(r.w)) for r in records)
    complete = [r for r in records if (len(r.x), len(r.w)) == (m, size)]
    is_irregular = len(complete) < MIN_COMPLETE_FRACTION * len(records)
    if size % m or size == m or m == 1 or is_irregular:
        require_unwrapped(log)
        raise InsufficientDataError("unsure.number_count", m=m, size=size)
    require_at_most(MAX_NEURONS, size // m, "neurons")
    if not all(is_finite(record.x) for record in complete):
        raise InsufficientDataError("unsure.input_not_finite")
    if len(log.map_weights) != size and has_weights_twice(complete):
        return [replace(record, w=record.w[: size // 2]) for record in complete]
    return complete


def require_unwrapped(log: Log) -> None:
    """Explains a log that does not fit otherwise: the parser drops untagged lines."""
    if 2 * log.continued_counts["w"] > log.tag_counts["w"]:
        raise InsufficientDataError("unsure.wrapped_weights")


def has_weights_twice(records: list[Record]) -> bool:
    """Are the weights printed both before and after the update?"""
    m, half = len(records[0].x), len(records[0].w) // 2
    if half % m or half == m:
        return False

    def has_distinct_neurons(w: Vector) -> bool:
        """Else any two halves are equal."""
        return not are_close(w[m:], w[:-m], 0.001 * get_magnitude(w))

    repeats = [
        a.w[half:] in (a.w[:half], b.w[:half])
        for a, b in sample_evenly(list(pairwise(records)), 50)
        if a.index + 1 == b.index and a.w != b.w and has_distinct_neurons(a.w)
    ]
    return is_mostly_true(repeats, 0.8)


def number_records(records: list[Record]) -> dict[int, int]:
    """The step number by record index. Where @n restarts for a second phase, the
    count goes on after a gap. Empty if @n counts epochs, or within an epoch."""
    printed = {r.index: r.n for r in records if r.n is not None}
    increases = [b > a for a, b in pairwise(printed.values())]
    if not is_mostly_true(increases, MIN_INCREASING_FRACTION):
        return {}
    numbers: dict[int, int] = {}
    offset, last_n = 0, None
    for index, n in printed.items():
        if last_n is not None and n + offset <= last_n:
            offset = last_n + 2 - n
        numbers[index] = last_n = n + offset
    return numbers


def measure_stored_error(snapshots: list[Snapshot]) -> float:
    """A program may round its weights to fewer decimals than it prints."""
    for decimal_count in range(TRUSTED_DIGIT_COUNT):
        weights = (v for snapshot in snapshots for v in snapshot.w if isfinite(v))
        if all(round(v, decimal_count) == v for v in weights):
            # Integer weights are a fault with a test of its own.
            return (
                Precision(decimal_count, inf).compute_error(1) if decimal_count else 0
            )
    return 0


def pair_snapshots(snapshots: list[Snapshot], log: Log) -> list[Pair]:
    """The pairs of consecutive steps, until the weights diverge."""
    precision = measure_precision(log.printed_samples["w"])
    input_magnitude = max(get_magnitude(snapshot.x) for snapshot in snapshots)
    magnitudes = [get_magnitude(snapshot.w) for snapshot in snapshots]
    limit = min(MAX_MAGNITUDE, MAX_WEIGHT_GROWTH * (input_magnitude + magnitudes[0]))
    stored_error = measure_stored_error(snapshots)
    pairs = []
    for k, (first, second) in enumerate(pairwise(snapshots)):
        magnitude = max(magnitudes[k : k + 2])
        if magnitude > (limit if k >= MIN_MEASURED_STEPS else MAX_MAGNITUDE):
            break
        if second.n == first.n + 1:
            float_error = SINGLE_PRECISION * max(magnitude, input_magnitude, 1e-24)
            error = max(precision.compute_error(magnitude), float_error, stored_error)
            pairs.append(Pair(first, second, error))
    return pairs
