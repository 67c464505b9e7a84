"""Stage II: MAXNET's epsilon, its update, and when it stops."""

from collections.abc import Callable
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from hamming_reference import Inhibition
from som_reference import Vector

from ..rendering.worked_steps import format_maxnet
from ..verification.catalogue import Status
from ..verification.findings import (
    Finding,
    Message,
    Text,
    create_finding,
    create_remark,
)
from ..verification.fitting import are_close, is_mostly_true
from ..verification.models import apply_in_place, apply_maxnet, apply_without_ramp
from .recalls import Recall
from .stage import Findings, InsufficientDataError
from .steps import get_magnitude

MAX_EPSILON = 2.0
JUDGED_PER_RECALL, MAX_JUDGED_COUNT = 12, 300  # of the iterations
OUTPUT_TOLERANCE = 4  # in errors of a printed output
BOUND_MARGIN = 1.01  # on the slides' bound 1/(p-1), for a rounded epsilon
MIN_ITERATION_LIMIT = 50  # a program that stops sooner often has no winner yet
MAX_UNPRINTED_COUNT = 2  # of the last iterations of a recall
# The last change, in units of the largest score: of outputs that have settled, and of a
# program that stops when the change is small.
SETTLED_CHANGE, MAX_STOP_TOLERANCE = 0.001, 0.02

MaxnetModel = Callable[[Vector, float], Vector]  # y(k), from y(k-1) and epsilon


class Iteration(NamedTuple):
    line_number: int  # of its recall
    k: int
    before: Vector
    after: Vector


class MaxnetFit(NamedTuple):
    p: int
    iteration_count: int  # that were judged
    epsilon: float | None = None  # None if the iterations are not MAXNET's
    has_equal_weights: bool = True


def apply_ramp(u: Vector) -> Vector:
    return [max(0, u_i) for u_i in u]


VALID_MODELS: list[MaxnetModel] = [
    apply_maxnet,
    lambda u, e: apply_without_ramp(apply_ramp(u), e),  # u is printed before the ramp
]
FAULTY_MODELS: dict[str, MaxnetModel] = {
    "updated-in-place": apply_in_place,
    "ramp-missing": apply_without_ramp,
    "self-inhibition": lambda y, e: apply_ramp([y_i - e * sum(y) for y_i in y]),
    "self-rescaling": lambda y, e: apply_ramp([y_i - e * y_i for y_i in y]),
    "epsilon-sign": lambda y, e: apply_maxnet(y, -e),
}


def solve_epsilon(model: MaxnetModel, iteration: Iteration) -> float | None:
    """The epsilon at which the model gives the leader's next output, by bisection."""
    _, _, before, after = iteration
    i = before.index(max(before))
    if after[i] == 0:
        return None
    is_rising = after[i] > before[i]
    low, high = 0.0, MAX_EPSILON
    for _ in range(32):
        middle = (low + high) / 2
        if (model(before, middle)[i] < after[i]) == is_rising:
            low = middle
        else:
            high = middle
    return low


def estimate_epsilon(model: MaxnetModel, iterations: list[Iteration]) -> float:
    """From first iterations, where it shows best. If they set every output to 0, the
    estimate is 1, which does so too."""
    firsts = [iteration for iteration in iterations if iteration.k == 1][:9]
    solutions = [solve_epsilon(model, iteration) for iteration in firsts]
    return median([epsilon for epsilon in solutions if epsilon is not None] or [1.0])


def is_reproduced(
    iteration: Iteration, model: MaxnetModel, epsilon: float, error: float
) -> bool:
    """In one iteration, or in two if a line was lost."""
    _, _, before, after = iteration
    once = model(before, epsilon)
    tolerance = error * (
        OUTPUT_TOLERANCE + 2 * epsilon * len(once)
    ) + 1e-4 * get_magnitude(after)
    if are_close(once, after, tolerance):
        return True
    return are_close(model(once, epsilon), after, 2 * tolerance)


def list_misfits(
    iterations: list[Iteration], model: MaxnetModel, epsilon: float, error: float
) -> list[Iteration]:
    return [i for i in iterations if not is_reproduced(i, model, epsilon, error)]


def fit_epsilon(
    model: MaxnetModel, iterations: list[Iteration], error: float
) -> float | None:
    """None if the model does not fit. Lost lines may spoil one recall of several."""
    epsilon = estimate_epsilon(model, iterations)
    recall_count = len({iteration.line_number for iteration in iterations})
    misfits = list_misfits(iterations, model, epsilon, error)
    if len({misfit.line_number for misfit in misfits}) > (recall_count + 20) // 25:
        return None
    return epsilon or None


