"""Neighbours in a lattice, and vector arithmetic."""

from operator import mul

from som_reference import Vector, Vectors, lateral_distance, rectangular


def find_neighbours(r: Vectors, i: int, radius: float = 1) -> list[int]:
    """The neurons within `radius` of neuron i, with i itself."""
    return [
        j for j in range(len(r)) if rectangular(lateral_distance(r[j], r[i]), radius)
    ]


def subtract_vectors(a: Vector, b: Vector, factor: float = 1) -> Vector:
    """a - factor * b."""
    return [a_k - factor * b_k for a_k, b_k in zip(a, b, strict=True)]


def scale_vector(v: Vector, factor: float) -> Vector:
    return [factor * v_k for v_k in v]


def compute_dot_product(a: Vector, b: Vector) -> float:
    product: float = sum(map(mul, a, b))
    return product


def compute_city_block_distance(a: Vector, b: Vector) -> float:
    return sum(abs(a_k - b_k) for a_k, b_k in zip(a, b, strict=True))
