"""A whole `bedroll import` process on a generated Foundry character of 600 KB."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bedroll import Campaign

BYTES = 600_000
REPEATS = 7
TARGET_SECONDS = 1
LEVELS = 17
BEDROLL = Path(sys.executable).with_name("bedroll")


def feature(number):
    """About as large and as deep as a real item, but each with uses to work out and an effect to sort."""
    activity = {
        part: {"value": "1", "units": "ft", "override": False, "special": "", "scaling": {"allowed": False}}
        for part in ("activation", "consumption", "duration", "range", "target", "visibility")
    }
    uses = {
        "spent": 1,
        "max": f"max({number % 5}, @abilities.int.mod) + @prof",
        "recovery": [
            {"period": "lr", "type": "recoverAll"},
            {"period": "sr", "type": "formula", "formula": "1d4"},
        ],
    }
    change = {"key": "system.attributes.ac.bonus", "mode": 2, "value": "1", "priority": None}
    return {
        "name": f"Knack {number}",
        "type": "feat",
        "system": {
            "description": {"value": "<p>It does something of use.</p>" * 20},
            "activities": {"first": activity},
            "uses": uses,
        },
        "effects": [{"name": "Ward", "transfer": True, "disabled": False, "changes": [change]}],
    }


def character():
    gains = {str(level): "avg" for level in range(1, LEVELS + 1)} | {"1": "max"}
    wizard = {
        "levels": LEVELS,
        "hd": {"denomination": "d6", "spent": 3},
        "spellcasting": {"progression": "full"},
        "advancement": [{"type": "HitPoints", "value": gains}],
    }
    items = [{"name": "Wizard", "type": "class", "system": wizard}]
    system = {"abilities": {"con": {"value": 14}, "int": {"value": 20}}, "attributes": {"hp": {"value": 40}}}
    actor = {"name": "Odo", "type": "character", "system": system, "items": items}
    while len(text := json.dumps(actor, indent=2)) < BYTES:
        items += [feature(len(items) + each) for each in range(5)]
    return text, len(items) - 1


def seconds_to_import(folder, run, features):
    file = folder / f"{run}.bedroll"
    Campaign.new({"ruleset": "srd5"}, file).close()
    start = time.perf_counter()
    subprocess.run([BEDROLL, "import", "-c", file, folder / "odo.json"], check=True, capture_output=True)
    seconds = time.perf_counter() - start
    with Campaign.open(file) as campaign:
        sheet = campaign.working_copy().party.characters["Odo"]
    assert (sheet.hp.max, len(sheet.uses)) == (104, features + 1), "the import went wrong"
    return seconds


def main():
    text, features = character()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "odo.json").write_text(text)
        median = statistics.median(seconds_to_import(Path(folder), run, features) for run in range(REPEATS))
    what = f"Import of {len(text) // 1000} KB of JSON, {features} features"
    print(f"{'Foundry':48}{'Median':>8}{'Target':>8}")
    print(f"{what:48}{median:>6.2f} s{TARGET_SECONDS:>6} s")


if __name__ == "__main__":
    main()