def fit_maxnet(recalls: list[Recall], error: float) -> tuple[MaxnetFit, Findings]:
    iterations = [
        Iteration(recall.line_number, k, before, after)
        for recall in recalls
        for k, (before, after) in enumerate(pairwise(recall.y[:JUDGED_PER_RECALL]), 1)
        if sum(y_i > 0 for y_i in before) > 1
    ][:MAX_JUDGED_COUNT]
    if not iterations:
        raise InsufficientDataError("unsure.no_iterations")
    first, p = iterations[0], len(iterations[0].before)
    fit = MaxnetFit(p, len(iterations))
    if all(iteration.before == iteration.after for iteration in iterations):
        return fit, [create_maxnet_fault(first, 1 / p, "epsilon-zero")]
    if findings := diagnose_ceiling(iterations, error):
        return fit, findings

    for model in VALID_MODELS:
        if epsilon := fit_epsilon(model, iterations, error):
            fit = fit._replace(epsilon=epsilon)
            if epsilon * (p - 1) > BOUND_MARGIN:
                return fit, [create_maxnet_fault(first, 1 / p, "epsilon-too-large")]
            findings = verify_stop(recalls, epsilon, error)
            findings += describe_lost_lines(
                list_misfits(iterations, model, epsilon, error)
            )
            if epsilon * (p - 1) > 0.999:
                findings.append(create_finding("epsilon-at-bound"))
            return fit, findings

    epsilons = {c: fit_epsilon(m, iterations, error) for c, m in FAULTY_MODELS.items()}
    if causes := [cause for cause, epsilon in epsilons.items() if epsilon]:
        return fit, [create_maxnet_fault(first, epsilons[causes[0]] or 0, *causes)]
    epsilon = estimate_epsilon(apply_maxnet, iterations)
    if has_uneven_weights(iterations, epsilon, error):
        fit = fit._replace(epsilon=epsilon, has_equal_weights=False)
        return fit, verify_stop(recalls, epsilon, error)
    if is_epsilon_varying(iterations[:60], error):
        findings = [create_finding("varying-epsilon")]
        return fit._replace(epsilon=epsilon), findings + verify_stop(
            recalls, epsilon, error
        )
    misfit = (list_misfits(iterations, apply_maxnet, epsilon, error) or [first])[0]
    causes = ["self-rescaling"] if is_rescaled(misfit) else []
    return fit, [create_maxnet_fault(misfit, min(epsilon, 1 / p), *causes)]


def diagnose_ceiling(iterations: list[Iteration], error: float) -> Findings:
    """Are the iterations MAXNET's, but for a ceiling on the outputs? It may act in
    so few of them that they would pass for lost lines."""
    ceiling = max(max(iteration.after) for iteration in iterations)
    below = [i for i in iterations if max(i.after) < ceiling][:9]
    solutions = list(filter(None, (solve_epsilon(apply_maxnet, i) for i in below)))
    if not solutions:
        return []
    epsilon = median(solutions)

    def apply_ceiling(y: Vector, epsilon: float) -> Vector:
        return [min(y_i, ceiling) for y_i in apply_maxnet(y, epsilon)]

    misfits = list_misfits(iterations, apply_maxnet, epsilon, error)
    if misfits and not list_misfits(iterations, apply_ceiling, epsilon, error):
        return [create_maxnet_fault(misfits[0], epsilon, "outputs-clipped")]
    return []


def describe_lost_lines(misfits: list[Iteration]) -> Findings:
    if not misfits:
        return []
    count, line = len(misfits), misfits[0].line_number
    return [create_remark(Status.NOTE, "note.gaps", count=count, line=line)]


def is_rescaled(iteration: Iteration) -> bool:
    """Is each output multiplied by about one factor? Inhibition would subtract about
    the same amount from each."""
    pairs = [(a, b) for a, b in zip(*iteration[2:], strict=True) if a > 0]
    factors, changes = [b / a for a, b in pairs], [b - a for a, b in pairs]

    def compute_variation(values: Vector) -> float:
        return (max(values) - min(values)) / (get_magnitude(values) or 1)

    return 3 * compute_variation(factors) < compute_variation(changes) and all(
        abs(factor / factors[0] - 1) < 0.05 for factor in factors if factors[0]
    )


