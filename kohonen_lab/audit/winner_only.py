"""Only the winner moves: the slides' rule, plain competition, or a faulty h."""

from dataclasses import replace
from itertools import pairwise
from math import hypot

from ..rendering.worked_steps import format_vector
from ..verification.findings import Finding, Message, create_finding
from ..verification.fitting import is_mostly_true
from .rates import StepRates
from .run_extent import RunExtent
from .schedule_fit import Point
from .stage import ExpectedParameters, Findings, InsufficientDataError
from .steps import Step
from .update_rule import UpdateFit

MAX_CLUSTER_COUNT = 11  # more neurons than this, and than glyphs, are meant as a map
SLIDES_RULE_FAULTS = {"dot-product-winner", "unequal-factors"}  # only it invites these


def is_winner_only(step_rates: list[StepRates]) -> bool:
    return is_mostly_true([len(rates.moved) <= 1 for rates in step_rates], 0.99)


def has_eta_per_neuron(step_rates: list[StepRates], etas: list[Point]) -> bool:
    """Does eta rise between steps, but never between two wins of one neuron? So it is
    with 1 / the neuron's count of wins, as in k-means."""
    winners = {rates.n: rates.centre for rates in step_rates}
    by_winner = sorted(etas, key=lambda point: winners[point.n])
    rises = [
        b.is_above(a) for a, b in pairwise(by_winner) if winners[a.n] == winners[b.n]
    ]
    rise_count = sum(b.is_above(a) for a, b in pairwise(etas))
    return rise_count > 1 and len(rises) > len(etas) / 2 and not any(rises)


def count_unit_vectors(step: Step) -> int:
    return sum(abs(hypot(*w_j) - 1) <= step.tolerance for w_j in step.before)


def is_slides_rule(update: UpdateFit, findings: Findings) -> bool:
    """Was the winner-takes-all rule with unit weights meant?"""
    step = update.step_rates[0].step
    starts_normalised = count_unit_vectors(step) >= max(2, len(step.before) - 1)
    causes = {cause.id for finding in findings for cause in finding.causes}
    return (
        update.is_normalised or starts_normalised or bool(causes & SLIDES_RULE_FAULTS)
    )


def assign_to_slides_rule(finding: Finding) -> Finding:
    """The slides do not number their formulas."""
    is_in_rule = finding.equation in ("3.1", "3.5")
    return replace(finding, equation="wta") if is_in_rule else finding


def verify_unit_weights(update: UpdateFit) -> tuple[None, Findings]:
    step = update.step_rates[0].step
    if not update.is_normalised:
        cause = "not-normalised-after-update"
        step = max(update.step_rates[:20], key=lambda rates: max(rates.rates)).step
        w = step.after
    elif count_unit_vectors(step) < len(step.before):
        cause, w = "not-normalised-at-start", step.before
    else:
        return None, []
    j = max(range(len(w)), key=lambda j: abs(hypot(*w[j]) - 1))
    observation = Message(
        "observed.length", step=step.location, j=j, length=hypot(*w[j])
    )
    example = [f"w[{j}] = {format_vector(w[j])}"]
    fault = create_finding(cause, observation=observation, example=example, n=step.n)
    return None, [fault]


def verify_plain_competition(
    first: StepRates, glyph_count: int, expected: ExpectedParameters, run: RunExtent
) -> tuple[None, Findings]:
    l = len(first.rates)
    expects_map = expected.shape or "sigma0" in expected.constants
    if not expects_map and l <= max(MAX_CLUSTER_COUNT, glyph_count):
        return None, [create_finding("competitive-learning")]
    if not run.has_start:
        raise InsufficientDataError("unsure.late_steps")
    observation = Message(
        "observed.winner_only",
        step=first.step.location,
        i=first.centre,
        rate=first.rates[first.centre],
        count=l - 1,
    )
    fault = create_finding("only-winner-moves", observation=observation, n=first.n)
    return None, [fault]
