"""Equation (3.2): find the lattices in which the rates fall with the distance."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from itertools import chain, pairwise
from math import dist, inf, isclose, log, sqrt
from statistics import median
from typing import NamedTuple

from som_reference import Vector, rectangle

from ..verification.findings import Finding, Message, create_finding
from ..verification.fitting import is_mostly_true, sample_evenly
from .lattice import (
    Lattice,
    Shape,
    generate_other_lattices,
    generate_rare_lattices,
    list_plain_lattices,
    list_shapes,
    rank_shapes,
)
from .rates import StepRates
from .stage import Findings
from .update_examples import create_rate_fault

STEPS_PER_ALLOWED_MISFIT = 16  # one misfit in a sample this large may be a damaged log
FIRST_STEP_COUNT, LATER_STEP_COUNT = 4, 20  # in the sample
MAX_PITCH = 10
MAX_BISECTED_PITCH = 2.0  # a greater pitch fits a window that ignores a short axis
PITCH_RESOLUTION = 0.001  # relative
# On a large map, only the shapes with the smoothest rates are tried.
MIN_SHAPE_COUNT, SHAPE_BUDGET = 3, 400  # the budget is shapes times neurons
DISTANCE_POWERS = [
    (1, "step-times-distance"),
    (2, "step-times-distance"),
    (-1, "step-over-distance"),
]


class LatticeFit(NamedTuple):
    step_rates: list[StepRates]  # with any factor |x - w| removed
    sample: list[StepRates]  # steps that show the shape of h
    lattices: list[Lattice]  # all that fit the sample


def select_informative_steps(step_rates: list[StepRates]) -> list[StepRates]:
    """Some steps in which neighbours move, and not all neurons at one rate."""
    informative = [
        rates
        for rates in sample_evenly(step_rates, 400)
        if len(rates.moved) > 1 and not rates.is_uniform
    ]
    later = sample_evenly(informative[FIRST_STEP_COUNT:], LATER_STEP_COUNT)
    return informative[:FIRST_STEP_COUNT] + later


def find_inversion(
    rates: StepRates, d: Vector, neurons: Iterable[int]
) -> tuple[int, int] | None:
    """Two neurons of which the second is no nearer to the centre, but is faster."""
    upper_bound, slowest = inf, 0
    sign, values, errors = rates.sign, rates.rates, rates.errors
    for _, a, j in sorted((d[j], max(0, sign * values[j]), j) for j in neurons):
        if a - errors[j] > upper_bound:
            return slowest, j
        if a + errors[j] < upper_bound:
            upper_bound, slowest = a + errors[j], j
    return None


def is_radial(rates: StepRates, lattice: Lattice, i: int) -> bool:
    """Do the rates fall with the distance from i, within a round or square window?"""
    d = lattice.compute_distances(i)
    square = Lattice(lattice.shape, metric="chebyshev", joined_axes=lattice.joined_axes)
    for window in lattice, square:
        window_d = window.compute_distances(i)
        radius = max((window_d[j] for j in rates.moved), default=0)
        inside = [j for j in range(len(d)) if window_d[j] <= radius]
        if not find_inversion(rates, d, inside):
            return True
    return False


def find_centres(rates: StepRates, lattice: Lattice | None) -> set[int]:
    """The neurons that may have acted as the winner."""
    if lattice and len(rates.fastest) > 1 and not rates.is_uniform:
        for candidates in rates.fastest & rates.nearest, rates.fastest:
            if centres := {i for i in candidates if is_radial(rates, lattice, i)}:
                return centres
    return rates.fastest


def is_lattice_consistent(
    lattice: Lattice, sample: list[StepRates], candidates: list[set[int]]
) -> bool:
    """Is each step radial about one of its candidate centres?"""
    misfit_count = 0
    for rates, centres in zip(sample, candidates, strict=True):
        misfit_count += not any(is_radial(rates, lattice, i) for i in centres)
        if misfit_count > len(sample) // STEPS_PER_ALLOWED_MISFIT:
            return False
    return True


def find_lattices(sample: list[StepRates], shapes: list[Shape]) -> list[Lattice]:
    """Those in which the steps are radial about the nearest neuron, or else any."""
    plain = list_plain_lattices(shapes)
    centres = [rates.fastest & rates.nearest or {rates.centre} for rates in sample]
    tiers = (  # a later one is tried only if no earlier lattice fits
        chain(plain, generate_other_lattices(shapes)),
        filter(None, (fit_row_pitch(sample, shape) for shape in shapes)),
        generate_rare_lattices(shapes),
        filter(None, (bisect_row_pitch(sample, shape) for shape in shapes)),
    )
    for tier in tiers:
        if lattices := [r for r in tier if is_lattice_consistent(r, sample, centres)]:
            return lattices
    if all(rates.fastest & rates.nearest for rates in sample):
        return []
    centres = [rates.fastest for rates in sample]
    return [r for r in plain if is_lattice_consistent(r, sample, centres)]


def get_axis_neighbours(i: int, cols: int) -> tuple[int, int]:
    """A neighbour of neuron i in its column, and one in its row."""
    return i - cols if i >= cols else i + cols, i - 1 if i % cols else i + 1


def fit_row_pitch(sample: list[StepRates], shape: Shape) -> Lattice | None:
    """A rectangle whose rows and columns have different spacings, as on a screen.
    For a Gaussian, ln h at the two kinds of neighbour gives their ratio."""
    rows, cols = shape
    pitches = []
    for rates in sample if rows > 1 else []:
        i = rates.centre
        neighbours = get_axis_neighbours(i, cols)
        h = [rates.rates[j] / (rates.rates[i] or inf) for j in neighbours]
        if set(neighbours) <= set(rates.moved) and 0 < min(h) <= max(h) < 1:
            pitches.append(sqrt(log(h[0]) / log(h[1])))
    if not is_mostly_true(
        [isclose(p, median(pitches), rel_tol=0.02) for p in pitches], 0.8
    ):
        return None
    pitch = float(Fraction(median(pitches)).limit_denominator(50))
    return Lattice(shape, pitch=pitch) if 1 / MAX_PITCH < pitch < MAX_PITCH else None


def list_rate_ties(rates: StepRates, neurons: Iterable[int]) -> list[bool]:
    """In ascending order, whether each rate equals the next within their errors."""
    bars = sorted((rates.rates[j], rates.errors[j]) for j in neurons)
    return [b - a <= e + f for (a, e), (b, f) in pairwise(bars)]


def is_stretched(rates: StepRates, cols: int) -> bool:
    """Unless h is rectangular, the centre and its two kinds of neighbour then have
    three rates. With a mistyped distance, such as dr^2 + |dc|, two are equal."""
    neurons = {rates.centre, *get_axis_neighbours(rates.centre, cols)}
    return rates.is_rectangular or not any(list_rate_ties(rates, neurons))


def bisect_row_pitch(sample: list[StepRates], shape: Shape) -> Lattice | None:
    """For an h that is not a Gaussian, a pitch at which no step has an inversion."""
    rows, cols = shape
    if rows == 1 or not is_stretched(sample[0], cols):
        return None
    untied = [rates for rates in sample if len(rates.nearest) == 1]
    low, high = 1 / MAX_BISECTED_PITCH, MAX_BISECTED_PITCH
    while high > low * (1 + PITCH_RESOLUTION):
        lattice = Lattice(shape, pitch=sqrt(low * high))
        for rates in untied:
            (i,) = rates.nearest
            d = lattice.compute_distances(i)
            if inversion := find_inversion(rates, d, range(len(d))):
                break
        else:
            return lattice
        slow_offset, fast_offset = (abs(j // cols - i // cols) for j in inversion)
        if fast_offset > slow_offset:
            high = lattice.pitch
        else:
            low = lattice.pitch
    return None


def fit_lattice(
    step_rates: list[StepRates], shape: tuple[int, ...] | None, is_approximate: bool
) -> tuple[LatticeFit, Findings]:
    """If the rates are approximate, only a known fault is reported."""
    sample = select_informative_steps(step_rates)
    if not sample:
        return LatticeFit(step_rates, [], []), []
    ranked = rank_shapes(list(zip(*(rates.rates for rates in sample), strict=True)))
    count = max(MIN_SHAPE_COUNT, SHAPE_BUDGET // len(sample[0].rates))
    shapes = [s for s in list_shapes(len(sample[0].rates)) if s in ranked[:count]]
    fit = LatticeFit(step_rates, sample, find_lattices(sample, shapes))
    if fit.lattices:
        return fit, []
    for power, cause in DISTANCE_POWERS:
        rescaled = [
            divide_by_distance(rates, power) for rates in sample_evenly(step_rates, 300)
        ]
        rescaled_sample = select_informative_steps(rescaled)
        if rescaled_sample and (lattices := find_lattices(rescaled_sample, shapes)):
            first = rescaled[0]
            fault = create_rate_fault(first.step, cause, eta=first.rates[first.centre])
            return LatticeFit(rescaled, rescaled_sample, lattices), [fault]
    causes = diagnose_asymmetry(sample, shapes)
    if is_approximate and not causes:
        return fit, []
    lattice = Lattice(shape or ranked[0])
    return fit, [create_inversion_fault(sample, lattice, *causes)]


def divide_by_distance(rates: StepRates, power: int) -> StepRates:
    factors = [max(distance, 1e-9) ** power for distance in rates.distances]
    values = [a / factor for a, factor in zip(rates.rates, factors, strict=True)]
    errors = [3 * e / factor for e, factor in zip(rates.errors, factors, strict=True)]
    return replace(rates, rates=values, errors=errors)


def diagnose_asymmetry(sample: list[StepRates], shapes: list[Shape]) -> list[str]:
    """The causes that reproduce rates which are radial in no lattice."""
    if is_mostly_true([rates.is_rectangular for rates in sample]):
        if all(map(is_radial_in_weights, sample)):
            return ["distance-between-weights"]
        is_symmetric = any(all(is_mirrored(r, s) for r in sample) for s in shapes)
        return [] if is_symmetric else ["lopsided-window"]
    wide = [rates for rates in sample if len(rates.moved) > 5]
    is_by_weights = is_mostly_true([is_radial_in_weights(r) for r in wide], 0.6)
    if is_by_weights and not has_equal_rates(wide[0]):
        return ["distance-between-weights"]
    return []


def is_mirrored(rates: StepRates, shape: Shape) -> bool:
    """Do the neurons with the same row and column offsets from the winner, in either
    direction, all move or all stay?"""
    r = rectangle(*shape)
    row, col = r[rates.centre]
    offsets = [(abs(row_j - row), abs(col_j - col)) for row_j, col_j in r]
    moved = {offsets[j] for j in rates.moved}
    return all(j in rates.fastest for j in range(len(r)) if offsets[j] in moved)


def has_equal_rates(rates: StepRates) -> bool:
    """Many neurons share a lattice distance, but not a distance between weights."""
    return is_mostly_true(list_rate_ties(rates, rates.moved), 0.4)


def is_radial_in_weights(rates: StepRates) -> bool:
    """Do the rates fall with the distance from the winner's weights, old or new?"""
    i, w = rates.centre, rates.step.before

    def is_falling(w_i: Vector) -> bool:
        order = sorted(range(len(w)), key=lambda j: (j != i, dist(w[j], w_i)))
        values = [abs(rates.rates[j]) for j in order[: len(rates.moved)]]
        falls = [0 < b <= a + 0.01 * values[0] for a, b in pairwise(values)]
        return is_mostly_true(falls, 0.9)

    return is_falling(w[i]) or is_falling(rates.step.after[i])


def create_inversion_fault(
    sample: list[StepRates], lattice: Lattice, *causes: Message | str
) -> Finding:
    """Shows two neurons whose rates no falling h explains."""
    for rates in sample:
        i = rates.select_nearest(rates.nearest)
        d = lattice.compute_distances(i)
        inversion = find_inversion(rates, d, range(len(d)))
        if not rates.fastest & rates.nearest:
            inversion = i, rates.centre
        if inversion:
            slow, fast = inversion
            observation = Message(
                "observed.off_centre" if slow == i else "observed.inversion",
                step=rates.step.location,
                i=i,
                slow=slow,
                fast=fast,
                size=lattice.size,
            )
            example = [
                f"j = {j}: d = {d[j]:.5f}, eta * h = {rates.rates[j]:.5f}"
                for j in inversion
            ]
            return create_finding(
                *causes,
                observation=observation,
                example=example,
                n=rates.n,
                equation="3.2",
            )
    return create_finding(*causes, equation="3.2")
