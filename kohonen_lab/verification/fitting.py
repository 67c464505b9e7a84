"""Least squares and projections, with errors that are bounds and not deviations."""

from collections.abc import Sequence
from math import hypot, inf
from operator import mul
from typing import NamedTuple, TypeVar

from som_reference import Vector, Vectors

from ..geometry import compute_dot_product, scale_vector, subtract_vectors

T = TypeVar("T")

MIN_LENGTH = 1e-9  # a shorter vector is rounding error, and has no direction
RESIDUAL_MARGIN = 1.5  # a least-squares line need not pass through every error bar


class LineFit(NamedTuple):
    intercept: float
    slope: float
    intercept_error: float
    slope_error: float
    is_consistent: bool  # with every point, within its error


def fit_line(ts: Vector, ys: Vector, errors: Vector) -> LineFit:
    """Fit y = intercept + slope * t. If all t are equal, the slope is 0.

    >>> fit_line([0, 1, 2], [5, 3, 1], [0.5, 0.5, 0.5])[:2]
    (5.0, -2.0)
    """
    weights = [1 / error**2 for error in errors]
    total = sum(weights)
    mean_t = compute_dot_product(weights, ts) / total
    mean_y = compute_dot_product(weights, ys) / total
    offsets = [t - mean_t for t in ts]
    weighted_offsets = list(map(mul, weights, offsets))
    variance = (
        compute_dot_product(weighted_offsets, offsets) if min(ts) < max(ts) else inf
    )
    slope = compute_dot_product(weighted_offsets, [y - mean_y for y in ys]) / variance
    mean_error = compute_dot_product(weights, errors) / total
    slope_error = (
        compute_dot_product(list(map(abs, weighted_offsets)), errors) / variance
    )
    is_consistent = all(
        abs(y - mean_y - slope * offset) <= RESIDUAL_MARGIN * error + mean_error
        for y, offset, error in zip(ys, offsets, errors, strict=True)
    )
    intercept = mean_y - slope * mean_t
    intercept_error = mean_error + abs(mean_t) * slope_error
    return LineFit(intercept, slope, intercept_error, slope_error, is_consistent)


def are_close(a: Vector, b: Vector, tolerance: float) -> bool:
    return all(abs(difference) <= tolerance for difference in subtract_vectors(a, b))


def build_basis(vectors: Vectors, min_length: float = MIN_LENGTH) -> Vectors:
    """An orthonormal basis of the vectors' span, by Gram-Schmidt."""
    basis: list[Vector] = []
    for v in vectors:
        residual = remove_projection(v, basis)
        if hypot(*residual) > min_length:
            basis.append(scale_vector(residual, 1 / hypot(*residual)))
    return basis


def remove_projection(v: Vector, basis: Vectors) -> Vector:
    """The part of v outside the span of an orthonormal basis.

    >>> remove_projection([1, 2, 3], build_basis([[1, 0, 0], [1, 1, 0]]))
    [0.0, 0.0, 3.0]
    """
    for direction in basis:
        v = subtract_vectors(v, direction, compute_dot_product(v, direction))
    return v


def sample_evenly(items: Sequence[T], count: int) -> list[T]:
    """At most `count` of the items, evenly spaced from the first to the last."""
    if len(items) <= count:
        return list(items)
    return [items[k * (len(items) - 1) // (count - 1)] for k in range(count)]


def is_mostly_true(flags: Sequence[bool], min_fraction: float = 0.95) -> bool:
    """False if there are no flags."""
    return len(flags) > 0 and sum(flags) >= min_fraction * len(flags)
