"""The check, cases and solve commands."""

import json
import os
import signal
import subprocess
import time

import pytest
from helpers import (
    ENV,
    LAB,
    ROOT,
    make_python_command,
    run_cli,
    run_command_line,
    run_python,
)
from protocol_programs import SOURCE, make_program

from kohonen_lab.oracle.networks import NETWORKS


def make_hamming_command(directory, old="", new=""):
    call = "print(*run_hamming(sys.stdin.read()))"
    source = f"import sys\nstore = float\n{SOURCE}\n{call}"
    (directory / "program.py").write_text(source.replace(old, new))
    return make_python_command("-S", directory / "program.py")


def test_json_has_the_documented_keys(tmp_path):
    program = make_hamming_command(tmp_path)
    result = json.loads(run_cli("check", "hamming", "--json", "--", *program))
    assert result.pop("message").startswith("PASS: 8 of 8")
    assert result == {
        "verdict": "pass",
        "equation": None,
        "case": None,
        "mistake": None,
        "variants": [],
        "hypothesis": None,
        "protocol": 1,
    }
    options = "--accept", "counts", "--case", "maxnet-tie", "--json"
    result = json.loads(run_cli("check", "hamming", *options, "--", *program, status=1))
    assert (result["equation"], result["case"]) == ("hamming", "maxnet-tie")


@pytest.mark.skipif(os.name != "posix", reason="the line has the shell's quoting")
def test_rerun_line_keeps_the_variants_and_the_language(tmp_path):
    program = make_hamming_command(
        tmp_path, "s / N for s in same]", "s for s in same]; eps = 0"
    )
    output = run_cli("check", "hamming", "--lang", "uk", "--", *program, status=1)
    rerun = run_command_line(output.splitlines()[-1], tmp_path)
    assert output.startswith("ПОМИЛКА: етап II")
    assert rerun.stdout.splitlines()[:2] == output.splitlines()[:2]


def test_text_in_the_output_ends_with_status_3():
    code = "import sys; print('Enter rows:'); print('oops', file=sys.stderr)"
    program = make_python_command("-S", "-c", code)
    output = run_cli("check", "som", "--", *program, status=3)
    assert "'Enter'" in output and "standard error:\noops" in output


def test_bad_usage_ends_with_status_2():
    assert "cannot start" in run_cli("check", "som", "--", "./missing", status=2)
    assert "no-2" in run_cli("check", "som", "--accept", "x", "--", "x", status=2)
    assert "adapt-one" in run_cli("check", "som", "--case", "x", "--", "x", status=2)


def test_solve_reads_standard_input():
    case = "1 1 2\n0,5 1000 1 1000\n0 1\n0 4\n8 0\n"
    assert run_python(*LAB, "solve", "som", input=case) == "4 2\n"
    assert "too soon" in run_python(*LAB, "solve", "som", input="1 1 2", status=2)


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
@pytest.mark.parametrize("is_terminated", [False, True])
@pytest.mark.parametrize("arguments", [["check", "wta"], ["audit"]])
def test_no_process_outlives_the_command(arguments, is_terminated, tmp_path):
    heartbeat = tmp_path / "heartbeat"
    loop = "for k in $(seq 400); do echo >> heartbeat; sleep 0.02; done & wait"
    command = make_python_command(
        *LAB, *arguments, "--timeout", 1, "--", "sh", "-c", loop
    )
    with subprocess.Popen(
        command, cwd=tmp_path, env=ENV, stdout=subprocess.DEVNULL
    ) as process:
        while not heartbeat.exists() and process.poll() is None:
            time.sleep(0.01)
        if is_terminated:
            process.send_signal(signal.SIGTERM)
    size = heartbeat.stat().st_size
    time.sleep(0.2)
    assert heartbeat.stat().st_size == size


@pytest.mark.parametrize(
    ("network", "count"), [("som", 25), ("wta", 11), ("hamming", 8)]
)
def test_exported_cases_agree_with_an_independent_program(network, count, tmp_path):
    run_cli("cases", network, tmp_path)
    paths = sorted(tmp_path.glob("*.in"))
    assert len(paths) == count
    for path in paths:
        expected = map(float, make_program(network)(path.read_text()).split())
        actual = map(float, path.with_suffix(".out").read_text().split())
        assert list(actual) == pytest.approx(list(expected), abs=1e-10)


@pytest.mark.parametrize(
    "network",
    [
        pytest.param(name, marks=[pytest.mark.slow] * (name == "som"))
        for name in NETWORKS
    ],
)
def test_committed_vectors_equal_the_generated_ones(network, tmp_path):
    """To update them: python -m kohonen_lab cases NETWORK tests/vectors --json"""
    run_cli("cases", network, tmp_path, "--json")
    paths = tmp_path / f"{network}.json", ROOT / "tests" / "vectors" / f"{network}.json"
    generated, committed = (json.loads(path.read_text()) for path in paths)
    assert generated == committed
