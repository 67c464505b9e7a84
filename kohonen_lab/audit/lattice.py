"""The lattices that a program may have, and their distances."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from math import dist, hypot, inf, sqrt
from typing import NamedTuple

from som_reference import Vector, Vectors, rectangle

DISTANCE_DECIMALS = 9  # rounding makes equal distances compare equal
NEIGHBOUR_DISTANCE = 1.2  # between 1.12 (hexagons at a pitch of 1) and a diagonal
CHAIN_PENALTY = 1.5  # a sheet's rows are smooth chains too

Shape = tuple[int, int]  # rows and columns

# The distance, from the offset along each axis.
METRICS: dict[str, Callable[[Vector], float]] = {
    "euclidean": lambda offsets: hypot(*offsets),
    "city-block": sum,
    "chebyshev": max,
    "hops": lambda offsets: max(offsets[0], offsets[1] + offsets[0] / 2),  # hexagons
}
PLAIN_METRICS = "euclidean", "city-block", "chebyshev"
# A metric and a row pitch. Not every program puts hexagonal rows closer together.
HEXAGONAL_GEOMETRIES = ("euclidean", sqrt(3) / 2), ("euclidean", 1), ("hops", 1)


class Lattice(NamedTuple):
    shape: tuple[int, ...]
    kind: str = "rectangle"  # or hexagonal, rhombus, torus, cylinder, block
    metric: str = "euclidean"
    shift: float = 0.0  # of the odd rows; in a rhombus, of each row against the last
    pitch: float = 1.0  # between rows
    has_shifted_columns: bool = False  # in place of rows
    joined_axes: tuple[int, ...] = ()  # along them, the two ends are neighbours

    @property
    def size(self) -> str:
        return "x".join(map(str, self.shape))

    def compute_positions(self) -> Vectors:
        """Each neuron's row and column, with the shift and the pitch."""
        r = compute_metric_positions(self)
        return [r_j[::-1] for r_j in r] if self.has_shifted_columns else r

    def compute_distances(self, i: int) -> Vector:
        """From neuron i to each neuron."""
        return compute_lattice_distances(self, i)


@lru_cache(256)
def compute_metric_positions(lattice: Lattice) -> Vectors:
    """Positions whose second coordinate is the shifted one."""
    r = rectangle(*lattice.shape)
    if len(lattice.shape) != 2:
        return r
    if lattice.has_shifted_columns:
        r = [(col, row) for row, col in r]
    period = 2 if lattice.kind == "hexagonal" else inf
    return [(a * lattice.pitch, b + a % period * lattice.shift) for a, b in r]


@lru_cache(1024)
def compute_lattice_distances(lattice: Lattice, i: int) -> Vector:
    r = compute_metric_positions(lattice)
    axes = [[abs(r_j[k] - r_ik) for r_j in r] for k, r_ik in enumerate(r[i])]
    sides = lattice.shape[::-1] if lattice.has_shifted_columns else lattice.shape
    for k in lattice.joined_axes:
        period = sides[k] * (lattice.pitch if k == 0 else 1)
        axes[k] = [min(offset, period - offset) for offset in axes[k]]
    distances = map(METRICS[lattice.metric], zip(*axes, strict=True))
    return [round(d, DISTANCE_DECIMALS) for d in distances]


def list_shapes(l: int) -> list[Shape]:
    """Rows and columns for l neurons, the closest to a square first."""
    shapes = [(rows, l // rows) for rows in range(1, max(2, l)) if l % rows == 0]
    return sorted(shapes, key=sum)


def list_plain_lattices(shapes: list[Shape]) -> list[Lattice]:
    return [
        Lattice(shape, metric=metric) for metric in PLAIN_METRICS for shape in shapes
    ]


def generate_other_lattices(shapes: list[Shape]) -> Iterator[Lattice]:
    for shape in shapes:
        for metric in PLAIN_METRICS:
            yield Lattice(shape, "torus", metric, joined_axes=(0, 1))
            if min(shape) > 2:  # or joining a side would change no distance
                for k in 0, 1:
                    yield Lattice(shape, "cylinder", metric, joined_axes=(k,))
        if shape[0] > 1:
            for metric, pitch in HEXAGONAL_GEOMETRIES:
                yield Lattice(shape, "rhombus", metric, 0.5, pitch)
                for shift in 0.5, -0.5:
                    yield Lattice(shape, "hexagonal", metric, shift, pitch)
                    yield Lattice(shape, "hexagonal", metric, shift, pitch, True)
            for rows, cols in list_shapes(shape[1])[:-1]:
                yield Lattice((shape[0], rows, cols), "block")


def generate_rare_lattices(shapes: list[Shape]) -> Iterator[Lattice]:
    """Hexagonal tori, and rectangles whose sides are both scaled to length 1."""
    for lattice in generate_other_lattices(shapes):
        if lattice.kind == "hexagonal":
            yield lattice._replace(joined_axes=(0, 1))
    for rows, cols in shapes:
        if 1 < rows != cols:
            for metric in PLAIN_METRICS:
                for pitch in cols / rows, (cols - 1) / (rows - 1):
                    yield Lattice((rows, cols), metric=metric, pitch=pitch)


def rank_shapes(w: Vectors) -> list[Shape]:
    """From the rectangle in which neighbours' vectors are most alike."""

    def compute_roughness(shape: Shape) -> float:
        rows, cols = shape
        links = [(j, j + 1) for j in range(len(w) - 1) if (j + 1) % cols]
        links += [(j, j + cols) for j in range(len(w) - cols)]
        mean = sum(dist(w[a], w[b]) for a, b in links) / max(1, len(links))
        return CHAIN_PENALTY * mean if rows == 1 else mean

    return sorted(list_shapes(len(w)), key=compute_roughness)


def guess_lattice(w: Vectors) -> Lattice:
    return Lattice(rank_shapes(w)[0])
