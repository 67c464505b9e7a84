"""Worked steps: an equation's tag, its formula with the numbers put in, and its value.

The lines hold no words, so they serve every language. Every value comes from the
references' functions.
"""

from collections.abc import Sequence
from math import copysign, dist, hypot, isfinite
from string import Formatter
from typing import NamedTuple

import hamming_reference as hamming
import som_reference as som
from hamming_reference import Inhibition, hamming_distance
from som_reference import Schedule, Step, Vector, Vectors

from .. import wta
from ..geometry import compute_dot_product

# {a} is an operand, without trailing zeros. {a:f} is a result, with all its decimals.
# {a:g} is a constant, with six significant digits.
LINE_TEMPLATES = {
    "distance": "(3.1) |x - w[{j}]| = sqrt({terms}) = sqrt({square}) = {distance:f}",
    "winner": "(3.1) i = {i}: |x - w[{i}]| = {distance:f}",
    "runner_up": " <= |x - w[{j}]| = {distance:f}",
    "sigma": "(3.2) sigma = {start:g} * exp(-{n} / {tau:g}) = {value:f}",
    "sigma_floor": "(3.2) sigma = max({start:g} * exp(-{n} / {tau:g}), {floor:g})"
    " = {value:f}",
    "sigma_value": "(3.2) sigma = {value:f}",
    "d": "(3.2) d = |r[{j}] - r[{i}]| = |{r_j} - {r_i}| = {d:f}",
    "d_value": "(3.2) d = {d:f}",
    "h_gaussian": "(3.2) h = exp(-{d}^2 / (2 * {sigma:g}^2)) = {h:f}",
    "h_rectangular": "(9) d = {d} {relation} {sigma:g}: h = {h}",
    "h_value": "(3.2) h = {h:f}",
    "update": "(3.5) w[{j}][{k}] = {w} + {eta} * {h} * ({x} - {w}) = {value:f}",
    "eta": "(3.6) eta = {start:g} * exp(-{n} / {tau:g}) = {value:f}",
    "eta_floor": "(3.6) eta = max({start:g} * exp(-{n} / {tau:g}), {floor:g})"
    " = {value:f}",
    "eta_value": "(3.6) eta = {value:f}",
    "length": "(wta) |w[{j}]| = sqrt({terms}) = {length:f}",
    "normalisation": "(wta) w[{j}] = {w} / {length} = {value:f}",
    "dot_product": "(wta) w[{j}] . x = {terms} = {value:f}",
    "wta_winner": "(wta) z = {z}: w[{z}] . x = {value:f}",
    "correction": "(wta) w[{z}] = {w} + {eta} * ({x} - {w}) = {value:f}",
    "hamming_distance": "(I) d_H(x^({i}), x) = {terms} = {d}",
    "score": "(I) y_{i}(0) = 1 - d_H / N = 1 - {d} / {N} = {value:f}",
    "score_count": "(I) y_{i}(0) = N - d_H = {N} - {d} = {value:f}",
    "score_dot": "(I) y_{i}(0) = x^({i}) . x + N = {product} + {N} = {value:f}",
    "score_scaled": "(I) y_{i}(0) = {scale:g} * (1 - d_H / N)"
    " = {scale:g} * (1 - {d} / {N}) = {value:f}",
    "maxnet": "(II) y_{i}({n}) = max(0, {y} - {epsilon:g} * {others}) = {value:f}",
    "maxnet_terms": "(II) y_{i}({n}) = max(0, {y} - {epsilon} * ({terms}))"
    " = max(0, {u}) = {value:f}",
    "output": "(III) output[{k}] = sign({terms}) = sign({u}) = {value}",
}
KERNEL_TEMPLATES: dict[object, str] = {
    som.gaussian: "h_gaussian",
    som.rectangular: "h_rectangular",
}
INDEX_FIELDS = "i", "j", "z", "k"  # of neurons and components
ABRIDGED_LENGTH = 3  # the components or terms that an abridged line shows
# In units of the last decimal. On paper 0.03125 is 0.0313, whatever its binary error.
HALF_UP_OFFSET = 1e-8


class Style(NamedTuple):
    decimals: int = 5  # at least 1
    first_index: int = 0  # of neurons and components
    is_abridged: bool = True  # False: every component, and every term of a sum


DEFAULT_STYLE = Style()
Field = float | str | Vector  # of a template

# ---- Numbers and templates ----------------------------------------------------


def format_result(value: float, style: Style = DEFAULT_STYLE) -> str:
    offset = copysign(HALF_UP_OFFSET / 10**style.decimals, value)
    text = f"{value + offset:.{style.decimals}f}"
    return text if text.strip("-0.") else text.lstrip("-")  # no -0.0000


