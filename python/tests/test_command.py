"""The `wazir` command that the package installs."""

import subprocess
import sys
import sysconfig
from importlib.metadata import version
from pathlib import Path

import wazir

COMMAND = Path(sysconfig.get_path("scripts")) / "wazir"


def run(*args: str | Path, text: str = "") -> tuple[int, str]:
    done = subprocess.run(args, input=text, text=True, capture_output=True, check=False)
    return done.returncode, done.stdout


def test_it_answers_with_the_usual_exit_statuses() -> None:
    assert run(COMMAND, "solve", "incomplete-chessboard", text="1 1 8 7 5 6") == (0, "Case 1: 7\n")
    assert run(COMMAND, "solve", "no-such-problem") == (2, "")
    assert run(COMMAND, "stress", "safe-king", "--", sys.executable, "-c", "print(0)")[0] == 1


def test_there_is_one_version() -> None:
    assert wazir.__version__ == version("wazir")
    assert run(sys.executable, "-m", "wazir", "--version") == (0, f"wazir {wazir.__version__}\n")


def test_it_starts_without_numpy() -> None:
    code = "import sys, wazir.__main__; print('numpy' in sys.modules)"
    assert run(sys.executable, "-c", code) == (0, "False\n")
