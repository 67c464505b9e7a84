"""Is @map where the logged training leads, and do the weights stay finite?"""

from itertools import pairwise
from math import dist, floor, hypot, sqrt, trunc
from typing import NamedTuple

from som_reference import Vector, Vectors, compute_radius, quantisation_error, width

from ..geometry import subtract_vectors
from ..verification.findings import Message, create_finding
from ..verification.fitting import build_basis, remove_projection, sample_evenly
from ..verification.number_parsing import measure_precision
from .log_parser import Log
from .rates import (
    CLEAR_RESIDUAL,
    estimate_rates,
    fit_normalised_update,
    fit_plain_update,
)
from .schedule_fit import ScheduleFit
from .stage import Findings, InsufficientDataError, create_skip
from .steps import Pair, Snapshot, Step, Trace, get_magnitude, is_finite, split_weights
from .update_rule import UpdateFit, is_diverging

MAX_MAP_ERROR = 0.005  # of the weights' magnitude; a coarser @map is not just rounded
MAX_INVERTIBLE_RATE = 0.9  # a step at a higher rate hides the weights before it
MAX_ERROR_GROWTH = 3  # of the quantisation error, from the last step to @map
UNDERFLOW_SIGMA = 1e-18  # sigma^2 is then 0 in single precision
ROUND_STEP_COUNT = 100


class Continuity(NamedTuple):
    last_n: int  # the last step whose weights are logged
    distance: float  # the largest, from a neuron's weights there to those in @map
    has_end: bool = False  # @map follows that step directly
    step_count: int | None = None


def verify_continuity(
    trace: Trace, update: UpdateFit, w: Vectors, glyph_inputs: Vectors, log: Log
) -> tuple[Continuity, Findings]:
    """`w` is @map. `glyph_inputs` is empty unless every input is one of them."""
    layout, first, last = update.layout, trace.snapshots[0], trace.snapshots[-1]
    m, magnitude = len(w[0]), get_magnitude(last.w)
    map_error = measure_precision(log.printed_samples["map"]).compute_error(magnitude)
    error = trace.pairs[-1].error + min(map_error, MAX_MAP_ERROR * magnitude)
    tolerance = 2 * error * sqrt(m)
    first_w = split_weights(first.w, m, layout.is_by_component)
    last_w = split_weights(last.w, m, layout.is_by_component)

    flat = [
        v
        for row in (zip(*w, strict=True) if layout.is_by_component else w)
        for v in row
    ]

    def is_adjacent(snapshot: Snapshot, is_map_later: bool) -> bool:
        """Are @map and the snapshot equal, or the two ends of the snapshot's step?"""
        if is_map_later == layout.is_printed_after:
            return dist(snapshot.w, flat) <= tolerance * sqrt(len(w))
        ends = [snapshot, snapshot._replace(w=flat)]
        before, after = ends if is_map_later else reversed(ends)
        model = fit_plain_update
        if update.is_normalised and not layout.is_normalised_first:
            model = fit_normalised_update
        step = estimate_rates(Step(Pair(before, after, error), layout), model)
        return step.relative_residual <= 1 and min(step.rates) < MAX_INVERTIBLE_RATE

    fit = Continuity(last.n, max(map(dist, w, last_w)))
    if is_adjacent(last, is_map_later=True):
        return fit._replace(
            has_end=True, step_count=count_steps(trace, update, log)
        ), []

    inputs = glyph_inputs or [r.step.x for r in sample_evenly(update.step_rates, 100)]
    causes = []
    if is_adjacent(first, is_map_later=False):
        causes.append("initial-map")
    if compute_radius(w) <= tolerance and compute_radius(last_w) > 100 * tolerance:
        causes.append("repeated-row")
    if is_truncated_copy(w, last_w, first_w, tolerance):
        causes.append("truncated-map")
    errors = [quantisation_error(inputs, weights) for weights in (last_w, w)]
    observation = Message(
        "observed.discontinuity",
        n=last.n,
        distance=fit.distance,
        last_error=errors[0],
        map_error=errors[1],
    )
    example = []
    if glyph_inputs:
        last_residual, residual = (
            compute_largest_residual(weights, glyph_inputs, update.is_normalised)
            for weights in (last_w, w)
        )
        if residual > 2 * last_residual + CLEAR_RESIDUAL * tolerance:
            example = [
                Message("example.residual", before=last_residual, after=residual)
            ]
    if causes or example:
        fault = create_finding(
            *causes, observation=observation, example=example, n=last.n, equation="map"
        )
        return fit, [fault]
    if errors[1] > MAX_ERROR_GROWTH * errors[0] + 0.1 * compute_radius(inputs):
        raise InsufficientDataError("unsure.map_worse", observation=observation)
    return fit, [create_skip("continuity", "last_steps")]


