"""Record a student's own run from the audit of its log, valid or faulty."""

from bisect import bisect_left
from math import prod
from pathlib import Path

from som_reference import Vectors

from ..audit import AuditResult, LoggedStep
from ..audit.glyphs import guess_column_count
from ..audit.lattice import guess_lattice
from ..audit.log_parser import Log
from ..audit.output import (
    MAIN_STATUSES,
    format_causes,
    format_finding,
    format_summary,
    select_findings,
)
from ..rendering.translations import Translator
from ..verification.catalogue import Status
from ..verification.findings import Finding, Message
from . import worked_lines
from .logged_step import StepDescriber
from .recording import (
    Annotation,
    Frame,
    Recording,
    compute_frame_count,
    is_drawable,
    select_step_indices,
)

MAX_INPUT_COUNT = 500  # that are drawn, and averaged in the quantisation error
SIGMA_DECIMALS = 3  # a measured sigma of 1.0004 is 1
PRINT_HINT = "It needs the @x and @w of a map's training: see docs/logs.md."


def record_log(
    path: Path,
    log: Log,
    result: AuditResult,
    size: tuple[int, int] | None,
    translate: Translator,
) -> Recording:
    steps = result.steps
    inputs = select_inputs(log, result, len(steps[0].x)) if steps else []
    if not inputs:
        reason = format_summary(result) if result.verdict == "unsure" else PRINT_HINT
        raise ValueError(f"{path} cannot be replayed. {reason}")
    image_cols = select_image_cols(len(inputs[0]), size, bool(result.glyphs))
    components = worked_lines.select_components(inputs, image_cols)
    findings = select_findings(result, *MAIN_STATUSES)

    frames = sample_frames(list_frames(result, steps), findings, len(components))
    lattice = result.lattice
    if not lattice or prod(lattice.shape) != len(frames[0].weights):
        lattice = guess_lattice(frames[-1].weights)
    describer = StepDescriber(result, lattice, components, translate)
    steps_by_n = {step.n: step for step in steps}
    frames = [describer.complete_frame(f, steps_by_n.get(f.n)) for f in frames]

    message_id = "log_description" if result.lattices else "guessed_lattice_description"
    annotations = [create_annotation(f, frames, translate.language) for f in findings]
    return Recording(
        description=translate(message_id, name=path.name, shape=lattice.size),
        frames=frames,
        inputs=inputs,
        positions=lattice.compute_positions(),
        image_cols=image_cols,
        components=components,
        convergence_step=find_convergence_step(steps),
        glyphs=result.glyphs,
        final_weights=result.weights,
        verdict=format_verdict(result, translate),
        annotations=annotations,
    )


def select_inputs(log: Log, result: AuditResult, m: int) -> Vectors:
    if result.glyphs:
        inputs = result.glyphs.inputs
    else:
        inputs = [result.layout.encode(x) for x in log.input_counts if len(x) == m]
    return list(filter(is_drawable, inputs))[:MAX_INPUT_COUNT]


def select_image_cols(
    m: int, size: tuple[int, int] | None, has_glyphs: bool
) -> int | None:
    if size is None:
        return None if m == 2 and not has_glyphs else guess_column_count(m)
    if prod(size) != m:
        raise ValueError(f"--size has {prod(size)} pixels, but @x has {m} numbers")
    return size[1]


def list_frames(result: AuditResult, steps: list[LoggedStep]) -> list[Frame]:
    """Every known w(n), except those that only end a stretch of logged steps."""
    updates = {step.n for step in steps if step.weights and step.new_weights}
    weights: dict[int, Vectors] = {}
    for step in steps:
        if step.weights:
            weights[step.n] = step.weights
        if step.new_weights:
            weights[step.n + 1] = step.new_weights
    if result.weights and result.step_count:
        weights.setdefault(result.step_count, result.weights)
    last_n = max(weights)
    return [
        Frame(n, weights[n])
        for n in sorted(weights)
        if n in updates or n - 1 not in updates or n == last_n
    ]


def find_frame_index(frames: list[Frame], n: int) -> int:
    """The first frame at or after step n, or else the last frame."""
    return min(bisect_left(frames, n, key=lambda frame: frame.n), len(frames) - 1)


def sample_frames(
    frames: list[Frame], findings: list[Finding], component_count: int
) -> list[Frame]:
    frame_count = compute_frame_count(frames[0].weights, component_count)
    indices = select_step_indices(len(frames), frame_count)
    indices += [find_frame_index(frames, f.n) for f in findings if f.n is not None]
    return [frames[index] for index in sorted(set(indices))]


def find_convergence_step(steps: list[LoggedStep]) -> int | None:
    for step in steps:
        if step.sigma and round(step.sigma, SIGMA_DECIMALS) <= 1:
            return step.n
    return None


def format_verdict(result: AuditResult, translate: Translator) -> str:
    if result.verdict == "wrong":
        return translate("verdict_wrong")
    return Message(f"verdict.{result.verdict}").format(translate.language)


def create_annotation(
    finding: Finding, frames: list[Frame], language: str
) -> Annotation:
    lines = format_finding(finding, language)
    summary, is_fault = lines[0], finding.status is Status.FAULT
    if is_fault and finding.causes:
        cause = Message("cause", cause=format_causes(finding, language))
        summary += " " + cause.format(language)
    n = None
    if finding.n is not None:
        n = frames[find_frame_index(frames, finding.n)].n
    elif is_fault:  # of the whole run, or of the noise test after it
        n = frames[-1].n
    return Annotation(is_fault, summary, lines, n)
