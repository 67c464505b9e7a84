"""The Hamming network's recalls, from @x and @y."""

from collections.abc import Callable
from itertools import groupby
from statistics import mode
from typing import NamedTuple

from som_reference import Vector

from ..verification.fitting import sample_evenly
from ..verification.number_parsing import measure_precision
from .log_parser import Log, Record
from .stage import Findings, InsufficientDataError, raise_parse_error
from .steps import SINGLE_PRECISION, get_magnitude, is_finite

MAX_RECALL_COUNT, MAX_ITERATION_COUNT = 200, 300  # that are judged
MAX_OUTPUT = 1e30
MAX_OUTPUT_ERROR = 0.001  # of the largest output


class Recall(NamedTuple):
    line_number: int
    x: Vector
    y: list[Vector]  # y(0), y(1) and so on
    is_complete: bool  # the log goes on after it, so nothing of it was cut off


def extract_recalls(log: Log) -> tuple[list[Recall], Findings]:
    records = [r for r in log.records if r.is_readable and r.x and r.y]
    if not records:
        raise_parse_error(log, "y", "x")
        raise InsufficientDataError("unsure.no_recalls")
    p = mode(len(y) for record in records for y in record.y)
    is_wrapped = 2 * log.continued_counts["y"] > log.tag_counts["y"]
    if p < 2 or (is_wrapped and p != len(log.glyphs)):
        raise InsufficientDataError("unsure.wrapped_outputs")
    recalls = []
    for record in sample_evenly(records, MAX_RECALL_COUNT):
        y = select_whole_outputs(record, p)
        is_cut_off = record is log.records[-1] and log.last_tag == "y"
        if y and is_finite(record.x):
            is_complete = len(y) == len(record.y) and not is_cut_off
            y = remove_reprints(y)
            recalls.append(Recall(record.line_number, record.x, y, is_complete))
    if not recalls:
        raise InsufficientDataError("unsure.outputs_not_finite")
    return recalls, []


def select_output_error(
    recalls: list[Recall], log: Log, has_fault: Callable[[float], bool]
) -> tuple[float, Findings]:
    """The error of a printed output. Short numbers may be exact, or hide a fault."""
    printed = log.printed_samples["y"]
    magnitude = max(get_magnitude(recall.y[0]) for recall in recalls) or 1
    float_error = SINGLE_PRECISION * magnitude
    error = max(measure_precision(printed).compute_error(magnitude), float_error)
    if all(value == value.to_integral() for value in printed):
        return float_error, []
    if error > MAX_OUTPUT_ERROR * magnitude:
        if not has_fault(float_error):
            return float_error, []
        if not has_fault(error):
            raise InsufficientDataError("unsure.few_digits", tag="y")
    return error, []


def select_whole_outputs(record: Record, p: int) -> list[Vector]:
    """Up to a damaged line, an overflow, or a next recall whose @x was lost."""
    outputs: list[Vector] = []
    for y in record.y[:MAX_ITERATION_COUNT]:
        if len(y) != p or get_magnitude(y) > MAX_OUTPUT:
            break
        if outputs and outputs[-1].count(0) > p / 2 and min(y) > 0:
            break  # inactive neurons never become active again
        outputs.append(y)
    return outputs


def remove_reprints(outputs: list[Vector]) -> list[Vector]:
    """Outputs that an iteration leaves equal never change again. So if they do change,
    they were only printed twice."""
    *changing, (_, last) = [(y, list(repeats)) for y, repeats in groupby(outputs)]
    return [y for y, _ in changing] + last
