"""Equation (3.5): is each neuron's change parallel to x - w?

Steps that are missing from the log also give changes that are not parallel. So such a
change is a fault only if it has a known form, or if missing steps cannot explain it.
"""

from itertools import pairwise
from math import dist, hypot
from statistics import median
from typing import NamedTuple

from som_reference import Vector

from ..verification.catalogue import Status
from ..verification.findings import Message, create_remark
from ..verification.fitting import (
    build_basis,
    is_mostly_true,
    remove_projection,
    sample_evenly,
)
from .faulty_updates import list_faulty_models, make_partial_model
from .layout import SAMPLE_SIZE
from .log_parser import Log
from .rates import (
    CLEAR_RESIDUAL,
    StepRates,
    UpdateModel,
    estimate_rates,
    fit_normalised_update,
    fit_plain_update,
    is_model_consistent,
)
from .stage import Findings, InsufficientDataError
from .steps import (
    ENCODING_NOTES,
    LogLayout,
    Pair,
    Step,
    Trace,
    get_magnitude,
    require_unwrapped,
)
from .update_examples import create_direction_fault

SLOW_MODEL_BUDGET = 20_000  # neuron updates; other models take ten times the plain one
MAX_LOST_FRACTION = 0.1  # of the steps, that lost lines may spoil
MAX_GAP_FRACTION = 0.35  # of the steps, in a log of short stretches without @n
LATE_SAMPLE_SIZE = 60
MIN_SIGN_FRACTION = 1 / 3  # of the steps, for a sign of a fault that shows often
MIN_MISFIT_COUNT = 3  # fewer may come from a damaged log


class UpdateFit(NamedTuple):
    layout: LogLayout
    step_rates: list[StepRates]  # empty if no model fits
    is_valid: bool = False  # else the rates are approximate
    is_normalised: bool = False  # the weights, at each step
    first_gap_n: int | None = None  # without @n, the count of steps is lost here


# ---- Evidence that missing steps do not explain a change -------------------------


def list_approaches(step: Step, x: Vector) -> list[bool]:
    """For each weight that clearly changed, whether it moved towards x."""
    return [
        (new_k - old_k) * (x_k - old_k) > 0
        for old, new in zip(step.before, step.after, strict=True)
        for old_k, new_k, x_k in zip(old, new, x, strict=True)
        if abs(new_k - old_k) > step.tolerance
    ]


def is_each_component_approaching(sample: list[Step]) -> bool:
    """If steps were missing, some weights would move away from this x. The test needs
    inputs that differ enough for weights to move away from the pair's other x."""
    own, other = [], []
    for step in sample:
        own += list_approaches(step, step.x)
        other += list_approaches(step, step.other_x)
    is_informative = len(own) > 100 and not is_mostly_true(other, 0.85)
    return is_informative and is_mostly_true(own, 0.995)


def is_outside_span(sample: list[Step], log: Log) -> bool:
    """Any number of valid steps keeps w_j in the span of itself and the inputs, and
    does not enlarge its part outside the inputs' span."""
    inputs = [glyph.pixels for glyph in log.glyphs]
    if not all(step.x in inputs for step in sample):
        return False
    inputs = [x for x in inputs if len(x) == len(sample[0].x)]
    basis, outside_count = build_basis(inputs), 0
    for step in sample:
        updates = zip(step.before, step.after, strict=True)
        old, new = max(updates, key=lambda update: dist(*update))
        residual = hypot(*remove_projection(new, build_basis([*basis, old])))
        before, after = (hypot(*remove_projection(v, basis)) for v in (old, new))
        limit = max(CLEAR_RESIDUAL * step.tolerance, 0.02 * dist(old, new))
        outside_count += max(residual, after - 2 * before) > limit
    return outside_count >= MIN_MISFIT_COUNT


