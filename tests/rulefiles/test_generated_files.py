"""Seeded random files: any text is read or refused, and play, odds and simulation agree on the valid ones."""

import runpy
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product
from pathlib import Path
from random import Random

import pytest

from bedroll import Campaign
from bedroll.engine.game.ruleset import Rest
from bedroll.engine.kernel.dice import Dice
from bedroll.engine.rests.lifecycle import all_steps
from bedroll.engine.rests.play import Play, Progress
from bedroll.engine.rests.proposal import propose

FUZZ = runpy.run_path(Path(__file__).parents[2] / "tools/fuzz.py")
RUNS = 400


def test_any_text_is_played_or_refused_in_our_own_words():
    reached = Counter(FUZZ["attempt"](FUZZ["text"](seed)) for seed in range(150))
    assert min(reached["played"], reached["refused"]) > 15


def every_play(campaign):
    """The chance of each value, from real play with every face of every die."""
    work = campaign.working_copy()
    party, ruleset = work.party, work.ruleset
    steps = all_steps(Rest(ruleset, party, propose(ruleset, party, ruleset.plan()).plan))
    start = {cell: cell.value for step in steps for cell in step.reach.writes}
    cells = {"party.fear": party.party.fear, "supplies.Ration": party.supplies.cell("Ration")}
    cells |= {
        f"{name}.{key}": getattr(sheet, key)
        for name, sheet in party.present.items()
        for key in ("hp", "guard")
    }
    chances, waiting = defaultdict(Counter), [({}, Fraction(1))]
    while waiting:
        answers, chance = waiting.pop()
        for cell, value in start.items():
            cell.value = value
        play = Play(party, Progress(), "seed", auto=True)
        play.give(answers)
        while not play.advance(steps):
            assert play.threat
            play.threat = play.progress.threat = None
        if asked := next((each for each in play.asked if each.key not in answers), None):
            throws = list(product(*(range(1, sides + 1) for sides in Dice.read(asked.dice).sides)))
            waiting += (
                (answers | {asked.key: ",".join(map(str, it))}, chance / len(throws)) for it in throws
            )
        else:
            for path, cell in cells.items():
                chances[path][cell.value] += chance
    return chances


@pytest.mark.parametrize("seed", range(30))
def test_play_odds_and_simulation_agree(seed):
    file = FUZZ["Writer"](Random(seed)).file()
    campaign = Campaign.new({"ruleset": FUZZ["GAME"] + file, **FUZZ["PARTY"]}, seed=1)
    played, odds = every_play(campaign), campaign.odds()
    assert odds.method == "exact"
    for path, chances in played.items():
        assert odds.values[path].chances == chances if path in odds.values else len(chances) == 1, (
            path,
            file,
        )
    journey = campaign.simulate({"days": 1, "each_day": [{"rest": "night"}]}, runs=RUNS, seed=seed)
    for name, simulated in journey.json()["days"][1]["characters"].items():
        chances = played[f"{name}.hp"].items()
        mean = sum(value * chance for value, chance in chances)
        variance = sum((value - mean) ** 2 * chance for value, chance in chances)
        assert abs(simulated["health"]["mean"]["value"] - mean) <= 4 * (variance / RUNS) ** 0.5, (name, file)
