"""Saves one campaign per ruleset in tests/fixtures/format-N, for every later version to keep opening.

Each has history, a rule file, an undone entry and an open rest. A released format is never made again.
"""

import json
from pathlib import Path

from bedroll import Campaign, rulesets
from bedroll.campaign.storage.database import FORMAT

FOLDER = Path(__file__).parent.parent / "tests" / "fixtures" / f"format-{FORMAT}"


def play(campaign):
    game = campaign.working_copy()
    names = list(game.party.characters)
    campaign.links.make_missing()
    campaign.rest(None, *game.ruleset.demo, auto=True)
    campaign.add_rules("weather")
    campaign.note("The bridge is out", secret=True)
    campaign.time("+2d")
    campaign.damage(dict.fromkeys(names, 6))
    # Dice to regain give every game something to wait for.
    campaign.set(*(f"{name}.uses.Charm={{current: 0, max: 6, regain: 1d4}}" for name in names[:2]))
    with campaign.command():
        report = campaign.rest()
        campaign.answer(report.prompts[0].key)
    campaign.damage({names[0]: 1})
    campaign.undo()


def held(campaign):
    """What the file holds, as the version that made it tells."""
    status = campaign.status().json()
    return {
        "party": status["party"],
        "prompts": [prompt["key"] for prompt in status["prompts"]],
        "log": [[each.title, *(line.why for line in each.lines)] for each in campaign.log(None)],
        "links": {name: link.token for name, link in campaign.links.kept().items()},
    }


if __name__ == "__main__":
    FOLDER.mkdir(parents=True, exist_ok=True)
    for ruleset in rulesets.names():
        file = FOLDER / f"{ruleset}.bedroll"
        file.unlink(missing_ok=True)
        with Campaign.sample(ruleset, file, seed=1) as campaign:
            play(campaign)
            file.with_suffix(".json").write_text(json.dumps(held(campaign), indent=1) + "\n")
        print(file.name)
