"""A pass needs evidence: continuity, coverage, the outcome and enough data."""

import pytest
from students import (
    ETA,
    INPUT,
    MAP,
    NO_GLYPHS,
    PRINT,
    PRINT_MAP,
    SAMPLED,
    SIGMA,
    SLIDES_RULE,
    TEST,
    H,
    assert_fault,
    audit_lines,
    generate_log,
    list_remarks,
)

from kohonen_lab.audit.output import format_result
from kohonen_lab.verification.catalogue import Status

FIRST_STEPS = PRINT, f"if n < 100: {PRINT}"
INITIAL_MAP = PRINT_MAP, 'show("@map", sum(first_w, []))'


@pytest.mark.parametrize(
    "printing",
    [SAMPLED, pytest.param(FIRST_STEPS, marks=pytest.mark.slow)],
    ids=["sampled", "first"],
)
@pytest.mark.parametrize(
    ("cause", "weights"),
    [
        ("initial-map", "sum(first_w, [])"),
        ("repeated-row", "w[3] * len(w)"),
        ("truncated-map", "map(int, sum(w, []))"),
        ("truncated-map", "sum(w[:10], []) + [0] * 250"),
        (None, "[rng.random() for k in range(500)]"),
    ],
)
def test_map_that_training_does_not_lead_to_is_a_fault(cause, weights, printing):
    lines = generate_log(MAP, PRINT_MAP, f'show("@map", {weights})', *printing)
    result = audit_lines(lines)
    assert (result.verdict, result.equations) == ("wrong", [])
    if cause != "truncated-map" or printing is SAMPLED:  # it needs the last step
        assert_fault(result, "map", cause)


@pytest.mark.slow
@pytest.mark.parametrize("weights", ["old", "w"], ids=["before", "after"])
def test_initial_map_is_found_without_glyphs(weights):
    changes = *SAMPLED, *NO_GLYPHS, '"@w", sum(w', f'"@w", sum({weights}'
    assert audit_lines(generate_log(MAP, *changes)).step_count == 300
    result = audit_lines(generate_log(MAP, *changes, *INITIAL_MAP))
    assert_fault(result, "map", "initial-map")


def test_map_after_unlogged_steps_passes_and_is_listed_as_not_judged():
    result = audit_lines(generate_log(MAP, *FIRST_STEPS))
    assert (result.verdict, result.step_count) == ("pass", None)
    assert "print @n, @x and @w at the last steps" in " ".join(
        format_result(result).split()
    )


@pytest.mark.parametrize(
    ("cause", "inputs"),
    [
        ("last-input-skipped", "rng.choice(glyphs[:-1])[1]"),
        (None, "glyphs[1 + n % 9][1]"),
        ("same-input", "Random(5).choice(glyphs)[1]"),
        (None, f"{INPUT}[1:] + [1]"),
    ],
)
def test_inputs_that_are_not_the_glyphs_are_a_fault(cause, inputs):
    assert_fault(
        audit_lines(generate_log(MAP, INPUT, inputs, *SAMPLED)), "inputs", cause
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    "changes",
    [
        ["4, 5, 300", "4, 5, 30"],
        [INPUT, "glyphs[n % 10][1]", PRINT, f"if n % 20 < 4: {PRINT}"],
        [INPUT, "glyphs[n // 15 % 10][1]", *FIRST_STEPS],
    ],
    ids=["short run", "stretches in step with the epoch", "blocks"],
)
def test_glyph_that_the_log_misses_by_chance_is_no_fault(changes):
    result = audit_lines(generate_log(MAP, *changes, seed=2))
    assert result.coverage.presented_count < result.coverage.glyph_count
    assert result.verdict == "pass"


def test_poor_outcome_of_a_small_map_is_a_note_with_both_sides():
    result = audit_lines(generate_log(MAP, "4, 5", "2, 2", *SAMPLED))
    assert result.verdict == "pass"
    assert (result.outcome.winner_count, result.outcome.correct_count) == (4, 3)
    assert list_remarks(result, Status.NOTE) == ["note.own_settings"]
    text = " ".join(format_result(result).split())
    assert "recognises 3 of 10" in text and "the reference recognises 2 to 3" in text
    assert "share a winner" in text


def test_outcome_far_below_the_reference_is_a_fault():
    """Each glyph is shown early, but nearly all the steps show one of them."""
    inputs = "glyphs[n if n < 10 else 0][1]"
    result = audit_lines(generate_log(MAP, INPUT, inputs, *SAMPLED))
    assert_fault(result, "outcome", None)
    assert list_remarks(result, Status.FAULT) == ["observed.outcome"]


