"""Campaigns that play a few lines of a rule file."""

import textwrap

import pytest

from bedroll import Campaign
from bedroll.schema.errors import Invalid

GAME = """\
game: trial
temporary_health: guard
sheet:
  hp: pool
  guard: count
  level: number
  luck: number
  marks: count
  cook: yes/no
  die: dice
  focus: pool
  mood: [calm, grim]
  projects: pools
party: {fear: count, sky: text}
plan: {place: [wilds, haven], trap: {type: number, secret: yes}}
rests:
  halt: {takes: 30m}
  night: {takes: 8h, activities: 2}
"""


def playing(rules, characters=None, ruleset=GAME, **party):
    characters = characters or {"Ana": {"hp": "4/40", "level": 3}}
    rules = [textwrap.dedent(rules) + "\n\n"]
    return Campaign.new({"ruleset": ruleset, "rules": rules, "characters": characters, **party}, seed=1)


def rule(do, *keys):
    """A file with one rule, `r`, whose `do` starts on line 4."""
    lines = "".join(f"      {line}\n" for line in do.split("\n"))
    return "rules:\n  r:\n    do: |\n" + lines + "".join(f"    {key}\n" for key in keys)


def mistakes(rules, ruleset=GAME):
    with pytest.raises(Invalid) as raised:
        playing(rules, ruleset=ruleset)
    return raised.value.problems


def texts(report):
    return [str(line) for line in report.lines]