def format_operand(value: float, style: Style = DEFAULT_STYLE) -> str:
    if isinstance(value, int):
        return str(value)
    return format_result(value, style).rstrip("0").rstrip(".")


def format_vector(v: Vector, style: Style = DEFAULT_STYLE, spec: str = "") -> str:
    components = [format_field(v_k, spec, style) for v_k in v]
    return "(" + join_terms(components, ", ", style) + ")"


def format_field(value: Field, spec: str, style: Style = DEFAULT_STYLE) -> str:
    if isinstance(value, str):
        return value
    if not isinstance(value, (int, float)):
        return format_vector(value, style, spec)
    if spec == "g":
        return f"{value:g}"
    if spec == "f":
        return format_result(value, style)
    return format_operand(value, style)


def format_factor(value: float, style: Style) -> str:
    """An operand of a product or a power: a negative one is in brackets."""
    text = format_operand(value, style)
    return f"({text})" if text.startswith("-") else text


def join_terms(terms: Sequence[str], separator: str, style: Style) -> str:
    if style.is_abridged and len(terms) > ABRIDGED_LENGTH:
        terms = [*terms[:ABRIDGED_LENGTH], "..."]
    return separator.join(terms)


def format_products(a: Vector, b: Vector, style: Style) -> str:
    terms = [
        f"{format_factor(a_k, style)} * {format_factor(b_k, style)}"
        for a_k, b_k in zip(a, b, strict=True)
    ]
    return join_terms(terms, " + ", style)


def fill_template(key: str, style: Style = DEFAULT_STYLE, **fields: Field) -> str:
    line = ""
    for literal, name, spec, _ in Formatter().parse(LINE_TEMPLATES[key]):
        line += literal
        if name:
            value = fields[name]
            if name in INDEX_FIELDS and isinstance(value, int):
                value += style.first_index
            line += format_field(value, spec or "", style)
    return line.replace("- -", "+ ")


# ---- Kohonen's map ------------------------------------------------------------


def format_distance(x: Vector, w_j: Vector, j: int, style: Style) -> str:
    squares = [
        f"({format_operand(x_k, style)} - {format_operand(w_k, style)})^2"
        for x_k, w_k in zip(x, w_j, strict=True)
    ]
    terms, d = join_terms(squares, " + ", style), dist(x, w_j)
    return fill_template("distance", style, j=j, terms=terms, square=d**2, distance=d)


def format_winner(
    x: Vector, w: Vectors, style: Style = DEFAULT_STYLE, i: int | None = None
) -> str:
    """The winner and the nearest other neuron. Give i if a tie has been broken."""
    if i is None:
        i = som.winner(x, w)
    line = fill_template("winner", style, i=i, distance=dist(x, w[i]))
    others = [(dist(x, w_j), j) for j, w_j in enumerate(w) if j != i]
    if others:
        distance, j = min(others)
        line += fill_template("runner_up", style, j=j, distance=distance)
    return line


def format_schedule(
    symbol: str, step: Step, s: Schedule, style: Style = DEFAULT_STYLE
) -> str:
    """The line of the symbol "eta" or "sigma"."""
    if symbol == "eta":
        start, tau, floor, value = s.eta0, s.tau2, s.eta_min, step.eta
        decayed = som.learning_rate(step.n, start, tau)
    else:
        start, tau, floor, value = s.sigma0, s.tau1, s.sigma_min, step.sigma
        decayed = som.width(step.n, start, tau)
    if isfinite(tau) and value == decayed:
        key = symbol
    elif isfinite(tau) and value == floor > decayed:
        key = f"{symbol}_floor"
    else:  # a constant, or a schedule that is not the lecture's
        key = f"{symbol}_value"
    return fill_template(
        key, style, n=step.n, start=start, tau=tau, floor=floor, value=value
    )


def compute_h(step: Step, r: Vectors, s: Schedule, j: int) -> float:
    return s.h(som.lateral_distance(r[j], r[step.winner]), step.sigma)


def format_neighbourhood(
    step: Step, r: Vectors, s: Schedule, j: int, style: Style = DEFAULT_STYLE
) -> list[str]:
    """The lines of d and h for neuron j."""
    i = step.winner
    d = som.lateral_distance(r[j], r[i])
    h = compute_h(step, r, s, j)
    key = KERNEL_TEMPLATES.get(s.h, "h_value")
    relation = "<=" if h else ">"
    return [
        fill_template("d", style, j=j, i=i, r_j=r[j], r_i=r[i], d=d),
        fill_template(key, style, d=d, sigma=step.sigma, h=h, relation=relation),
    ]