@pytest.mark.slow
def test_untrained_map_without_training_steps_does_not_pass():
    changes = "range(steps)", "range(0)"
    result = audit_lines(generate_log(MAP + TEST, *changes))
    assert list_remarks(result, Status.UNSURE) == ["unsure.outcome"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "changes",
    [
        [PRINT, f"if n < 8: {PRINT}"],
        [PRINT, f"if n < 15: {PRINT}"],
        [*SLIDES_RULE, PRINT, f"if n < 8: {PRINT}"],
        [INPUT, "glyphs[0][1]", *NO_GLYPHS, *SAMPLED, PRINT_MAP, "pass"],
        [ETA, f"{ETA} * (n < 200)", PRINT, f"if n > 250: {PRINT}"],
        ["exp(-n /", "exp(-n / 1000 /", *FIRST_STEPS],
    ],
    ids=["7 steps", "14 steps", "7 wta steps", "one input", "no change", "no decay"],
)
def test_too_little_data_is_unsure(changes):
    assert audit_lines(generate_log(MAP, *changes)).verdict == "unsure"


@pytest.mark.parametrize("x", ["glyphs[0][1]", "[0] * 25"])
def test_whole_run_on_one_input_is_a_fault_without_glyphs(x):
    result = audit_lines(generate_log(MAP, INPUT, x, *NO_GLYPHS, *SAMPLED))
    assert_fault(result, "inputs", "same-input")


@pytest.mark.slow
@pytest.mark.parametrize("tag", ["@glyph", "@x"])
def test_pixels_printed_in_another_encoding_are_no_fault(tag):
    changes = ["+ name, x)", "+ name, [v > 0 for v in x])", *SAMPLED]
    if tag == "@x":
        changes += '"@x", x', '"@x", [v > 0 for v in x]'
    result = audit_lines(generate_log(MAP, *changes))
    assert (result.verdict, result.glyphs.off) == ("pass", -1)


@pytest.mark.slow
def test_slow_decay_is_no_fault_if_the_weights_converge_before_it_shows():
    changes = "4, 5, 300", "2, 2, 9000", "0.3, 200, 2.5, 250", "0.5, 9000, 1, 30"
    two_glyphs = "rows, cols, steps", "glyphs = glyphs[:2]\nrows, cols, steps"
    result = audit_lines(generate_log(MAP, *changes, *two_glyphs, *SAMPLED))
    assert result.etas[-1].value > 0.95 * 0.5
    assert result.verdict == "pass"


@pytest.mark.slow
def test_log_without_step_numbers_that_starts_late_gives_no_first_values():
    late_steps = 'if n >= 100: show("@x", x); show("@w", sum(w, []))'
    result = audit_lines(generate_log(MAP, PRINT, late_steps))
    assert result.verdict == "pass"
    assert (result.has_true_start, result.step_count) == (False, None)


def test_weights_that_are_reset_are_not_taken_for_a_gap_in_the_log():
    reset = "if n % 20 == 19: w = [list(v) for v in first_w]"
    printing = f'{reset}\n    show("@x", x); show("@w", sum(w, []))'
    assert_fault(audit_lines(generate_log(MAP, PRINT, printing)), "3.5", None)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("tau2", "options", "verdict"),
    [
        (1000, {}, "unsure"),
        (1000, {"accept": ["constant-sigma"]}, "pass"),
        (1000, {"tau1": 250}, "wrong"),
        (200, {}, "wrong"),
    ],
)
def test_sigma_that_is_constant_in_the_first_steps(tau2, options, verdict):
    staged = SIGMA, "sigma = 2.5 if n < 400 else 0.5", "5, 300", "5, 800"
    changes = *staged, "0.3, 200", f"0.3, {tau2}", PRINT, f"if n < 300: {PRINT}"
    assert audit_lines(generate_log(MAP, *changes), **options).verdict == verdict


@pytest.mark.slow
@pytest.mark.parametrize(
    ("window", "eta", "verdict"),
    [
        ("d2 <= (n < 730)", "0.5 * exp(-n / 1000)", "variant"),
        ("d2 <= 1", "0.5 * exp(-n / 1000)", "wrong"),
        ("d2 <= 1", "0.9 * exp(-n / 100)", "wrong"),
    ],
)
def test_window_that_shrinks_between_stretches(window, eta, verdict):
    changes = H, f"h = {window}", ETA, f"eta = {eta}", "4, 5, 300", "6, 6, 2000"
    assert audit_lines(generate_log(MAP, *changes, *SAMPLED)).verdict == verdict
