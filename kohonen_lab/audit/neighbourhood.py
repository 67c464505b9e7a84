"""Equation (3.2): the kernel h, from the rates around the winner."""

from collections.abc import Callable
from math import exp, floor, isclose, log, sqrt
from typing import NamedTuple

from som_reference import gaussian

from ..rendering.worked_steps import fill_template
from ..verification.catalogue import HYPOTHESES, Status
from ..verification.findings import Finding, Message, create_finding
from ..verification.fitting import LineFit, fit_line, is_mostly_true
from .lattice import Lattice
from .lattice_fit import (
    LatticeFit,
    create_inversion_fault,
    find_centres,
    find_inversion,
)
from .rates import CLEAR_RATE, StepRates
from .schedule_fit import Point
from .stage import Findings
from .update_examples import create_rate_fault

# By hypothesis ID: the function of d to which ln h is proportional.
EXPONENTS: dict[str, Callable[[float], float]] = {
    "rectangular": lambda d: 0,
    "gaussian": lambda d: d**2,
    "d-not-squared": lambda d: d,
    "d-squared-twice": lambda d: d**4,
    "d-truncated": lambda d: floor(d) ** 2,
    "integer-half": lambda d: round(d**2) // 2,
}
EXPONENTS["cut-off"] = EXPONENTS["gaussian"]
GAUSSIAN_KERNELS = "gaussian", "cut-off"
MAX_PEAK_ERROR = 0.2  # relative; a rougher fit gives neither eta nor sigma
MAX_SLOPE_ERROR = 0.2  # relative


class KernelFit(NamedTuple):
    kernel: str  # a hypothesis ID
    lattices: list[Lattice]  # those that fit with this kernel, the plainest first

    @property
    def lattice(self) -> Lattice:
        return self.lattices[0]


def fit_log_rates(rates: StepRates, lattice: Lattice, kernel: str) -> LineFit | None:
    """ln(eta * h) against the kernel's exponent, for the neurons that moved."""
    d = lattice.compute_distances(rates.select_nearest(find_centres(rates, lattice)))
    exponents = [EXPONENTS[kernel](d[j]) for j in rates.moved]
    if not exponents or min(exponents) == max(exponents) > 0:
        return None  # eta and h are confounded
    bars = [(abs(rates.rates[j]), rates.errors[j]) for j in rates.moved]
    log_errors = [error / (a - error) for a, error in bars]
    return fit_line(exponents, [log(a) for a, _ in bars], log_errors)


def is_kernel_consistent(
    kernel: str, lattice: Lattice, sample: list[StepRates]
) -> bool:
    lines = [fit_log_rates(rates, lattice, kernel) for rates in sample]
    return is_mostly_true([line.is_consistent for line in lines if line], 0.9)


def find_kernel(sample: list[StepRates], lattices: list[Lattice]) -> KernelFit:
    for kernel in EXPONENTS:
        if fitting := [r for r in lattices if is_kernel_consistent(kernel, r, sample)]:
            if kernel == "gaussian" and any(is_cut_off(s, fitting[0]) for s in sample):
                return KernelFit("cut-off", fitting)
            if kernel == "rectangular":  # only the window's shape shows the metric
                fitting = [r for r in fitting if is_window_round(sample, r)] or fitting
            return KernelFit(kernel, fitting)
    if has_whole_exponents(sample):
        return KernelFit("integer-exponent", lattices)
    if all(estimate_eta_if_moved_twice(rates, lattices[0]) for rates in sample[:4]):
        return KernelFit("winner-updated-twice", lattices)
    return KernelFit("other-kernel", lattices)


def is_window_round(sample: list[StepRates], lattice: Lattice) -> bool:
    """Is no unchanged neuron as near to the centre as one that moved?"""
    for rates in sample:
        neurons, centres = range(len(rates.rates)), find_centres(rates, lattice)
        if all(
            find_inversion(rates, lattice.compute_distances(i), neurons)
            for i in centres
        ):
            return False
    return True


def is_cut_off(rates: StepRates, lattice: Lattice) -> bool:
    """Is a neuron unchanged that the Gaussian would clearly have moved?"""
    line = fit_log_rates(rates, lattice, "gaussian")
    if not (line and line.is_consistent and line.slope_error) or len(rates.fastest) > 1:
        return False
    intercept = line.intercept - line.intercept_error
    slope = line.slope - line.slope_error
    d = lattice.compute_distances(rates.centre)
    return any(
        a == 0
        and exp(min(0, intercept + slope * d[j] ** 2)) > CLEAR_RATE * rates.errors[j]
        for j, a in enumerate(rates.rates)
    )


def has_whole_exponents(sample: list[StepRates]) -> bool:
    """Is h only ever 1, 1/e, 1/e^2 and so on?"""
    exponents = []
    for rates in sample:
        eta = max(abs(rates.rates[j]) for j in rates.moved)
        for a, error in zip(rates.rates, rates.errors, strict=True):
            if 100 * error < a < 0.9 * eta:
                exponents.append(log(eta / a))
    return len(exponents) > 20 and all(abs(e - round(e)) < 0.02 for e in exponents)


