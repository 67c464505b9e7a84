"""Faults that show in the winner's own rate, whatever the schedule."""

from math import isclose, pi, sqrt

from ..verification.findings import Message, create_finding
from ..verification.fitting import is_mostly_true
from .rates import StepRates
from .run_extent import RunExtent
from .schedule_fit import Point, fit_first_phase
from .schedules import MIN_POINT_COUNT
from .stage import Findings
from .update_examples import create_rate_fault

MIN_VIOLATION_COUNT = 3  # fewer may come from a damaged log
MAX_ETA = 1.001  # with a margin for rounding
STEP_SHIFTS = -1, 0, 1  # of the n in a program's law against the printed n
MAX_ROUNDNESS_ERROR = 0.01  # relative; a rougher value is often round by chance


def verify_rate_bounds(
    step_rates: list[StepRates], etas: list[Point], is_decay_due: bool
) -> tuple[bool, Findings]:
    """Whether the winner's rate is between 0 and 1. A rate of exactly 1 may be the
    first value of a schedule, unless a decay is due."""
    observed = [
        (rates.step, eta)
        for rates, eta in zip(step_rates, etas, strict=True)
        if eta.is_precise
    ]
    if len(observed) < MIN_VIOLATION_COUNT:
        return True, []
    negative = [step for step, eta in observed if eta.value < 0]
    excessive = [step for step, eta in observed if eta.value - eta.error > MAX_ETA]
    are_one = [abs(eta.value - 1) <= eta.error + 1e-5 for _, eta in observed]
    has_fallen = not any(are_one[-MIN_VIOLATION_COUNT:])
    first_step, first_eta = observed[0]
    if is_mostly_true([eta.value < 0 for _, eta in observed[:20]], 0.8):
        fault = create_rate_fault(first_step, "sign-reversed", eta=-first_eta.value)
    elif is_mostly_true(are_one, 0.9) and is_decay_due and not has_fallen:
        fault = create_rate_fault(first_step, "eta-missing")
    elif len(negative) >= MIN_VIOLATION_COUNT:
        fault = create_rate_fault(negative[0], "negative-eta")
    elif len(excessive) >= MIN_VIOLATION_COUNT:
        fault = create_rate_fault(excessive[0], "eta-above-one")
    else:
        return True, []
    return False, [fault]


def verify_unit_peak(
    etas: list[Point], sigmas: list[Point], run: RunExtent
) -> tuple[bool, Findings]:
    """Whether h(0) is 1. The peak of a Gaussian with unit area is a factor in the
    estimated eta. It shows against the expected eta0, or else a round one."""
    if min(len(etas), len(sigmas)) < MIN_POINT_COUNT or not run.has_start:
        return True, []
    eta, _ = fit_first_phase(etas, run.input_count)
    sigma, _ = fit_first_phase(sigmas, run.input_count)
    if eta.last_n == etas[0].n:  # one point does not give the value at n = 0
        return True, []
    error = 2e-4 + etas[0].relative_error + 2 * sigmas[0].relative_error
    expected = run.constants.get("eta0")

    def is_eta0(start: float, decay_rate: float) -> bool:
        values = [start * (1 + shift * decay_rate) for shift in STEP_SHIFTS]
        if expected:
            return any(isclose(v, expected, rel_tol=error + 0.01) for v in values)
        is_round = any(isclose(v, round(v, 1), rel_tol=error) for v in values)
        return is_round and error < MAX_ROUNDNESS_ERROR

    has_two_digits = isclose(eta.start, float(f"{eta.start:.2g}"), rel_tol=error)
    if is_eta0(eta.start, 1 / eta.tau) or (has_two_digits and not expected):
        return True, []
    for dimension_count in 1, 2:
        area = (sqrt(2 * pi) * sigma.start) ** dimension_count
        eta0 = eta.start * area
        if eta0 < 1.01 and is_eta0(eta0, 1 / eta.tau + dimension_count / sigma.tau):
            observation = Message("observed.peak", rate=eta.start, eta0=eta0, area=area)
            example = [Message("contrast", name="h(0)", expected=1, actual=1 / area)]
            fault = create_finding(
                "unit-area", observation=observation, example=example, n=etas[0].n
            )
            return False, [fault]
    return True, []
