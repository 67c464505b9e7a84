"""Fit the law by which a measured value changes with the step n."""

from bisect import bisect_left
from collections.abc import Callable
from itertools import pairwise
from math import exp, inf, log
from statistics import mode
from typing import NamedTuple

from ..geometry import subtract_vectors
from ..verification.fitting import LineFit, fit_line, sample_evenly

DRIFT = 2e-5  # relative; of a value that is multiplied repeatedly in single precision
MAX_RELATIVE_ERROR = 0.1  # of a point that is used
MAX_FITTED_POINTS = 300
MAX_CHANGING_FRACTION = 0.6  # of the steps, if the value changes once an epoch
MIN_RATIO_COUNT, MIN_COMPOUNDED_FALL = 5, 0.3  # to recognise a compounding decay
MAX_EXPONENT = 700  # exp overflows above 709

# Each law is a straight line in n after this transform of the value.
TRANSFORMS: dict[str, Callable[[float], float]] = {
    "constant": log,
    "exponential": log,  # start * exp(-n / tau)
    "linear": lambda value: value,  # start * (1 - n / tau)
    "inverse": lambda value: 1 / value,  # start / (1 + n / tau)
}


class Point(NamedTuple):
    n: int
    value: float
    error: float

    @property
    def relative_error(self) -> float:
        return self.error / abs(self.value)

    @property
    def is_precise(self) -> bool:
        return self.error < MAX_RELATIVE_ERROR * abs(self.value)

    def is_above(self, other: "Point") -> bool:
        margin = self.error + other.error + DRIFT * abs(self.value)
        return self.value - other.value > margin

    def is_different(self, other: "Point") -> bool:
        return self.is_above(other) or other.is_above(self)


class ScheduleFit(NamedTuple):
    law: str  # a key of TRANSFORMS, or "other"
    start: float  # at n = 0
    tau: float = inf  # in steps; negative if the value grows
    tau_error: float = inf  # relative
    epoch_length: int = 1  # the value changes once in so many steps
    last_n: int = 0  # the log shows the law up to this step
    floor: float | None = None  # where the value stays after that
    has_second_phase: bool = False  # or it follows another law after that


class Clock(NamedTuple):
    epoch_length: int = 1
    offset: int = 0

    def count_epochs(self, n: int) -> int:
        return (n - self.offset) // self.epoch_length


def select_precise_points(points: list[Point]) -> list[Point]:
    """The precise and positive ones, less the rare outliers that lost lines cause."""
    points = [point for point in points if point.value > 0 and point.is_precise]
    outliers = {
        b
        for a, b, c in zip(points, points[1:], points[2:], strict=False)
        if (b.is_above(a) and b.is_above(c)) or (a.is_above(b) and c.is_above(b))
    }
    if len(outliers) > 2 + len(points) / 50:
        return points
    return [point for point in points if point not in outliers]


def fit_law(law: str, points: list[Point], clock: Clock) -> LineFit:
    transform, points = TRANSFORMS[law], sample_evenly(points, MAX_FITTED_POINTS)
    epoch_length = 0 if law == "constant" else clock.epoch_length
    times = [clock.count_epochs(point.n) * epoch_length for point in points]
    values = [transform(point.value) for point in points]
    bounds = [transform(point.value * (1 - DRIFT) - point.error) for point in points]
    return fit_line(times, values, list(map(abs, subtract_vectors(values, bounds))))


def count_consistent_points(law: str, points: list[Point], clock: Clock) -> int:
    """For how many of the first points the law holds."""

    def is_inconsistent(count: int) -> bool:
        return not fit_law(law, points[:count], clock).is_consistent

    if not is_inconsistent(len(points)):
        return len(points)
    return bisect_left(range(1, len(points) + 1), True, key=is_inconsistent)


def is_constant(points: list[Point]) -> bool:
    return fit_law("constant", points, Clock()).is_consistent


def list_clocks(points: list[Point], input_count: int) -> list[Clock]:
    """One that ticks at each step; and others for epochs, if the value often stays.
    A sampled log may show one change of epoch, or none."""
    pairs = [(a, b) for a, b in pairwise(points) if b.n == a.n + 1]
    changes = [b.n for a, b in pairs if a.is_different(b)]
    if (
        len(changes) >= MAX_CHANGING_FRACTION * len(pairs)
        or len(find_levels(points)) < 3
    ):
        return [Clock()]  # two values would fit any law
    lengths = {input_count}
    offsets = changes[:1] or [0, 1]  # n may count from 1
    if len(changes) > 1:
        lengths.add(mode(b - a for a, b in pairwise(changes[:50])))
    if changes:
        lengths |= {changes[0], changes[0] - 1}
    epochs = [
        Clock(k, offset % k) for k in sorted(lengths) if k > 1 for offset in offsets
    ]
    return [Clock(), *epochs]


