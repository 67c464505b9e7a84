"""The audit's stages in order. Only this module decides which of them are skipped."""

from collections.abc import Callable, Collection
from functools import partial
from math import prod
from typing import ParamSpec, TypeVar

from ..limits import MAX_SIDE
from ..verification.catalogue import Status
from ..verification.findings import accept_findings, create_finding, create_remark
from ..verification.fitting import sample_evenly
from .constants import verify_constants
from .continuity import verify_continuity, verify_finite_weights
from .coverage import has_only_glyphs, verify_coverage
from .glyphs import GlyphSet, read_glyphs, read_map
from .hamming_layer import fit_hamming_layer, restore_repeats
from .lattice import Lattice, guess_lattice
from .lattice_fit import LatticeFit, fit_lattice
from .layout import rank_layouts
from .log_parser import Log
from .maxnet import fit_maxnet
from .neighbourhood import (
    GAUSSIAN_KERNELS,
    KernelFit,
    estimate_eta_and_sigma,
    fit_kernel,
)
from .noise_curve import fit_noise_model, read_curve, verify_curve_range
from .outcome import (
    collect_settings,
    compute_outcome,
    create_lecture_settings,
    is_poor,
    verify_outcome,
)
from .peak_rate import verify_rate_bounds, verify_unit_peak
from .precision import verify_precision
from .radius import (
    is_window_decaying,
    verify_differentiation,
    verify_radius,
)
from .recalls import Recall, extract_recalls, select_output_error
from .recognition_rules import (
    measure_hamming_accuracies,
    measure_map_accuracies,
    measure_reference_accuracies,
)
from .result import AuditResult
from .run_extent import RunExtent, measure_run_extent, verify_data_volume
from .schedule_fit import Point, ScheduleFit, fit_schedule, select_precise_points
from .schedules import (
    ETA,
    SIGMA,
    Quantity,
    is_decay_due,
    is_nearly_constant,
    verify_schedule,
)
from .stage import ExpectedParameters, Findings, InsufficientDataError, create_skip
from .steps import extract_trace, is_finite
from .update_rule import UpdateFit, fit_update_rule
from .winner import fit_winner_rule
from .winner_only import (
    assign_to_slides_rule,
    has_eta_per_neuron,
    is_slides_rule,
    is_winner_only,
    verify_plain_competition,
    verify_unit_weights,
)

Arguments = ParamSpec("Arguments")
Fit = TypeVar("Fit")

MAX_CURVE_PIXELS = MAX_SIDE**2  # the noise models take time quadratic in the pixels
NO_EXPECTATIONS = ExpectedParameters()
# A program with a fault in one of these also tests with it, so its curve differs.
TEST_EQUATIONS = {"3.1", "wta", "hamming", "maxnet"}


def audit_log(
    log: Log,
    expected: ExpectedParameters = NO_EXPECTATIONS,
    accept: Collection[str] = (),
) -> AuditResult:
    """Judge each part that the log holds."""
    pipeline = Pipeline(log, expected, accept)
    if pipeline.is_hamming_network:
        pipeline.audit_hamming_network()
    else:
        pipeline.audit_map()
    pipeline.audit_curve()
    return pipeline.result


