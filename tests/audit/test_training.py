"""The audit names valid variants of training, and finds the equation of each fault."""

from random import Random

import pytest
from students import (
    CONSTANTS,
    D2,
    ETA,
    INPUT,
    MAP,
    NO_GLYPHS,
    NORMALISE,
    PRINT,
    SAMPLED,
    SIGMA,
    SLIDES_RULE,
    TEST,
    UNIT_START,
    UPDATE,
    VARIANTS,
    WINNER_ONLY,
    H,
    assert_fault,
    audit_lines,
    generate_log,
    list_causes,
    mark_slow,
)

from kohonen_lab.audit import schedules
from kohonen_lab.audit.output import convert_to_json, format_result
from kohonen_lab.audit.run_extent import RunExtent
from kohonen_lab.audit.schedule_fit import Point
from kohonen_lab.verification.catalogue import Status

SHORT = "4, 5, 300", "4, 5, 100"


def test_lecture_program_passes_and_its_constants_are_measured():
    result = audit_lines(generate_log(MAP + TEST), (4, 5), **CONSTANTS)
    assert (result.verdict, result.lattice.shape) == ("pass", (4, 5))
    assert (result.eta.start, result.eta.tau) == pytest.approx((0.3, 200), rel=1e-4)
    assert (result.sigma.start, result.sigma.tau) == pytest.approx((2.5, 250), rel=1e-4)
    assert result.step_count == 300
    text = format_result(result)
    assert "[S]" in text and "y = yours, r = recomputed" in text
    assert "Not judged" not in text
    step = result.steps[100]
    assert (step.eta, step.sigma) == pytest.approx((0.181959, 1.675800), rel=1e-4)
    assert step.rates[step.winner] / step.eta == pytest.approx(1, abs=1e-3)


@pytest.mark.parametrize("eta", ["0.3", "0.3 * exp(-n / 1e5)"])
def test_slides_rule_passes_even_if_eta_does_not_fall(eta):
    lines = generate_log(MAP, *SLIDES_RULE, "eta = 0.3", f"eta = {eta}", *SAMPLED)
    assert audit_lines(lines).verdict == "pass"


CHOICES = [(variant, changes) for variant, *changes in sum(VARIANTS.values(), [])]


@pytest.mark.parametrize(("variant", "changes"), mark_slow(CHOICES, 6), ids=str)
def test_valid_choice_is_a_named_variant(variant, changes):
    result = audit_lines(generate_log(MAP, *changes))
    assert result.verdict == "variant"
    assert variant in list_causes(result, Status.VARIANT)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(30))
def test_valid_choices_combine_without_a_false_alarm(seed):
    rng = Random(seed)
    choices = [rng.choice(VARIANTS[part]) for part in ("eta", "sigma", "lattice")]
    changes = [text for choice in choices for text in choice[1:]]
    changes += "4, 5", rng.choice(["3, 3", "1, 15", "7, 3"]), *rng.choice([(), SAMPLED])
    lines = generate_log(MAP, *changes, format_number="{:.4f}".format, seed=seed)
    assert audit_lines(lines).verdict == "variant"


@pytest.mark.parametrize("h", ["h = d2 <= sigma**2", "h = 1 / (1 + d2 / sigma**2)"])
def test_stretched_lattice_is_valid_with_any_falling_h(h):
    stretch = (
        D2,
        "d2 = (1.5 * dr) ** 2 + dc * dc",
        "4, 5",
        "5, 5",
        "2.5, 250",
        "3.5, 250",
    )
    result = audit_lines(generate_log(MAP, *stretch, H, h, *SAMPLED))
    assert result.verdict == "variant"
    assert result.lattice.pitch == pytest.approx(1.5, rel=0.1)


def test_cosine_decay_with_four_decimals_does_not_compound():
    cosine = ETA, "eta = 0.1 * (1.1 + cos(pi * n / steps)) / 2.1", "5, 300", "5, 600"
    lines = generate_log(MAP, *cosine, *SAMPLED, format_number="{:.4f}".format)
    assert audit_lines(lines).verdict == "variant"


def test_rate_that_is_round_by_chance_is_not_a_gaussian_of_unit_area():
    """At n = 1, eta * sigma * sqrt(2 pi) is 0.798."""
    laws = ETA, "eta = 0.3 / sqrt(n + 1)", "2.5, 250", "1.5, 600"
    assert audit_lines(generate_log(MAP, *laws, *SAMPLED)).verdict == "variant"


