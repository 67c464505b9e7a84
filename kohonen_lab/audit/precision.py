"""Can the rates be estimated? The weights must change, and have enough digits."""

from bisect import bisect_left
from collections.abc import Callable
from math import floor, trunc

from som_reference import Vector, quantisation_error

from ..geometry import compute_dot_product, subtract_vectors
from ..verification.findings import Finding
from ..verification.fitting import is_mostly_true, sample_evenly
from ..verification.number_parsing import measure_precision
from .log_parser import Log
from .rates import fit_plain_update, is_model_consistent
from .stage import Findings, InsufficientDataError
from .steps import LogLayout, Pair, Step, get_magnitude
from .update_examples import create_direction_fault, create_rate_fault

MAX_WEIGHT_ERROR = 0.002  # of the inputs' magnitude
MAX_LIKELY_INPUT_ERROR = 0.00051  # a short input, such as 0.2, is probably exact
MAX_FIRST_N = 50  # a log that starts by this step shows the start of training
MIN_EVIDENCE_COUNT = 30  # of steps or neurons, for a fault that is seen by counting
EARLY_STEP_COUNT = 200
MIN_CHANGING_FRACTION = 0.4  # of the early steps
MIN_DECIMAL_COUNT = 4  # that the manual asks for
RATE_RESOLUTION = 2**24

Truncation = Callable[[float, float], float]  # the new weight, from old and change
TRUNCATIONS: list[Truncation] = [
    lambda old, change: trunc(old + change),
    lambda old, change: old + trunc(change),
    lambda old, change: floor(old + change),
    lambda old, change: round(old + change),
]


def verify_precision(
    pairs: list[Pair], sample: list[Step], log: Log
) -> tuple[float | None, Findings]:
    """The error of an input's component, or None if a fault hides the rates."""
    has_negative_zero = any(v == 0 and v.is_signed() for v in log.printed_samples["w"])
    are_integers = all(v % 1 == 0 for step in sample for v in step.pair.second.w)
    are_stored_as_integers = are_integers and not has_negative_zero
    if are_stored_as_integers and (
        fault := diagnose_integer_weights(pairs, sample, log)
    ):
        return None, [fault]
    input_magnitude = max(get_magnitude(pair.first.x) for pair in pairs)
    magnitude = input_magnitude or get_magnitude(pairs[0].first.w)
    if pairs[0].error > MAX_WEIGHT_ERROR * magnitude:
        raise InsufficientDataError("unsure.few_digits", tag="w")
    x_error = estimate_input_error(sample, log)
    if fault := diagnose_unchanged_weights(pairs, sample[0].layout):
        return None, [fault]
    return x_error, []


def estimate_input_error(sample: list[Step], log: Log) -> float:
    printed = log.printed_samples["x"]
    if all(v == v.to_integral() for v in printed):
        return 0
    magnitude = get_magnitude(sample[0].pair.first.x)
    possible_error = measure_precision(printed).compute_error(magnitude)
    likely_error = min(possible_error, MAX_LIKELY_INPUT_ERROR)
    fits_likely = is_model_consistent(fit_plain_update, sample, likely_error)
    if not fits_likely and is_model_consistent(
        fit_plain_update, sample, possible_error
    ):
        raise InsufficientDataError("unsure.few_digits", tag="x")
    return likely_error


def diagnose_integer_weights(
    pairs: list[Pair], sample: list[Step], log: Log
) -> Finding | None:
    """Weights that are stored as integers have decimals of 0, if any are printed. They
    are exactly (3.5), truncated; on a lab's inputs they never change. Weights that are
    only printed as integers fit no rate."""
    input_count = len({pair.first.x for pair in pairs})
    is_frozen = not any(pair.has_changed for pair in pairs)
    if is_frozen and input_count > 2 and len(pairs) > MIN_EVIDENCE_COUNT:
        return create_rate_fault(sample[0], "integer-weights", "weights-never-change")
    if measure_precision(log.printed_samples["w"]).decimal_count >= MIN_DECIMAL_COUNT:
        is_exact = is_model_consistent(fit_plain_update, sample, 0)  # as with eta = 1
        return None if is_exact else create_direction_fault(sample, "integer-weights")
    updates = []
    for step in sample:
        neurons = sample_evenly(step.changed_neurons, 40)
        updates += [(step.x, step.before[j], step.after[j]) for j in neurons]
    if len(updates) > MIN_EVIDENCE_COUNT:
        for truncate in TRUNCATIONS:
            if is_mostly_true([is_truncated(truncate, *u) for u in updates], 0.98):
                return create_direction_fault(sample, "integer-weights")
    return None


def is_truncated(truncate: Truncation, x: Vector, old: Vector, new: Vector) -> bool:
    """Does some rate give exactly these integers? Try the least that goes as far."""
    direction = subtract_vectors(x, old)

    def apply_rate(numerator: int) -> Vector:
        rate = numerator / RATE_RESOLUTION
        return [truncate(a, rate * b) for a, b in zip(old, direction, strict=True)]

    numerator = bisect_left(
        range(RATE_RESOLUTION),
        compute_dot_product(new, direction),
        key=lambda numerator: compute_dot_product(apply_rate(numerator), direction),
    )
    return apply_rate(numerator) == list(new)


def diagnose_unchanged_weights(pairs: list[Pair], layout: LogLayout) -> Finding | None:
    """Weights that do not change in most of the first steps, though the input does."""
    early = [pair for pair in pairs[:EARLY_STEP_COUNT] if pair.first.x != pair.second.x]
    changed = [k for k, pair in enumerate(early) if pair.has_changed]
    if len(early) < 5 or len(changed) > MIN_CHANGING_FRACTION * len(early):
        return None
    changes_only_at_first = bool(changed) and changed[-1] < len(changed) + 3
    if changes_only_at_first and len(changed) > MIN_EVIDENCE_COUNT:
        return None
    step = Step(next(pair for pair in early if not pair.has_changed), layout)
    has_converged = quantisation_error([step.x], step.before) <= 100 * step.tolerance
    if has_converged and changed:
        return None
    if has_converged or pairs[0].first.n > MAX_FIRST_N:
        raise InsufficientDataError("unsure.weights_unchanged")
    if not changed:
        return create_rate_fault(step, "weights-never-change")
    if changes_only_at_first:
        return create_rate_fault(step, "vanishing-eta")
    return create_rate_fault(step, "updates-summed")