def compute_largest_residual(w: Vectors, inputs: Vectors, is_normalised: bool) -> float:
    """The distance from the inputs' affine hull, which (3.5) can only reduce. With
    normalised weights, from their span."""
    origin = [0.0] * len(inputs[0]) if is_normalised else inputs[0]
    basis = build_basis([subtract_vectors(x, origin) for x in inputs])
    offsets = [subtract_vectors(w_j, origin) for w_j in sample_evenly(w, 200)]
    return max(hypot(*remove_projection(offset, basis)) for offset in offsets)


def is_truncated_copy(
    w: Vectors, last_w: Vectors, first_w: Vectors, tolerance: float
) -> bool:
    """Is @map the last weights cut to integers, or only their first part?"""
    for truncate in trunc, floor:
        if all(
            list(a) == list(map(truncate, b)) for a, b in zip(w, last_w, strict=True)
        ):
            return True
    is_last_row_lost = not any(w[-1]) or dist(w[-1], first_w[-1]) <= tolerance
    has_moved = dist(w[-1], last_w[-1]) > 100 * tolerance
    return dist(w[0], last_w[0]) <= tolerance and is_last_row_lost and has_moved


def count_steps(trace: Trace, update: UpdateFit, log: Log) -> int | None:
    """The length of a run whose @map follows its last logged step. If the weights have
    converged, printing may have stopped before training did: then only a sampled log
    that ends at a round count shows it."""
    first, last = trace.snapshots[0], trace.snapshots[-1]
    printed_n = log.records[-1].n if trace.has_step_numbers else log.records[-1].index
    if first.n > 1 or last.n != printed_n or update.first_gap_n is not None:
        return None
    count = last.n - first.n + 1
    is_changing = any(pair.has_changed for pair in trace.pairs[-3:])
    is_sampled = any(b.n > a.n + 1 for a, b in pairwise(trace.snapshots))
    return (
        count if is_changing or (is_sampled and count % ROUND_STEP_COUNT == 0) else None
    )


def verify_finite_weights(
    trace: Trace, log: Log, sigma: ScheduleFit | None, is_winner_only: bool
) -> tuple[None, Findings]:
    """If sigma^2 is 0, then (3.2) gives 0/0 for the winner, and 0 for the others."""
    flat: Vector = log.map_weights or [0]
    n, location = None, Message("in_map")
    if snapshot := next((s for s in trace.snapshots if not is_finite(s.w)), None):
        flat, n = snapshot.w, snapshot.n
        location = Message("at_step", n=n, line=snapshot.line_number)
    if is_finite(flat):
        return None, []
    count = sum(not is_finite([value]) for value in flat)
    is_sigma_zero = count == len(trace.snapshots[0].x) and not is_winner_only
    if sigma and sigma.law == "exponential" and sigma.tau > 0 and not sigma.floor:
        is_sigma_zero |= n is None or width(n, sigma.start, sigma.tau) < UNDERFLOW_SIGMA
    is_diverged = is_diverging(trace.pairs) if trace.pairs else False
    causes = ["zero-sigma"] if is_sigma_zero and not is_diverged else []
    observation = Message(
        "observed.not_finite", location=location, count=count, total=len(flat)
    )
    equation = "3.2" if sigma and not is_diverged else "3.5"
    return None, [
        create_finding(*causes, observation=observation, n=n, equation=equation)
    ]
