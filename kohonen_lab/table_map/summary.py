"""Print what was read, how the map was trained, the map, and its groups."""

from collections import Counter
from collections.abc import Sequence
from math import dist
from statistics import fmean
from textwrap import fill

import som_reference as som
from som_reference import Map, Schedule, Vectors

from ..geometry import find_neighbours
from ..rendering.text_plots import WRAP_WIDTH, print_lattice
from .assignment import Assignment, compute_errors
from .codebook import Codebook, compute_neuron_labels
from .rows import format_line_numbers
from .table import Table
from .training import GAUSSIAN_CUTOFF, MIN_IMPROVEMENT
from .vectors import drop_missing, group_by_key

MIN_LABEL_WIDTH, MAX_LABEL_WIDTH, MAX_NAME_WIDTH = 3, 11, 30


def print_wrapped(text: str) -> None:
    print(fill(text, WRAP_WIDTH, break_on_hyphens=False))


def format_row_count(rows: Vectors) -> str:
    return "1 row" if len(rows) == 1 else f"{len(rows)} rows"


def print_setup(table: Table, codebook: Codebook, raw: bool) -> None:
    lacks_scaling = bool(codebook.weights) and not codebook.groups
    scaling = "raw" if raw or lacks_scaling else "standardised"
    if codebook.groups:
        scaling = "scaled as the map was"
    header = "with a header" if table.has_header else "no header"
    print(f"{format_row_count(table.rows)}, {header}")
    print_wrapped(f"Features ({scaling}): {', '.join(table.features)}")
    label_names = ", ".join(table.labels) or "none, so line numbers are shown"
    print_wrapped(f"Labels: {label_names}")
    for note in table.notes:
        print_wrapped(note)
    if lacks_scaling:
        print_wrapped(
            "The map's file holds no scaling. If the map was trained on standardised"
            " features, these rows must be standardised first."
        )
    shape = "x".join(map(str, codebook.shape))
    print(f"Map: {shape} {codebook.lattice}, {codebook.neighbourhood} neighbourhood")


def print_training(s: Schedule, trained: Map) -> None:
    name = "lambda" if s.h is som.rectangular else "sigma"
    has_floor = s.sigma_min > som.MIN_SIGMA
    limit = f"stays at {s.sigma_min} or above" if has_floor else "shrinks to 0"
    print("The weights start flat, along the rows' principal components")
    print(f"eta0 = {s.eta0}, tau2 = {s.tau2}, eta stays at {s.eta_min} or above")
    print(f"{name}0 = {s.sigma0}, tau1 = {s.tau1}, {name} {limit}")
    if s.h is som.gaussian:
        print(f"The Gaussian is cut off at {GAUSSIAN_CUTOFF} sigma")
    reason = f"until the quantisation error fell by less than {MIN_IMPROVEMENT:.2%}"
    print(f"{trained.steps} steps, {reason if trained.stable else 'as --steps asks'}")


def print_results(
    table: Table, codebook: Codebook, assignments: list[Assignment], outliers: list[int]
) -> None:
    quantisation, topographic = compute_errors(assignments)
    print(f"quantisation error {quantisation:.4f}, topographic error {topographic:.4f}")
    r, winners = codebook.compute_positions(), [a.winner for a in assignments]
    labels = compute_neuron_labels(table, winners, len(r))
    print_winner_map(labels, r, codebook.shape[-1])
    print("Hits: the rows that each neuron won\n")
    hits = Counter(winners)
    print_lattice([str(hits[j] or ".") for j in range(len(r))], r)
    print("U-matrix: mean distance to the neighbours; high values divide groups\n")
    u_matrix = compute_u_matrix(codebook.weights, r)
    print_lattice([f"{u:.2f}" if u < 100 else f"{u:.3g}" for u in u_matrix], r)
    print_groups(table, codebook, winners, outliers)


def compute_u_matrix(w: Vectors, r: Vectors) -> list[float]:
    """Each neuron's mean distance to its neighbours' weights."""
    return [
        fmean([dist(w[i], w[j]) for j in find_neighbours(r, i) if j != i] or [0])
        for i in range(len(r))
    ]


def print_winner_map(labels: tuple[str, ...], r: Vectors, cols: int) -> None:
    cell_width = som.LINE_WIDTH // (cols + 1) // 2 * 2  # print_lattice makes it even
    label_width = max(MIN_LABEL_WIDTH, min(MAX_LABEL_WIDTH, cell_width - 1))
    symbols = {label: label[:label_width] for label in labels if label}
    if len(set(symbols.values())) < len(symbols):  # two labels start alike
        symbols = {label: f"#{number}" for number, label in enumerate(symbols, 1)}
    print("\nWinner map: the commonest label among each neuron's rows\n")
    print_lattice([symbols.get(label, ".") for label in labels], r)
    legend = [f"{s} = {label}" for label, s in symbols.items() if s != label]
    if legend:
        print_wrapped(", ".join(legend))
        print()


def print_groups(
    table: Table, codebook: Codebook, winners: list[int], outliers: list[int]
) -> None:
    row_groups = [codebook.groups[j] for j in winners]
    groups = sorted(group_by_key(table.rows, row_groups).items())
    sizes = [f"{group} has {format_row_count(rows)}" for group, rows in groups]
    print_wrapped(f"Groups: {', '.join(sizes)}")
    if outliers:
        lines = format_line_numbers([table.line_numbers[index] for index in outliers])
        print_wrapped(f"Outliers, each put in the nearest group: {lines}")
    print()
    print_lattice(list(map(str, codebook.groups)), codebook.compute_positions())
    print("Each group's means, in the table's own units\n")
    columns = [
        [f"group {group}", str(len(rows)), *map(format_mean, zip(*rows, strict=True))]
        for group, rows in groups
    ]
    print_columns(["", "rows", *table.features], columns)


def format_mean(column: Sequence[float]) -> str:
    """Four digits, but 12345 rather than 1.234e+04."""
    values = drop_missing(column)
    if not values:
        return "-"
    mean = fmean(values)
    return f"{mean:.0f}" if 1000 <= abs(mean) < 1e10 else f"{mean:.4g}"


def print_columns(names: list[str], columns: list[list[str]]) -> None:
    """As many columns side by side as fit the page, with the names at the left."""
    name_width = min(MAX_NAME_WIDTH, max(map(len, names)))
    cell_width = 2 + max(len(cell) for column in columns for cell in column)
    count = (som.LINE_WIDTH - name_width) // cell_width
    for start in range(0, len(columns), count):
        for name, *cells in zip(names, *columns[start : start + count], strict=True):
            values = "".join(cell.rjust(cell_width) for cell in cells)
            print(name[:name_width].ljust(name_width) + values)
        print()
