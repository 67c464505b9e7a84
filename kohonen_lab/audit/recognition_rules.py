"""The ways in which valid programs recognise a glyph, and their accuracy in noise."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from math import ceil, hypot
from operator import add
from random import Random
from typing import NamedTuple

import som_reference as som
from som_reference import Glyph, Vector, Vectors

from ..geometry import compute_dot_product, scale_vector, subtract_vectors
from .glyphs import GlyphSet
from .lattice import Lattice
from .noise_models import Flip
from .outcome import SEEDS, create_lecture_settings, simulate_training

TEST_BUDGET = 3_000_000  # trials times weights
MIN_SAMPLE_SIZE, MAX_SAMPLE_SIZE = 200, 2000
TIE_TOLERANCE = 1e-6
VOTE_NOISE_FRACTIONS = 0.1, 0.2, 0.3

Counts = dict[int, int]  # of recognised inputs, by the count of flipped pixels
Wins = Counter[tuple[int, str, int]]  # by flip count, true label and winner


class Accuracies(NamedTuple):
    rules: list[tuple[str, list[float]]]  # an ID, and its accuracy at 0 ... m flips
    sample_size: int  # at each flip count
    p: int  # glyphs
    m: int  # pixels


def count_trials(glyphs: list[Glyph], neuron_count: int) -> int:
    """For each glyph: as many as the budget allows."""
    affordable = TEST_BUDGET // (neuron_count * len(glyphs[0].x))
    return ceil(max(MIN_SAMPLE_SIZE, min(MAX_SAMPLE_SIZE, affordable)) / len(glyphs))


def compute_accuracies(
    rules: list[tuple[str, Counts]], glyphs: list[Glyph], trial_count: int
) -> Accuracies:
    """Large glyphs are tested at some flip counts only; the others are interpolated."""
    p, m, accuracies = len(glyphs), len(glyphs[0].x), []
    for rule, counts in rules:
        values = []
        for low, high in pairwise(sorted(counts)):
            slope = (counts[high] - counts[low]) / (high - low)
            values += [counts[low] + slope * k for k in range(high - low)]
        accuracies.append((rule, [v / (p * trial_count) for v in (*values, counts[m])]))
    return Accuracies(accuracies, p * trial_count, p, m)


def generate_scores(
    glyphs: GlyphSet, w: Vectors, flip: Flip, trial_count: int
) -> Iterator[tuple[int, str, Vector]]:
    """The reference's noisy copies x, each as its flip count, its label and a score
    for each neuron that is least for the winner. |x - w_j|^2 is |x|^2 + |w_j|^2 -
    2 x . w_j, and one flip changes one term of the product, which is m times faster."""
    rng, off, on, m = Random(1), glyphs.off, glyphs.on, len(w[0])
    levels = {
        round(m * k / som.NOISE_INTERVALS) for k in range(som.NOISE_INTERVALS + 1)
    }
    columns, squares = list(zip(*w, strict=True)), [hypot(*w_j) ** 2 for w_j in w]
    changes = {
        value: [scale_vector(c, -2 * (flip(value, off, on) - value)) for c in columns]
        for value in (off, on)
    }
    for glyph in glyphs._replace(is_normalised=False).encoded:
        products = [-2 * compute_dot_product(glyph.x, w_j) for w_j in w]
        if not glyphs.is_normalised:
            products = list(map(add, products, squares))
        for _ in range(trial_count):
            x, scores = list(glyph.x), products
            for flip_count, k in enumerate([*rng.sample(range(m), m), 0]):
                if flip_count in levels and glyphs.is_normalised:
                    length = hypot(*x) or 1
                    yield (
                        flip_count,
                        glyph.label,
                        subtract_vectors(scores, squares, -length),
                    )
                elif flip_count in levels:
                    yield flip_count, glyph.label, scores
                scores = list(map(add, scores, changes[glyph.x[k]][k]))
                x[k] = flip(x[k], off, on)


def measure_map_accuracies(
    glyphs: GlyphSet,
    w: Vectors,
    lattice: Lattice,
    flip: Flip,
    sample_factor: float,
) -> Accuracies:
    """The lecture's rule comes first."""
    encoded, l = glyphs.encoded, len(w)
    winners = [som.winner(glyph.x, w) for glyph in encoded]
    candidates = [*w, *glyphs.inputs]
    trial_count = ceil(sample_factor * count_trials(encoded, len(candidates)))
    wins: Wins = Counter()
    winners_counts: Counts = defaultdict(int)
    nearest_counts: Counts = defaultdict(int)
    for flips, label, scores in generate_scores(glyphs, candidates, flip, trial_count):
        wins[flips, label, find_least(scores[:l])] += 1
        g = find_least([scores[i] for i in winners])
        winners_counts[flips] += encoded[g].label == label
        nearest_counts[flips] += encoded[find_least(scores[l:])].label == label
    labelled = []
    for rule, labels in generate_labellings(encoded, w, lattice, wins):
        counts: Counts = defaultdict(int)
        for (flips, label, i), count in wins.items():
            counts[flips] += count * (label in labels[i])
        labelled.append((rule, counts))
    unlabelled = [("winners-alone", winners_counts), ("nearest-glyph", nearest_counts)]
    rules = labelled[:1] + unlabelled + labelled[1:]
    return compute_accuracies(rules, encoded, trial_count)