FARTHEST = "find_winner = lambda x: min", "find_winner = lambda x: max"
CITY_BLOCK = "(p - q) ** 2", "abs(p - q)"
BETWEEN_WEIGHTS = D2, "d2 = distance(old[j], old[i])"
PARTIAL_UPDATE = "k in range(25): w", "k in range(24): w"
SWAPPED = "i // cols, j % cols - i % cols", "i % cols, j % cols - i // cols"
SECOND_UPDATE = "        pass", f"        for k in range(25 * (j == i)): {UPDATE}"
INTEGER_UPDATE = UPDATE, "w[j][k] = int(w[j][k] + eta * h * (x[k] - w[j][k]))"
RANDOM_INPUT = INPUT, "[rng.randrange(256) for k in range(25)]"
COLOURS = INPUT, "[rng.random() for k in range(3)]", "range(25)", "range(3)", *NO_GLYPHS
FEW_COLOURS = (
    *COLOURS,
    "[rng.random() for",
    "[sin(k + g) ** 2 for g in [rng.randrange(20)] for",
)
CLAMPED_UPDATE = UPDATE, f"{UPDATE}; w[j][k] = min(0.6, max(0.1, w[j][k]))"
COMPOUNDING = "eta = eta0 *", "eta = eta *"

FAULTS = [
    ("3.1", "farthest-wins", FARTHEST),
    ("3.1", "city-block-winner", CITY_BLOCK),
    ("3.1", "dot-product-winner", ["(p - q) ** 2", "-p * q"]),
    ("3.1", "fixed-winner", ["i = find_winner(x)", "i = 0"]),
    (
        "3.1",
        "winner-off-by-one",
        ["i = find_winner(x)", "i = min(19, find_winner(x) + 1)"],
    ),
    ("3.1", "search-omits-neurons", ["min(range(len(w))", "min(range(15)"]),
    ("3.1", "distance-truncated", ["distance(x, w[j]))", "int(dist(x, w[j])))"]),
    ("3.1", None, ["distance(x, w[j]))", "distance(x, w[j]) * rng.uniform(1, 9))"]),
    ("3.1", "farthest-wins", [*FARTHEST, H, "h = d2 <= sigma**2"]),
    ("3.2", "d-not-squared", [D2, "d2 = hypot(dr, dc)"]),
    ("3.2", "d-truncated", [D2, "d2 = int(hypot(dr, dc)) ** 2"]),
    ("3.2", "missing-brackets", ["(2 * sigma * sigma)", "2 * sigma * sigma"]),
    ("3.2", "integer-exponent", [H, "h = exp(-int(d2 / (2 * sigma**2)))"]),
    ("3.2", "distance-between-weights", BETWEEN_WEIGHTS),
    ("3.2", "misplaced-centre", ["4, 5", "4, 4", *SWAPPED]),
    ("3.2", None, [D2, "d2 = (dr + dc) ** 2"]),
    ("3.2", None, [D2, "d2 = dr * dr + abs(dc)", "4, 5", "4, 4"]),
    ("3.2", None, [H, "h = exp(-dr * dr - dc * dc / (2 * sigma * sigma))"]),
    ("3.2", "lopsided-window", [H, "h = -2 <= dr < 2 and -2 <= dc < 2"]),
    ("3.2", None, [H, "h = dr * dc == 0 and d2 <= sigma * sigma"]),
    ("3.2", "unit-area", [H, H + " / (sigma * sqrt(2 * pi))"]),
    (
        "3.2",
        "unit-area",
        [H, H + " / (2 * pi * sigma**2)", "-n / tau2", "-(n + 1) / 90"],
    ),
    ("3.2", "only-winner-moves", [H, "h = j == i"]),
    ("3.2", "window-covers-map", [H, "h = 1"]),
    ("3.2", "constant-sigma", [SIGMA, "pass"]),
    ("3.2", "constant-sigma", [SIGMA, "pass", H, H + " if d2 < 5 else 0"]),
    ("3.2", "constant-sigma", [H, "h = d2 <= 4"]),
    ("3.2", "growing-sigma", [H, "h = d2 <= 1 + n / 40"]),
    ("3.2", "constant-sigma", ["4, 5", "5, 6", H, "h = max(abs(dr), abs(dc)) <= 3"]),
    ("3.2", "restarting-sigma", [H, "h = d2 <= 6 - n % 10 / 2"]),
    ("3.2", "slow-sigma", ["-n / tau1", "-n / 1e5"]),
    ("3.2", "integer-division-sigma", ["-n / tau1", "-(n // tau1)"]),
    ("3.2", "zero-sigma", [H, H + " if n < 296 else j == i and nan"]),
    ("3.2", None, [UPDATE, UPDATE + " if n < 200 else nan"]),
    ("3.5", "moves-by-winner-weights", ["x[k] - w[j][k]", "x[k] - old[i][k]"]),
    ("3.5", "moves-towards-winner", ["x[k] - w", "(x if j == i else old[i])[k] - w"]),
    ("3.5", "moves-towards-winner", ["x[k] - w", "(x if j == i else w[i])[k] - w"]),
    ("3.5", "eta-missing", ["eta * h *", "h *"]),
    ("3.5", "sign-reversed", ["+= eta", "-= eta"]),
    ("3.5", "step-times-distance", ["eta * h *", "eta * h * dist(x, old[j]) / 9 *"]),
    ("3.5", "unequal-factors", ["(x[k] - w[j][k])", "x[k]"]),
    ("3.5", "components-omitted", PARTIAL_UPDATE),
    ("3.5", "weights-never-change", [UPDATE, "pass"]),
    ("3.5", "weights-never-change", [UPDATE, "w[j][k] = 0"]),
    ("3.5", "updates-summed", ["eta * h *", "(n % 10 == 9) * eta * h *"]),
    ("3.5", None, ["(x[k] - w[j][k])", "(x[k - 1] - w[j][k])"]),
    ("3.5", None, ["(x[k] - w[j][k])", "(x[k - (n % 15 == 14)] - w[j][k])"]),
    (
        "3.5",
        "unequal-factors",
        ["h * (x[k] - w[j][k])", "(h * x[k] - w[j][k])", *COLOURS],
    ),
    ("3.5", None, ["(x[k] - w[j][k])", "(x[k] - w[j][0])", *COLOURS]),
    ("3.5", None, ["(x[k] - w[j][k])", "abs(x[k] - w[j][k])", *COLOURS]),
    ("3.5", None, [*CLAMPED_UPDATE, *FEW_COLOURS, *WINNER_ONLY]),
    ("3.5", "winner-updated-twice", SECOND_UPDATE),
    ("3.5", "one-component-for-all", ["(x[k] - w[j][k])", "(x[j] - w[j][k])"]),
    ("3.5", "integer-weights", [*INTEGER_UPDATE, *RANDOM_INPUT]),
    ("3.6", "integer-division-eta", ["-n / tau2", "-(n // tau2)"]),
    ("3.6", "constant-eta", [ETA, "pass"]),
    ("3.6", "compounding-eta", [ETA, "eta *= exp(-(n // 10) / 500)"]),
    ("3.6", None, [ETA, "eta = rng.choice([0.1, 0.2, 0.3]) if 1 < n < 290 else 0.3"]),
    ("3.6", "slow-eta", ["-n / tau2", "-n / 1e5"]),
    ("3.6", "compounding-eta", [*COMPOUNDING, "tau2)", "tau2 / 50)"]),
    ("3.6", "compounding-eta", [ETA, "eta *= exp(-n / 3000) if n % 20 == 0 else 1"]),
    ("3.6", "growing-eta", ["-n / tau2", "n / 1000"]),
    ("3.6", "growing-eta", ["-n / tau2", "n / 1e5"]),
    ("3.6", "growing-eta", [ETA, "eta = 0.05 + abs(0.3 - n / 600)"]),
    ("3.6", "negative-eta", [ETA, "eta = eta0 * (1 - n / 290)"]),
    ("3.6", "eta-above-one", [ETA, "eta = 1.5 * exp(-n / tau2)"]),
    ("3.6", "eta-above-one", [ETA, "eta = 30 * exp(-n / tau2)"]),
    ("3.6", "restarting-eta", ["-n / tau2", "-(n % 10) / 20"]),
    ("3.6", "restarting-eta", ["-n / tau2", "-(n % 100) / 50", "5, 300", "5, 230"]),
    ("3.2 3.6", "restarting-sigma", ["exp(-n /", "exp(-(n % 10) / 5 /"]),
    ("3.6", "replaced-eta", [ETA, "eta = 0.1 * exp(-(n // 10) / 9) if n > 9 else 0.5"]),
    ("3.6", "vanishing-eta", ["-n / tau2", "-n * 3"]),
    (
        "3.1 3.2 3.6",
        "d-not-squared",
        [*CITY_BLOCK, D2, "d2 = hypot(dr, dc)", ETA, "pass"],
    ),
    ("3.5 3.6", "constant-eta", [*PARTIAL_UPDATE, ETA, "pass"]),
    ("3.2 3.5", "constant-sigma", ["eta * h *", "h *", SIGMA, "pass"]),
    ("3.2 3.6", "growing-eta", [*BETWEEN_WEIGHTS, "-n / tau2", "n / 1000"]),
    ("3.2 3.6", "constant-eta", [D2, "d2 = abs(dr + 3 * dc) + dc * dc", ETA, "pass"]),
    ("wta", "not-normalised-after-update", [*WINNER_ONLY, *UNIT_START]),
    (
        "wta",
        "not-normalised-at-start",
        [*WINNER_ONLY, "pass", f"if j == i: {NORMALISE}"],
    ),
    ("wta", "farthest-wins", [*SLIDES_RULE, *FARTHEST]),
]


