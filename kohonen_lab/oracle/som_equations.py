"""Locate the equation behind a wrong step of Kohonen's map. Where two equations could
cause it, the program gets equivalent cases, which have the same expected output. The
change that alters its output shows the equation."""

from dataclasses import replace
from math import dist, isfinite, isnan
from typing import Any

import som_reference as som
from som_reference import Vector

from ..geometry import compute_dot_product, subtract_vectors
from ..verification.fitting import are_close
from ..verification.models import SomModel
from .program import ProgramUnderTest
from .protocol import TOLERANCE, SomCase, flatten_rows, split_rows

SomProgram = ProgramUnderTest[SomModel]

# Equivalent cases have rounded constants, so their outputs agree only roughly.
EQUIVALENCE_TOLERANCE = 100 * TOLERANCE


def locate_equation(case: SomCase, program: SomProgram) -> str:
    """Only the last step of `case` is wrong."""
    if len(case.weights) == 1:
        return locate_with_one_neuron(case, program)
    last_case, actual = case.isolate_last_step(program.model), program.query(case)
    step = last_case.run_first_step(program.model)
    if is_winner_wrong(case, step.winner, program):
        return "3.1"
    if not is_update_parallel(last_case, actual, program.tolerance):
        return "3.5"
    winner_weights = split_rows(actual, len(step.x))[step.winner]
    is_winner_updated = program.are_close(step.weights[step.winner], winner_weights)
    if case.equation == "3.1" or (case.equation == "3.5" and is_winner_updated):
        return "3.2"  # only h distinguishes the neighbours from the winner
    return case.equation


def locate_with_one_neuron(case: SomCase, program: SomProgram) -> str:
    actual, model = program.query(case), program.model
    if any(map(isnan, actual)):  # 0/0 needs sigma = 0
        return "3.2"
    if case.group != "adapt":
        return case.equation

    def changes_output(**changes: Any) -> bool:
        changed = program.query(replace(case, **changes))
        return not are_close(actual, changed, EQUIVALENCE_TOLERANCE)

    # The same eta at a later step, from a larger eta0.
    n, tau2 = 900, 6000
    decay = model.eta(case.parameters._replace(tau2=tau2), n) / case.eta0
    if changes_output(first_n=n - model.n_offset, tau2=tau2, eta0=case.eta0 / decay):
        return "3.6"
    if model.n_offset == 0 and changes_output(tau2=2):  # eta(0) has no tau2 in it
        return "3.6"
    if equation := locate_with_neighbours(case, program):
        return equation
    if changes_output(sigma0=3.1):  # h(0) has no sigma in it
        return "3.2"
    # A partial move towards x, at a rate that does not depend on eta0.
    end_points = case.weights[0], case.inputs[0]
    is_partial = not any(program.are_close(actual, point) for point in end_points)
    is_parallel = is_update_parallel(case, actual, program.tolerance)
    if is_partial and is_parallel and not changes_output(eta0=0.2):
        return "3.6"
    return "3.5"


def locate_with_neighbours(case: SomCase, program: SomProgram) -> str | None:
    """A wrong index of the winner, or h(0) = 0, also makes a single neuron wrong."""
    w, winner = [[-8, 8], [-5, 6], [1, 4], [-7, -3], [9, 8]], 2
    chain = replace(case, cols=len(w), weights=w, inputs=[[3, -2]])
    if is_winner_wrong(chain, winner, program):
        return "3.1"
    winner_unchanged = list(chain.solve(program.model))
    winner_unchanged[winner] = w[winner]
    if program.are_close(flatten_rows(winner_unchanged), program.query(chain)):
        return "3.2"
    return None


def find_apparent_winner(case: SomCase, program: SomProgram) -> int:
    """The program's winner in the last step, as far as its output shows."""
    last_case, actual = case.isolate_last_step(program.model), program.query(case)
    step, w = last_case.run_first_step(program.model), last_case.weights
    fully_updated = []
    for j in [step.winner, *(j for j in range(len(w)) if j != step.winner)]:
        predicted = last_case.solve(force_winner(program.model, j))
        if program.are_close(flatten_rows(predicted), actual):
            return j
        if program.are_close(predicted[j], split_rows(actual, len(step.x))[j]):
            fully_updated.append(j)
    return fully_updated[0] if len(fully_updated) == 1 else step.winner


def force_winner(model: SomModel, j: int) -> SomModel:
    return replace(model, winner=lambda x, w: j)


def is_winner_wrong(case: SomCase, expected_winner: int, program: SomProgram) -> bool:
    """A misplaced centre of the neighbourhood resembles a wrong winner, but it depends
    on the lattice's shape and not on the losers' weights."""
    winner = find_apparent_winner(case, program)
    if winner == expected_winner:
        return False
    if len(case.inputs) > 1:  # the cases of the lattice have already passed
        return True
    w, l = list(case.weights), len(case.weights)
    farthest = max(range(l), key=lambda j: dist(case.inputs[0], w[j]))
    w[winner], w[farthest] = w[farthest], w[winner]
    if find_apparent_winner(replace(case, weights=w), program) != winner:
        return True
    chains = replace(case, rows=1, cols=l), replace(case, rows=l, cols=1)
    return all(find_apparent_winner(chain, program) == winner for chain in chains)


def is_update_parallel(case: SomCase, actual: Vector, tolerance: float) -> bool:
    """Whatever eta and h are, (3.5) moves each w_j along x - w_j."""
    x = case.inputs[0]
    for w_j, new_w_j in zip(case.weights, split_rows(actual, len(x)), strict=True):
        direction, change = subtract_vectors(x, w_j), subtract_vectors(new_w_j, w_j)
        squared_length = compute_dot_product(direction, direction) or 1
        rate = compute_dot_product(change, direction) / squared_length
        if not isfinite(rate):
            return True  # overflow or 0/0, which only h can cause
        projected = som.adapt(w_j, x, rate, 1)
        if not are_close(new_w_j, projected, 2 * tolerance * (1 + abs(rate))):
            return False
    return True
