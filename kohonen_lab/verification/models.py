"""The three networks with replaceable components. The default model is the
lecture's; a fault or a variant is a model in which some components differ."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from math import inf
from typing import NamedTuple, TypeVar

import hamming_reference as hamming
import som_reference as som
from som_reference import Step, Vector, Vectors

from .. import wta
from ..geometry import subtract_vectors

# From a neuron's offset, d and sigma: is the neuron updated?
Window = Callable[[Vector, float, float], bool]


class SomParameters(NamedTuple):
    rows: int
    cols: int
    eta0: float
    tau2: float
    sigma0: float
    tau1: float
    first_n: int

    def compute_position(self, j: int) -> tuple[int, int]:
        """The row and the column of neuron j."""
        return divmod(j, self.cols)


def compute_distance(p: SomParameters, w: Vectors, j: int, i: int) -> float:
    return som.lateral_distance(p.compute_position(j), p.compute_position(i))


def compute_sigma(p: SomParameters, n: int) -> float:
    return som.width(n, p.sigma0, p.tau1)


def compute_eta(p: SomParameters, n: int) -> float:
    return som.learning_rate(n, p.eta0, p.tau2)


def adapt_neuron(w_j: Vector, w_i: Vector, x: Vector, eta: float, h: float) -> Vector:
    return som.adapt(w_j, x, eta, h)


@dataclass(frozen=True)
class SomModel:
    winner: Callable[[Vector, Vectors], int] = som.winner
    distance: Callable[[SomParameters, Vectors, int, int], float] = compute_distance
    h: Callable[[float, float], float] = som.gaussian
    window: Window | None = None  # None: every neuron is updated
    sigma: Callable[[SomParameters, int], float] = compute_sigma
    eta: Callable[[SomParameters, int], float] = compute_eta
    adapt: Callable[[Vector, Vector, Vector, float, float], Vector] = adapt_neuron
    n_offset: int = 0  # 1 if steps are counted from 1
    ignores_first_n: bool = False
    skips_last_input: bool = False
    sums_updates: bool = False  # every update is computed from the initial weights

    @property
    def has_edge(self) -> bool:
        """Does h drop to 0 at some distance?"""
        return self.h is som.rectangular or self.window is not None

    def compute_h(
        self, p: SomParameters, w: Vectors, j: int, i: int, sigma: float
    ) -> float:
        d = self.distance(p, w, j, i)
        if self.window:
            offset = subtract_vectors(p.compute_position(j), p.compute_position(i))
            if not self.window(offset, d, sigma):
                return 0
        return self.h(d, sigma)

    def run_step(self, p: SomParameters, w: Vectors, x: Vector, n: int) -> Step:
        n += self.n_offset
        i, eta, sigma = self.winner(x, w), self.eta(p, n), self.sigma(p, n)
        new_w = [
            self.adapt(w[j], w[i], x, eta, self.compute_h(p, w, j, i, sigma))
            for j in range(len(w))
        ]
        return Step(n, x, i, eta, sigma, new_w)

    def train(self, p: SomParameters, initial_w: Vectors, inputs: Vectors) -> Vectors:
        if self.ignores_first_n:
            p = p._replace(first_n=0)
        if self.skips_last_input:
            inputs = inputs[:-1]
        w = initial_w
        for n, x in enumerate(inputs, p.first_n):
            if self.sums_updates:
                updated_w = self.run_step(p, initial_w, x, n).weights
                w = list(map(add_change, w, initial_w, updated_w))
            else:
                w = self.run_step(p, w, x, n).weights
        return w


def add_change(vector: Vector, before: Vector, after: Vector) -> Vector:
    return [v + a - b for v, a, b in zip(vector, after, before, strict=True)]


@dataclass(frozen=True)
class WtaModel:
    initialise: Callable[[Vector], Vector] = wta.normalise
    encode_input: Callable[[Vector], Vector] = tuple
    winner: Callable[[Vector, Vectors], int] = som.winner
    correct: Callable[[Vector, Vector, float], Vector] = wta.correct
    finalise: Callable[[Vector], Vector] = tuple  # applied before printing

    def train(self, initial_w: Vectors, inputs: Vectors, eta: float) -> Vectors:
        w = [self.initialise(w_j) for w_j in initial_w]
        for x in map(self.encode_input, inputs):
            z = self.winner(x, w)
            w[z] = self.correct(w[z], x, eta)
        return [self.finalise(w_j) for w_j in w]


def apply_maxnet(y: Vector, epsilon: float) -> Vector:
    return hamming.maxnet_step(y, hamming.Inhibition(epsilon))


def apply_in_place(y: Vector, epsilon: float) -> Vector:
    y = list(y)
    for i in range(len(y)):
        y[i] = apply_maxnet(y, epsilon)[i]
    return y


def apply_without_ramp(y: Vector, epsilon: float) -> Vector:
    total = sum(y)
    return [y_i - epsilon * (total - y_i) for y_i in y]


@dataclass(frozen=True)
class HammingModel:
    layer: Callable[[Vector, Vectors], Vector] = hamming.hamming_layer
    counts_matches: bool = False  # the scores are multiplied by N
    step: Callable[[Vector, float], Vector] = apply_maxnet  # from y(k-1) and epsilon
    stops_at_winner: bool = False
    max_iterations: float = inf
    repeats_last_row: bool = False  # once it has stopped, instead of printing no more

    def recall(
        self, patterns: Vectors, x: Vector, epsilon: float, iteration_count: int
    ) -> Vectors:
        """y(0), y(1), ... y(iteration_count)."""
        scale = len(x) if self.counts_matches else 1
        y: list[Vector] = [[scale * y_i for y_i in self.layer(x, patterns)]]
        for k in range(iteration_count):
            has_winner = sum(y_i > 0 for y_i in y[-1]) <= 1
            if k < self.max_iterations and not (self.stops_at_winner and has_winner):
                y.append(self.step(y[-1], epsilon))
            elif self.repeats_last_row:
                y.append(y[-1])
        return y


Model = TypeVar("Model", bound=SomModel | WtaModel | HammingModel)


def find_changed_components(model: Model) -> set[str]:
    """The names of the components that differ from the lecture's."""
    return {f.name for f in fields(model) if getattr(model, f.name) != f.default}


def merge_models(base: Model, *changes: Model) -> Model:
    """The model `base`, with the changed components of each of `changes`."""
    for change in changes:
        names = find_changed_components(change)
        base = replace(base, **{name: getattr(change, name) for name in names})
    return base