@pytest.mark.parametrize(
    ("equations", "cause", "changes"), mark_slow(FAULTS, 6), ids=str
)
def test_fault_gets_its_equation_and_cause(equations, cause, changes):
    assert_fault(audit_lines(generate_log(MAP, *changes, *SAMPLED)), equations, cause)


@pytest.mark.slow
@pytest.mark.parametrize(("equations", "cause", "changes"), FAULTS[1::2], ids=str)
def test_fault_is_found_in_a_log_of_every_step(equations, cause, changes):
    assert_fault(audit_lines(generate_log(MAP, *changes)), equations, cause)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("equation", "cause", "changes"),
    [
        ("3.2", "sigma-not-squared", ["2 * sigma * sigma", "2 * sigma"]),
        ("3.2", "log10-in-tau1", ["-n / tau1", "-n / (tau1 * log(10))"]),
        ("3.2", "grid-as-chain", [D2, "d2 = (j - i) ** 2"]),
        ("3.5", "step-doubled", ["eta * h *", "2 * eta * h *"]),
        ("3.6", "wrong-tau-eta", ["-n / tau2", "-n / tau1"]),
    ],
)
def test_fault_that_only_expected_parameters_show(equation, cause, changes):
    lines = generate_log(MAP, *changes, *SAMPLED, *SHORT)
    assert audit_lines(lines).verdict == "pass"
    assert_fault(audit_lines(lines, (4, 5), **CONSTANTS), equation, cause)


