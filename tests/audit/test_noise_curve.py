"""The audit recomputes the noise curve, and names the method or the fault."""

import pytest
from students import (
    FLIP,
    HAMMING,
    MAP,
    PRINT,
    PRINT_MAP,
    SAMPLED,
    TEST,
    assert_fault,
    audit_lines,
    generate_log,
    list_causes,
    list_remarks,
)

import som_reference as som
from kohonen_lab.audit import recognition_rules
from kohonen_lab.audit.noise_models import invert_pixel
from kohonen_lab.audit.output import format_summary
from kohonen_lab.geometry import scale_vector
from kohonen_lab.verification.catalogue import Status

LAB = MAP.replace(*SAMPLED) + TEST
MANY_TRIALS = "101, 20), 20", "49, 8), 100"
CLASSIFY = "classify = lambda x: names[find_winner(x)]"
WINNERS_ALONE = (
    CLASSIFY,
    "won = {name: w[find_winner(x)] for name, x in glyphs}\n"
    "classify = lambda x: min(won, key=lambda name: distance(x, won[name]))",
)
BY_CHANCE = FLIP, "x = [-v if rng.random() < percent / 100 else v for v in x]"
BINARY = (
    "rows, cols, steps",
    "glyphs = [(a, [max(v, 0) for v in x]) for a, x in glyphs]\nrows, cols, steps",
)
REPLACEMENT = "rng.sample(range(25), percent", "rng.choices(range(25), k=percent"
NO_NOISE = "classify(x) == name", "classify(clean) == name"


@pytest.mark.slow
@pytest.mark.parametrize("is_normalised", [False, True])
def test_incremental_scores_give_the_reference_accuracy(is_normalised):
    result = audit_lines(generate_log(MAP, *BINARY, *SAMPLED))
    glyphs = result.glyphs._replace(is_normalised=is_normalised)
    w = [scale_vector(w_j, 0.3 if is_normalised else 1) for w_j in result.weights]
    ours = recognition_rules.measure_map_accuracies(
        glyphs, w, result.lattice, invert_pixel, 0.5
    )
    classify = som.map_rule(glyphs.encoded, w)
    copies = som.noisy_copies(glyphs.drawings, 40, seed=3)
    expected = som.accuracy(lambda x: classify(glyphs.encode(x)), copies)
    assert ours.rules[0][1] == pytest.approx(
        [expected[k] / 400 for k in range(26)], abs=0.08
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("off", "noise_model", "rule", "changes"),
    [
        (-1, "independent-flips", "whole-map", BY_CHANCE),
        (0, "exact-count", "whole-map", [*BINARY, "-x[k]", "1 - x[k]"]),
        (-1, "exact-count", "winners-alone", WINNERS_ALONE),
    ],
)
def test_valid_test_is_named(off, noise_model, rule, changes):
    result = audit_lines(generate_log(LAB, *MANY_TRIALS, *changes))
    assert result.verdict == ("pass" if rule == "whole-map" else "variant")
    curve = result.curve
    actual = result.glyphs.off, curve.noise_models[0], curve.recognition_rules[0]
    assert actual == (off, noise_model, rule)


@pytest.mark.slow
def test_costly_variant_gives_its_cost():
    same_winner = "classify(x) == name", "find_winner(x) == find_winner(clean)"
    result = audit_lines(generate_log(LAB, "4, 5", "6, 6", *same_winner))
    assert list_causes(result, Status.VARIANT) == ["same-winner"]
    assert list_remarks(result, Status.VARIANT) == ["observed.cost"]
    percent, correct_count, shown_count = result.curve.levels[1]
    cost = f"at {percent:g}% noise you recognise {correct_count / shown_count:.0%}"
    assert cost in format_summary(result)


@pytest.mark.slow
@pytest.mark.parametrize("source", [LAB, HAMMING + TEST], ids=["map", "hamming"])
@pytest.mark.parametrize(
    ("cause", "changes"),
    [
        ("drawn-with-replacement", REPLACEMENT),
        ("noise-accumulates", ["x = list(clean)  # a new copy", "pass"]),
        ("noise-unused", NO_NOISE),
        (
            "same-pixels",
            [
                "rng.sample(range(25), percent // 4)",
                "range(percent // 4)",
                "101, 20)",
                "61, 4)",
            ],
        ),
        (
            "count-not-reset",
            ["    correct = 0", "    correct = correct if percent else 0"],
        ),
    ],
)
def test_fault_in_the_test(source, cause, changes):
    assert_fault(audit_lines(generate_log(source, *changes)), "noise", cause)


@pytest.mark.slow
def test_pixels_that_are_not_really_flipped():
    lines = generate_log(LAB, *BINARY, "101, 20), 20", "101, 4), 60")
    assert_fault(audit_lines(lines), "noise", "flip-by-negation")


@pytest.mark.slow
def test_curve_with_no_map_is_compared_with_a_range():
    no_map = PRINT_MAP, "pass", PRINT, "pass"
    result = audit_lines(generate_log(MAP + TEST, *no_map), (4, 5))
    assert result.verdict == "pass"
    lowest, highest = result.curve.recomputed.values()
    assert 0.5 < lowest[1] < highest[1] < 0.99
    lines = generate_log(
        MAP + TEST, *no_map, *NO_NOISE, "4, 5, 300", "6, 6, 500", seed=2
    )
    assert_fault(audit_lines(lines, (6, 6)), "noise", "noise-unused")


def test_curve_by_count_of_pixels_is_unsure():
    counts = "@curve {percent}", "@curve {percent // 4}"
    result = audit_lines(generate_log(HAMMING + TEST, *counts))
    assert result.verdict == "unsure" and "count of flipped" in format_summary(result)
