"""Find the first wrong number of a failed case, and work it out as an example."""

from typing import Any, NamedTuple

import hamming_reference as hamming
import som_reference as som

from ..rendering import worked_steps
from ..verification.findings import Message, Text
from ..verification.models import HammingModel, SomModel, WtaModel
from .program import ProgramUnderTest, shorten_case
from .protocol import Case, HammingCase, SomCase, WtaCase, truncate_case
from .som_equations import find_apparent_winner, locate_equation


class Failure(NamedTuple):
    equation: str
    case: Case[Any]  # the shortest that fails
    example: list[Text]
    belongs_to_later_group: bool = False  # which is built to show this fault
    cause: Message | None = None  # a hypothesis that fits a part of the output


def analyse_som_failure(case: SomCase, program: ProgramUnderTest[SomModel]) -> Failure:
    case = shorten_case(case, program)
    last_case = case.isolate_last_step(program.model)
    step = last_case.run_first_step(program.model)
    index, expected, actual = program.find_first_difference(case)
    j, k = divmod(index, len(step.x))
    example: list[Text] = [
        Message("check.som-step", n=step.n),
        *format_som_step(last_case, program.model, j, k),
        Message("contrast", name=f"w[{j}][{k}]", expected=expected, actual=actual),
    ]
    equation = locate_equation(case, program)
    if equation == "3.1":
        i = find_apparent_winner(case, program)
        example += [Message("check.wrong-winner", expected=step.winner, actual=i)]
    belongs_to_later_group = case.group == "winner" and equation != "3.1"
    return Failure(equation, case, example, belongs_to_later_group)


def format_som_step(case: SomCase, model: SomModel, j: int, k: int) -> list[str]:
    """All that leads to component k of neuron j, in a case of one step."""
    step, p, w = case.run_first_step(model), case.parameters, case.weights
    s = som.Schedule(p.eta0, p.tau2, p.sigma0, p.tau1, h=model.h)
    r, i, d_and_h = som.rectangle(p.rows, p.cols), step.winner, None
    if model.window or model.distance is not SomModel.distance:
        d_and_h = model.distance(p, w, j, i), model.compute_h(p, w, j, i, step.sigma)
    return worked_steps.format_som_step(w, step, r, s, j, k, d_and_h)


def analyse_wta_failure(case: WtaCase, program: ProgramUnderTest[WtaModel]) -> Failure:
    case = shorten_case(case, program)
    w = truncate_case(case, len(case.inputs) - 1).solve(program.model)
    x = program.model.encode_input(case.inputs[-1])
    index, expected, actual = program.find_first_difference(case)
    j, k = divmod(index, len(x))
    example: list[Text] = [Message("check.wta-step", number=len(case.inputs))]
    example += worked_steps.format_wta_step(w, x, case.eta)
    if j != som.winner(x, w):
        weights = worked_steps.format_vector(w[j])
        example.append(Message("check.wta-loser", j=j, weights=weights))
    name = f"w[{j}][{k}]"
    example.append(Message("contrast", name=name, expected=expected, actual=actual))
    return Failure("wta", case, example)


def analyse_hamming_failure(
    case: HammingCase, program: ProgramUnderTest[HammingModel]
) -> Failure:
    """Each y(k) follows from the one before, so the first wrong one names the stage."""
    index, expected, actual = program.find_first_difference(case)
    k, i = divmod(index, len(case.patterns))
    if k == 0:
        equation, cause = "hamming", fit_scores(case, program)
        scale = len(case.x) if program.model.counts_matches else 1
        formula = worked_steps.format_score(case.x, case.patterns, i, scale)
    else:
        equation, cause = "maxnet", None
        y = case.solve(program.model)[k - 1]
        formula = worked_steps.format_maxnet(y, hamming.Inhibition(case.epsilon), i, k)
    contrast = Message("contrast", name=f"y_{i}({k})", expected=expected, actual=actual)
    example: list[Text] = [Message("check.hamming-step", k=k), formula, contrast]
    return Failure(equation, case, example, cause=cause)


def fit_scores(
    case: HammingCase, program: ProgramUnderTest[HammingModel]
) -> Message | None:
    """Explain y(0) alone, whatever MAXNET then does: as counts, or as clipped."""
    actual = program.query(case)[: len(case.patterns)]
    fractions = hamming.hamming_layer(case.x, case.patterns)
    counts = [len(case.x) * y_i for y_i in fractions]
    if program.are_close(counts, actual):
        return Message("counts")
    ceiling = max(actual)
    for scores in fractions, counts:
        is_clipped = program.are_close([min(y_i, ceiling) for y_i in scores], actual)
        if ceiling > 0 and is_clipped and not program.are_close(scores, actual):
            return Message("scores-clipped", ceiling=ceiling)
    return None
