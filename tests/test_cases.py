"""Plays the worked cases in cases/ through the command.

A case's `party` keys replace its file's. Each entry of `run` is a command that succeeds, or one that is
`refused` or `waits`. `expect` maps paths to values afterwards; `chances` maps them to exact odds.
"""

import json
from fractions import Fraction
from pathlib import Path

import pytest
from ruamel.yaml import YAML
from support import look

STATUS = {"done": 0, "refused": 1, "waits": 3}
SUITES = {
    file.stem: YAML(typ="safe").load(file) for file in sorted(Path(__file__).parent.glob("cases/*.yaml"))
}


@pytest.mark.parametrize(
    ("party", "case"),
    [
        pytest.param(suite["party"] | case["party"], case, id=f"{name}: {case['name']}")
        for name, suite in SUITES.items()
        for case in suite["cases"]
    ],
)
def test_worked_case(shell, party, case):
    assert case.keys() & {"expect", "chances"}
    shell.start(party)
    for entry in case["run"]:
        [(ending, command)] = entry.items() if isinstance(entry, dict) else [("done", entry)]
        before = shell.file.read_bytes()
        output = shell(command, STATUS[ending]).stdout
        assert ending != "refused" or shell.file.read_bytes() == before

    after = shell.json("status")["party"]
    assert {path: look(after, path) for path in case.get("expect", {})} == case.get("expect", {})
    for path, chances in case.get("chances", {}).items():
        found = json.loads(output)["values"][path]["chances"]
        for value, chance in chances.items():
            assert Fraction(found.get(str(value).lower(), 0)) == Fraction(chance), f"{path} = {value}"
