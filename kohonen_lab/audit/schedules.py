"""Equation (3.6), and sigma's decay in (3.2): do eta and sigma really fall?"""

from itertools import pairwise
from math import gcd, inf, isclose, log
from typing import NamedTuple

import som_reference as som

from ..rendering.worked_steps import fill_template
from ..verification.catalogue import Status
from ..verification.findings import Finding, Message, create_finding, create_remark
from .run_extent import RunExtent
from .schedule_fit import (
    Point,
    ScheduleFit,
    find_levels,
    fit_first_phase,
    fit_schedule,
    is_compounding,
)
from .stage import Findings, InsufficientDataError

MIN_POINT_COUNT = 5
MIN_STRETCH_LENGTH = 30  # of points before a gap, to fit a law to them alone
MIN_RISE = 1.02  # a smaller factor may be an error of the estimate
MIN_GROWTH_STEPS = 4  # rises in a row that are growth, and not a new phase
PERIODIC_RISE_COUNT = 6
# Evidence of decay: a large fall, or a small one over many steps.
LARGE_FALL, SMALL_FALL, MIN_SPAN = 0.1, 0.005, 80
MIN_TOTAL_FALL = 0.05  # over a whole run of MIN_RUN_LENGTH steps or more
MIN_RUN_LENGTH = 200
# A constant value is a fault once the other value has fallen this far, or after so many
# passes over the inputs: fewer if they span the lecture's ordering phase.
MIN_OTHER_FALL, MIN_PASSES, MIN_ORDERING_PASSES = 0.08, 10, 3
MIN_ETA_FALL = 0.5  # by then, even a width that falls in whole steps has fallen
SLOWEST_TAU = 10_000  # a constant value must be precise enough to exclude this decay
MIN_PLATEAU_LENGTH = 5  # steps before the first drop of an integer division
MIN_JUMP, MIN_JUMP_RATIO = 0.2, 5  # in ln of the value, and against the next fall


class Quantity(NamedTuple):
    name: str  # it ends the IDs of the quantity's hypotheses
    start_name: str
    tau_name: str
    equation: str


ETA = Quantity("eta", "eta0", "tau2", "3.6")
SIGMA = Quantity("sigma", "sigma0", "tau1", "3.2")
LAW_VARIANTS = {
    "constant": "staged",
    "linear": "linear",
    "inverse": "inverse",
    "other": "other-law",
}


def compute_fall(points: list[Point]) -> float:
    """By what fraction the value certainly falls below the first."""
    if not points:
        return 0
    lowest = min(point.value + point.error for point in points)
    return 1 - lowest / (points[0].value - points[0].error)


def is_nearly_constant(points: list[Point]) -> bool:
    lowest = min(point.value + point.error for point in points)
    return lowest > (1 - LARGE_FALL) * max(p.value - p.error for p in points)


def extrapolate_fall(fall: float, points: list[Point], run: RunExtent) -> float:
    """To the last logged step. Once the weights converge, steps show no rates."""
    return fall * (run.last_n - points[0].n) / (points[-1].n - points[0].n)


def compute_lecture_tau(quantity: Quantity, start: float) -> float:
    if quantity is ETA:
        return som.TAU2
    return som.MIN_ORDERING_STEPS / log(start) if start > 1.01 else inf


def verify_schedule(
    quantity: Quantity, points: list[Point], other: list[Point], run: RunExtent
) -> tuple[ScheduleFit, Findings]:
    """`other` holds the other quantity, whose fall shows how far the run has gone."""
    if len(points) < MIN_POINT_COUNT:
        raise InsufficientDataError("unsure.few_points", name=quantity.name)
    numbered = [p for p in points if run.first_gap_n is None or p.n < run.first_gap_n]
    if len(numbered) < MIN_STRETCH_LENGTH:
        numbered = points
    fit = fit_schedule(numbered, run.input_count)
    fault = (
        diagnose_rise(quantity, points, run)
        or diagnose_formula(quantity, numbered, fit, run)
        or diagnose_stagnation(quantity, points, other, run)
    )
    if fault:
        return fit, [fault]
    fall = extrapolate_fall(compute_fall(points), points, run)
    span = run.last_n - points[0].n
    if fall < (SMALL_FALL if span >= MIN_SPAN else LARGE_FALL):
        return fit, [
            create_remark(Status.UNSURE, "unsure.no_decay", name=quantity.name)
        ]
    return fit, list_variants(quantity, fit)


