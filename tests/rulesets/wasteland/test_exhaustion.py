"""Tests, and what Exhaustion does to them and to healing."""

import pytest
from rulesets.wasteland.wastes import TOWN, injured, party, robot


@pytest.mark.parametrize(
    ("end_mod", "answer", "injury"),
    [(-30, 20, "none"), (30, 1, "minor"), (30, 2, "none"), (-30, "pass", "none"), (30, "fail", "minor")],
)
def test_a_natural_twenty_always_succeeds_and_a_one_always_fails(end_mod, answer, injury):
    game = party(Ana={"end_mod": end_mod, **injured(head="minor")}).rest(TOWN, f"Ana.mend.head={answer}")
    assert game["Ana.limbs.head.injury"] == injury


@pytest.mark.parametrize(("stacks", "dice", "temp_hp"), [(4, "20", 5), (5, "20,12", 0), (5, "20,20", 5)])
def test_five_stacks_keep_the_lower_of_two_dice(stacks, dice, temp_hp):
    assert party(Ana={"exhaustion": stacks}).rest("long", f"Ana.camp={dice}")["Ana.temp_hp"] == temp_hp


def test_tests_after_the_meal_use_the_stacks_after_it():
    game = party(Ana={"exhaustion": 5}, Bo={"exhaustion": 4})
    game.rest("long camp=normal Ana=lookout Bo=lookout Bo.food=none", "Ana.lookout=9 Bo.lookout=18,3")
    assert "Bo: the watch fails" in game.told


@pytest.mark.parametrize(("stacks", "hp"), [(4, 10 + 7 + 9), (5, 10 + 3 + 4)])
def test_three_stacks_after_the_meal_halve_each_total_rounding_down(stacks, hp):
    game = party({"Gecko": 1, "Cola": 1}, Ana={"exhaustion": stacks}).rest(
        TOWN, "Ana.food.1=3 Ana.recovery=9"
    )
    assert game["Ana.hp"] == hp


def test_they_halve_a_medical_item_and_a_doctor_too():
    game = party({"Bandage": 1}, Ana={"exhaustion": 3, **injured(head="minor")}, Doc={})
    assert game.rest("short Doc.treat=Ana", "Doc.treat.Ana.head=20 Doc.treat.Ana.head.hp=3")["Ana.hp"] == 11
    assert game.rest(f"{TOWN} Ana=town Ana.heal=9", "Ana.recovery=1")["Ana.hp"] == 15


@pytest.mark.parametrize(("stacks", "dying"), [(4, False), (5, True)])
def test_six_stacks_are_dying(stacks, dying):
    game = party({}, Ana={"exhaustion": stacks}).rest(TOWN)
    assert ("is Dying" in game.told) == dying
    assert any("Dying" in each.advice for each in game.campaign.status().warnings) == dying


def test_robots_are_immune():
    game = party(Cogs=robot(exhaustion=6)).rest("long", "Cogs.camp=20")
    assert game["Cogs.temp_hp"] == 5
    assert not game.campaign.status().warnings


def test_status_reminds_the_gm_of_a_day_without_rest():
    game = party(Ana={}, Cogs=robot()).rest(TOWN)
    game.campaign.time("+23h")
    assert not game.campaign.status().warnings
    game.campaign.time("+1h")
    assert [each.path for each in game.campaign.status().warnings] == ["Ana.exhaustion"]
