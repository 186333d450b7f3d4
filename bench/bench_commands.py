"""Everyday commands as whole processes, and what sixty characters cost beside six."""

import itertools
import json
import os
import shlex
import shutil
import statistics
import subprocess
import sysconfig
import tempfile
import time
from pathlib import Path

BEDROLL = Path(sysconfig.get_path("scripts")) / "bedroll"
COMMANDS = ("status", "rest --auto")
BETWEEN_RESTS = {
    "status NAME": "status {first}",
    "damage": "damage everyone=2d6",
    "heal": "heal everyone=1d8",
    "use": "use {first} Tonic",
    "give": "give supplies {first} Tonic=1",
    "rename": "rename {first} Renamed",
    "note": "note Quiet",
}
RUNS = 7


def run(command, file):
    """The seconds and megabytes that a command takes on a copy of a campaign."""
    copy = shutil.copy(file, file.with_suffix(".copy"))
    began = time.perf_counter()
    with subprocess.Popen([BEDROLL, *shlex.split(command), "-c", copy], stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return time.perf_counter() - began, usage.ru_maxrss / 1000


def reported(*words):
    return json.loads(subprocess.check_output([BEDROLL, *words, "--json"]))


def campaigns(folder, ruleset):
    """A ruleset's sample party filled up to six, and ten such parties in one."""
    party = reported("new", "--sample", ruleset, "-c", folder / ruleset)["party"]
    six = list(itertools.islice(itertools.cycle(party["characters"].items()), 6))
    for times in (1, 10):
        sheets = {f"{name} {number}": sheet for number, (name, sheet) in enumerate(six * times)}
        supplies = {item: count * times for item, count in party["supplies"].items()}
        file = folder / f"{ruleset}-{times}.bedroll"
        (folder / "party.json").write_text(json.dumps(party | {"characters": sheets, "supplies": supplies}))
        reported("new", folder / "party.json", "--seed", "1", "-c", file)
        yield file


def between_rests(file):
    """The median seconds of each command between rests, with an item to use."""
    stocked = shutil.copy(file, file.with_suffix(".stocked"))
    party = reported("set", "items.Tonic.hp=2d4+2", "supplies.Tonic=1", "-c", stocked)["party"]
    first = shlex.quote(next(iter(party["characters"])))
    return {
        name: statistics.median(run(command.format(first=first), Path(stocked))[0] for _ in range(RUNS))
        for name, command in BETWEEN_RESTS.items()
    }


def library_seconds(command, file):
    """The same work without the start-up, which would hide how it grows."""
    from bedroll import Campaign

    with Campaign.open(shutil.copy(file, file.with_suffix(".copy"))) as campaign:
        began = time.perf_counter()
        campaign.status() if command == "status" else campaign.rest(auto=True)
        return time.perf_counter() - began


def main(folder):
    # An installed package has its bytecode ready.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")
    files = {each["name"]: list(campaigns(folder, each["name"])) for each in reported("rules")["rulesets"]}
    cases = list(itertools.product(files, COMMANDS))
    # A child's peak memory counts its parent's, so these come before Bedroll is imported here.
    whole = {(name, c): [[run(c, file) for _ in range(RUNS)] for file in files[name]] for name, c in cases}
    between = between_rests(files["srd5"][0])

    print(f"{'Median of ' + str(RUNS):26}{'Six':>9}{'Memory':>10}{'Sixty ÷ six':>13}{'in the library':>16}")
    for name, command in cases:
        six, sixty = (statistics.median(seconds for seconds, _ in runs) for runs in whole[name, command])
        memory = max(megabytes for _, megabytes in whole[name, command][0])
        few, many = (statistics.median(library_seconds(command, f) for _ in range(RUNS)) for f in files[name])
        print(f"{name + ' ' + command:26}{six:7.2f} s{memory:7.0f} MB{sixty / six:13.1f}{many / few:16.1f}")
    for name, seconds in between.items():
        print(f"{'srd5 ' + name:26}{seconds:7.2f} s")
    print(f"{'Target':26}{'< 0.4 s':>9}{'< 100 MB':>10}{'≤ about 10':>13}{'≤ about 10':>16}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
