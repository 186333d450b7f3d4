"""The two rests: how long, how often, and what they reset."""

import pytest
from rulesets.wasteland.wastes import TOWN, injured, party

from bedroll import Campaign, rulesets

SPENT = {
    "luck": "1/5",
    "uses": {"Rush": "0/2", "Wind": {"current": 0, "max": 1, "resets": "short"}},
    "effects": {"Blessed": {"until": "long"}},
}


def test_the_main_rest_is_long_and_lasts_six_hours():
    assert party(Ana={}).rest()["time"] == "day 1 14:00"


def test_a_short_rest_is_an_hour_with_no_camp_recovery_or_mending():
    game = party(Ana=injured(head="minor")).rest("short", auto=False)
    assert game["time", "Ana.hp", "Ana.limbs.head.injury"] == ("day 1 09:00", 10, "minor")


@pytest.mark.parametrize("activity", ["sleep", "care", "read", "scavenge"])
def test_a_short_rest_has_no_activities(activity):
    assert "rest is long" in party(Ana={}).refusal(f"short Ana={activity}")


def test_each_takes_one_activity():
    assert "not a choice" in party(Ana={}).refusal("long Ana=sleep,lookout")


@pytest.mark.parametrize(("hours", "next_rest"), [(24, "day 2 08:00"), (16, "day 2 00:00")])
def test_long_rests_are_a_day_apart_from_start_to_start(hours, next_rest):
    game = party(house_rules={"hours_between_long_rests": hours}, Ana={}).rest(TOWN)
    game.campaign.time(f"+{(hours - 6) * 60 - 1}m")
    assert f"next Long Rest: {next_rest}" in game.refusal(TOWN)
    assert game.rest(TOWN, at="+1m")["supplies.Food"] == 7


def test_the_limit_is_each_characters_own_and_the_gm_can_pass_it():
    game = party(Ana={}, Bo={}).rest(f"{TOWN} sit_out=Bo")
    assert "for Ana" in game.refusal(TOWN)
    assert "Overridden" in game.rest(f"{TOWN} sit_out=Ana").rest(TOWN, override=True).told


def test_there_is_one_short_rest_between_long_ones():
    game = party(Ana={}).rest("short")
    assert "after a Long Rest" in game.refusal("short", at="+48h")
    assert "after a Long Rest" in game.rest(f"{TOWN} threat_dc=9").abandon().refusal("short")
    assert game.rest(TOWN).rest("short")["time"] == "day 1 16:00"


def test_a_day_allows_two_meals_or_four_for_a_super_mutant():
    game = party(
        {"Cram": 9}, {"sleep_die": 0, "hunger": "ignored"}, Ana={}, Brick={"species": "super_mutant"}
    )
    assert game.rest("short").rest(TOWN)["Ana.hp", "Brick.hp", "supplies.Cram"] == (18, 26, 3)


@pytest.mark.parametrize(
    ("plan", "after"),
    [("short", (0, 1, 1, True)), (TOWN, (2, 1, 1, False)), (f"{TOWN} refill_luck=yes", (2, 1, 5, False))],
)
def test_resets(plan, after):
    game = party(Ana=SPENT, Bo={}).rest(plan)
    assert (*game["Ana.uses.Rush", "Ana.uses.Wind", "Ana.luck"], "Blessed" in game["Ana.effects"]) == after
    assert game["Bo.luck"] is None


def test_resets_wait_until_the_rest_is_complete():
    game = party(Ana=SPENT, Bo={}).rest(f"{TOWN} refill_luck=yes", "Ana.recovery=5", auto=False)
    assert game["Ana.hp", "Ana.uses.Rush", "Ana.luck"] == (15, 0, 1)


def test_again_repeats_the_place_and_activities_but_no_secret_result_or_purchase():
    game = (
        party(Ana={}, Bo={})
        .rest(f"{TOWN} workbench=yes threat_dc=9 Ana=town Ana.gain.Map=1 Bo=lookout")
        .resume()
    )
    plan = game.preview(again=True, at="08:00").plan
    assert (plan["place"], plan["workbench"], plan["threat_dc"]) == ("town", True, None)
    assert [(part["do"], part["gain"]) for part in plan["characters"].values()] == [
        ("town", {}),
        ("lookout", {}),
    ]
    assert party(Ana={}).rest("long camp=good").preview(again=True, at="08:00").plan["camp"] is None


@pytest.mark.parametrize("kind", ["short", "long"])
def test_the_sample_party_takes_each_rest_unaided(kind):
    assert Campaign.sample("wasteland", seed=1).rest(kind, auto=True).rest is None


def test_the_resolved_plan_is_itself_a_plan_with_the_same_meaning():
    game = Campaign.sample("wasteland")
    plan = game.preview(None, *rulesets.load("wasteland").demo, "Juniper=read").plan
    again = game.preview(plan=plan)
    assert (again.problems, again.plan) == ([], plan)