def test_gaussian_without_the_2_is_a_variant_as_in_check():
    lines = generate_log(MAP, "2 * sigma * sigma", "sigma * sigma", *SAMPLED, *SHORT)
    result = audit_lines(lines, **CONSTANTS)
    assert (result.verdict, list_causes(result, Status.VARIANT)) == (
        "variant",
        ["no-2"],
    )
    assert audit_lines(lines, accept=["no-2"], **CONSTANTS).verdict == "pass"


def test_constant_sigma_lists_an_integer_division_only_if_that_reproduces_the_log():
    lines = generate_log(MAP, SIGMA, "pass", *SAMPLED)
    causes = list_causes(audit_lines(lines, tau1=400))
    assert causes == ["constant-sigma", "integer-division-sigma"]
    assert list_causes(audit_lines(lines, tau1=250)) == ["constant-sigma"]
    result = audit_lines(lines, accept=["constant-sigma"])
    assert result.verdict == "pass"
    assert convert_to_json(result)["accepted"][0].startswith("sigma never decays")


def test_fault_states_the_observation_before_the_cause():
    result = audit_lines(generate_log(MAP, "-n / tau2", "n / 1000", *SAMPLED, *SHORT))
    assert format_result(result).splitlines()[:3] == [
        "WRONG: equation (3.6), the learning rate.",
        "eta is 0.30030 at step n = 1, and 0.33122 at n = 99.",
        "It looks as if eta grows.",
    ]
    assert format_result(result, "uk").startswith("ПОМИЛКА: формула (3.6)")


@pytest.mark.slow
def test_collapsed_map_is_not_diagnosed_by_its_later_window():
    window = "h = n < 220 or max(abs(dr), abs(dc)) <= 1"
    stages = "eta = 0.8 if n < 220 else 0.08"
    result = audit_lines(generate_log(MAP, H, window, ETA, stages, *SAMPLED))
    assert list_causes(result)[:2] == ["window-covers-map", "constant-eta"]


@pytest.mark.slow
def test_wide_kernel_that_narrows_is_seen_in_few_digits():
    changes = H, "h = 1 / (1 + d2 / sigma**2)", *SAMPLED
    lines = generate_log(MAP, *changes, format_number="{:.4g}".format)
    assert audit_lines(lines).verdict == "variant"


