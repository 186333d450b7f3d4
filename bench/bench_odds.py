"""Exact odds beside icepool, and the planner."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bedroll import Campaign, rulesets

sys.path.append(str(Path(__file__).parent.parent / "tests"))
REPEATS = 9


def crowd(ruleset, size):
    """The sample party's characters over and over, with supplies to match."""
    party = json.loads(Campaign.sample(ruleset).export("json"))
    sheets = list(party["characters"].items())
    party["supplies"] = {item: -(-count * size // len(sheets)) for item, count in party["supplies"].items()}
    party["characters"] = {
        sheets[n % len(sheets)][0] + (f" {n // len(sheets) + 1}" if n >= len(sheets) else ""): sheets[
            n % len(sheets)
        ][1]
        for n in range(size)
    }
    return party


def cold(contender):
    """One night's odds, as the first thing that a process works out. Imports are not counted."""
    import oracles

    import bedroll.campaign.comparing  # noqa: F401

    if contender == "icepool":
        work = oracles.sample_night
    else:
        size = int(contender)
        campaign = Campaign.new(crowd("wasteland", size))
        suffixes = ["", *(f" {copy}" for copy in range(2, size // 6 + 1))]
        plan = [each.replace("=", f"{suffix}=") for suffix in suffixes for each in oracles.PLAN]
        campaign.preview(None, *plan)

        def work():
            assert campaign.odds(None, *plan).method == "exact"

    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def median_cold(contender):
    runs = (subprocess.check_output([sys.executable, __file__, contender]) for _ in range(REPEATS))
    return statistics.median(map(float, runs))


def suggest_seconds(ruleset, size):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "campaign.bedroll")
        Campaign.new(crowd(ruleset, size), file).close()
        times = []
        for _ in range(3):
            start = time.perf_counter()
            command = [Path(sys.executable).with_name("bedroll"), "suggest", "-c", file]
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
            times.append(time.perf_counter() - start)
    return statistics.median(times)


def main():
    six, icepool, sixty = map(median_cold, ("6", "icepool", "60"))
    print(f"Exact odds, six characters, cold  {six * 1000:6.1f} ms   target: under 100 ms, and icepool's")
    print(f"The same night by hand in icepool {icepool * 1000:6.1f} ms")
    print(f"Exact odds, sixty characters      {sixty * 1000:6.1f} ms   {sixty / six:.1f}× six; target: 12×")
    for name in rulesets.names():
        few, many = suggest_seconds(name, 6), suggest_seconds(name, 12)
        print(
            f"suggest, {name:12} six {few:.2f} s, twelve {many:.2f} s   target: 1 s, 5 s, as whole processes"
        )


if __name__ == "__main__":
    print(cold(sys.argv[1])) if sys.argv[1:] else main()
