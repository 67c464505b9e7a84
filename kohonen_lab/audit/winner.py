"""Equation (3.1): is the neuron at the centre of each update the nearest to x?"""

from collections import defaultdict
from collections.abc import Callable
from math import dist, floor, hypot, inf
from typing import NamedTuple

from som_reference import Vector

from ..geometry import (
    compute_city_block_distance,
    compute_dot_product,
    subtract_vectors,
)
from ..rendering.worked_steps import format_winner
from ..verification.findings import Message, create_finding
from ..verification.fitting import is_mostly_true, sample_evenly
from .lattice import Lattice
from .lattice_fit import find_centres
from .rates import StepRates
from .stage import Findings

MIN_MISMATCH_COUNT = 3  # fewer may come from a damaged log
SCORE_TOLERANCE = 5  # in units of the error of a distance

Score = Callable[[Vector, Vector], float]  # of x and w_j; the least wins
FAULTY_SCORES: dict[str, Score] = {
    "farthest-wins": lambda x, w: -dist(x, w),
    "city-block-winner": compute_city_block_distance,
    "dot-product-winner": lambda x, w: -compute_dot_product(x, w),
    "least-dot-product": compute_dot_product,
    "differences-not-squared": lambda x, w: sum(subtract_vectors(x, w)),
    "sum-squared": lambda x, w: abs(sum(subtract_vectors(x, w))),
    "last-component-omitted": lambda x, w: dist(x[:-1], w[:-1]),
    "first-component-omitted": lambda x, w: dist(x[1:], w[1:]),
    "last-component-only": lambda x, w: abs(x[-1] - w[-1]),
    "exact-match-loses": lambda x, w: dist(x, w) or inf,
    "distance-truncated": lambda x, w: floor(dist(x, w)),
}


class WinnerObservation(NamedTuple):
    rates: StepRates
    centres: set[int]  # the neurons that may have acted as the winner


class WinnerFit(NamedTuple):
    rule: str | None  # a hypothesis ID, if one reproduces the log
    mismatch_count: int  # steps that the nearest neuron did not win
    step_count: int


def score_by_angle(x: Vector, w_j: Vector) -> float:
    return -compute_dot_product(x, w_j) / (hypot(*w_j) or 1)


def is_score_consistent(score: Score, observations: list[WinnerObservation]) -> bool:
    """The score must also single out few neurons, or it would fit any winner."""
    matches, tie_count = [], 0
    for rates, centres in observations:
        scores = [score(rates.step.x, w_j) for w_j in rates.step.before]
        limit = min(scores) + SCORE_TOLERANCE * rates.step.tolerance
        best = [j for j, value in enumerate(scores) if value <= limit]
        tie_count += len(best) > len(scores) / 2
        matches.append(not centres.isdisjoint(best))
    return is_mostly_true(matches) and tie_count <= len(matches) / 2


def fit_winner_rule(
    step_rates: list[StepRates], lattice: Lattice | None, is_approximate: bool
) -> tuple[WinnerFit, Findings]:
    """If the centres are approximate, only a known fault is reported."""
    observations = [
        WinnerObservation(rates, find_centres(rates, lattice))
        for rates in step_rates
        if rates.moved
    ]
    mismatches = [o for o in observations if not o.centres & o.rates.nearest]
    fit = WinnerFit(None, len(mismatches), len(observations))
    if len(mismatches) < MIN_MISMATCH_COUNT:
        return fit._replace(rule="nearest-wins"), []
    sample = sample_evenly(mismatches, 20) + sample_evenly(observations, 20)
    if is_score_consistent(score_by_angle, sample):
        return fit._replace(rule="least-angle"), [create_finding("least-angle")]

    causes = [
        Message(cause)
        for cause, score in FAULTY_SCORES.items()
        if is_score_consistent(score, sample)
    ]
    always = set.intersection(*(centres for _, centres in sample))
    if always and is_mostly_true([always <= centres for _, centres in observations]):
        causes.insert(0, Message("fixed-winner", neuron=min(always)))
    if not causes:
        if is_approximate:
            return fit, []
        causes = diagnose_indexing(observations, mismatches)

    rates, centres = mismatches[0]
    actual = rates.select_nearest(centres)
    observation = Message(
        "observed.not_nearest",
        count=fit.mismatch_count,
        total=fit.step_count,
        step=rates.step.location,
        actual=actual,
        distance=rates.distances[actual],
    )
    example = [format_winner(rates.step.x, rates.step.before)]
    fault = create_finding(
        *causes, observation=observation, example=example, n=rates.n, equation="3.1"
    )
    return fit._replace(rule=fault.hypothesis_id), [fault]


def diagnose_indexing(
    observations: list[WinnerObservation], mismatches: list[WinnerObservation]
) -> list[Message]:
    if is_index_shifted(1, observations) or is_index_shifted(-1, observations):
        return [Message("winner-off-by-one")]
    if is_search_partial(observations, mismatches):
        return [Message("search-omits-neurons")]
    if is_centre_misplaced(observations, mismatches):
        return [Message("misplaced-centre")]
    return []


def is_index_shifted(offset: int, observations: list[WinnerObservation]) -> bool:
    """In the neurons' numbering, which goes on from one row to the next."""
    l = len(observations[0].rates.rates)
    shifted = [
        (min(rates.nearest) + offset, centres) for rates, centres in observations
    ]
    return is_mostly_true([j in centres for j, centres in shifted if 0 <= j < l])


def is_search_partial(
    observations: list[WinnerObservation], mismatches: list[WinnerObservation]
) -> bool:
    """Is each winner the nearest of those neurons that ever win?"""
    winners = {min(centres) for _, centres in observations if len(centres) == 1}
    return bool(winners) and is_mostly_true(
        [rates.select_nearest(winners) in centres for rates, centres in mismatches]
    )


def is_centre_misplaced(
    observations: list[WinnerObservation], mismatches: list[WinnerObservation]
) -> bool:
    """Does each true winner always put the centre at one other neuron?"""
    centres_by_winner = defaultdict(list)
    for rates, centres in observations:
        if len(rates.nearest) == 1:
            centres_by_winner[min(rates.nearest)].append(centres)
    winners = {min(rates.nearest) for rates, _ in mismatches}
    repeated = [centres_by_winner[i] for i in winners if len(centres_by_winner[i]) > 1]
    return is_mostly_true([bool(set.intersection(*seen)) for seen in repeated], 0.9)