def test_slides_rule_may_normalise_at_the_start_of_a_step():
    search = "i = find_winner(x)"
    changes = search, f"for j in range(len(w)): {NORMALISE}\n    {search}"
    assert (
        audit_lines(generate_log(MAP, *WINNER_ONLY, *changes, *SHORT)).verdict == "pass"
    )


def test_weights_that_converge_within_a_few_steps_are_judged():
    three_glyphs = "rows, cols, steps", "glyphs = glyphs[:3]\nrows, cols, steps"
    changes = *WINNER_ONLY, "eta = 0.3", "eta = 0.95", "4, 5", "3, 3", *three_glyphs
    start = "first_w =", "w[:3] = [[v / 2 for v in x] for _, x in glyphs]\nfirst_w ="
    assert (
        audit_lines(generate_log(MAP, *changes, *start, *SAMPLED)).verdict == "variant"
    )


def test_eta_that_starts_at_one_and_falls_late_is_not_missing():
    result = audit_lines(generate_log(MAP, ETA, "eta = 1 if n < 285 else 0.1"))
    assert "3.5" not in result.equations


@pytest.mark.parametrize(
    ("cause", "update"),
    mark_slow(
        [
            ("starts-from-winner", "old[i][k] + eta * h * (x[k] - old[i][k])"),
            ("starts-from-winner", "old[i][k] + eta * h * (x[k] - old[j][k])"),
            ("moves-by-winner-weights", "old[j][k] + eta * h * (x[k] - old[i][k])"),
            ("unequal-factors", "old[j][k] + eta * h * x[k]"),
            ("unequal-factors", "eta * h * (x[k] - old[j][k])"),
            ("unequal-factors", "old[j][k] + eta * h * x[k] - old[j][k]"),
        ],
        3,
    ),
)
def test_wrong_operand_is_named_in_two_dimensions(cause, update):
    plane = *COLOURS, "range(3)", "range(2)"
    result = audit_lines(generate_log(MAP, *plane, UPDATE, f"w[j][k] = {update}"))
    assert result.equations == ["3.5"] and cause in list_causes(result)


def test_integer_weights_are_named_when_few_neurons_move():
    update = UPDATE, "w[j][k] += round(eta * h * (x[k] - w[j][k]))"
    window = H, "h = d2 <= 1", "4, 5", "10, 10"
    scale = "rng.random()", "rng.randrange(900)", "uniform(-0.3, 0.3)", "randrange(900)"
    lines = generate_log(MAP, *COLOURS, *scale, *update, *window, *SAMPLED)
    assert_fault(audit_lines(lines), "3.5", "integer-weights")


def test_zero_decimals_show_integer_weights_in_any_update():
    update = UPDATE, "w[j][k] = int(w[j][k] + eta * h * (old[i][k] - w[j][k]))"
    scale = "rng.random()", "rng.randrange(256)", "uniform(-0.3, 0.3)", "randrange(256)"
    lines = generate_log(MAP, *COLOURS, *scale, *update, *SAMPLED)
    assert_fault(audit_lines(lines), "3.5", "integer-weights")


def test_integers_that_a_rate_of_one_gives_are_no_fault():
    start = "rng.uniform(-0.3, 0.3)", "rng.randrange(-1, 2)"
    first_epoch = ETA, "eta = 0.9 ** (n // 60)", PRINT, f"if n < 60: {PRINT}"
    lines = generate_log(MAP, *start, H, "h = d2 <= sigma * sigma", *first_epoch)
    assert audit_lines(lines).verdict == "unsure"


def test_window_that_follows_groups_of_equal_weights_is_a_fault():
    """Any neuron of a group may have won, and each group is a window of a chain."""
    groups = "rng.uniform(-0.3, 0.3)", "sin(k * (1 + (j > 2) + (j > 9)))"
    window = H, "h = old[j] == old[i]", "4, 5, 300", "1, 11, 300"
    result = audit_lines(generate_log(MAP, *groups, *window, *SAMPLED))
    assert_fault(result, "3.2", "distance-between-weights")
    assert sum(finding.status is Status.FAULT for finding in result.findings) == 1


def test_imprecise_values_that_a_valid_law_fits_do_not_compound():
    sigmas = [Point(n, 5 * 0.96**n, 0.05) for n in range(1, 40)]
    run = RunExtent(True, True, False, 39, 5, 8, None, {})
    fit, findings = schedules.verify_schedule(schedules.SIGMA, sigmas, [], run)
    assert (fit.law, findings) == ("exponential", [])
