"""The hypotheses about a program that `audit` and `check` can name.

A hypothesis has one ID, one equation and one status. Its text is in messages/, under
its ID.
"""

from enum import Enum
from typing import NamedTuple


class Status(Enum):
    """A hypothesis has one of the first three; a finding may have any."""

    LECTURE = "lecture"
    VARIANT = "variant"  # valid, but not the lecture's form
    FAULT = "fault"
    ACCEPTED = "accepted"  # allowed by --accept
    UNSURE = "unsure"  # the log lacks data that the verdict needs
    SKIPPED = "skipped"  # a check that was not run; the verdict does not need it
    NOTE = "note"


class Hypothesis(NamedTuple):
    id: str
    equation: str
    status: Status


EQUATIONS = "3.1", "3.2", "3.5", "3.6", "wta", "hamming", "maxnet", "noise"

# A fault outside the equations is in one of the parts "inputs", "map" and "outcome".
# Each table maps an equation or a part to its IDs, separated by white space.
LECTURE_IDS = {
    "3.1": "nearest-wins",
    "3.2": "gaussian",
    "wta": "winner-only",
    "hamming": "shares",
    "noise": "exact-count independent-flips whole-map tie-first tie-miss tie-hit",
}
VARIANT_IDS = {
    "3.1": "least-angle",
    "3.2": """
        no-2 cut-off rectangular other-kernel competitive-learning
        hexagonal rhombus torus cylinder block stretched city-block chebyshev hops
        linear-sigma inverse-sigma staged-sigma other-law-sigma
        per-epoch-sigma two-phase-sigma floored-sigma""",
    "3.5": "normalised-weights",
    "inputs": "noisy-inputs",
    "3.6": """
        from-1 linear-eta inverse-eta staged-eta other-law-eta
        per-epoch-eta per-neuron-eta two-phase-eta floored-eta""",
    "wta": "unit-inputs",
    "hamming": "counts scaled-scores",
    "maxnet": "stops iteration-limit epsilon-at-bound varying-epsilon",
    "noise": """
        winners-alone nearest-glyph winners-labelled same-winner
        lattice-labelled vote-labelled""",
}
FAULT_IDS = {
    "3.1": """
        farthest-wins fixed-winner dot-product-winner least-dot-product
        city-block-winner exact-match-loses differences-not-squared sum-squared
        first-component-omitted last-component-omitted last-component-only
        distance-truncated winner-off-by-one search-omits-neurons""",
    "3.2": """
        d-not-squared d-squared-twice d-truncated integer-half integer-exponent
        sigma-not-squared two-squared missing-brackets missing-brackets-integer-half
        extra-pi unit-area distance-between-weights rows-columns-swapped
        row-divided-by-rows grid-as-chain wrong-shape misplaced-centre
        edge-excluded lopsided-window only-winner-moves window-covers-map zero-sigma
        constant-sigma slow-sigma growing-sigma restarting-sigma compounding-sigma
        integer-division-sigma replaced-sigma wrong-start-sigma wrong-tau-sigma
        tau1-hard-coded sigma-uses-tau2 log10-in-tau1""",
    "3.5": """
        moves-by-winner-weights moves-towards-winner starts-from-winner
        unequal-factors components-omitted
        one-component-for-all rate-per-component eta-missing eta-squared step-doubled
        winner-updated-twice sign-reversed step-times-distance step-over-distance
        weights-never-change integer-weights updates-summed last-input-skipped""",
    "3.6": """
        constant-eta slow-eta growing-eta restarting-eta compounding-eta
        integer-division-eta replaced-eta wrong-start-eta wrong-tau-eta vanishing-eta
        negative-eta eta-above-one
        first-n-ignored tau2-hard-coded eta-uses-tau1 eta-floor-added eta0-missing""",
    "inputs": "same-input",
    "map": "initial-map repeated-row truncated-map",
    "wta": """
        not-normalised-at-start not-normalised-after-update never-normalised
        search-starts-at""",
    "hamming": """
        bias-missing bias-negated integer-halving distance-as-score scores-clipped""",
    "maxnet": """
        updated-in-place ramp-missing self-inhibition self-rescaling stops-after
        epsilon-zero epsilon-sign epsilon-too-large outputs-clipped""",
    "noise": """
        noise-unused drawn-with-replacement noise-accumulates pixels-redrawn
        one-pixel-fewer one-pixel-more twice-the-pixels inverted-probability
        percent-as-count same-pixels count-not-reset
        flip-by-negation flip-by-complement
        pixels-set-on pixels-set-off pixels-zeroed""",
}

HYPOTHESES = {
    hypothesis_id: Hypothesis(hypothesis_id, equation, status)
    for status, table in [
        (Status.LECTURE, LECTURE_IDS),
        (Status.VARIANT, VARIANT_IDS),
        (Status.FAULT, FAULT_IDS),
    ]
    for equation, ids in table.items()
    for hypothesis_id in ids.split()
}

# The names that --accept takes. The two constant schedules are faults in a lab, but
# some libraries choose them.
ACCEPT_IDS = (
    "from-1",
    "linear-eta",
    "inverse-eta",
    "constant-eta",
    "linear-sigma",
    "inverse-sigma",
    "constant-sigma",
    "no-2",
    "cut-off",
    "rectangular",
    "city-block",
    "unit-inputs",
    "counts",
    "stops",
)
