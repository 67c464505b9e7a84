"""Has the map learnt? A poor result is compared with the reference's."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Sequence
from math import inf
from random import Random
from typing import NamedTuple

import som_reference as som
from som_reference import Vectors

from ..verification.catalogue import Status
from ..verification.findings import Finding, Message, Text, create_finding
from .glyphs import GlyphSet
from .lattice import NEIGHBOUR_DISTANCE, Lattice
from .neighbourhood import KernelFit
from .radius import measure_windows
from .schedule_fit import Point
from .stage import Findings
from .update_rule import UpdateFit

SEEDS = 1, 2, 3
MAX_GOOD_ERROR = 0.5  # the quantisation error, in radii of the inputs
# Far worse than the reference: above this multiple of its quantisation error, and
# either by a fraction of the inputs' radius or with a fraction of the glyphs lost.
ERROR_FACTOR, MAX_EXCESS_ERROR, MAX_LOST_FRACTION = 1.5, 0.25, 0.3
SIMULATION_BUDGET = 3_000_000  # steps times weights, for one seed
MIN_SIMULATED_STEPS, MAX_SIMULATED_STEPS = 200, 3000
MIN_SIMULATED_H = 0.001  # a smaller update does not change the outcome


class Outcome(NamedTuple):
    quantisation_error: float
    topographic_error: float | None  # None if the lattice is unknown
    winner_count: int  # distinct winners of the clean glyphs
    correct_count: int  # clean glyphs that the map recognises
    glyph_count: int
    shared_labels: list[list[str]]  # each group of glyphs that share a winner


class TrainingSettings(NamedTuple):
    """What a log shows of the program's settings, for the reference to repeat."""

    initial_weights: Vectors
    lattice: Lattice
    etas: list[Point]
    sigmas: list[Point]  # of the Gaussian; if empty, h is 1 within the radius
    radii: list[Point]  # beyond which h is 0; if empty, there is no limit
    step_count: int


def compute_outcome(glyphs: GlyphSet, w: Vectors, lattice: Lattice | None) -> Outcome:
    distinct = som.remove_duplicates(glyphs.encoded)
    inputs, classify = [glyph.x for glyph in distinct], som.map_rule(distinct, w)
    labels_by_winner = defaultdict(set)
    for glyph in distinct:
        labels_by_winner[som.winner(glyph.x, w)].add(glyph.label)
    return Outcome(
        som.quantisation_error(inputs, w),
        compute_topographic_error(inputs, w, lattice) if lattice else None,
        len(labels_by_winner),
        sum(classify(glyph.x) == glyph.label for glyph in distinct),
        len(distinct),
        [sorted(labels) for labels in labels_by_winner.values() if len(labels) > 1],
    )


def compute_topographic_error(inputs: Vectors, w: Vectors, lattice: Lattice) -> float:
    """The reference's measure, with the neighbours that this lattice has."""
    total = 0.0
    for x in inputs:
        d = lattice.compute_distances(som.winner(x, w))
        r = [(d_j / NEIGHBOUR_DISTANCE,) for d_j in d]  # a line from the winner
        total += som.topographic_error([x], w, r)
    return total / len(inputs)


def make_step_function(points: list[Point], default: float) -> Callable[[int], float]:
    """The value at the last point up to step n."""
    ns = [point.n for point in points]
    return lambda n: (
        points[max(0, bisect_right(ns, n) - 1)].value if points else default
    )