def create_schedule_fault(
    quantity: Quantity, a: Point, b: Point, run: RunExtent, *causes: Message | str
) -> Finding:
    """Shows the values at two steps, and the exponential law at the second."""
    start = run.constants.get(quantity.start_name, a.value)
    elapsed = b.n if quantity.start_name in run.constants else b.n - a.n
    lecture_tau = min(compute_lecture_tau(quantity, start), SLOWEST_TAU)
    tau = run.constants.get(quantity.tau_name, lecture_tau)
    decay = som.learning_rate if quantity is ETA else som.width
    expected = decay(elapsed, start, tau)
    name = quantity.name
    observation = Message(
        "observed.two_values", name=name, a=a.value, a_n=a.n, b=b.value, b_n=b.n
    )
    example: list[Message | str] = [
        Message("example.tau", name=quantity.tau_name, tau=tau),
        fill_template(name, start=start, n=elapsed, tau=tau, value=expected),
        Message("contrast", name=name, expected=expected, actual=b.value),
    ]
    return create_finding(
        *causes,
        observation=observation,
        example=example,
        n=b.n,
        equation=quantity.equation,
    )


# ---- Changes that no valid schedule has ------------------------------------------


def diagnose_rise(
    quantity: Quantity, points: list[Point], run: RunExtent
) -> Finding | None:
    """One rise may start a second phase of training."""
    levels = find_levels(points)
    rises = [(a, b) for a, b in pairwise(levels) if b.value > a.value]
    first, last, tail = points[0], points[-1], levels[-MIN_GROWTH_STEPS - 1 :]
    ends_rising = rises[-MIN_GROWTH_STEPS:] == list(pairwise(tail))
    is_growing = ends_rising and len(rises) >= MIN_GROWTH_STEPS
    ends_higher = last.is_above(first) and last.value > MIN_RISE * first.value
    if rises and (is_growing or (run.has_start and ends_higher)):
        causes = [f"growing-{quantity.name}"]
        if quantity is SIGMA and first.value < 1:  # the estimate is then 1 / sigma
            causes.insert(0, "missing-brackets")
        return create_schedule_fault(quantity, rises[0][0], last, run, *causes)
    restarts = [
        (a, b)
        for a, b, c in zip(points, points[1:], points[2:], strict=False)
        if b.is_above(a)
        and (not first.is_above(b) or min(b.value, c.value) > MIN_RISE * a.value)
    ]
    if len(restarts) > 1:
        causes = [f"restarting-{quantity.name}"] if is_periodic(restarts) else []
        return create_schedule_fault(quantity, *restarts[0], run, *causes)
    return None


def is_periodic(rises: list[tuple[Point, Point]]) -> bool:
    """Are the first rises a whole number of epochs apart? Across a gap in the log, the
    step of a rise is unknown."""
    ns = [b.n for a, b in rises if b.n == a.n + 1][:PERIODIC_RISE_COUNT]
    return gcd(*(b - a for a, b in pairwise(ns))) != 1


def diagnose_formula(
    quantity: Quantity, points: list[Point], fit: ScheduleFit, run: RunExtent
) -> Finding | None:
    levels = find_levels(points)
    if len(levels) < 2:
        return None
    first, second = levels[:2]
    if second.n - first.n >= MIN_PLATEAU_LENGTH and is_power_of_e(first, second):
        last_equal = max(p for p in points if p.n < second.n)
        cause = f"integer-division-{quantity.name}"
        return create_schedule_fault(quantity, first, last_equal, run, cause)
    fits_one_law = fit.law != "other" and fit.last_n == points[-1].n
    if not fits_one_law and is_compounding(points, run.input_count):
        halved = next((p for p in points if p.value < first.value / 2), points[-1])
        return create_schedule_fault(
            quantity, first, halved, run, f"compounding-{quantity.name}"
        )
    if run.has_start and is_replaced(points, levels, run.input_count):
        return create_schedule_fault(
            quantity, first, second, run, f"replaced-{quantity.name}"
        )
    return None


def is_power_of_e(before: Point, after: Point) -> bool:
    drop = log(before.value / after.value)
    error = before.relative_error + after.relative_error
    return drop > 0.5 and error < 0.02 and abs(drop - round(drop)) < error + 1e-4