class Pipeline:
    """Passes each stage's fit to later stages, and collects the fits in `result`."""

    def __init__(
        self, log: Log, expected: ExpectedParameters, accept: Collection[str]
    ) -> None:
        self.log, self.expected, self.accept = log, expected, accept
        self.is_hamming_network = bool(log.tag_counts["y"]) and not log.tag_counts["w"]
        self.result = AuditResult()

    @property
    def faulty_parts(self) -> set[str | None]:
        return {f.equation for f in self.result.findings if f.status is Status.FAULT}

    def run_stage(
        self,
        stage: Callable[Arguments, tuple[Fit, Findings]],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Fit | None:
        """The stage's fit, or None if the log lacks data for it."""
        try:
            return self.collect_findings(*stage(*args, **kwargs))
        except InsufficientDataError as error:
            return self.collect_findings(None, [error.finding])

    def collect_findings(self, fit: Fit, findings: Findings) -> Fit:
        self.result.findings += accept_findings(findings, self.accept)
        return fit

    def skip_check(self, check: str, reason: str) -> None:
        self.result.findings.append(create_skip(check, reason))

    def add_doubt(self, message_id: str, **values: object) -> None:
        self.result.findings.append(create_remark(Status.UNSURE, message_id, **values))

    # ---- Kohonen's map -----------------------------------------------------------

    def audit_map(self) -> None:
        log, result = self.log, self.result
        update, run = self.audit_updates(), None
        self.read_glyphs_and_map(update)
        if update:
            self.audit_continuity(update)
            constants = self.expected.constants
            run = measure_run_extent(log, update, result.continuity, constants)
            result.has_true_start = run.has_start and update.is_valid
            if is_winner_only(update.step_rates):
                self.audit_winner_only(update, run)
            else:
                self.audit_neighbourhood(update, run)
            if result.glyphs:
                result.coverage = self.run_stage(
                    verify_coverage,
                    log,
                    update.layout,
                    result.glyphs,
                    result.weights,
                    run.has_end,
                )
        if result.trace and not self.faulty_parts:
            self.run_stage(
                verify_finite_weights,
                result.trace,
                log,
                result.sigma,
                result.kernel == "winner-only",
            )
        if run and not self.faulty_parts:
            self.run_stage(verify_data_volume, result.step_rates, run)
        self.audit_outcome(update)

    def audit_updates(self) -> UpdateFit | None:
        """Equation (3.5). None unless the rates of the steps are known."""
        log, result, shape = self.log, self.result, self.expected.shape
        has_steps = log.tag_counts["x"] or log.tag_counts["w"]
        if not has_steps and log.tag_counts["curve"] and not self.expected.constants:
            self.skip_check("training", "steps")
            return None
        trace = result.trace = self.run_stage(extract_trace, log)
        samples = trace and self.run_stage(rank_layouts, trace)
        if not trace or not samples:
            return None
        result.layout, update = samples[0][0].layout, None
        x_error = self.run_stage(verify_precision, trace.pairs, samples[0], log)
        if x_error is not None:
            update = self.run_stage(fit_update_rule, trace, samples, x_error, log)
        if not (update and update.step_rates):
            if self.faulty_parts:
                self.skip_check("other_equations", "fault")
            return None
        result.layout, result.step_rates = update.layout, update.step_rates
        if shape and prod(shape) != (l := len(update.step_rates[0].rates)):
            self.add_doubt("unsure.neuron_count", l=l)
            return None
        return update

    def read_glyphs_and_map(self, update: UpdateFit | None) -> None:
        log, result = self.log, self.result
        if log.tag_counts["glyph"]:
            inputs = [rates.step.x for rates in sample_evenly(result.step_rates, 50)]
            result.glyphs = self.run_stage(read_glyphs, log, inputs)
        elif update:
            self.skip_check("glyphs", "glyph_tag")
        if not log.tag_counts["map"]:
            self.skip_check("map", "map_tag")
        elif update and is_finite(log.map_weights or [0]):
            last = update.step_rates[-1].step.after
            examples, order = sample_evenly(last, 20), update.layout.is_by_component
            result.weights = self.run_stage(
                read_map, log, examples, (len(last),), order
            )
        elif result.glyphs and not update:
            examples, shape = list(result.glyphs.inputs), self.expected.shape
            result.weights = self.run_stage(read_map, log, examples, shape, False)

    def audit_continuity(self, update: UpdateFit) -> None:
        log, result = self.log, self.result
        trace, glyphs, w = result.trace, result.glyphs, result.weights
        if not (trace and w and is_finite(trace.snapshots[-1].w)):
            return
        if not update.is_valid:
            self.skip_check("continuity", "fault")
            return
        are_inputs_known = glyphs and has_only_glyphs(log, update.layout, glyphs)
        inputs = glyphs.inputs if glyphs and are_inputs_known else []
        result.continuity = self.run_stage(
            verify_continuity, trace, update, w, inputs, log
        )

    def audit_neighbourhood(self, update: UpdateFit, run: RunExtent) -> None:
        """Equations (3.2) and (3.1). After a fault in (3.5) the rates are approximate,
        so only known faults are reported."""
        result, shape = self.result, self.expected.shape
        is_approximate = not update.is_valid
        if update.is_normalised:
            result.findings.append(create_finding("normalised-weights"))
        lattice_fit = self.collect_findings(
            *fit_lattice(update.step_rates, shape, is_approximate)
        )
        step_rates, kernel = lattice_fit.step_rates, None
        if lattice_fit.lattices:
            kernel = self.collect_findings(*fit_kernel(lattice_fit, shape))
            result.kernel, result.lattices = kernel
            result.lattice = kernel.lattice
        winner = result.winner = self.collect_findings(
            *fit_winner_rule(step_rates, result.lattice, is_approximate or not kernel)
        )

        peaks, sigmas = estimate_eta_and_sigma(step_rates, kernel)
        result.etas, result.sigmas = map(select_precise_points, (peaks, sigmas))
        span = step_rates[-1].n - step_rates[0].n
        is_due = bool(self.faulty_parts) or is_decay_due(span, result.sigmas, run)
        is_eta_valid = self.run_stage(verify_rate_bounds, step_rates, peaks, is_due)
        is_peak_eta = result.kernel != "winner-updated-twice" and (
            kernel or winner.rule
        )
        is_kernel_known = result.kernel in (*GAUSSIAN_KERNELS, "rectangular")
        if is_peak_eta and (is_kernel_known or not is_approximate):
            self.audit_decay(lattice_fit, kernel, bool(is_eta_valid), run)
        else:
            self.skip_check("schedules", "fault")

    def audit_decay(
        self,
        lattice_fit: LatticeFit,
        kernel: KernelFit | None,
        is_eta_valid: bool,
        run: RunExtent,
    ) -> None:
        """Equation (3.6), and the decay of sigma or of the radius."""
        result, step_rates = self.result, lattice_fit.step_rates
        etas, sigmas = result.etas, result.sigmas
        collapse_n = self.run_stage(verify_differentiation, step_rates, etas, run)
        if collapse_n is not None:  # the steps after a collapse are not judged
            etas = [point for point in etas if point.n <= collapse_n]
        if is_eta_valid and self.run_stage(verify_unit_peak, etas, sigmas, run):
            result.eta = self.audit_schedule(ETA, etas, sigmas, run)
        if kernel and is_window_decaying(kernel, step_rates, sigmas):
            result.radii = self.run_stage(verify_radius, step_rates, kernel, etas, run)
        elif result.kernel in GAUSSIAN_KERNELS:
            result.sigma = self.audit_schedule(SIGMA, sigmas, etas, run)
            if not (self.expected.constants or self.faulty_parts):
                self.skip_check("constants", "constants")
        elif not lattice_fit.sample and collapse_n is None:
            self.add_doubt("unsure.uniform")

    def audit_schedule(
        self,
        quantity: Quantity,
        points: list[Point],
        other: list[Point],
        run: RunExtent,
    ) -> ScheduleFit | None:
        finding_count = len(self.result.findings)
        fit = self.run_stage(verify_schedule, quantity, points, other, run)
        statuses = {finding.status for finding in self.result.findings[finding_count:]}
        if fit and not statuses & {Status.FAULT, Status.ACCEPTED}:
            self.run_stage(verify_constants, quantity, fit, points, run)
        return fit

    def audit_winner_only(self, update: UpdateFit, run: RunExtent) -> None:
        """The slides' rule or plain competition, in which eta may be constant."""
        result, step_rates = self.result, update.step_rates
        result.kernel = "winner-only"
        result.winner = self.run_stage(
            fit_winner_rule, step_rates, None, not update.is_valid
        )
        peaks, _ = estimate_eta_and_sigma(step_rates, None)
        etas = result.etas = select_precise_points(peaks)
        is_eta_valid = self.run_stage(verify_rate_bounds, step_rates, peaks, True)
        if is_eta_valid and update.is_valid and etas:
            if is_nearly_constant(etas) and "tau2" not in run.constants:
                result.eta = fit_schedule(etas, run.input_count)
            elif has_eta_per_neuron(step_rates, etas):
                result.findings.append(create_finding("per-neuron-eta"))
            else:
                result.eta = self.audit_schedule(ETA, etas, [], run)
        if is_slides_rule(update, result.findings):
            result.findings = list(map(assign_to_slides_rule, result.findings))
            self.run_stage(verify_unit_weights, update)
        else:
            self.run_stage(
                verify_plain_competition,
                step_rates[0],
                len(self.log.glyphs),
                self.expected,
                run,
            )

    def audit_outcome(self, update: UpdateFit | None) -> None:
        result, shape = self.result, self.expected.shape
        glyphs, w, measured_lattice = result.glyphs, result.weights, result.lattice
        last_w = w or (update and update.step_rates[-1].step.after)
        if last_w and not result.lattice:
            result.lattice = Lattice(shape) if shape else guess_lattice(last_w)
        if not (glyphs and w and result.lattice):
            return
        outcome = result.outcome = compute_outcome(glyphs, w, measured_lattice)
        if not is_poor(outcome, glyphs):
            return
        if not update:
            settings = create_lecture_settings(glyphs.inputs, result.lattice)
            status = Status.UNSURE
        elif update.is_valid and result.kernel and result.etas:
            kernel = KernelFit(result.kernel, [result.lattice])
            settings = collect_settings(update, kernel, result.etas, result.sigmas)
            status = Status.FAULT if self.is_repeatable(update) else Status.NOTE
        else:
            return
        status = Status.NOTE if self.faulty_parts else status
        self.run_stage(verify_outcome, outcome, glyphs, settings, status)

    def is_repeatable(self, update: UpdateFit) -> bool:
        """Can the reference's formulas repeat the program's training?"""
        winner, coverage = self.result.winner, self.result.coverage
        is_plain = self.result.kernel != "other-kernel" and not update.is_normalised
        is_nearest = winner is not None and winner.rule == "nearest-wins"
        return is_plain and is_nearest and bool(coverage and coverage.has_only_glyphs)

    # ---- The Hamming network -----------------------------------------------------

    def audit_hamming_network(self) -> None:
        log, result = self.log, self.result
        if log.tag_counts["glyph"]:
            result.glyphs = self.run_stage(read_glyphs, log, [])
        else:
            self.skip_check("hamming_layer", "glyph_tag")
        if not (recalls := self.run_stage(extract_recalls, log)):
            return
        if result.glyphs:
            p = len(recalls[0].y[0])
            result.glyphs = restore_repeats(result.glyphs, log.glyph_order, p)

        def has_fault(error: float) -> bool:
            trial = Pipeline(log, self.expected, ())
            trial.audit_recalls(recalls, result.glyphs, error)
            return bool(trial.faulty_parts)

        if error := self.run_stage(select_output_error, recalls, log, has_fault):
            self.audit_recalls(recalls, result.glyphs, error)

    def audit_recalls(
        self, recalls: list[Recall], glyphs: GlyphSet | None, error: float
    ) -> None:
        maxnet = self.result.maxnet = self.run_stage(fit_maxnet, recalls, error)
        if glyphs:
            self.result.score_scale = self.run_stage(
                fit_hamming_layer,
                recalls,
                glyphs,
                maxnet and maxnet.epsilon or 0,
                error,
            )

    # ---- The noise test ----------------------------------------------------------

    def audit_curve(self) -> None:
        log, result = self.log, self.result
        glyphs, w, lattice = result.glyphs, result.weights, result.lattice
        if not log.tag_counts["curve"]:
            self.skip_check("curve", "curve_tag")
        elif not log.tag_counts["glyph"]:
            self.add_doubt("unsure.curve_without_glyphs")
        elif glyphs and len(glyphs.drawings[0].x) > MAX_CURVE_PIXELS:
            self.skip_check("curve", "large_glyphs")
        elif glyphs:
            result.curve = self.run_stage(read_curve, log)
        if not (glyphs and result.curve):
            return
        levels = result.curve.levels
        if self.faulty_parts & TEST_EQUATIONS:
            self.skip_check("curve", "fault")
        elif self.is_hamming_network:
            measure = partial(measure_hamming_accuracies, glyphs)
            result.curve = self.run_stage(fit_noise_model, levels, measure)
        elif w and lattice:
            measure = partial(measure_map_accuracies, glyphs, w, lattice)
            result.curve = self.run_stage(fit_noise_model, levels, measure)
        elif not log.tag_counts["map"]:
            lattice = Lattice(shape) if (shape := self.expected.shape) else lattice
            accuracies = measure_reference_accuracies(glyphs.drawings, lattice)
            result.curve = self.run_stage(verify_curve_range, levels, accuracies)