def simulate_training(
    inputs: Vectors, settings: TrainingSettings, seed: int
) -> Vectors:
    """Steps 2 to 4 with the program's schedules. A long run is shortened: it keeps
    the first steps, and takes later ones at growing intervals."""
    w, total = list(settings.initial_weights), settings.step_count
    affordable = SIMULATION_BUDGET // (len(w) * len(w[0]))
    count = min(total, max(MIN_SIMULATED_STEPS, min(affordable, MAX_SIMULATED_STEPS)))
    get_eta = make_step_function(settings.etas, som.ETA0)
    get_sigma = make_step_function(settings.sigmas, inf)
    get_radius = make_step_function(settings.radii, inf)
    for k, x in zip(range(count), som.random_order(inputs, Random(seed)), strict=False):
        n = k + round((total - count) * (k / count) ** 8)
        eta, sigma, radius = get_eta(n), get_sigma(n), get_radius(n)
        for j, d in enumerate(settings.lattice.compute_distances(som.winner(x, w))):
            if d <= radius and (h := som.gaussian(d, sigma)) >= MIN_SIMULATED_H:
                w[j] = som.adapt(w[j], x, eta, h)
    return w


def collect_settings(
    update: UpdateFit, kernel: KernelFit, etas: list[Point], sigmas: list[Point]
) -> TrainingSettings:
    step_rates, radii = update.step_rates, []
    if kernel.kernel != "gaussian":
        windows = measure_windows(step_rates, kernel.lattice)
        radii = [Point(window.n, window.radius, 0) for window in windows]
    w, step_count = step_rates[0].step.before, step_rates[-1].n + 1
    return TrainingSettings(w, kernel.lattice, etas, sigmas, radii, step_count)


def create_lecture_settings(inputs: Vectors, lattice: Lattice) -> TrainingSettings:
    """For a log without training: twice the lecture's ordering phase."""
    r = lattice.compute_positions()
    ordering_steps = som.ordering_steps(inputs, r)
    s, ns = som.lab_schedule(r, ordering_steps), range(0, 2 * ordering_steps, 10)
    etas = [Point(n, som.learning_rate(n, s.eta0, s.tau2), 0) for n in ns]
    sigmas = [Point(n, som.width(n, s.sigma0, s.tau1), 0) for n in ns]
    w = som.random_weights(inputs, len(r), Random(1))
    return TrainingSettings(w, lattice, etas, sigmas, [], 2 * ordering_steps)


def is_poor(outcome: Outcome, glyphs: GlyphSet) -> bool:
    max_error = MAX_GOOD_ERROR * som.compute_radius(glyphs.inputs)
    is_any_misread = outcome.correct_count < outcome.glyph_count
    return is_any_misread or outcome.quantisation_error > max_error


def format_range(values: Sequence[float], spec: str) -> Text:
    low, high = format(min(values), spec), format(max(values), spec)
    return low if low == high else Message("range", low=low, high=high)


def verify_outcome(
    outcome: Outcome, glyphs: GlyphSet, settings: TrainingSettings, status: Status
) -> tuple[None, Findings]:
    """Compares a poor outcome with the reference's. `status` is that of the finding if
    the reference does far better; otherwise the finding is a note."""
    maps = [simulate_training(glyphs.inputs, settings, seed) for seed in SEEDS]
    references = [compute_outcome(glyphs, w, None) for w in maps]
    errors = sorted(reference.quantisation_error for reference in references)
    counts = sorted(reference.correct_count for reference in references)
    observation = Message(
        "observed.outcome",
        correct=outcome.correct_count,
        total=outcome.glyph_count,
        error=outcome.quantisation_error,
        size=settings.lattice.size,
        counts=format_range(counts, "d"),
        errors=format_range(errors, ".4f"),
    )
    excess_error = outcome.quantisation_error - ERROR_FACTOR * errors[-1]
    lost_count = counts[0] - outcome.correct_count
    max_excess = MAX_EXCESS_ERROR * som.compute_radius(glyphs.inputs)
    has_lost_many = lost_count >= max(2, MAX_LOST_FRACTION * outcome.glyph_count)
    is_far_worse = excess_error > (0 if has_lost_many else max_excess)
    if is_far_worse and status is Status.FAULT:
        return None, [create_finding(observation=observation, equation="outcome")]
    if not is_far_worse:
        status, message_id = Status.NOTE, "note.own_settings"
    else:
        message_id = "unsure.outcome" if status is Status.UNSURE else "note.outcome"
    return None, [Finding(status, observation=Message(message_id, sides=observation))]
