"""The program's glyphs and its final map, from @glyph and @map."""

from math import hypot, isclose, isqrt, prod
from typing import NamedTuple

from som_reference import Glyph, Vector, Vectors, quantisation_error

from ..limits import MAX_NEURONS, require_at_most
from .log_parser import Log
from .stage import Findings, InsufficientDataError, create_skip, raise_parse_error
from .steps import get_magnitude, is_finite, normalise_vector, split_weights


class GlyphSet(NamedTuple):
    drawings: list[Glyph]  # with pixels of +1 and -1, as the references have them
    off: float = -1
    on: float = 1
    is_normalised: bool = False  # the program then scales x to length 1

    def encode(self, x: Vector) -> Vector:
        """A drawing, as the program presents it."""
        pixels = tuple([self.on if x_k > 0 else self.off for x_k in x])
        return normalise_vector(pixels) if self.is_normalised else pixels

    @property
    def encoded(self) -> list[Glyph]:
        return [glyph._replace(x=self.encode(glyph.x)) for glyph in self.drawings]

    @property
    def inputs(self) -> Vectors:
        return [glyph.x for glyph in self.encoded]


def guess_column_count(m: int) -> int:
    """The factorisation closest to a square, with rows >= columns."""
    return max(cols for cols in range(1, isqrt(m) + 1) if m % cols == 0)


def find_encoding(xs: Vectors) -> tuple[float, float, bool] | None:
    """Off, on, and whether they are normalised; None unless there are two values."""
    is_normalised = all(isclose(hypot(*x), 1, abs_tol=0.01) for x in xs)
    if is_normalised:
        xs = [[round(x_k / get_magnitude(x), 2) for x_k in x] for x in xs]
    values = {x_k for x in xs for x_k in x}
    return (min(values), max(values), is_normalised) if len(values) == 2 else None


def convert_to_drawing(x: Vector, off: float = 0) -> Vector:
    """Pixels of +1 and -1. If all the pixels are equal, those above `off` are on."""
    threshold = (max(x) + min(x)) / 2 if max(x) > min(x) else off
    return tuple(1.0 if x_k > threshold else -1.0 for x_k in x)


def read_glyphs(log: Log, inputs: Vectors) -> tuple[GlyphSet | None, Findings]:
    """Training `inputs` show the encoding that the program really uses. The result is
    None if the glyphs are not black and white, and nothing needs them to be."""
    raise_parse_error(log, "glyph")
    xs = [glyph.pixels for glyph in log.glyphs]
    sizes = {len(x) for x in xs} | {len(r.x) for r in log.records[:1] if r.x}
    if len(sizes) != 1 or min(sizes) < 2 or not all(map(is_finite, xs)):
        counts = ", ".join(map(str, sorted(sizes)))
        raise InsufficientDataError("unsure.glyph_size", counts=counts)
    encoding = find_encoding(xs)
    if not encoding:
        if log.tag_counts["curve"] or log.tag_counts["y"]:
            raise InsufficientDataError("unsure.glyph_values")
        return None, [create_skip("glyphs", "glyph_values")]
    cols, off = guess_column_count(len(xs[0])), encoding[0]
    drawings = [
        Glyph(label, convert_to_drawing(x, off), cols) for label, x in log.glyphs
    ]
    return GlyphSet(drawings, *(find_encoding(inputs) or encoding)), []


def read_map(
    log: Log, examples: Vectors, shape: tuple[int, ...] | None, is_by_component: bool
) -> tuple[Vectors, Findings]:
    """The final weights, in the given order unless the other one puts them much nearer
    to `examples`: logged weights, or else the glyphs."""
    raise_parse_error(log, "map")
    flat, m = log.map_weights, len(examples[0])
    sizes = {m * prod(shape)} if shape else {len(r.w) for r in log.records if r.w}
    if len(flat) % m or len(flat) < 2 * m or (sizes and len(flat) not in sizes):
        raise InsufficientDataError("unsure.map_size", count=len(flat))
    require_at_most(MAX_NEURONS, len(flat) // m, "neurons")
    if not is_finite(flat):
        raise InsufficientDataError("unsure.map_not_finite")
    w = split_weights(flat, m, is_by_component)
    other = split_weights(flat, m, not is_by_component)
    errors = quantisation_error(examples, w), quantisation_error(examples, other)
    return (other if errors[1] < 0.7 * errors[0] else w), []