def estimate_eta_if_moved_twice(rates: StepRates, lattice: Lattice) -> float | None:
    """The neighbours' eta, if the winner was updated twice with it."""
    i, d = rates.centre, lattice.compute_distances(rates.centre)
    neighbours = [j for j in rates.moved if j != i and rates.rates[j] > 0]
    if len({d[j] for j in neighbours}) < 3:
        return None
    line = fit_line(
        [d[j] ** 2 for j in neighbours],
        [log(rates.rates[j]) for j in neighbours],
        [2 * rates.errors[j] / rates.rates[j] for j in neighbours],
    )
    eta = exp(min(line.intercept, 0))
    is_doubled = isclose(rates.rates[i], 1 - (1 - eta) ** 2, rel_tol=0.01)
    return eta if line.is_consistent and is_doubled else None


def fit_kernel(
    lattice_fit: LatticeFit, shape: tuple[int, ...] | None
) -> tuple[KernelFit, Findings]:
    """`shape` is the expected one. Its rows and columns may be swapped in the log."""
    sample = lattice_fit.sample
    fit = find_kernel(sample, lattice_fit.lattices)
    if shape and (
        fitting := [r for r in fit.lattices if sorted(r.shape) == sorted(shape)]
    ):
        fit = fit._replace(lattices=fitting)
    kernel, lattice = fit.kernel, fit.lattice

    findings = []
    if kernel == "winner-updated-twice":
        eta = estimate_eta_if_moved_twice(sample[0], lattice) or 0
        findings.append(create_rate_fault(sample[0].step, kernel, eta=eta))
    elif HYPOTHESES[kernel].status is Status.FAULT:
        findings.append(create_kernel_fault(kernel, sample, lattice))
    elif kernel != "gaussian":
        findings.append(create_finding(kernel))
    if lattice.kind != "rectangle":
        findings.append(create_finding(lattice.kind))
    elif lattice.pitch != 1:
        findings.append(create_finding(Message("stretched", pitch=lattice.pitch)))
    if lattice.kind == "hexagonal" and lattice.joined_axes:
        findings.append(create_finding("torus"))
    if lattice.metric != "euclidean":
        findings.append(create_finding(lattice.metric))
    if shape and sorted(lattice.shape) != sorted(shape):
        expected = Lattice(shape)
        cause = Message("wrong-shape", actual=lattice.size, expected=expected.size)
        if lattice.shape[0] == 1:
            cause = Message("grid-as-chain")
        findings.append(create_inversion_fault(sample, expected, cause))
    return fit, findings


def create_kernel_fault(
    kernel: str, sample: list[StepRates], lattice: Lattice
) -> Finding:
    """Takes sigma from the nearest neighbours, and shows the neuron that fits worst."""
    for rates in sample:
        i, eta = min(find_centres(rates, lattice)), max(rates.rates, key=abs)
        d = lattice.compute_distances(i)
        h = {j: rates.rates[j] / eta for j in rates.moved}
        if slower := [j for j in h if 0 < h[j] < 0.999 and d[j] > 0]:
            near = min(slower, key=lambda j: d[j])
            sigma = d[near] / sqrt(-2 * log(h[near]))
            j = max(h, key=lambda j: abs(h[j] - gaussian(d[j], sigma)))
            expected = gaussian(d[j], sigma)
            observation = Message(
                "observed.not_gaussian",
                step=rates.step.location,
                near_h=h[near],
                near_d=d[near],
                h=h[j],
                d=d[j],
            )
            example: list[Message | str] = [
                Message("example.sigma", sigma=sigma, j=j),
                fill_template("h_gaussian", d=d[j], sigma=sigma, h=expected),
                Message("contrast", name="h", expected=expected, actual=h[j]),
            ]
            return create_finding(
                kernel, observation=observation, example=example, n=rates.n
            )
    return create_finding(kernel)


def estimate_eta_and_sigma(
    step_rates: list[StepRates], fit: KernelFit | None
) -> tuple[list[Point], list[Point]]:
    """eta at every step, and the Gaussian's sigma where it shows. A winner close to x
    hardly moves, so eta comes from the whole kernel where that is more precise."""
    etas, sigmas = [], []
    for rates in step_rates:
        eta = Point(rates.n, rates.rates[rates.centre], rates.errors[rates.centre])
        line = None
        if fit and fit.kernel in EXPONENTS:
            line = fit_log_rates(rates, fit.lattice, fit.kernel)
        if (
            fit
            and line
            and line.is_consistent
            and line.intercept_error < MAX_PEAK_ERROR
        ):
            peak = exp(line.intercept)
            peak_error = (1 + MAX_PEAK_ERROR) * peak * line.intercept_error
            if peak_error < eta.error:
                eta = Point(rates.n, rates.sign * peak, peak_error)
            is_precise = 0 < line.slope_error < MAX_SLOPE_ERROR * -line.slope
            if fit.kernel in GAUSSIAN_KERNELS and is_precise:
                sigma = sqrt(-1 / (2 * line.slope))  # the slope is -1 / (2 sigma^2)
                relative_error = (1 + MAX_SLOPE_ERROR) * line.slope_error / -line.slope
                sigmas.append(Point(rates.n, sigma, sigma * relative_error / 2))
        etas.append(eta)
    return etas, sigmas
