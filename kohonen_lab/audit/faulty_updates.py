"""Faulty forms of (3.5), as models that can be fitted to a step."""

from som_reference import Vector, Vectors, winner

from ..geometry import subtract_vectors
from ..verification.findings import Message
from ..verification.fitting import build_basis, sample_evenly
from .layout import SAMPLE_SIZE
from .rates import CLEAR_RESIDUAL, RateFit, UpdateModel, fit_factor, fit_plain_update
from .steps import Step

# (3.5) is start + rate * (target - source), with the operands w_j, x and w_j. These
# forms have another operand: the winner's weights w_i, or 0. With one unknown, they
# show even in two dimensions.
WRONG_OPERANDS = [
    ("moves-by-winner-weights", "w_j", "x", "w_i"),
    ("starts-from-winner", "w_i", "x", "w_i"),
    ("starts-from-winner", "w_i", "x", "w_j"),
    ("unequal-factors", "w_j", "x", "0"),
    ("unequal-factors", "0", "x", "w_j"),
    ("unequal-factors", "0", "x", "0"),
]


def make_operand_model(start: str, target: str, source: str) -> UpdateModel:
    def fit_operands(x: Vector, w: Vectors, j: int, new_w_j: Vector) -> RateFit:
        operands = {"x": x, "w_j": w[j], "w_i": w[winner(x, w)], "0": [0] * len(x)}
        direction = subtract_vectors(operands[target], operands[source])
        if new_w_j == w[j]:  # it is outside the neighbourhood
            return fit_factor([0] * len(x), direction)
        return fit_factor(subtract_vectors(new_w_j, operands[start]), direction)

    return fit_operands


def fit_winner_target(x: Vector, w: Vectors, j: int, new_w_j: Vector) -> RateFit:
    """The winner may already have moved towards x."""
    i = winner(x, w)
    if j == i:
        return fit_plain_update(x, w, j, new_w_j)
    change, direction = subtract_vectors(new_w_j, w[j]), subtract_vectors(w[i], w[j])
    return fit_factor(change, direction, subtract_vectors(x, w[i]))


def fit_unequal_factors(x: Vector, w: Vectors, j: int, new_w_j: Vector) -> RateFit:
    return fit_factor(subtract_vectors(new_w_j, w[j]), x, w[j])


def fit_scalar_input(x: Vector, w: Vectors, j: int, new_w_j: Vector) -> RateFit:
    change = subtract_vectors(new_w_j, w[j])
    return fit_factor(change, [-w_k for w_k in w[j]], [1] * len(x))


def make_partial_model(components: list[int]) -> UpdateModel:
    def fit_components(x: Vector, w: Vectors, j: int, new_w_j: Vector) -> RateFit:
        x, w_j, new_w_j = ([v[k] for k in components] for v in (x, w[j], new_w_j))
        return fit_plain_update(x, [w_j], 0, new_w_j)

    return fit_components


def is_planar(sample: list[Step]) -> bool:
    """Do the inputs and the first weights lie in one plane?"""
    first = sample[0]
    points = [step.x for step in sample] + sample_evenly(first.before, SAMPLE_SIZE)
    offsets = [subtract_vectors(point, first.x) for point in points]
    return len(build_basis(offsets, CLEAR_RESIDUAL * first.tolerance)) <= 2


def list_faulty_models(sample: list[Step]) -> list[tuple[Message, UpdateModel]]:
    """Each with its cause, the most specific first."""
    m = len(sample[0].x)
    changes = [v for s in sample for v in map(subtract_vectors, s.after, s.before)]
    changing = [k for k in range(m) if any(change[k] for change in changes)]
    models = [
        (Message(cause), make_operand_model(*operands))
        for cause, *operands in WRONG_OPERANDS
    ]
    if 1 < len(changing) < m:
        cause = Message("components-omitted", count=len(changing), m=m)
        models.append((cause, make_partial_model(changing)))
    if not is_planar(sample):  # in a plane, any change combines any two directions
        models.append((Message("unequal-factors"), fit_unequal_factors))
        models.append((Message("one-component-for-all"), fit_scalar_input))
        models.append((Message("moves-towards-winner"), fit_winner_target))
    return models