def format_update(
    w_j: Vector,
    x: Vector,
    eta: float,
    h: float,
    j: int,
    k: int,
    style: Style = DEFAULT_STYLE,
) -> str:
    """Component k of neuron j."""
    (value,) = som.adapt([w_j[k]], [x[k]], eta, h)
    return fill_template(
        "update", style, j=j, k=k, w=w_j[k], eta=eta, h=h, x=x[k], value=value
    )


def format_som_step(
    w: Vectors,
    step: Step,
    r: Vectors,
    s: Schedule,
    j: int,
    k: int,
    d_and_h: tuple[float, float] | None = None,
) -> list[str]:
    """All that leads from the weights w to the new component k of neuron j. Give
    d_and_h if they do not follow from r and s."""
    if d_and_h is None:
        h, neighbourhood = compute_h(step, r, s, j), format_neighbourhood(step, r, s, j)
    else:
        d, h = d_and_h
        neighbourhood = [fill_template("d_value", d=d), fill_template("h_value", h=h)]
    return [
        format_winner(step.x, w),
        format_schedule("sigma", step, s),
        *neighbourhood,
        format_schedule("eta", step, s),
        format_update(w[j], step.x, step.eta, h, j, k),
    ]


# ---- Winner takes all ---------------------------------------------------------


def format_normalisation(w_j: Vector, j: int, style: Style) -> list[str]:
    terms = join_terms([f"{format_factor(w_k, style)}^2" for w_k in w_j], " + ", style)
    length, value = hypot(*w_j), wta.normalise(w_j)
    return [
        fill_template("length", style, j=j, terms=terms, length=length),
        fill_template("normalisation", style, j=j, w=w_j, length=length, value=value),
    ]


def format_dot_product(w_j: Vector, x: Vector, j: int, style: Style) -> str:
    terms, value = format_products(w_j, x, style), compute_dot_product(w_j, x)
    return fill_template("dot_product", style, j=j, terms=terms, value=value)


def format_wta_step(
    w: Vectors,
    x: Vector,
    eta: float,
    style: Style = DEFAULT_STYLE,
    z: int | None = None,
) -> list[str]:
    """One step for w of unit length. Give the winner z if a tie has been broken."""
    if z is None:
        z = som.winner(x, w)
    corrected = som.adapt(w[z], x, eta, 1)
    return [
        fill_template("wta_winner", style, z=z, value=compute_dot_product(w[z], x)),
        fill_template("correction", style, z=z, w=w[z], eta=eta, x=x, value=corrected),
        *format_normalisation(corrected, z, style),
    ]


# ---- The Hamming network ------------------------------------------------------


def format_hamming_distance(x: Vector, pattern: Vector, i: int, style: Style) -> str:
    mismatches = [str(hamming_distance([pattern[k]], [x[k]])) for k in range(len(x))]
    terms, d = join_terms(mismatches, " + ", style), hamming_distance(pattern, x)
    return fill_template("hamming_distance", style, i=i, terms=terms, d=d)


def format_score(
    x: Vector, patterns: Vectors, i: int, scale: float = 1, style: Style = DEFAULT_STYLE
) -> str:
    """y_i(0) times `scale`, which is N in Fausett's book and 2N in Hagan's."""
    N, d = len(x), hamming_distance(patterns[i], x)
    (fraction,) = hamming.hamming_layer(x, [patterns[i]])
    keys: dict[float, str] = {2 * N: "score_dot", N: "score_count", 1: "score"}
    key = keys.get(scale, "score_scaled")
    product = N - 2 * d  # of the two vectors in bipolar form
    return fill_template(
        key, style, i=i, d=d, N=N, product=product, scale=scale, value=scale * fraction
    )


def format_maxnet(
    y: Vector, w: Inhibition, i: int, k: int, style: Style = DEFAULT_STYLE
) -> str:
    """y_i(k), from y = y(k-1)."""
    others = [y_j for j, y_j in enumerate(y) if j != i]
    w_i = [hamming.get_maxnet_weight(w, i, j) for j in range(len(y))]
    return fill_template(
        "maxnet" if style.is_abridged else "maxnet_terms",
        style,
        i=i,
        n=k,
        y=y[i],
        epsilon=w.epsilon,
        others=sum(others),
        terms=" + ".join(format_operand(y_j, style) for y_j in others),
        u=compute_dot_product(w_i, y),
        value=hamming.maxnet_step(y, w)[i],
    )


def format_output(y: Vector, d: Vectors, k: int, style: Style) -> str:
    """Component k of the third layer's output, for the stored outputs d."""
    w_k = [d_i[k] for d_i in d]
    terms, u = format_products(w_k, y, style), compute_dot_product(w_k, y)
    value = hamming.output_layer(y, d)[k]
    return fill_template("output", style, k=k, terms=terms, u=u, value=value)