def fit_first_phase(
    points: list[Point], input_count: int
) -> tuple[ScheduleFit, list[Point]]:
    """The law that holds longest from the start, and the points after it. Of laws
    that hold about equally long, the simplest is chosen."""
    candidates = [
        (count_consistent_points(law, points, clock), law, clock)
        for clock in list_clocks(points, input_count)
        for law in TRANSFORMS
    ]
    longest = max(count for count, _, _ in candidates)
    min_count = longest if longest == len(points) else max(1, 0.9 * longest - 1)
    count, law, clock = next(c for c in candidates if c[0] >= min_count)
    line = fit_law(law, points[:count], clock)
    intercept = line.intercept or inf
    if law == "linear":
        start, decay_rate = line.intercept, -line.slope / intercept
    elif law == "inverse":
        start, decay_rate = 1 / intercept, line.slope / intercept
    else:
        start, decay_rate = exp(min(line.intercept, MAX_EXPONENT)), -line.slope
    last_n = points[count - 1].n
    fit = ScheduleFit(law, start, epoch_length=clock.epoch_length, last_n=last_n)
    if decay_rate:
        tau_error = line.slope_error / abs(line.slope)
        fit = fit._replace(tau=1 / decay_rate, tau_error=tau_error)
    return fit, points[count:]


def fit_schedule(points: list[Point], input_count: int) -> ScheduleFit:
    """The law, with the floor or the second phase that follows it."""
    fit, remaining = fit_first_phase(points, input_count)
    if not remaining:
        return fit
    if is_constant(remaining):
        return fit._replace(
            floor=exp(fit_law("constant", remaining, Clock()).intercept)
        )
    _, remaining = fit_first_phase(remaining, input_count)
    if not remaining or is_constant(remaining):
        return fit._replace(has_second_phase=True)
    return ScheduleFit("other", points[0].value, last_n=points[-1].n)


def find_levels(points: list[Point]) -> list[Point]:
    """The first point of each run of equal values."""
    levels = points[:1]
    for point in points:
        if point.is_different(levels[-1]):
            levels.append(point)
    return levels


def compute_ratio(a: Point, b: Point, count: int, n: int) -> Point:
    """The factor that takes a to b if it is applied `count` times."""
    ratio = (b.value / a.value) ** (1 / count)
    error = (a.relative_error + b.relative_error) / count
    # The midpoint rule's error, if the factor is 1 - n / T and changes between a and b.
    change = (1 / ratio - 1) * (count - 1) / max(1, n / 2)
    return Point(n, ratio, ratio * (error + change**2 / 24))


def is_compounding_within_epochs(points: list[Point], input_count: int) -> bool:
    """Is the value multiplied at each step by a factor that falls once an epoch?"""
    ratios = [
        compute_ratio(a, b, 1, b.n) for a, b in pairwise(points) if b.n == a.n + 1
    ]
    if len(find_levels(ratios)) < MIN_RATIO_COUNT:
        return False
    fit, _ = fit_first_phase(ratios, input_count)
    levels = find_levels([ratio for ratio in ratios if ratio.n <= fit.last_n])
    is_falling = all(a.is_above(b) for a, b in pairwise(levels))
    return fit.epoch_length > 1 and is_falling and len(levels) >= MIN_RATIO_COUNT


def is_compounding(points: list[Point], input_count: int) -> bool:
    """If each value is computed from the last and not from the first, then the ratio
    of each value to the last follows a law, starting from 1."""
    if is_compounding_within_epochs(points, input_count):
        return True
    for clock in list_clocks(points, input_count):
        firsts = {clock.count_epochs(point.n): point for point in reversed(points)}
        ratios: list[Point] = []  # for one epoch, by twice the middle epoch's number
        values = {}
        epochs = sorted(firsts.items())
        epochs = epochs[:2] + sample_evenly(epochs[2:], 30)  # gaps make ratios precise
        for (start, a), (end, b) in pairwise(epochs):
            if a.is_above(b) or not ratios:
                ratios.append(compute_ratio(a, b, end - start, start + end - 1))
                values[start + end - 1] = b.value
        # The last ratio may end on a floor. Imprecise ones would also fit a cosine.
        ratios = ratios[:1] + [r for r in ratios[1:-1] if 5 * r.error < 1 - r.value]
        if len(ratios) < MIN_RATIO_COUNT or not ratios[0].is_above(ratios[-1]):
            continue
        fit, remaining = fit_first_phase(ratios, 1)
        has_fallen = values[fit.last_n] < (1 - MIN_COMPOUNDED_FALL) * points[0].value
        if not remaining and has_fallen and abs(1 - fit.start) < 5 / fit.tau:
            return True
    return False
