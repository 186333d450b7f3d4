"""One readable playthrough for each game. `python tests/test_golden.py` writes them again.

A transcript is its own script: a command is a `$ bedroll` line, with any `# remarks` above it.
"""

import contextlib
import re
import shlex
import tempfile
from importlib.metadata import distribution
from pathlib import Path

import pytest
from click.testing import CliRunner

from bedroll import rulesets
from bedroll.cli.commands import bedroll

GOLDEN = Path(__file__).parent / "golden"
IN_PYTHON = distribution("bedroll").entry_points.select(group="bedroll.rulesets").names
BUILT_IN = sorted({*IN_PYTHON, *filter(rulesets.shipped, rulesets.names())})
COMMAND = re.compile(r"^(?:# .*\n)*\$ bedroll ((?:.*\\\n)*.*)\n", re.MULTILINE)


def replayed(transcript):
    """The transcript that its commands give today, in the current folder."""
    turns = []
    for command in COMMAND.finditer(transcript):
        result = CliRunner().invoke(
            bedroll,
            shlex.split(command[1].replace("\\\n", " ")),
            env={"COLUMNS": "110", "NO_COLOR": "1", "BEDROLL_CAMPAIGN": None},
            catch_exceptions=False,
        )
        output = "".join(f"{line.rstrip()}\n" for line in result.output.splitlines())
        turns.append(command[0] + output + (f"[exit {result.exit_code}]\n" if result.exit_code else ""))
    return "\n".join(turns)


@pytest.mark.parametrize("name", BUILT_IN)
def test_playthrough_is_unchanged(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    transcript = (GOLDEN / f"{name}.txt").read_text(encoding="utf-8")
    assert "is complete" in transcript
    assert replayed(transcript) == transcript, "if the change is meant, run `python tests/test_golden.py`"


if __name__ == "__main__":
    for file in sorted(GOLDEN.absolute().glob("*.txt")):
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            file.write_text(replayed(file.read_text(encoding="utf-8")), encoding="utf-8")
