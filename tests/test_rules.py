"""A rest is an ordered list of named rules, and a kind of rest says what it is like."""

from dataclasses import replace

import pytest

from bedroll import rulesets
from bedroll.engine import RestKind, Rule, Step, timed
from bedroll.engine.game.ruleset import Rest
from bedroll.engine.kernel.steps import in_order
from bedroll.engine.rests.lifecycle import all_steps, conclude
from bedroll.engine.rests.plans import read_plan
from bedroll.engine.rests.play import Play, Progress
from bedroll.engine.rests.proposal import propose
from bedroll.formats.party_files import sample_party
from bedroll.schema.forms import plain

GAMES = ["contractors", "flex", "intervals", "srd5", "wasteland"]


def rest_of(ruleset, kind, *assignments):
    party = sample_party(rulesets.load(ruleset.name))
    given = read_plan(ruleset, party, {}, [*assignments, f"rest={kind}"])
    return Rest(ruleset, party, propose(ruleset, party, given).legal().plan)


def with_a_twin(game):
    ruleset = rulesets.load(game)
    main = ruleset.kinds[ruleset.main_rest]
    twin = replace(main, name="twin", covers=(), like=main)
    return replace(ruleset, rests=(twin, *ruleset.rests)), [a for a in ruleset.demo if "rest=" not in a]


@pytest.mark.parametrize("game", GAMES)
def test_a_kind_that_is_like_another_plays_the_same_rest(game):
    ruleset, plan = with_a_twin(game)
    played = []
    for kind in (ruleset.main_rest, "twin"):
        rest = rest_of(ruleset, kind, *plan)
        table = Play(rest.party, Progress(), "1", auto=True)
        table.advance(all_steps(rest))
        played.append(([str(line) for line in table.lines], table.prompts, rest.end))
    assert played[0] == played[1]


def test_a_kind_that_is_like_another_shares_its_limit():
    ruleset, _ = with_a_twin("srd5")
    rest = rest_of(ruleset, "twin")
    conclude(rest)
    name = next(iter(rest.resting))
    assert all(ruleset.wait(rest.party, name, ruleset.kinds[kind]) for kind in ("long", "twin"))
    assert ruleset.wait(rest.party, name, ruleset.kinds["short"]) is None


def test_what_a_kind_refills_does_not_depend_on_its_place():
    ruleset, _ = with_a_twin("srd5")
    assert ruleset.kinds["twin"].refills == ("short", "long", "twin")
    assert ruleset.kinds["short"].refills == ("short",)
    assert RestKind("nap", "Nap", "", 20).refills == ("nap",)


def test_a_rule_that_is_taken_out_plays_no_step():
    ruleset = rulesets.load("srd5")
    without = replace(ruleset, rules=tuple(rule for rule in ruleset.rules if rule.name != "temp_hp"))
    usual, fewer = ({step.name for step in all_steps(rest_of(each, "long"))} for each in (ruleset, without))
    assert usual - fewer == {"temp hp"}


@pytest.mark.parametrize("game", GAMES)
def test_building_steps_leaves_the_party_as_it_was(game):
    ruleset, plan = with_a_twin(game)
    rest = rest_of(ruleset, ruleset.main_rest, *plan)
    all_steps(rest)
    rest.party.supplies.cell("Something New")
    assert plain(rest.party) == plain(sample_party(rulesets.load(game)))


def test_a_rule_cannot_name_a_rest_that_the_game_lacks():
    with pytest.raises(ValueError, match="lnog"):
        replace(rulesets.load("srd5"), rules=(Rule("nap", lambda rest: (), rests=("lnog",)),))


def test_timed_steps_play_by_the_clock_in_the_place_of_the_first():
    def steps(*names):
        return [Step(None, name, print) for name in names]

    mixed = [
        *steps("a"),
        *timed(9, 0, steps("b")),
        *steps("c"),
        *timed(3, 1, steps("d")),
        *timed(3, 0, steps("e")),
    ]
    assert [step.key for step in in_order(mixed)] == ["a", "e", "d", "b", "c"]


def test_the_command_lists_the_rules_in_order(shell):
    listing = shell("rules srd5").output.partition("Rules, in order")[2]
    places = [listing.index(f"\n  {name} ") for name in ("hit_dice", "hp", "temp_hp", "slots", "resets")]
    assert places == sorted(places)
