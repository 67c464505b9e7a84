"""How much of the training run a log shows."""

from collections.abc import Mapping
from itertools import combinations, pairwise
from math import dist
from statistics import fmean
from typing import NamedTuple

from som_reference import Vectors, compute_radius

from ..verification.findings import Message, create_finding
from ..verification.fitting import sample_evenly
from .continuity import Continuity
from .log_parser import Log
from .precision import MAX_FIRST_N
from .rates import StepRates
from .stage import Findings, InsufficientDataError
from .update_rule import UpdateFit

MAX_INITIAL_RADIUS = 0.3  # of small random weights, in radii of the inputs
MAX_ORDERED_RATIO = 0.88  # of the distance between neighbours to that between any two
MIN_MOVING_STEPS = 10  # for a pass


class RunExtent(NamedTuple):
    has_start: bool  # the log shows the first steps
    has_end: bool  # and @map follows its last step
    is_first_part: bool  # it has one stretch of steps, and @map is from much later
    last_n: int  # the run has at least so many steps
    input_count: int  # of distinct inputs
    pass_count: float  # how often an input is logged, on average
    first_gap_n: int | None  # later values of n are too low
    constants: Mapping[str, float]  # those that the user expects


def measure_run_extent(
    log: Log,
    update: UpdateFit,
    continuity: Continuity | None,
    constants: Mapping[str, float],
) -> RunExtent:
    inputs = list({rates.step.x for rates in update.step_rates})
    has_end = continuity is not None and continuity.has_end
    first, last = update.step_rates[0], update.step_rates[-1]
    is_sampled = last.n - first.n > 2 * len(update.step_rates)
    if printed_ns := [record.n for record in log.records if record.n is not None]:
        has_start = max(printed_ns[0], first.n) <= MAX_FIRST_N
    else:
        has_start = is_untrained(first.step.before, inputs)
    input_count = len(log.input_counts)
    pass_count = log.input_counts.total() / input_count
    return RunExtent(
        has_start,
        has_end,
        continuity is not None and not has_end and not is_sampled,
        last.n,
        input_count,
        pass_count,
        update.first_gap_n,
        constants,
    )


def verify_data_volume(
    step_rates: list[StepRates], run: RunExtent
) -> tuple[None, Findings]:
    """A few steps, or steps in which nothing moves, are no evidence for a pass."""
    moving = [rates for rates in step_rates if rates.moved]
    if len(moving) < MIN_MOVING_STEPS:
        raise InsufficientDataError("unsure.few_steps", count=len(moving))
    if run.input_count == 1 and run.has_start and run.has_end:
        observation = Message("observed.one_input", n=run.last_n)
        return None, [create_finding("same-input", observation=observation)]
    if len({rates.step.x for rates in moving}) == 1:
        raise InsufficientDataError("unsure.one_input")
    return None, []


def is_untrained(w: Vectors, inputs: Vectors) -> bool:
    """Are the weights close together, or neighbours no more alike than any two?"""
    neighbour_distance = fmean(dist(a, b) for a, b in pairwise(w))
    any_distance = fmean(dist(a, b) for a, b in combinations(sample_evenly(w, 30), 2))
    is_compact = compute_radius(w) < MAX_INITIAL_RADIUS * compute_radius(inputs)
    return is_compact or neighbour_distance > MAX_ORDERED_RATIO * any_distance
