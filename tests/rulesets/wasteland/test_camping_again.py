"""The meal of an abandoned rest counts for the one that takes its place."""

import pytest
from rulesets.wasteland.wastes import party

AMBUSH, AGAIN = "long camp=normal threat_dc=12", "long camp=normal"
NO_RECOVERY = {"sleep_die": 0}


def driven_off(stock, house_rules=None, **ana):
    return party(stock, NO_RECOVERY | (house_rules or {}), Ana=ana).rest(AMBUSH).abandon()


@pytest.mark.parametrize("ambushes", [1, 2])
@pytest.mark.parametrize("hunger", ["one_stack", "ignored"])
def test_nobody_eats_heals_or_is_eased_twice(ambushes, hunger):
    game = driven_off({"Cram": 3, "Water": 1}, {"hunger": hunger}, exhaustion=4)
    if ambushes == 2:
        game.rest(AMBUSH).abandon()
    assert not game.warning(AGAIN, "hungry")
    game.rest(AGAIN, at="+2h")
    assert game["Ana.hp", "Ana.exhaustion", "supplies.Cram", "Ana.earlier_meals"] == (14, 2, 2, {})


def test_nobody_goes_hungry_twice():
    assert driven_off({}).rest(AGAIN)["Ana.exhaustion"] == 1


def test_half_a_meal_can_be_made_whole():
    game = driven_off({"Food": 2}).set("supplies.Water=1").rest(AGAIN)
    assert game["Ana.exhaustion", "supplies.Food", "supplies.Water"] == (0, 1, 0)


def test_a_second_supper_that_is_named_is_wasted():
    game = driven_off({"Cram": 2, "Water": 1})
    assert "has had Cram" in game.warning(f"{AGAIN} Ana.food=Cram", "wasted")
    assert game.rest(f"{AGAIN} Ana.food=Cram")["Ana.hp", "supplies.Cram"] == (14, 0)


def test_its_buff_lasts_beyond_the_second_rest():
    assert list(driven_off({"Stew": 1, "Water": 1}).rest(AGAIN)["Ana.effects"]) == ["Warm"]


def test_it_does_not_count_once_the_night_is_over():
    game = driven_off({"Food": 2, "Water": 2}).rest(AGAIN, at="+6h")
    assert game["supplies.Food", "Ana.earlier_meals"] == (0, {})


def test_a_rest_given_up_before_supper_leaves_it_to_come():
    game = party(Ana={}).rest("long", auto=False).abandon()
    assert game.set("supplies.Food=0").rest(AGAIN)["Ana.exhaustion"] == 1


def test_a_short_rest_has_its_own_meal_and_only_one():
    game = party({"Gecko": 3}, Ana={}).rest("short", auto=False).abandon("Ana.food.1=1").rest("short")
    assert game["Ana.hp", "supplies.Gecko"] == (13, 2)
    assert driven_off({"Cram": 2}).rest("short").rest(AGAIN)["Ana.hp", "supplies.Cram"] == (18, 0)
