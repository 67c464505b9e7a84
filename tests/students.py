"""Whole labs as students write them, independent of the references. A test edits the
source, runs it, and audits its log."""

import pytest

from kohonen_lab.audit import ExpectedParameters, audit_log
from kohonen_lab.audit.log_parser import parse_log
from kohonen_lab.audit.output import format_result
from kohonen_lab.rendering.translations import LANGUAGES
from kohonen_lab.verification.catalogue import Status
from som_reference import read_font, select_glyphs

GLYPHS = [(g.label, list(g.x)) for g in select_glyphs("Shevchenko 17", read_font())]
CONSTANTS = {"eta0": 0.3, "tau2": 200, "sigma0": 2.5, "tau1": 250}

PREAMBLE = """
from math import *
from random import Random
rng, out = Random(seed), []
show = lambda tag, v: out.append(tag + " " + " ".join(map(format_number, v)))
is_sampled = lambda n: n < 50 or n - int((n + 0.5) ** (1 / 3)) ** 3 < 4 or n > steps - 5
"""

MAP = """
rows, cols, steps, levels, trials = 4, 5, 300, range(0, 101, 20), 20
eta0, tau2, sigma0, tau1 = 0.3, 200, 2.5, 250
w = [[rng.uniform(-0.3, 0.3) for k in range(25)] for j in range(rows * cols)]
first_w = [list(v) for v in w]
distance = lambda a, b: sum((p - q) ** 2 for p, q in zip(a, b))
find_winner = lambda x: min(range(len(w)), key=lambda j: distance(x, w[j]))
eta, sigma = eta0, sigma0
for name, x in glyphs: show("@glyph " + name, x)
for n in range(steps):
    x = rng.choice(glyphs)[1]
    i = find_winner(x)
    eta = eta0 * exp(-n / tau2)
    sigma = sigma0 * exp(-n / tau1)
    old = [list(v) for v in w]
    for j in range(len(w)):
        dr, dc = j // cols - i // cols, j % cols - i % cols
        d2 = dr * dr + dc * dc
        h = exp(-d2 / (2 * sigma * sigma))
        for k in range(25): w[j][k] += eta * h * (x[k] - w[j][k])
        pass
    out.append(f"@n {n}"); show("@x", x); show("@w", sum(w, []))
show("@map", sum(w, []))
names = [min(glyphs, key=lambda g: distance(g[1], v))[0] for v in w]
classify = lambda x: names[find_winner(x)]
"""

HAMMING = """
levels, trials, p, eps = range(0, 101, 20), 20, len(glyphs), 0.08
for name, x in glyphs: show("@glyph " + name, x)
def classify(x, log=False):
    y = [sum(a == b for a, b in zip(x, g)) / 25 for _, g in glyphs]
    if log: show("@x", x); show("@y", y)
    for iteration in range(200):
        if sum(v > 0 for v in y) <= 1: break
        y = [max(0, y[i] - eps * (sum(y) - y[i])) for i in range(p)]
        if log: show("@y", y)
    return glyphs[y.index(max(y))][0]
for _, x in glyphs: classify([-v if rng.random() < 0.15 else v for v in x], True)
"""

TEST = """
for percent in levels:
    correct = 0
    for name, clean in glyphs:
        x = list(clean)
        for trial in range(trials):
            x = list(clean)  # a new copy
            for k in rng.sample(range(25), percent // 4): x[k] = -x[k]
            correct += classify(x) == name
    out.append(f"@curve {percent} {correct} {trials * len(glyphs)}")
"""

# Statements that tests replace.
INPUT = "rng.choice(glyphs)[1]"
ETA, SIGMA = "eta = eta0 * exp(-n / tau2)", "sigma = sigma0 * exp(-n / tau1)"
D2 = "d2 = dr * dr + dc * dc"
H = "h = exp(-d2 / (2 * sigma * sigma))"
UPDATE = "w[j][k] += eta * h * (x[k] - w[j][k])"
PRINT = 'out.append(f"@n {n}"); show("@x", x); show("@w", sum(w, []))'
PRINT_MAP = 'show("@map", sum(w, []))'
FLIP = "for k in rng.sample(range(25), percent // 4): x[k] = -x[k]"

# Replacements that several tests make.
NORMALISE = "w[j] = [v / hypot(*w[j]) for v in w[j]]"
UNIT_START = "eta, sigma = eta0, sigma0", f"for j in range(len(w)): {NORMALISE}"
NO_GLYPHS = 'show("@glyph " + name, x)', "pass"
WINNER_ONLY = H, "h = j == i", ETA, "eta = 0.3"
SLIDES_RULE = *WINNER_ONLY, "pass", NORMALISE, *UNIT_START
SAMPLED = (  # as in the manual
    PRINT,
    'if n < 1000 or is_sampled(n): out.append(f"@n {n}"); show("@x", x)\n'
    '    if is_sampled(n): show("@w", sum(w, []))',
)