def has_uneven_weights(
    iterations: list[Iteration], epsilon: float, error: float
) -> bool:
    """Lippmann's: each output lies between those of 1/(p-1) and of a lower epsilon."""
    max_epsilon = BOUND_MARGIN / (len(iterations[0].before) - 1)

    def is_between(iteration: Iteration) -> bool:
        low = apply_maxnet(iteration.before, max_epsilon)
        high = apply_maxnet(iteration.before, 0.8 * epsilon)
        outputs = zip(low, iteration.after, high, strict=True)
        margin = OUTPUT_TOLERANCE * error
        return all(a - margin <= y_i <= b + margin for a, y_i, b in outputs)

    is_near_bound = 0.7 * max_epsilon < epsilon < max_epsilon
    return is_near_bound and is_mostly_true(list(map(is_between, iterations)))


def is_epsilon_varying(iterations: list[Iteration], error: float) -> bool:
    """Such as 1 / the count of active neurons, or a random one for each recall."""
    for iteration in iterations:
        epsilon = solve_epsilon(apply_maxnet, iteration) or 0
        rival_count = sum(y_i > 0 for y_i in iteration.before) - 1
        is_in_bounds = 0 < epsilon < BOUND_MARGIN / rival_count
        if not (
            is_in_bounds and is_reproduced(iteration, apply_maxnet, epsilon, error)
        ):
            return False
    return True


def create_maxnet_fault(iteration: Iteration, epsilon: float, *causes: str) -> Finding:
    line_number, k, before, after = iteration
    expected = apply_maxnet(before, epsilon)
    i = max(range(len(expected)), key=lambda i: abs(expected[i] - after[i]))
    observation = Message(
        "observed.iteration",
        line=line_number,
        i=i,
        k=k,
        before=before[i],
        after=after[i],
    )
    example: list[Text] = [
        Message("example.epsilon", epsilon=epsilon),
        format_maxnet(before, Inhibition(epsilon), i, k),
        Message("contrast", name=f"y_{i}({k})", expected=expected[i], actual=after[i]),
    ]
    return create_finding(
        *causes, observation=observation, example=example, equation="maxnet"
    )


def is_unfinished(
    recall: Recall, epsilon: float, error: float, unprinted_count: int
) -> bool:
    """Are unequal rivals left, even after so many more iterations?"""
    y = apply_ramp(recall.y[-1])
    for _ in range(unprinted_count):
        y = apply_maxnet(y, epsilon)
    scores = [
        y0_i for y0_i, y_i in zip(recall.y[0], y, strict=True) if y_i > 10 * error
    ]
    return len(scores) > 1 and max(scores) - min(scores) > OUTPUT_TOLERANCE * error


def is_iteration_count_fixed(recalls: list[Recall]) -> bool:
    """Are all the recalls equally long, even one that has its winner earlier?"""
    earlier = [y for recall in recalls for y in recall.y[:-1]]
    has_early_winner = any(sum(y_i > 0 for y_i in y) == 1 for y in earlier)
    return has_early_winner and len({len(recall.y) for recall in recalls}) == 1


def verify_stop(recalls: list[Recall], epsilon: float, error: float) -> Findings:
    is_fixed = is_iteration_count_fixed(recalls)  # so no recall has lost a line
    unprinted_count = 0 if is_fixed else MAX_UNPRINTED_COUNT
    unfinished = [
        r for r in recalls if is_unfinished(r, epsilon, error, unprinted_count)
    ]
    stopped = [recall for recall in unfinished if recall.is_complete or is_fixed]
    longest = max(len(recall.y) for recall in recalls)
    if len(stopped) == 1 and len(stopped[0].y) < longest:
        stopped = []  # it has lost its last lines
    if not stopped:
        has_winner = len(unfinished) < len(recalls)
        return [] if has_winner else [create_remark(Status.UNSURE, "unsure.no_winner")]
    line_number, _, y, _ = stopped[0]
    k = len(y) - 1
    is_capped = is_fixed or sum(len(recall.y) == longest for recall in stopped) > 1
    tolerance = (SETTLED_CHANGE if is_capped else MAX_STOP_TOLERANCE) * max(y[0])
    has_settled = k > 0 and are_close(y[-1], y[-2], tolerance)
    if k >= MIN_ITERATION_LIMIT or has_settled:
        return [create_finding(Message("iteration-limit", iteration=k))]
    count = sum(y_i > 0 for y_i in y[-1])
    observation = Message("observed.early_stop", line=line_number, k=k, count=count)
    return [
        create_finding(Message("stops-after", iteration=k), observation=observation)
    ]
