"""A kernel other than the Gaussian has no sigma, but it must still shrink."""

from itertools import takewhile
from math import inf, isclose
from typing import NamedTuple

from som_reference import compute_radius, gaussian

from ..verification.catalogue import Status
from ..verification.findings import Message, create_finding, create_remark
from ..verification.fitting import is_mostly_true, sample_evenly
from .lattice import NEIGHBOUR_DISTANCE, Lattice
from .lattice_fit import find_centres, is_radial_in_weights, select_informative_steps
from .neighbourhood import GAUSSIAN_KERNELS, KernelFit
from .rates import CLEAR_RATE, StepRates
from .run_extent import RunExtent
from .schedule_fit import Point, find_levels
from .schedules import MIN_ETA_FALL, MIN_RUN_LENGTH, compute_fall, is_decay_due
from .stage import Findings

CONVERGENCE_FACTOR = 100  # between a neighbour's distance to x and the winner's
VANISHED_ETA_FALL = 0.99
MIN_CENTRED_FRACTION = 0.9  # of the windows; otherwise the nearest neuron does not win


class Window(NamedTuple):
    """The extent of the neighbourhood in one step."""

    n: int
    radius: float  # the distance of the farthest neuron that moved
    outer_radius: float  # and of the nearest that clearly did not
    min_h: float  # bounds on h at distance 1
    max_h: float


def measure_window(rates: StepRates, lattice: Lattice, i: int) -> Window:
    d, errors = lattice.compute_distances(i), rates.errors
    a = list(map(abs, rates.rates))
    max_error = max(a) / 9
    unchanged = [j for j in range(len(a)) if a[j] == 0 and errors[j] < max_error]
    adjacent = [j for j in range(len(a)) if isclose(d[j], 1) and i in rates.moved]
    return Window(
        rates.n,
        max(d[j] for j in rates.moved),
        min((d[j] for j in unchanged), default=inf),
        max(((a[j] - errors[j]) / (a[i] + errors[i]) for j in adjacent), default=0),
        min(((a[j] + errors[j]) / (a[i] - errors[i]) for j in adjacent), default=inf),
    )


def sample_moving_steps(step_rates: list[StepRates]) -> list[StepRates]:
    return sample_evenly([rates for rates in step_rates if rates.moved], 300)


def measure_windows(step_rates: list[StepRates], lattice: Lattice) -> list[Window]:
    return [
        measure_window(r, lattice, r.select_nearest(find_centres(r, lattice)))
        for r in sample_moving_steps(step_rates)
    ]


def bound_window(rates: StepRates, lattice: Lattice) -> Window | None:
    """Bounds on the radius that hold whichever of the tied neurons has won."""
    centres = find_centres(rates, lattice) & rates.nearest
    windows = [measure_window(rates, lattice, i) for i in centres]
    windows = [window for window in windows if window.radius < window.outer_radius]
    if not windows:
        return None
    outer_radius = max(window.outer_radius for window in windows)
    return min(windows, key=lambda w: w.radius)._replace(outer_radius=outer_radius)


def is_window_decaying(
    fit: KernelFit, step_rates: list[StepRates], sigmas: list[Point]
) -> bool:
    """Is it a window, and not sigma, that has to shrink? With a constant sigma, it is
    if neurons stay unchanged at a distance where others have moved."""
    if fit.kernel not in GAUSSIAN_KERNELS:
        return fit.kernel in ("rectangular", "other-kernel")
    if len(find_levels(sigmas)) != 1:
        return False
    radius = max(window.radius for window in measure_windows(step_rates, fit.lattice))
    stop_count = 0
    for rates in sample_evenly(step_rates, 100):
        peak, d = rates.rates[rates.centre], fit.lattice.compute_distances(rates.centre)
        stop_count += rates.centre in rates.moved and any(
            a == 0
            and d_j <= radius
            and peak * gaussian(d_j, sigmas[0].value) > CLEAR_RATE * error
            for a, d_j, error in zip(rates.rates, d, rates.errors, strict=True)
        )
    return stop_count > 2


def is_narrower(a: list[Window], b: list[Window]) -> bool:
    """Is a narrower than b? At the map's edge, a window shows less than its size."""
    is_cut_earlier = min(w.outer_radius for w in a) <= max(w.radius for w in b)
    return is_cut_earlier or min(w.max_h for w in a) < max(w.min_h for w in b)


def list_widenings(
    step_rates: list[StepRates], lattice: Lattice
) -> list[tuple[Window, Window]]:
    """Each window that is certainly wider than an earlier one, after that one."""
    sample = sample_moving_steps(step_rates)
    windows = [bound_window(r, lattice) for r in sample if not r.is_uniform]
    if not is_mostly_true(list(map(bool, windows)), MIN_CENTRED_FRACTION):
        return []
    widenings, narrowest = [], None
    for window in filter(None, windows):
        if narrowest and window.radius >= narrowest.outer_radius:
            widenings.append((narrowest, window))
            narrowest = window
        elif not narrowest or window.outer_radius < narrowest.outer_radius:
            narrowest = window
    return widenings


