import os
import subprocess
from pathlib import Path

import pytest
import sente_gomoku as sg


@pytest.fixture(scope="session")
def checkout():
    return Path(__file__).parents[3]


@pytest.fixture
def sente(tmp_path):
    """Runs the native `sente` command in the test's folder, and returns what it prints."""

    def run(*arguments):
        environment = {name: value for name, value in os.environ.items() if name != "SENTE_ROWS"}
        command = [os.environ["SENTE"], *map(str, arguments)]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)

    return run


@pytest.fixture
def engine():
    return sg.Engine(seed=1)


@pytest.fixture
def level():
    """An opening that no search or solver settles."""
    return sg.Game("g2 h5", size=20)


@pytest.fixture
def three():
    """Black is to move, and has an open three."""
    return sg.Game("f4 a1 g4 o1 h4 a15")


@pytest.fixture
def won():
    return sg.Game("a1 a2 b1 b2 c1 c2 d1 d2 e1")
