"""The audit of the Hamming layer and MAXNET."""

import pytest
from students import HAMMING, TEST, assert_fault, audit_lines, generate_log, list_causes

from kohonen_lab.audit.output import format_result
from kohonen_lab.verification.catalogue import Status

ITERATION = "y = [max(0, y[i] - eps * (sum(y) - y[i])) for i in range(p)]"
IN_PLACE = "for i in range(p): y[i] = max(0, y[i] - eps * (sum(y) - y[i]))"
INHIBITION = "eps * (sum(y) - y[i])"
LIPPMANN = "sum((0.111 - (i + j) % 5 / 900) * y[j] for j in range(p) if j != i)"
STOP = "if sum(v > 0 for v in y) <= 1: break"
MATCHES = "sum(a == b for a, b in zip(x, g))"


def test_slides_network_passes_with_its_curve():
    result = audit_lines(generate_log(HAMMING + TEST))
    assert (result.verdict, result.score_scale) == ("pass", "shares")
    assert result.maxnet.epsilon == pytest.approx(0.08, rel=1e-4)
    assert "exact-count" in result.curve.noise_models


@pytest.mark.parametrize(
    ("variants", "changes"),
    [
        ([], ['show("@x", x); show("@y", y)', 'show("@x", x)']),
        ([], [INHIBITION, LIPPMANN]),
        (["counts"], [" / 25", ""]),
        (["epsilon-at-bound"], ["0.08", "1 / 9"]),
        (["varying-epsilon"], ["eps * (", "1 / sum(v > 0 for v in y) * ("]),
        (
            ["varying-epsilon"],
            [
                '    if log: show("@x"',
                '    eps = rng.uniform(0.03, 0.1)\n    if log: show("@x"',
            ],
        ),
        (["iteration-limit"], [STOP, "if eps * sum(y) < 0.015: break"]),
    ],
)
def test_valid_network(variants, changes):
    result = audit_lines(generate_log(HAMMING, *changes))
    assert result.verdict == ("variant" if variants else "pass")
    assert list_causes(result, Status.VARIANT) == variants


@pytest.mark.parametrize(
    ("equation", "cause", "changes"),
    [
        ("hamming", "distance-as-score", ["a == b", "a != b"]),
        ("hamming", "bias-missing", ["a == b", "a * b / 2"]),
        ("hamming", "scores-clipped", [MATCHES, f"min(17, {MATCHES})"]),
        ("hamming", "integer-halving", [MATCHES, f"{MATCHES} // 2 * 2"]),
        ("hamming", None, [MATCHES, f"{MATCHES} ** 1.1"]),
        ("maxnet", "updated-in-place", [ITERATION, IN_PLACE]),
        ("maxnet", "ramp-missing", ["max(0, y[i]", "(y[i]"]),
        (
            "maxnet",
            "outputs-clipped",
            ["max(0, y[i]", "min(0.2, max(0, y[i]", ")) for i", "))) for i"],
        ),
        ("maxnet", "epsilon-zero", ["0.08", "0"]),
        ("maxnet", "epsilon-too-large", ["0.08", "0.15"]),
        ("maxnet", "self-inhibition", ["(sum(y) - y[i])", "sum(y)"]),
        ("maxnet", "self-rescaling", [INHIBITION, "(0.1 + i / 900) * y[i]"]),
        ("maxnet", "stops-after", ["range(200)", "range(1)"]),
        ("maxnet", "stops-after", ["range(200)", "range(5)"]),
        ("maxnet", None, ["max(0, y[i]", "abs(y[i]"]),
    ],
)
def test_fault_gets_its_stage_and_cause(equation, cause, changes):
    assert_fault(audit_lines(generate_log(HAMMING, *changes)), equation, cause)


def test_ceiling_that_one_recall_reaches_is_a_fault():
    lines = generate_log(HAMMING)
    starts = [k for k, line in enumerate(lines) if line.startswith("@x")]
    y1_maxima = [max(map(float, lines[k + 2].split()[1:])) for k in starts]
    *_, second, highest = sorted(y1_maxima)
    iteration = "[max(0, y[i] - eps * (sum(y) - y[i])) for i in range(p)]"
    clipped = f"[min(v, {(highest + second) / 2}) for v in {iteration}]"
    result = audit_lines(generate_log(HAMMING, iteration, clipped))
    assert "outputs-clipped" in [finding.hypothesis_id for finding in result.findings]


def test_large_images_are_judged_without_their_curve():
    images = "glyphs = [(name, x * 200) for name, x in glyphs[:3]]\n" + HAMMING
    lines = generate_log(images, "/ 25", "/ 5000") + ["@curve 0 3 3\n"]
    result = audit_lines(lines)
    assert (result.verdict, result.score_scale) == ("pass", "shares")
    assert result.curve is None and "too many pixels" in format_result(result)


NOISY_PROBE = "-v if rng.random() < 0.15 else v"
DOT_PRODUCT = "sum((1 + a * b) / 2 for a, b in zip(x, g))"


@pytest.mark.parametrize(
    ("probe", "score"),
    [
        ("v + rng.randrange(-9, 10) / 8", DOT_PRODUCT),
        ("0 if rng.random() < 0.3 else v", DOT_PRODUCT),
        ("0 if rng.random() < 0.3 else v", MATCHES),
    ],
    ids=["grey", "lost", "lost and unequal"],
)
def test_probe_with_more_than_two_values_passes(probe, score):
    lines = generate_log(HAMMING, NOISY_PROBE, probe, MATCHES, score)
    assert audit_lines(lines).verdict == "pass"


def test_binary_probe_in_a_bipolar_dot_product_is_a_fault():
    lines = generate_log(HAMMING, NOISY_PROBE, "(v + 1) / 2", MATCHES, DOT_PRODUCT)
    assert audit_lines(lines).equations == ["hamming"]


def test_name_with_a_repeated_letter_passes():
    source = "glyphs = [*glyphs[:4], glyphs[1], glyphs[4]]" + HAMMING
    assert audit_lines(generate_log(source)).verdict == "pass"


def test_outputs_that_are_printed_before_and_after_each_iteration_pass():
    lines = generate_log(HAMMING, STOP, f'{STOP}\n        if log: show("@y", y)')
    assert audit_lines(lines).verdict == "pass"


@pytest.mark.parametrize(("off", "on"), [(0, 1), (-1, 0), (1, 2), (0, 255)])
def test_any_two_pixel_values_pass(off, on):
    pixels = f"[{on} if v > 0 else {off} for v in x]"
    source = f"glyphs = [(name, {pixels}) for name, x in glyphs]" + HAMMING
    assert audit_lines(generate_log(source, "-v", f"{off + on} - v")).verdict == "pass"


def test_fixed_count_of_iterations_that_is_one_too_few_is_a_fault():
    recalls = "".join(generate_log(HAMMING)).split("@x")[1:]
    needed = max(recall.count("@y") - 1 for recall in recalls)

    def audit_count(count):
        fixed = STOP, "pass", "range(200)", f"range({count})"
        return audit_lines(generate_log(HAMMING, *fixed))

    assert audit_count(needed).verdict == "pass"
    assert_fault(audit_count(needed - 1), "maxnet", "stops-after")