def is_run_advanced(span: int, etas: list[Point], run: RunExtent) -> bool:
    """Does the log show the start, and enough of the run for any radius to fall?"""
    is_eta_constant = len(find_levels(etas)) <= 1 and is_decay_due(span, [], run)
    is_late = run.has_end or is_eta_constant or compute_fall(etas) > MIN_ETA_FALL
    return run.has_start and span >= MIN_RUN_LENGTH and is_late


def has_shrunk_to_winner(
    step_rates: list[StepRates], lattice: Lattice, etas: list[Point]
) -> bool:
    """Winners that move alone soon equal their inputs, and then nothing moves. A window
    would still move a neighbour that is far from x, unless eta had vanished."""

    def has_far_neighbour(rates: StepRates) -> bool:
        i, distances = min(rates.nearest), rates.distances
        d = lattice.compute_distances(i)
        gap = max(distances[j] for j in range(len(d)) if d[j] < NEIGHBOUR_DISTANCE)
        return gap > CONVERGENCE_FACTOR * (distances[i] + rates.step.tolerance)

    still = takewhile(lambda rates: not rates.moved, reversed(step_rates))
    return compute_fall(etas) < VANISHED_ETA_FALL and any(map(has_far_neighbour, still))


def verify_radius(
    step_rates: list[StepRates], fit: KernelFit, etas: list[Point], run: RunExtent
) -> tuple[tuple[float, float], Findings]:
    """The first and the last radius."""
    windows = measure_windows(step_rates, fit.lattice)
    quarter = len(windows) // 4 + 1
    early, late = windows[:quarter], windows[-quarter:]
    first, last = (max(part, key=lambda w: w.radius) for part in (early, late))
    faults: list[list[Message | str]] = []  # each with the causes that reproduce it
    findings = []

    expected = run.constants.get("sigma0")
    if expected and run.has_start and fit.kernel == "rectangular":
        radius, outer_radius = windows[0].radius, windows[0].outer_radius
        if not radius - 1 <= expected <= outer_radius + 1:
            faults.append(
                [Message("wrong-start-sigma", actual=radius, expected=expected)]
            )
    widenings = (
        list_widenings(step_rates, fit.lattice) if fit.kernel == "rectangular" else []
    )
    if len(widenings) > 1 and is_narrower(late, early):
        faults.append(["restarting-sigma"])
        if all(map(is_radial_in_weights, select_informative_steps(step_rates))):
            faults[-1].insert(0, "distance-between-weights")
        first, last = widenings[0]
    elif has_shrunk_to_winner(step_rates, fit.lattice, etas):
        last = last._replace(n=step_rates[-1].n, radius=0)
    elif not is_narrower(late, early):
        is_precise = max(w.min_h for w in late) > 0.9 * min(w.max_h for w in early)
        if fit.kernel == "rectangular":  # h is 1, so only the radius can change
            is_precise = last.radius >= first.radius
        if is_narrower(early, late) and last.radius > first.radius:
            faults.append(["growing-sigma"])
        elif is_precise and is_run_advanced(windows[-1].n - windows[0].n, etas, run):
            faults.append(["constant-sigma"])
        else:
            findings.append(create_remark(Status.UNSURE, "unsure.no_shrinking"))
    observation = Message(
        "observed.radii", a=first.radius, a_n=first.n, b=last.radius, b_n=last.n
    )
    findings += [create_finding(*c, observation=observation, n=last.n) for c in faults]
    return (first.radius, last.radius), findings


def verify_differentiation(
    step_rates: list[StepRates], etas: list[Point], run: RunExtent
) -> tuple[int | None, Findings]:
    """While all the neurons move at one rate, they converge to one point. If that
    lasts for most of the run, return the last such step."""
    step_rates = [rates for rates in step_rates if rates.moved]
    uniform = list(takewhile(lambda r: r.is_uniform, step_rates))
    if not uniform:
        return None, []
    last, first_n = uniform[-1], step_rates[0].n
    span = last.n - first_n
    is_whole_run = run.has_start and run.has_end and last is step_rates[-1]
    is_most_of_run = 2 * span > step_rates[-1].n - first_n
    if is_whole_run or (is_most_of_run and is_run_advanced(span, etas, run)):
        observation = Message(
            "observed.collapse",
            first_n=first_n,
            last_n=last.n,
            l=len(last.rates),
            radius=compute_radius(last.step.after),
        )
        fault = create_finding("window-covers-map", observation=observation, n=last.n)
        return last.n, [fault]
    return None, []