def find_least(scores: Vector) -> int:
    return scores.index(min(scores))


def generate_labellings(
    glyphs: list[Glyph], w: Vectors, lattice: Lattice, wins: Wins
) -> Iterator[tuple[str, list[set[str]]]]:
    """For each way of labelling neurons, the labels that each is a right answer for."""
    nearest_labels, m = som.neuron_labels(glyphs, w), len(glyphs[0].x)
    winners = [(som.winner(glyph.x, w), glyph.label) for glyph in glyphs]
    won = [{label for i, label in winners if i == j} for j in range(len(w))]
    yield "whole-map", [{label} for label in nearest_labels]
    yield "same-winner", won
    yield "winners-labelled", [set(sorted(labels)[:1]) for labels in won]
    columns = zip(*(lattice.compute_distances(i) for i, _ in winners), strict=True)
    yield "lattice-labelled", [{winners[d.index(min(d))][1]} for d in columns]
    for fraction in VOTE_NOISE_FRACTIONS:
        votes = [Counter({label: 0}) for label in nearest_labels]
        for (flip_count, label, i), count in wins.items():
            if flip_count <= fraction * m:
                votes[i][label] += count
        yield "vote-labelled", [{vote.most_common(1)[0][0]} for vote in votes]


def measure_hamming_accuracies(
    glyphs: GlyphSet, flip: Flip, sample_factor: float
) -> Accuracies:
    """Between drawings, the Euclidean and the Hamming distance have the same order."""
    glyphs = glyphs._replace(is_normalised=False)
    encoded = glyphs.encoded
    trial_count = ceil(sample_factor * count_trials(encoded, len(encoded)))
    rules = "tie-first", "tie-miss", "tie-hit"
    counts: dict[str, Counts] = {rule: defaultdict(int) for rule in rules}
    for flip_count, label, scores in generate_scores(
        glyphs, glyphs.inputs, flip, trial_count
    ):
        limit = min(scores) + TIE_TOLERANCE
        tied = [g.label for g, v in zip(encoded, scores, strict=True) if v <= limit]
        counts["tie-first"][flip_count] += tied[0] == label
        counts["tie-miss"][flip_count] += set(tied) == {label}
        counts["tie-hit"][flip_count] += label in tied
    return compute_accuracies(list(counts.items()), encoded, trial_count)


def measure_reference_accuracies(
    glyphs: list[Glyph], lattice: Lattice | None
) -> Accuracies:
    """Of the nearest-glyph rule and the reference's maps, for a log with no @map."""
    glyphs = som.remove_duplicates(glyphs)
    inputs = [glyph.x for glyph in glyphs]
    lattice = lattice or Lattice(som.compute_default_shape(glyphs))
    settings = create_lecture_settings(inputs, lattice)
    rules = [("nearest-glyph", som.make_nearest_glyph_rule(glyphs))]
    for seed in SEEDS:
        w = simulate_training(inputs, settings, seed)
        rules.append(("whole-map", som.map_rule(glyphs, w)))
    trial_count = count_trials(glyphs, len(SEEDS) * len(settings.initial_weights))
    copies = list(som.noisy_copies(glyphs, trial_count, seed=1))
    counts = [(rule, som.accuracy(classify, iter(copies))) for rule, classify in rules]
    return compute_accuracies(counts, glyphs, trial_count)