def is_change_near_input(pairs: list[Pair], layout: LogLayout) -> bool:
    """Is the neuron that changes most nearly always in the half that is nearer to x?
    If steps were missing, their inputs would often move other neurons more. The test
    needs late steps, whose neighbourhood is narrow, and inputs in varied pairs."""
    changing = [pair for pair in pairs[len(pairs) // 3 :] if pair.has_changed]
    late = [Step(pair, layout) for pair in changing[-LATE_SAMPLE_SIZE:]]
    active = {j for step in late for j in step.changed_neurons}

    def is_near(step: Step, x: Vector) -> bool:
        changes = list(map(dist, step.before, step.after))
        distances = [dist(x, w_j) for w_j in step.before]
        limit = median(distances[j] for j in active)  # dead neurons are always far
        return distances[changes.index(max(changes))] <= limit

    return (
        len({(step.x, step.other_x) for step in late}) >= LATE_SAMPLE_SIZE / 2
        and is_mostly_true([is_near(step, step.x) for step in late])
        and not is_mostly_true([is_near(step, step.other_x) for step in late], 0.75)
    )


def is_sole_change_receding(pairs: list[Pair], layout: LogLayout) -> bool:
    """Does one neuron change at a time, and often move away from x? If steps were
    missing, several neurons would change, unless the winner seldom differs."""
    steps = [
        Step(pair, layout) for pair in pairs[:LATE_SAMPLE_SIZE] if pair.has_changed
    ]
    changed = [step.changed_neurons for step in steps]

    def is_receding(step: Step, j: int, x: Vector) -> bool:
        return dist(step.after[j], x) > dist(step.before[j], x)

    if len(steps) < LATE_SAMPLE_SIZE / 2 or any(len(js) > 1 for js in changed):
        return False
    updates = [(step, j) for step, (j,) in zip(steps, changed, strict=True)]
    signs = (
        [a != b for a, b in pairwise(changed)],
        [is_receding(step, j, step.x) for step, j in updates],
        [is_receding(step, j, step.other_x) for step, j in updates],
    )
    return all(is_mostly_true(sign, MIN_SIGN_FRACTION) for sign in signs)


def is_diverging(pairs: list[Pair]) -> bool:
    """Any number of valid steps keeps each weight between its start and the inputs."""
    inputs = {pair.first.x for pair in pairs}
    bound = max(map(get_magnitude, [*inputs, pairs[0].first.w]))
    return (
        len(inputs) > MIN_MISFIT_COUNT and get_magnitude(pairs[-1].second.w) > 3 * bound
    )


# ---- The stage -------------------------------------------------------------------


def fit_update_rule(
    trace: Trace, samples: list[list[Step]], x_error: float, log: Log
) -> tuple[UpdateFit, Findings]:
    """`samples` holds the same steps under each layout, the likeliest first."""
    candidates: list[tuple[UpdateModel, list[Step]]] = [
        *((fit_plain_update, sample) for sample in samples),
        *((fit_normalised_update, sample) for sample in samples),
        *((fit_plain_update, list(map(normalise_first, s))) for s in samples),
    ]
    for sample_size in 2 * SAMPLE_SIZE, SAMPLE_SIZE:  # later steps may follow gaps
        for model, sample in candidates:
            if is_model_consistent(model, sample[:sample_size], x_error):
                return fit_valid_model(trace, sample[0].layout, model, x_error, log)
    require_unwrapped(log)
    return fit_faulty_model(trace, samples, x_error, log)


def normalise_first(step: Step) -> Step:
    return Step(step.pair, step.layout._replace(is_normalised_first=True))


def estimate_all_rates(
    trace: Trace, layout: LogLayout, model: UpdateModel, x_error: float
) -> list[StepRates]:
    pairs = trace.pairs
    if model is not fit_plain_update:
        l = len(pairs[0].first.w) // len(pairs[0].first.x)
        count = max(50, SLOW_MODEL_BUDGET // l)
        pairs = pairs[:count] + sample_evenly(pairs[count:], count)
    return [estimate_rates(Step(pair, layout), model, x_error) for pair in pairs]


def fit_valid_model(
    trace: Trace, layout: LogLayout, model: UpdateModel, x_error: float, log: Log
) -> tuple[UpdateFit, Findings]:
    step_rates = estimate_all_rates(trace, layout, model, x_error)
    consistent = [rates for rates in step_rates if rates.relative_residual <= 1]
    misfits = [rates.step for rates in step_rates if rates.relative_residual > 1]
    is_normalised = model is fit_normalised_update or layout.is_normalised_first
    fit = UpdateFit(layout, consistent, True, is_normalised)
    findings = []
    if layout.encode in ENCODING_NOTES:
        findings.append(create_remark(Status.NOTE, ENCODING_NOTES[layout.encode]))
    if not misfits:
        return fit, findings
    faulty = select_faulty_steps(step_rates)
    if faulty and (trace.has_step_numbers or is_outside_span(faulty, log)):
        return fit._replace(is_valid=False), [*findings, create_direction_fault(faulty)]
    max_fraction = MAX_LOST_FRACTION if trace.has_step_numbers else MAX_GAP_FRACTION
    if len(misfits) > max(1, max_fraction * len(step_rates)):
        raise create_missing_steps_error(misfits)
    line = misfits[0].snapshot.line_number
    findings.append(
        create_remark(Status.NOTE, "note.gaps", count=len(misfits), line=line)
    )
    if not trace.has_step_numbers:
        fit = fit._replace(first_gap_n=misfits[0].n)
    return fit, findings


def select_faulty_steps(step_rates: list[StepRates]) -> list[Step]:
    """Clear misfits in a log whose other steps fit. A lost line would leave a gap in
    @n after the misfit."""
    faulty = [
        rates.step
        for rates, following in pairwise(step_rates)
        if rates.relative_residual > CLEAR_RESIDUAL and following.n == rates.n + 1
    ]
    return faulty if len(faulty) >= MIN_MISFIT_COUNT else []


def fit_faulty_model(
    trace: Trace, samples: list[list[Step]], x_error: float, log: Log
) -> tuple[UpdateFit, Findings]:
    def report_fault(
        sample: list[Step], cause: Message, model: UpdateModel
    ) -> tuple[UpdateFit, Findings]:
        layout = sample[0].layout
        fit = UpdateFit(layout, estimate_all_rates(trace, layout, model, x_error))
        return fit, [create_direction_fault(sample, cause, model=model)]

    for sample in samples:
        if sample[0].layout.encode not in ENCODING_NOTES:
            for cause, model in list_faulty_models(sample):
                if is_model_consistent(model, sample, x_error, min_fraction=0.9):
                    return report_fault(sample, cause, model)
    best = samples[0]
    if is_each_component_approaching(best):
        return report_fault(
            best, Message("rate-per-component"), make_partial_model([0])
        )
    pairs, layout = trace.pairs, best[0].layout
    for sample in samples:
        if is_sole_change_receding(pairs, sample[0].layout):
            return UpdateFit(sample[0].layout, []), [create_direction_fault(sample)]
    if (
        is_outside_span(best, log)
        or is_change_near_input(pairs, layout)
        or is_diverging(pairs)
    ):
        return UpdateFit(layout, []), [create_direction_fault(best)]
    raise create_missing_steps_error(best)


def create_missing_steps_error(steps: list[Step]) -> InsufficientDataError:
    observation = create_direction_fault(steps).observation
    return InsufficientDataError("unsure.missing_steps", observation=observation)