def is_replaced(points: list[Point], levels: list[Point], input_count: int) -> bool:
    """Does a law hold from the second value on, but come from another first value?"""
    if len(levels) < 4:
        return False
    first, second, third = levels[:3]
    if second.n - first.n > min(third.n - second.n, input_count):
        return False
    fit, _ = fit_first_phase([p for p in points if p.n >= second.n], input_count)
    jump, fall = abs(log(first.value / second.value)), log(second.value / third.value)
    return fit.last_n >= levels[:6][-1].n and jump > max(
        MIN_JUMP, MIN_JUMP_RATIO * fall
    )


def is_decay_due(span: int, other: list[Point], run: RunExtent) -> bool:
    """Would any valid schedule, even one that changes once an epoch, have fallen?"""
    min_pass_count = (
        MIN_PASSES if span < som.MIN_ORDERING_STEPS else MIN_ORDERING_PASSES
    )
    has_progressed = (
        compute_fall(other) > MIN_OTHER_FALL or run.pass_count >= min_pass_count
    )
    min_span = max(MIN_SPAN, min(run.last_n, som.MIN_ORDERING_STEPS) / 2)
    return run.has_start and span >= min_span and (has_progressed or run.has_end)


def may_sigma_fall_later(
    sigmas: list[Point], etas: list[Point], run: RunExtent
) -> bool:
    """Does sigma show only early in the run, while a decay of eta has just begun? A
    sigma that falls in stages is constant for that long."""
    is_early = run.is_first_part or sigmas[-1].n < run.last_n / 2
    eta_fall = compute_fall([eta for eta in etas if eta.n <= sigmas[-1].n])
    return (
        is_early
        and SMALL_FALL < eta_fall < MIN_ETA_FALL
        and "tau1" not in run.constants
    )


def diagnose_stagnation(
    quantity: Quantity, points: list[Point], other: list[Point], run: RunExtent
) -> Finding | None:
    """The value is constant, or hardly falls."""
    first = points[0]
    last = min(points[len(points) // 2 :], key=lambda p: p.error / (1 + p.n - first.n))
    span = points[-1].n - first.n
    if len(find_levels(points)) == 1:
        is_precise = last.relative_error < span / SLOWEST_TAU
        if not (is_precise and is_decay_due(span, other, run)):
            return None
        causes = [f"constant-{quantity.name}"]
        tau = run.constants.get(
            quantity.tau_name, compute_lecture_tau(quantity, first.value)
        )
        if points[-1].n <= tau < inf:  # so the integer n / tau is still 0
            causes.append(f"integer-division-{quantity.name}")
        fault = create_schedule_fault(quantity, first, last, run, *causes)
        if quantity is SIGMA and may_sigma_fall_later(points, other, run):
            observation = Message("unsure.early_steps", n=points[-1].n)
            return Finding(Status.UNSURE, None, observation, fault.causes[:1])
        return fault
    last = points[-1]
    fall = 1 - (last.value - last.error) / (first.value + first.error)
    is_slow = extrapolate_fall(fall, points, run) < MIN_TOTAL_FALL
    if is_slow and run.has_start and run.has_end and span >= MIN_RUN_LENGTH:
        return create_schedule_fault(
            quantity, first, last, run, f"slow-{quantity.name}"
        )
    return None


# ---- Valid differences from the lecture ------------------------------------------


def list_variants(quantity: Quantity, fit: ScheduleFit) -> Findings:
    causes = []
    if fit.law in LAW_VARIANTS:
        causes.append(Message(f"{LAW_VARIANTS[fit.law]}-{quantity.name}"))
    if fit.epoch_length > 1:
        causes.append(
            Message(f"per-epoch-{quantity.name}", epoch_length=fit.epoch_length)
        )
    if fit.has_second_phase:
        causes.append(Message(f"two-phase-{quantity.name}", n=fit.last_n))
    lecture_floor = som.MIN_ETA if quantity is ETA else 0
    if fit.floor and not isclose(fit.floor, lecture_floor, rel_tol=0.05):
        causes.append(
            Message(f"floored-{quantity.name}", floor=fit.floor, n=fit.last_n)
        )
    findings = [create_finding(cause) for cause in causes]
    if fit.law == "constant":
        findings.append(create_remark(Status.NOTE, "note.staged", name=quantity.name))
    return findings
