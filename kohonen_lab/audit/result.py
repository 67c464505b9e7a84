"""What the audit has established about one log. None stands for unknown."""

from dataclasses import dataclass, field
from typing import NamedTuple

from som_reference import Vector, Vectors

from ..verification.findings import Finding, compute_verdict, list_faulty_equations
from .continuity import Continuity
from .coverage import Coverage
from .glyphs import GlyphSet
from .lattice import Lattice
from .maxnet import MaxnetFit
from .noise_curve import CurveFit
from .outcome import Outcome
from .rates import StepRates
from .schedule_fit import Point, ScheduleFit
from .steps import LogLayout, Trace, split_weights
from .winner import WinnerFit


class LoggedStep(NamedTuple):
    n: int
    x: Vector
    weights: Vectors | None  # before the update
    new_weights: Vectors | None
    winner: int | None = None  # the neuron that acted as the winner
    eta: float | None = None
    sigma: float | None = None
    rates: Vector | None = None  # eta * h for each neuron


@dataclass
class AuditResult:
    findings: list[Finding] = field(default_factory=list)

    # Training.
    trace: Trace | None = None
    layout: LogLayout = LogLayout()
    step_rates: list[StepRates] = field(default_factory=list)
    winner: WinnerFit | None = None
    lattice: Lattice | None = None  # the one to draw, which may be a guess
    lattices: list[Lattice] = field(default_factory=list)  # all that fit the training
    kernel: str | None = None  # a hypothesis ID
    radii: tuple[float, float] | None = None  # first and last, if h has no sigma
    etas: list[Point] = field(default_factory=list)
    sigmas: list[Point] = field(default_factory=list)
    eta: ScheduleFit | None = None
    sigma: ScheduleFit | None = None
    has_true_start: bool = False  # eta.start and sigma.start are the program's own

    # Its result, and the test.
    glyphs: GlyphSet | None = None
    weights: Vectors | None = None  # @map
    continuity: Continuity | None = None
    coverage: Coverage | None = None
    outcome: Outcome | None = None
    curve: CurveFit | None = None

    # The Hamming network.
    score_scale: str | None = None  # a hypothesis ID
    maxnet: MaxnetFit | None = None

    @property
    def verdict(self) -> str:
        return compute_verdict(self.findings)

    @property
    def equations(self) -> list[str]:
        return list_faulty_equations(self.findings)

    @property
    def step_count(self) -> int | None:
        if self.continuity and self.has_true_start:
            return self.continuity.step_count
        return None

    @property
    def steps(self) -> list[LoggedStep]:
        """Every step that has @x and @w. The list is built on each access."""
        if not self.trace:
            return []
        encode, is_by_component, is_printed_after, _ = self.layout
        snapshots = self.trace.snapshots
        m = len(snapshots[0].x)
        # The weights before step n.
        weights = {
            s.n + is_printed_after: split_weights(s.w, m, is_by_component)
            for s in snapshots
        }
        estimates = {rates.n: rates for rates in self.step_rates if rates.moved}
        etas = {point.n: point.value for point in self.etas}
        sigmas = {point.n: point.value for point in self.sigmas}
        steps = []
        for n, _, x, _ in snapshots:
            step = LoggedStep(n, encode(x), weights.get(n), weights.get(n + 1))
            if rates := estimates.get(n):
                step = step._replace(winner=rates.centre, rates=rates.rates)
            steps.append(step._replace(eta=etas.get(n), sigma=sigmas.get(n)))
        return steps
