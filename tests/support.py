"""Helpers that the tests share."""

import json
import os
import shlex

from click.testing import CliRunner

from bedroll import Campaign
from bedroll.cli.commands import bedroll


def campaign(ruleset, characters, **party):
    """An in-memory campaign with repeatable dice."""
    return Campaign.new({"ruleset": ruleset, "characters": characters, **party}, seed=1)


def look(party, path):
    """The value at a path in a party's plain data: a pool's current value, 0 for missing stock, or None."""
    node, rest = party | party["characters"], path
    assert any(path == root or path.startswith(f"{root}.") for root in node), f"no such path: {path}"
    while rest and isinstance(node, dict):
        key = max((key for key in node if f"{rest}.".startswith(f"{key}.")), key=len, default=None)
        if key is None:
            return 0 if path.startswith("supplies.") or ".pack." in path else None
        node, rest = node[key], rest[len(key) + 1 :]
    assert not rest or node is None, f"no such path: {path}"
    return node["current"] if isinstance(node, dict) and "current" in node else node


def values(source, *paths):
    """Values by path from a campaign or a report: one alone, or several as a tuple."""
    report = source.status() if isinstance(source, Campaign) else source
    found = tuple(look(report.json()["party"], path) for path in paths)
    return found if len(found) > 1 else found[0]


class Shell:
    """Runs `bedroll` in this process, on a campaign in a folder."""

    def __init__(self, folder):
        self.folder = folder
        self.file = folder / "campaign.bedroll"

    def __call__(self, command, status=0):
        result = CliRunner().invoke(
            bedroll,
            shlex.split(command),
            env={"BEDROLL_CAMPAIGN": os.path.relpath(self.file)},
            catch_exceptions=False,
        )
        assert result.exit_code == status, f"{command}\n{result.output}"
        return result

    def json(self, command, status=0):
        return json.loads(self(f"{command} --json", status).stdout)

    def start(self, party):
        (self.folder / "party.json").write_text(json.dumps(party))
        self(f"new {shlex.quote(str(self.folder / 'party.json'))} --seed 1")
