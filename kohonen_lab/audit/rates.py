"""Estimate each neuron's rate a = eta * h from one step.

By (3.5), the change of w_j is a * (x - w_j).
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from math import dist, hypot, inf, sqrt

from som_reference import Vector, Vectors

from ..geometry import compute_dot_product, subtract_vectors
from ..verification.fitting import MIN_LENGTH, build_basis, remove_projection
from .steps import Step

CLEAR_RATE = 4  # in errors: a neuron with this rate cannot stay unchanged
CLEAR_RESIDUAL = 10  # in tolerances
MAX_RATE_ERROR = 1e9  # for a rate that the step does not show; it keeps sums finite

# The rate; its error for an error of length 1 in the change; and the length of the
# residual, which is the part of the change that the rate does not explain.
RateFit = tuple[float, float, float]
UpdateModel = Callable[[Vector, Vectors, int, Vector], RateFit]  # x, w, j, new w_j


@dataclass(frozen=True)
class StepRates:
    step: Step
    distances: Vector  # from x to each neuron, before the step
    rates: Vector
    errors: Vector
    relative_residual: float  # the largest, in tolerances: up to 1, the model fits

    @property
    def n(self) -> int:
        return self.step.n

    @cached_property
    def nearest(self) -> set[int]:
        """The winner by (3.1), with any neuron that ties with it within rounding."""
        limit = min(self.distances) + 2 * self.step.tolerance
        return {j for j, distance in enumerate(self.distances) if distance <= limit}

    @cached_property
    def moved(self) -> list[int]:
        """The neurons whose rate is clearly not 0."""
        return [j for j, a in enumerate(self.rates) if abs(a) > 2 * self.errors[j]]

    @cached_property
    def fastest(self) -> set[int]:
        """The neurons that may have the greatest rate."""
        bars = list(zip(map(abs, self.rates), self.errors, strict=True))
        lower_bound = max(a - error for a, error in bars)
        return {j for j, (a, error) in enumerate(bars) if a + error >= lower_bound}

    @property
    def is_uniform(self) -> bool:
        """May all the neurons have one rate?"""
        return len(self.fastest) == len(self.rates)

    @property
    def is_rectangular(self) -> bool:
        """May all the neurons that moved have one rate?"""
        return set(self.moved) <= self.fastest

    @cached_property
    def centre(self) -> int:
        """The neuron that acted as the winner: of the fastest, the nearest to x."""
        return self.select_nearest(self.fastest)

    @cached_property
    def sign(self) -> int:
        """-1 if the neurons move away from x."""
        peak = max((self.rates[j] for j in self.moved), key=abs, default=0)
        return -1 if peak < 0 else 1

    def select_nearest(self, neurons: set[int]) -> int:
        return min(neurons, key=lambda j: self.distances[j])


def fit_plain_update(x: Vector, w: Vectors, j: int, new_w_j: Vector) -> RateFit:
    """(3.5). The law of cosines gives the projection from three distances."""
    before, change, after = dist(w[j], x), dist(w[j], new_w_j), dist(new_w_j, x)
    if before == 0:
        return 0, inf, change
    projection = (change**2 + before**2 - after**2) / (2 * before)
    return projection / before, 1 / before, sqrt(max(0, change**2 - projection**2))


def compute_residuals(step: Step) -> Vector:
    """For each neuron, the length of the change that is not parallel to x - w_j."""
    x, w = step.x, step.before
    return [fit_plain_update(x, w, j, new)[2] for j, new in enumerate(step.after)]


def fit_factor(change: Vector, direction: Vector, *others: Vector) -> RateFit:
    """The factor of `direction`, if the change combines it with the others."""
    basis = build_basis(others)
    change = remove_projection(change, basis)
    direction = remove_projection(direction, basis)
    length = hypot(*direction)
    if length < MIN_LENGTH:
        return 0, inf, hypot(*change)
    factor = compute_dot_product(change, direction) / length**2
    return factor, 1 / length, hypot(*subtract_vectors(change, direction, factor))


def fit_normalised_update(x: Vector, w: Vectors, j: int, new_w_j: Vector) -> RateFit:
    """The slides' rule: w + a * (x - w), then normalised to length 1."""
    if new_w_j == w[j]:  # only the part of x orthogonal to w could have turned it
        orthogonal = sqrt(
            max(0, compute_dot_product(x, x) - compute_dot_product(x, new_w_j) ** 2)
        )
        return 0, 1 / orthogonal if orthogonal else inf, 0
    x_factor, x_gain, residual = fit_factor(new_w_j, x, w[j])
    w_factor, w_gain, _ = fit_factor(new_w_j, w[j], x)
    total, residual = x_factor + w_factor, max(residual, abs(hypot(*new_w_j) - 1))
    if total == 0:
        return 0, inf, residual
    # Where w is parallel to x the factors are noise, and must not shrink the error.
    return x_factor / total, (x_gain + w_gain) / min(1, abs(total)), residual


def estimate_rates(step: Step, model: UpdateModel, x_error: float = 0) -> StepRates:
    x, w, tolerance = step.x, step.before, step.tolerance
    direction_error = tolerance + x_error * sqrt(len(x))  # of x - w_j
    rates, errors, relative_residuals = [], [], []
    for j, new_w_j in enumerate(step.after):
        rate, gain, residual = model(x, w, j, new_w_j)
        change_error = tolerance + min(abs(rate), 2) * direction_error
        rates.append(rate)
        errors.append(min(change_error * gain, MAX_RATE_ERROR) + 1e-12 * abs(rate))
        relative_residuals.append(residual / change_error)
    distances = [dist(x, w_j) for w_j in w]
    return StepRates(step, distances, rates, errors, max(relative_residuals))


def is_model_consistent(
    model: UpdateModel, steps: list[Step], x_error: float, min_fraction: float = 0.8
) -> bool:
    miss_count = 0
    for step in steps:
        miss_count += estimate_rates(step, model, x_error).relative_residual > 1
        if miss_count > (1 - min_fraction) * len(steps):
            return False
    return True
