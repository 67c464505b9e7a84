"""The verdict does not depend on how a log is printed, and damage is no fault."""

from random import Random

import pytest
from helpers import corrupt_text
from students import (
    CONSTANTS,
    ETA,
    HAMMING,
    INPUT,
    MAP,
    NO_GLYPHS,
    PRINT,
    UPDATE,
    WINNER_ONLY,
    audit_lines,
    generate_log,
)

from kohonen_lab.audit import log_parser
from kohonen_lab.audit.output import format_summary

SMALL = "4, 5, 300", "3, 4, 100"
N, X = 'out.append(f"@n {n // 10}")', 'show("@x", x)'
NEW, OLD = 'show("@w", sum(w, []))', 'show("@w", sum(old, []))'
SOURCES = pytest.mark.parametrize(
    "source", [MAP.replace(*SMALL), HAMMING], ids=["map", "hamming"]
)


@pytest.mark.slow
@pytest.mark.parametrize(
    "printing",
    [
        f"{X}; {OLD}",
        f"{OLD}; {X}",
        f"{NEW}; {X}",
        f"{X}; {OLD}; {NEW}",
        f"{OLD}; {X}; {NEW}",
        f'{X}; [show("@W:", v) for v in w]; out.append("error = 0.5")',
        f'{X}; show("@w", [v[k] for k in range(25) for v in w])',
        f'show("@x", [v > 0 for v in x]); {NEW}',
        'out.append(f"step {n} @x {x} @w {w}")',
        f'{X}; out.extend(f"@w {{w}}".replace("], ", "]\\n ").splitlines())',
        f"{N}; {X}; {NEW}",
        f"if n % 20 < 6: {PRINT}",
        f"if n < 35 or n % 10 < 4: {X}; {NEW}",
    ],
)
def test_readable_log_passes(printing):
    assert audit_lines(generate_log(MAP, *SMALL, PRINT, printing)).verdict == "pass"


@pytest.mark.parametrize(
    "printing",
    [
        f"if n % 5 == 0: {PRINT}",
        f"if n % 5 == 0: {X}; {NEW}",
        f"if n % 10 == 0: {N}; {X}; {NEW}",
        f"if n < 4: {PRINT}",
        f'{X}; show("@w", w[i])',
        f'{X}; out.append("@w [[0.1 0.2 ... 0.3]]")',
        f'{X}; [(show("@w", v[:15]), show("", v[15:])) for v in w]',
    ],
)
def test_incomplete_log_is_unsure_and_says_what_to_print(printing):
    result = audit_lines(generate_log(MAP, *SMALL, PRINT, printing))
    assert result.verdict == "unsure" and "Print" in format_summary(result)


@pytest.mark.slow
@SOURCES
@pytest.mark.parametrize(
    ("verdict", "format_number"),
    [
        ("pass", "{:.4f}".format),
        ("pass", "{:g},".format),
        ("pass", lambda v: f"{v:.5f}".replace(".", ",")),
        ("pass", lambda v: f"{v:.6E}".replace("E", "D")),
        ("pass", "np.float64({!r}),".format),
        ("unsure", "{:.2f}".format),
    ],
)
def test_number_formats(source, verdict, format_number):
    assert (
        audit_lines(generate_log(source, format_number=format_number)).verdict
        == verdict
    )


def test_change_that_missing_steps_may_explain_is_stated_with_both_causes():
    each_pass = f'if n % 10 == 9: out.append(f"@n {{n // 10}}"); {X}; {NEW}'
    result = audit_lines(generate_log(MAP, PRINT, each_pass))
    assert result.verdict == "unsure"
    for text in "is not along x - w", "left out of the log", "a fault in (3.5)":
        assert text in format_summary(result)


def test_missing_steps_of_a_slowly_changing_input_are_no_fault():
    drift = INPUT, "[5 + sin(n / 50 + k) for k in range(25)]", "0.3, 200", "0.01, 200"
    lines = generate_log(MAP, *SMALL, *drift, PRINT, f"if n % 2: {X}; {NEW}")
    assert audit_lines(lines).verdict == "unsure"


@pytest.mark.slow
@pytest.mark.parametrize("printing", [PRINT, f"{X}; {NEW}"], ids=["@n", "no @n"])
def test_late_steps_of_the_lecture_program_are_no_fault(printing):
    late = ETA, "eta = max(0.01, eta0 * exp(-n / 50))", "-n / tau1", "-n / 60"
    lines = generate_log(MAP, *late, PRINT, f"if n > 200: {printing}")
    assert audit_lines(lines).verdict == "unsure"


@pytest.mark.slow
def test_log_that_the_parser_samples_passes(monkeypatch):
    monkeypatch.setattr(log_parser, "FULL_RECORD_COUNT", 40)
    result = audit_lines(generate_log(MAP), **CONSTANTS)
    assert (result.verdict, result.step_count) == ("pass", 300)
    assert len(result.steps) < 100


@pytest.mark.slow
@SOURCES
def test_lost_lines_and_a_cut_never_give_wrong(source):
    rng, lines, verdicts = Random(1), generate_log(source), set()
    text = "".join(lines)
    for _ in range(60):
        k = rng.randrange(len(lines))
        remaining = lines[:k] + lines[k + rng.choice([1, 1, 2, 3]) :]
        cut = text[: rng.randrange(len(text))].splitlines(keepends=True)
        verdicts |= {audit_lines(remaining).verdict, audit_lines(cut).verdict}
    assert "pass" in verdicts and "wrong" not in verdicts


@pytest.mark.slow
@pytest.mark.parametrize("source", [MAP, HAMMING], ids=["map", "hamming"])
def test_corrupt_log_gets_a_verdict(source):
    text = "".join(generate_log(source.replace("4, 5, 300", "2, 3, 30")))
    rng = Random(1)
    logs = (corrupt_text(text, rng).splitlines(keepends=True) for _ in range(150))
    assert {audit_lines(lines).verdict for lines in logs} >= {"pass", "unsure"}


@pytest.mark.parametrize(("decimal_count", "verdict"), [(4, "pass"), (2, "unsure")])
def test_weights_rounded_below_the_printed_digits(decimal_count, verdict):
    rounding = f"w[j] = [round(v, {decimal_count}) for v in w[j]]"
    assert audit_lines(generate_log(MAP, *SMALL, "pass", rounding)).verdict == verdict


@pytest.mark.parametrize(
    ("update", "printing", "verdict"),
    [
        (
            "w[j][k] = w[j][k] if j != i else rng.gauss(0, 1) * 0.1 - x[0]",
            PRINT,
            "wrong",
        ),
        (UPDATE, f"if n % 2 == 0: {X}; {NEW}", "unsure"),
    ],
    ids=["unknown update", "missing steps"],
)
def test_one_changing_neuron_shows_that_no_step_is_missing(update, printing, verdict):
    changes = *WINNER_ONLY, *NO_GLYPHS, UPDATE, update, PRINT, printing
    assert audit_lines(generate_log(MAP, *SMALL, *changes)).verdict == verdict
