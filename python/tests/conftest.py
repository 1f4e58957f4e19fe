import subprocess
import sysconfig
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def program_path():
    return Path(sysconfig.get_path("scripts")) / "tahur"


@pytest.fixture
def program(program_path):
    """Runs the command that the wheel installs, on words that have no blanks in them."""

    def run(words, code=0):
        ran = subprocess.run([program_path, *words.split()], capture_output=True, encoding="utf-8")
        assert ran.returncode == code, ran.stderr
        return ran

    return run
