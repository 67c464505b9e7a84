"""Logs as programs really print them give the same records as a clean log."""

from math import isnan

import pytest

from kohonen_lab.audit import log_parser
from kohonen_lab.audit.log_parser import parse_log, read_log

CLEAN = "@n 0\n@x 1 -1\n@w 0.5 0.25 0.75 1\n@n 1\n@x -1 1\n@w 0.25 0.5 1 0.75\n"
RECORDS = [(0, (1, -1), [0.5, 0.25, 0.75, 1]), (1, (-1, 1), [0.25, 0.5, 1, 0.75])]


def parse_text(text):
    return parse_log(text.splitlines(keepends=True))


def list_records(log):
    return [(record.n, record.x, list(record.w)) for record in log.records]


def test_clean_log_gives_its_records():
    log = parse_text(CLEAN)
    assert list_records(log) == RECORDS
    assert [record.line_number for record in log.records] == [1, 4]


@pytest.mark.parametrize(
    "first_step",
    [
        "step 0: @N=0 @X: [1, -1] @W [[0.5, 0.25], [0.75, 1]]\n",
        "@n 0\n@x 1,0 -1,0\n@w ,50 ,25\n@w ,75 1,00\n",
        "@n 0 @x [ 1.\n -1.] @w [[0.5  0.25]\n [0.75 1.  ]]\n",
        "@n 0 @x [1 -1] @w [[[0.5 0.25]]\n\n [[0.75 1.]]]\n",
        "@n 0 @x [1 -1] @w [array([0.5,\n  0.25]), array([0.75,\n 1.], dtype=f4)]\n",
        "@n 0\n@x 1 -1\n@w\n[[0.5 0.25]\n [0.75 1]]\n",
        "@n 0\nEpoch 1\n@x [1, -1]\n[7, 8, 9]\n@w [0.5, 0.25, 0.75, 1]\n7 8 9\n",
        "@n 0\n@x 1 -1\n@w 0.5 0.25\nwinner [3\n@w 0.75 1\nann@wp.pl\n",
        "@n 0\n@x [1, -1\nwinner 3\n@w [0.5, 0.25, 0.75, 1\n@w\n[INFO] step 1\n",
        "@n 0\n@x ,1 ,-1\n@w ,0.5 ,0.25 ,0.75 ,1.0\n",
    ],
)
def test_layouts_give_the_same_records(first_step):
    log = parse_text(first_step + CLEAN[CLEAN.index("@n 1") :])
    assert list_records(log) == RECORDS
    assert not log.parse_errors and not log.continued_counts


def test_wrapped_array_keeps_nan():
    (record,) = parse_text("@x [1 2] @w [[nan nan]\n [nan inf]]\n").records
    assert [isnan(value) for value in record.w] == [True, True, True, False]


def test_bare_numbers_after_a_tag_are_counted_and_skipped():
    log = parse_text(CLEAN.replace("@n 1", "7 8 9\n@n 1"))
    assert list_records(log) == RECORDS and log.continued_counts == {"w": 1}


@pytest.mark.parametrize("step", ["@x {0} 0\n@w {0} 1\n", "@w {0} 1\n@x {0} 0\n"])
def test_records_need_no_step_numbers(step):
    log = parse_text("".join(step.format(k) for k in range(3)))
    assert list_records(log) == [(None, (k, 0), [k, 1]) for k in range(3)]


@pytest.mark.parametrize(
    ("last_line", "level_count"),
    [("@curve 20 7 500", 2), ("@curve 20 7 50", 1), ("@curve 20 7", 1), ("@curve", 1)],
)
def test_last_line_without_line_break_is_kept_if_whole(last_line, level_count):
    log = parse_text("@curve 0% 500/500\n" + last_line)
    assert log.curve == [(0, 500, 500), (20, 7, 500)][:level_count]
    assert not log.parse_errors


def test_last_weights_without_line_break_are_kept():
    assert list_records(parse_text(CLEAN.rstrip())) == RECORDS
    assert parse_text("@map 0.125 0.375\n@map 1 0").map_weights == [0.125, 0.375, 1, 0]


def test_glyphs_are_kept_once():
    log = parse_text("@glyph 7 1 -1\n@glyph 'Ż': [1, 1]\n@glyph 7 1 -1\n")
    assert log.glyphs == [("7", (1, -1)), ("Ż", (1, 1))]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("@w 1 two", ("log.not_a_number", 2, "w", "two")),
        ("@w [[1 2]\n ...\n [3 4]]", ("log.numpy_ellipsis", 2, "w", "...")),
        ("@n 1 2", ("log.not_a_number", 2, "n", "1 2")),
        ("@curve 10 0.9", ("log.curve_format", 2, "curve", "10 0.9")),
    ],
)
def test_parse_errors_name_the_line(line, expected):
    log = parse_text(f"@x 1 2\n{line}\n")
    assert list(log.parse_errors.values()) == [expected]
    assert log.records[-1].is_readable == line.startswith("@curve")


def test_long_log_keeps_stretches_the_end_and_every_input(monkeypatch):
    monkeypatch.setattr(log_parser, "FULL_RECORD_COUNT", 10)
    log = parse_text("".join(f"@n {n} @x {n % 3} 0 @w {n} 1\n" for n in range(90)))
    kept = [record.n for record in log.records]
    assert kept == [*range(13), *range(33, 37), *range(58, 62), *range(83, 90)]
    assert log.record_count == 90
    assert log.input_counts == {(0, 0): 30, (1, 0): 30, (2, 0): 30}


def test_records_without_weights_do_not_displace_the_others(monkeypatch):
    monkeypatch.setattr(log_parser, "FULL_RECORD_COUNT", 10)
    lines = [f"@n {n} @x 1 0" + " @w 1 1" * (n % 20 == 0) + "\n" for n in range(100)]
    kept = [record.n for record in parse_log(lines).records if record.w]
    assert kept == [0, 20, 40, 60, 80]


@pytest.mark.parametrize(
    ("limit", "value"),
    [
        ("log_parser.MAX_LOG_BYTES", 3),
        ("log_parser.MAX_RECORD_ENTRIES", 2),
        ("log_parser.MAX_WEIGHTS", 3),
        ("log_scanner.MAX_ENTRY_LENGTH", 10),
    ],
)
def test_log_past_a_limit_is_refused(limit, value, tmp_path, monkeypatch):
    (tmp_path / "a.log").write_text(CLEAN)
    monkeypatch.setattr(f"kohonen_lab.audit.{limit}", value)
    with pytest.raises(ValueError, match="a.log: .* over the limit"):
        read_log(tmp_path / "a.log")


def test_glyphs_past_the_limit_on_all_pixels_are_refused(monkeypatch):
    monkeypatch.setattr("kohonen_lab.audit.log_parser.MAX_WEIGHTS", 5)
    with pytest.raises(ValueError, match="6 pixels in all the glyphs"):
        parse_log(["@glyph A 1 0 1\n", "@glyph B 0 1 1\n"])
