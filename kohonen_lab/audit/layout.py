"""Detect the order in which a log prints its weights, its inputs and its updates."""

from math import dist, hypot

from ..verification.fitting import sample_evenly
from .rates import compute_residuals
from .stage import Findings, InsufficientDataError
from .steps import ENCODING_NOTES, LAYOUTS, LogLayout, Pair, Step, Trace

MIN_PAIR_COUNT = 3
SAMPLE_SIZE = 6  # of the first steps, and again of the later ones


def select_sample(pairs: list[Pair], layout: LogLayout) -> list[Step]:
    """A few steps, early and late, whose inputs differ and whose weights change."""
    changing = [pair for pair in pairs if pair.has_changed]
    informative = [p for p in changing if p.first.x != p.second.x] or changing or pairs
    later = sample_evenly(informative[SAMPLE_SIZE:], SAMPLE_SIZE)
    return [Step(pair, layout) for pair in informative[:SAMPLE_SIZE] + later]


def compute_relative_residual(step: Step) -> float:
    """The fraction of the change that is not parallel to x - w."""
    changes = map(dist, step.before, step.after)
    return hypot(*compute_residuals(step)) / (hypot(*changes) or 1)


def rank_layouts(trace: Trace) -> tuple[list[list[Step]], Findings]:
    """A sample of steps under each layout: the best fit to (3.5) first, but the
    layouts that recode x last."""
    if len(trace.pairs) < MIN_PAIR_COUNT:
        raise InsufficientDataError("unsure.few_steps", count=len(trace.pairs))
    pairs = [step.pair for step in select_sample(trace.pairs, LogLayout())]
    samples = [[Step(pair, layout) for pair in pairs] for layout in LAYOUTS]
    plain = [s for s in samples if s[0].layout.encode not in ENCODING_NOTES]
    recoded = [s for s in samples if s[0].layout.encode in ENCODING_NOTES]
    plain.sort(key=lambda sample: sum(map(compute_relative_residual, sample)))
    return plain + recoded, []
