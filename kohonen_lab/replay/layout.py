"""Where the page draws each neuron's image, and which neurons it links."""

from itertools import combinations
from math import ceil, dist, sqrt

from som_reference import Vectors

from ..audit.lattice import NEIGHBOUR_DISTANCE

MAX_STRAIGHT_CHAIN_LENGTH = 6
LAYER_DISTANCE = 1.5  # from the last row of a layer to the first row of the next


def compute_layout(r: Vectors) -> Vectors:
    """(x, y) for each neuron, with y downwards. A block's layers are stacked."""
    if len(r[0]) == 3:
        layer_height = r[-1][1] + LAYER_DISTANCE
        return [(col, layer * layer_height + row) for layer, row, col in r]
    is_chain = any(len(set(axis)) == 1 for axis in zip(*r, strict=True))
    if is_chain and len(r) > MAX_STRAIGHT_CHAIN_LENGTH:
        return fold_chain(len(r))
    return [(col, row) for row, col in r]


def fold_chain(length: int) -> Vectors:
    """Rows in alternate directions, so that neighbours stay adjacent.

    >>> fold_chain(5)
    [(0, 0), (1, 0), (2, 0), (2, 1), (1, 1)]
    """
    width = ceil(sqrt(length))
    cells = [divmod(j, width) for j in range(length)]
    return [(width - 1 - col if row % 2 else col, row) for row, col in cells]


def list_links(r: Vectors) -> list[tuple[int, int]]:
    pairs = combinations(range(len(r)), 2)
    return [(i, j) for i, j in pairs if dist(r[i], r[j]) < NEIGHBOUR_DISTANCE]
