"""The CPU time and peak memory of odds and searches on large inputs. Each case runs in its own process."""

import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from typing import Any

from bedroll import Campaign, rulesets
from bedroll.formats.party_files import sample_party
from bedroll.schema.forms import plain


def crowd(game: str, size: int) -> dict[str, Any]:
    party: dict[str, Any] = plain(sample_party(rulesets.load(game)))
    sheets = list(party["characters"].values())
    return party | {
        "supplies": {item: count * size // len(sheets) for item, count in party["supplies"].items()},
        "characters": {f"Hero {n}": sheets[n % len(sheets)] for n in range(size)},
    }


def larder(size: int) -> dict[str, Any]:
    party = crowd("wasteland", 6)
    party["items"] |= {f"Dish {n}": {"kind": "food", "hp": n} for n in range(size)}
    party["supplies"] |= {f"Dish {n}": 1 for n in range(size)}
    return party


def burdened(size: int) -> dict[str, Any]:
    effects = {f"Charm {n}": {"until": "long"} for n in range(size)}
    uses = {f"Trick {n}": {"current": 0, "max": 3, "regain": "1d4"} for n in range(size)}
    return {"ruleset": "wasteland", "characters": {"Ana": {"hp": "5/30", "effects": effects, "uses": uses}}}


def measure(verb: str, party: dict[str, Any]) -> str:
    campaign = Campaign.new(party)
    start = time.process_time()
    getattr(campaign, verb)()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return f"{time.process_time() - start:5.2f} s {peak:4.0f} MB"


def main() -> None:
    """Arguments pick the cases whose titles contain them."""
    cases = {
        **{f"suggest, {n} in {game}": crowd(game, n) for game in rulesets.names() for n in (6, 60, 200)},
        "suggest, 3000 foods": larder(3000),
        "suggest, 3000 effects and uses": burdened(3000),
        **{f"odds, {n} effects and uses": burdened(n) for n in (750, 3000)},
    }
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for title, party in cases.items():
            if all(word in title for word in sys.argv[1:]):
                print(f"{title:34}{pool.submit(measure, title.split(',')[0], party).result()}", flush=True)


if __name__ == "__main__":
    main()
