"""Faults in (3.5) and (3.6), worked for one weight in the user's numbers."""

from math import dist

from som_reference import adapt, winner

from ..rendering.worked_steps import format_update
from ..verification.findings import Finding, Message, Text, create_finding
from .rates import UpdateModel, compute_residuals, estimate_rates, fit_plain_update
from .steps import Step

EXAMPLE_ETA = 0.1  # where the log does not show the eta that was meant


def format_weight_example(step: Step, j: int, eta: float, h: float) -> list[Text]:
    """(3.5) for the component of neuron j that differs most from the log."""
    w_j, actual = step.before[j], step.after[j]
    expected = adapt(w_j, step.x, eta, h)
    k = max(range(len(w_j)), key=lambda k: abs(expected[k] - actual[k]))
    return [
        format_update(w_j, step.x, eta, h, j, k),
        Message(
            "contrast", name=f"w[{j}][{k}]", expected=expected[k], actual=actual[k]
        ),
    ]


def create_rate_fault(
    step: Step, *causes: str, eta: float = EXAMPLE_ETA, equation: str = "3.5"
) -> Finding:
    """The winner moves towards x, but not at the rate eta."""
    i = winner(step.x, step.before)
    rate, _, _ = fit_plain_update(step.x, step.before, i, step.after[i])
    observation = Message("observed.winner_rate", step=step.location, i=i, rate=rate)
    example = [Message("example.eta", eta=eta), *format_weight_example(step, i, eta, 1)]
    return create_finding(
        *causes, observation=observation, example=example, n=step.n, equation=equation
    )


def create_direction_fault(
    steps: list[Step], *causes: Message | str, model: UpdateModel = fit_plain_update
) -> Finding:
    """A change is not parallel to x - w. `model` gives the rates for the example."""
    misfits = (
        s for s in steps if estimate_rates(s, fit_plain_update).relative_residual > 1
    )
    step = next(misfits, steps[0])
    rates, residuals = estimate_rates(step, model).rates, compute_residuals(step)
    j = residuals.index(max(residuals))
    eta = max(rates, key=abs)
    observation = Message(
        "observed.not_parallel",
        step=step.location,
        j=j,
        change=dist(step.before[j], step.after[j]),
        residual=residuals[j],
    )
    example = [
        Message("example.best_rate", j=j),
        *format_weight_example(step, j, eta, rates[j] / eta if eta else 0),
    ]
    return create_finding(
        *causes, observation=observation, example=example, n=step.n, equation="3.5"
    )
