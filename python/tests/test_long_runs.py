import signal
import subprocess
import sys
import threading

import pytest

import tahur
from tahur import camicia

IN_PYTHON = """
from tahur import camicia
try:
    camicia.stats(deals=10**15, seed=1, out="run")
except KeyboardInterrupt:
    print("interrupted")
"""


def interrupted_at_its_progress(command):
    process = subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        # A shell starts its background jobs with Ctrl-C ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        progress = process.stderr.readline()
        process.send_signal(signal.SIGINT)
        printed, complaints = process.communicate(timeout=60)
    finally:
        process.kill()
    assert " deals, " in progress
    assert "Traceback" not in complaints
    with pytest.warns(UserWarning, match="partial"):
        assert tahur.open("run").trials > 0
    return process.returncode, printed


def test_ctrl_c_saves_and_raises():
    assert interrupted_at_its_progress([sys.executable, "-c", IN_PYTHON]) == (0, "interrupted\n")


def test_the_command_answers_ctrl_c_as_the_program_does(program_path):
    command = [program_path, "camicia", "stats", "--deals", "1e15", "--out", "run"]
    code, _ = interrupted_at_its_progress(command)
    assert code == 130


def test_submit_starts_the_command_and_not_python(program, program_path):
    script = program("submit --shards 2 --dry-run -- camicia stats --deals 1e6 --out run").stdout
    assert f"{program_path} camicia stats" in script


def test_other_threads_go_on_during_a_run(tmp_path):
    run = threading.Thread(target=camicia.stats, kwargs={"time": 1, "out": "run", "quiet": True})
    run.start()
    while not (tmp_path / "run/run.json").exists():
        assert run.is_alive()
    assert not (tmp_path / "run/summary.csv").exists()
    run.join()
    assert (tmp_path / "run/summary.csv").exists()
