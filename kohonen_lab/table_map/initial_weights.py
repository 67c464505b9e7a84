"""Linear initialisation: a flat map along the rows' principal components.

Such a map is ordered from the start, so it needs only a short ordering phase.
"""

from math import hypot, sqrt
from random import Random
from statistics import fmean, pstdev

from som_reference import Vector, Vectors

from ..geometry import compute_dot_product, subtract_vectors
from .vectors import drop_missing, fill_missing

POWER_ITERATIONS = 12


def find_principal_component(rows: Vectors, rng: Random) -> Vector:
    """The first principal component of centred rows, by power iteration."""
    columns = list(zip(*rows, strict=True))
    v = [rng.gauss(0, 1) for _ in columns]
    for _ in range(POWER_ITERATIONS):
        scores = [compute_dot_product(row, v) for row in rows]
        v = [compute_dot_product(column, scores) for column in columns]
        norm = hypot(*v) or 1
        v = [v_k / norm for v_k in v]
    return v


def initialise_weights(rows: Vectors, r: Vectors, rng: Random) -> list[Vector]:
    """The lattice's longest axis lies along the first component, and so on. Along
    each component, the weights have the rows' standard deviation."""
    means = [fmean(drop_missing(column) or [0]) for column in zip(*rows, strict=True)]
    rows = [subtract_vectors(fill_missing(row, means), means) for row in rows]
    w: list[Vector] = [means] * len(r)
    axes = [axis for axis in zip(*r, strict=True) if len(set(axis)) > 1]
    for axis in sorted(axes, key=pstdev, reverse=True):
        v = find_principal_component(rows, rng)
        scores = [compute_dot_product(row, v) for row in rows]
        centre, scale = fmean(axis), hypot(*scores) / sqrt(len(rows)) / pstdev(axis)
        w = [
            subtract_vectors(w[j], v, (centre - axis[j]) * scale) for j in range(len(w))
        ]
        rows = [
            subtract_vectors(x, v, score) for x, score in zip(rows, scores, strict=True)
        ]
    return w