# Valid choices that combine freely, each with the ID of its variant.
VARIANTS = {
    "eta": [
        ("linear-eta", ETA, "eta = eta0 * (1 - n / steps)"),
        ("inverse-eta", ETA, "eta = eta0 / (1 + n / tau2)"),
        ("per-epoch-eta", ETA, "eta = eta0 * 0.95 ** (n // 10)"),
        ("floored-eta", ETA, "eta = max(0.1, eta0 * exp(-(n + 1) / tau2))"),
        ("other-law-eta", ETA, "eta = eta0 / sqrt(n + 1)"),
        ("other-law-eta", ETA, "eta = 0.2 * (1.1 + cos(pi * n / steps))"),
        ("staged-eta", ETA, "eta = 0.3 if n < 150 else 0.05"),
        ("two-phase-eta", ETA, "eta = (0.3, 0.1)[n >= 150] * (1 - n % 150 / 160)"),
    ],
    "sigma": [
        ("linear-sigma", SIGMA, "sigma = sigma0 - 2.2 * n / steps"),
        ("inverse-sigma", SIGMA, "sigma = sigma0 / (1 + n / 60)"),
        ("per-epoch-sigma", SIGMA, "sigma = sigma0 * 0.9 ** (n // 20)"),
        ("floored-sigma", SIGMA, "sigma = max(1, sigma0 * exp(-n / 100))"),
        ("staged-sigma", SIGMA, "sigma = 3 if n < 100 else 1"),
    ],
    "h": [
        ("cut-off", H, H + " if d2 <= sigma * sigma else 0"),
        ("cut-off", H, H + " if max(abs(dr), abs(dc)) <= int(sigma) else 0"),
        ("cut-off", H, "h = exp(-d2 / 8) if d2 <= sigma * sigma else 0"),
        ("rectangular", H, "h = d2 <= sigma * sigma"),
        ("chebyshev", H, "h = max(abs(dr), abs(dc)) <= 1.4 * sigma", "4, 5", "5, 6"),
        ("other-kernel", H, "h = max(0, 1 - sqrt(d2) / (sigma + 1))"),
        (
            "stretched",
            H,
            "h = abs(dr) <= sigma * 0.6 and abs(dc) <= sigma",
            "4, 5",
            "6, 10",
        ),
        ("stretched", H, "h = max(0, 1 - 3 * hypot(dr / 3, dc / 4) / sigma)"),
        (
            "torus",
            *("4, 5", "6, 6", D2),
            "dc += (j // cols % 2 - i // cols % 2) / 2; "
            "d2 = 0.75 * min(dr % 6, -dr % 6) ** 2 + min(dc % 6, -dc % 6) ** 2",
        ),
        ("other-kernel", H, "h = 1 / (1 + d2 / sigma**2)"),
    ],
    "lattice": [
        ("city-block", D2, "d2 = (abs(dr) + abs(dc)) ** 2"),
        ("chebyshev", D2, "d2 = max(abs(dr), abs(dc)) ** 2"),
        ("stretched", D2, "d2 = (1.5 * dr) ** 2 + dc * dc"),
        ("cylinder", D2, "d2 = dr * dr + min(dc % cols, -dc % cols) ** 2"),
        (
            "torus",
            D2,
            "d2 = min(dr % rows, -dr % rows) ** 2 + min(dc % cols, -dc % cols) ** 2",
        ),
        (
            "hexagonal",
            D2,
            "d2 = 0.75 * dr * dr + (dc + (j // cols % 2 - i // cols % 2) / 2) ** 2",
        ),
    ],
    "other": [
        ("normalised-weights", "pass", NORMALISE, *UNIT_START),
        (
            "least-angle",
            "distance(x, w[j]))",
            "dist(x, [v / hypot(*w[j]) for v in w[j]]))",
        ),
        ("noisy-inputs", INPUT, f"[-v if rng.random() < 0.1 else v for v in {INPUT}]"),
        (
            "per-neuron-eta",
            *(
                H,
                "h = j == i",
                "4, 5",
                "2, 2",
                "first_w =",
                "wins = [1] * 4\nfirst_w =",
            ),
            *(ETA, "wins[i] += 1; eta = 1 / wins[i]"),
        ),
        ("competitive-learning", *WINNER_ONLY, "4, 5", "2, 5"),
    ],
}


def generate_log(source, *changes, format_number="{:.6f}".format, seed=1):
    """The log's lines. `changes` are old text, new text, old text and so on."""
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in source, old
        source = source.replace(old, new)
    names = {"glyphs": GLYPHS, "format_number": format_number, "seed": seed}
    exec(PREAMBLE + source, names)
    return [line + "\n" for line in names["out"]]


def audit_lines(lines, shape=None, accept=(), **constants):
    """Audit a log, and check that its text exists and fits in every language."""
    result = audit_log(parse_log(lines), ExpectedParameters(shape, constants), accept)
    for language in LANGUAGES:
        assert max(map(len, format_result(result, language).splitlines())) <= 80
    return result


def mark_slow(cases, period):
    """Cases of which `make test` runs one in `period`, and the slow tests all."""
    return [
        pytest.param(*case, marks=[pytest.mark.slow] if k % period else [])
        for k, case in enumerate(cases)
    ]


def list_causes(result, status=Status.FAULT):
    return [c.id for f in result.findings if f.status is status for c in f.causes]


def list_remarks(result, status):
    """The message IDs of the observations with this status."""
    findings = [f for f in result.findings if f.status is status and f.observation]
    return [finding.observation.id for finding in findings]


def assert_fault(result, parts, cause):
    """`cause` is None for a fault that no hypothesis reproduces."""
    faults = [finding for finding in result.findings if finding.status is Status.FAULT]
    assert {fault.equation for fault in faults} == set(parts.split())
    causes = list_causes(result)
    assert cause in causes if cause else not causes, causes
    assert all(fault.observation for fault in faults)
