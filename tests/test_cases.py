"""Plays the worked cases in cases/ through the command.

A case's `party` keys replace its file's. Each entry of `run` is a command that succeeds, or one that is
`refused` or `waits`. `expect` maps paths to values afterwards; `chances` maps them to exact odds.
`says` lists words that the last command prints. `files` are written first, and those `kept` stay as they are.
"""

import json
from fractions import Fraction
from pathlib import Path

import pytest
from ruamel.yaml import YAML
from support import look

STATUS = {"done": 0, "refused": 1, "waits": 3}
SUITES = {
    file.stem: YAML(typ="safe").load(f"%YAML 1.1\n---\n{file.read_text()}")
    for file in sorted(Path(__file__).parent.glob("cases/*.yaml"))
}


@pytest.mark.parametrize(
    ("party", "files", "case"),
    [
        pytest.param(
            suite["party"] | case.get("party", {}),
            suite.get("files", {}) | case.get("files", {}),
            case,
            id=f"{name}: {case['name']}",
        )
        for name, suite in SUITES.items()
        for case in suite["cases"]
    ],
)
def test_worked_case(shell, party, files, case):
    assert case.keys() & {"expect", "chances", "says", "kept"}
    for name, text in files.items():
        (shell.folder / name).write_text(text)
    shell.start(party)
    for entry in case["run"]:
        [(ending, command)] = entry.items() if isinstance(entry, dict) else [("done", entry)]
        before = shell.file.read_bytes()
        result = shell(command, STATUS[ending])
        assert ending != "refused" or shell.file.read_bytes() == before

    after = shell.json("status")["party"]
    assert {path: look(after, path) for path in case.get("expect", {})} == case.get("expect", {})
    printed = " ".join(result.output.lower().split())
    assert [word for word in case.get("says", ()) if word.lower() not in printed] == []
    for name in case.get("kept", ()):
        assert (shell.folder / name).read_text() == files[name]
    for path, chances in case.get("chances", {}).items():
        found = json.loads(result.stdout)["values"][path]["chances"]
        for value, chance in chances.items():
            assert Fraction(found.get(str(value).lower(), 0)) == Fraction(chance), f"{path} = {value}"
