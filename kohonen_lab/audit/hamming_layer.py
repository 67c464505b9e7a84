"""Stage I: is y(0) the fraction of matching pixels, on some scale?"""

from math import floor, isclose
from statistics import fmean
from typing import NamedTuple

from hamming_reference import hamming_layer
from som_reference import Vector, Vectors

from ..geometry import compute_dot_product, scale_vector, subtract_vectors
from ..rendering.worked_steps import format_score
from ..verification.findings import Finding, Message, Text, create_finding
from ..verification.fitting import LineFit, are_close, fit_line, is_mostly_true
from ..verification.models import apply_maxnet
from .glyphs import GlyphSet
from .recalls import Recall
from .stage import Findings, InsufficientDataError


class Scores(NamedTuple):
    line_number: int
    x: Vector  # as +1 and -1
    expected: Vector  # the fractions of matching pixels
    actual: Vector  # the first y that is printed


def restore_repeats(glyphs: GlyphSet, order: list[int], p: int) -> GlyphSet:
    """A name with a repeated letter may store that letter in two of its p neurons."""
    if not len(glyphs.drawings) < p <= len(order):
        return glyphs
    return glyphs._replace(drawings=[glyphs.drawings[g] for g in order[:p]])


def list_scales(N: int) -> dict[float, str]:
    """The usual factors on the fractions, with their hypothesis IDs."""
    return {1: "shares", N: "counts", 2 * N: "scaled-scores", 100: "scaled-scores"}


def list_scores(recalls: list[Recall], glyphs: GlyphSet) -> list[list[Scores]]:
    """By each valid form of (I). They differ only if a probe has grey or lost pixels:
    a program may round those, count them as mismatches, or take the dot product."""
    patterns = [glyph.x for glyph in glyphs.drawings]
    N = len(patterns[0])
    recalls = [recall for recall in recalls if len(recall.x) == N]
    if not recalls or len(recalls[0].y[0]) != len(patterns):
        raise InsufficientDataError("unsure.pattern_count")
    values = {x_k for recall in recalls for x_k in recall.x}
    threshold = fmean(values if len(values) == 2 else (glyphs.off, glyphs.on))
    rounded, equal, products = [], [], []
    for line_number, probe, y, _ in recalls:
        x = [1 if x_k > threshold else -1 for x_k in probe]
        scores = Scores(line_number, x, hamming_layer(x, patterns), y[0])
        grey = [2 * (x_k - glyphs.off) / (glyphs.on - glyphs.off) - 1 for x_k in probe]
        fractions = [(N + compute_dot_product(x_i, grey)) / (2 * N) for x_i in patterns]
        rounded.append(scores)
        equal.append(scores._replace(expected=hamming_layer(grey, patterns)))
        products.append(scores._replace(expected=fractions))
    return [rounded, equal, products] if len(values) > 2 else [rounded]


def is_match(
    expected: Vector, scale: float, actual: Vector, epsilon: float, error: float
) -> bool:
    """The program may print from y(1)."""
    y0 = scale_vector(expected, scale)
    y1 = apply_maxnet(y0, epsilon)
    return are_close(y0, actual, 2 * error) or are_close(y1, actual, 8 * error)


def find_scale(scores: list[Scores], epsilon: float, error: float) -> str | None:
    """The hypothesis ID of the scale on which the scores are valid."""

    def is_proportional(s: Scores) -> bool:
        scale = max(s.actual) / (max(s.expected) or 1)
        y0 = scale_vector(s.expected, scale)
        return scale > 0 and are_close(y0, s.actual, 4 * error)

    for scale, scale_id in list_scales(len(scores[0].x)).items():
        matches = [
            is_match(s.expected, scale, s.actual, epsilon, error) for s in scores
        ]
        if is_mostly_true(matches, 0.9):
            return scale_id
    return "scaled-scores" if all(map(is_proportional, scores)) else None


def fit_hamming_layer(
    recalls: list[Recall], glyphs: GlyphSet, epsilon: float, error: float
) -> tuple[str | None, Findings]:
    """The hypothesis ID of the scores' scale, if they are valid."""
    forms = list_scores(recalls, glyphs)
    for scores in forms:
        if scale_id := find_scale(scores, epsilon, error):
            return scale_id, [] if scale_id == "shares" else [create_finding(scale_id)]
    scores = forms[0]
    for scale in list_scales(len(scores[0].x)):
        if all(
            is_match(sorted(s.expected), scale, sorted(s.actual), epsilon, error)
            for s in scores
        ):
            raise InsufficientDataError("unsure.pattern_order")
    return None, [create_score_fault(scores, [g.x for g in glyphs.drawings], error)]


def create_score_fault(
    scores: list[Scores], patterns: Vectors, error: float
) -> Finding:
    """Shows the score that fits worst, on the scale that fits best."""
    N = len(patterns[0])

    def compute_residuals(s: Scores, scale: float) -> Vector:
        return list(map(abs, subtract_vectors(s.actual, s.expected, scale)))

    scale = min(
        list_scales(N), key=lambda k: sum(sum(compute_residuals(s, k)) for s in scores)
    )
    worst = max(scores[:10], key=lambda s: max(compute_residuals(s, scale)))
    residuals = compute_residuals(worst, scale)
    i = residuals.index(max(residuals))
    observation = Message(
        "observed.score",
        line=worst.line_number,
        i=i,
        match_count=round(N * worst.expected[i]),
        N=N,
        score=worst.actual[i],
    )
    expected, actual = scale * worst.expected[i], worst.actual[i]
    example: list[Text] = [
        format_score(worst.x, patterns, i, scale),
        Message("contrast", name=f"y_{i}(0)", expected=expected, actual=actual),
    ]
    causes = diagnose_scores(scores, N, error)
    return create_finding(
        *causes, observation=observation, example=example, equation="hamming"
    )


def diagnose_scores(scores: list[Scores], N: int, error: float) -> list[Message | str]:
    """From the line that the scores make against the fractions, without its ends,
    which may be clipped."""
    pairs = [pair for s in scores for pair in zip(s.expected, s.actual, strict=True)]
    low, high = min(y for _, y in pairs), max(y for _, y in pairs)
    inner = [(fraction, y) for fraction, y in pairs if low < y < high]
    is_clipped = len({fraction for fraction, y in pairs if y == high}) > 1
    clipped = [Message("scores-clipped", ceiling=high)] if is_clipped else []
    if len({fraction for fraction, _ in inner}) < 3:
        return [*clipped]

    def fit_scores(counts: Vector) -> LineFit:
        return fit_line(counts, [y for _, y in inner], [2 * error] * len(inner))

    match_counts = [round(N * fraction) for fraction, _ in inner]
    line = fit_scores(match_counts)
    if not line.is_consistent:
        halvings = ([floor((count + k) / 2) for count in match_counts] for k in (0, 1))
        is_halved = any(fit_scores(halved).is_consistent for halved in halvings)
        return ["integer-halving"] if is_halved else []
    if line.slope <= 0:
        return ["distance-as-score"] if line.slope else []
    offset = line.intercept / line.slope  # in matching pixels
    if abs(line.intercept) <= line.intercept_error:
        return [*clipped]
    if abs(offset) <= 1.01:
        return ["integer-halving"]
    biases = {"bias-missing": -N / 2, "bias-negated": -N}
    return [
        cause for cause, value in biases.items() if isclose(offset, value, abs_tol=1)
    ]
