"""Eating and drinking, and who gets what."""

import pytest
from rulesets.wasteland.wastes import TOWN, party, robot

MUTANT = {"species": "super_mutant"}
NO_RECOVERY = {"sleep_die": 0}


def test_food_and_drink_heal_by_their_numbers_or_dice():
    game = party({"Gecko": 1, "Cola": 1}, Ana={}).rest("short", "Ana.food.1=5")
    assert game["Ana.hp", "supplies.Gecko", "supplies.Cola"] == (19, 0, 0)


def test_plain_food_and_water_need_no_definition_and_heal_nothing():
    game = party(house_rules=NO_RECOVERY, Ana={}).rest(TOWN)
    assert game["Ana.hp", "Ana.exhaustion", "supplies.Food", "supplies.Water"] == (10, 0, 8, 8)


@pytest.mark.parametrize("kind", ["short", TOWN])
def test_more_than_one_is_consumed_and_gives_only_side_effects(kind):
    game = party({"Cram": 1, "Stew": 1, "Roach": 1}, NO_RECOVERY, Ana={})
    plan = f"{kind} Ana.food=Cram,Stew,Roach"
    assert "Stew and Roach would be wasted" in game.warning(plan, "wasted")
    assert game.rest(plan)["Ana.hp", "supplies.Stew", "supplies.Roach"] == (14, 0, 0)
    assert list(game["Ana.effects"]) == ["Rads"]


def test_a_super_mutant_gains_from_two_of_each_but_needs_only_one():
    stock = {"Cram": 3, "Cola": 3}
    assert (
        party(stock, Ana=MUTANT).rest("short Ana.food=Cram,Cram,Cram Ana.drink=Cola,Cola,Cola")["Ana.hp"]
        == 22
    )
    assert party(stock, Ana=MUTANT).rest(f"{TOWN} Ana.food=Cram Ana.drink=Cola")["Ana.exhaustion"] == 0


def test_a_buff_lasts_until_the_next_long_rest_and_a_side_effect_until_removed():
    game = party({"Stew": 1, "Sludge": 1}, Ana={}).rest(TOWN).rest("short")
    assert set(game["Ana.effects"]) == {"Warm", "Gut Rot"}
    assert set(game.rest(TOWN, at="08:00")["Ana.effects"]) == {"Gut Rot"}


def test_robots_do_not_eat_drink_or_tire():
    game = party(Cogs=robot())
    assert "robots do not eat" in game.refusal("long Cogs.drink=Water", override=True)
    assert not game.warning("long", "hungry")
    assert game.rest("long")["supplies.Food", "supplies.Water", "Cogs.exhaustion"] == (9, 9, 0)


def test_a_meal_that_was_eaten_is_still_rolled_when_the_rest_is_abandoned():
    game = party({"Gecko": 1}, Ana={}).rest(TOWN, auto=False)
    assert game.abandon("Ana.food.1=3")["Ana.hp", "supplies.Gecko"] == (15, 0)


def test_a_meal_that_has_gone_missing_is_missed():
    game = party(Ana={}).rest("long", auto=False).set("supplies.Food=0").resume()
    assert game["Ana.exhaustion", "supplies.Food"] == (1, 0)


class TestHunger:
    @pytest.mark.parametrize(
        ("hunger", "stacks"),
        [("one_stack", (0, 3, 3, 3)), ("stack_each", (0, 3, 3, 4)), ("ignored", (0, 0, 0, 0))],
    )
    def test_both_food_only_drink_only_and_neither(self, hunger, stacks):
        game = party(house_rules={"hunger": hunger}, **{name: {"exhaustion": 2} for name in "ABCD"})
        game.rest(f"{TOWN} B.drink=none C.food=none D.food=none D.drink=none")
        assert game[tuple(f"{name}.exhaustion" for name in "ABCD")] == stacks
        assert game["supplies.Food", "supplies.Water"] == (7, 7)

    def test_harmful_fare_still_eases_it(self):
        assert party({"Roach": 1, "Sludge": 1}, Ana={"exhaustion": 3}).rest(TOWN)["Ana.exhaustion"] == 1

    @pytest.mark.parametrize(
        ("plan", "stacks"), [("", 1), ("Ana.drink=none", 2), ("Ana.food=none Ana.drink=none", 2)]
    )
    def test_a_short_rests_meal_removes_one_and_going_without_costs_nothing(self, plan, stacks):
        assert party(Ana={"exhaustion": 2}).rest(f"short {plan}")["Ana.exhaustion"] == stacks

    def test_it_is_warned_of_where_it_costs_something(self):
        game = party({"Food": 1}, Ana={})
        assert "Ana has no drink" in game.warning("long", "hungry")
        assert not game.warning("short", "hungry")
        assert not game.set("house_rules.hunger=ignored").warning("long", "hungry")


class TestNamedMeals:
    def test_they_come_from_ones_own_pack_first_and_before_any_default(self):
        game = party({"Cram": 1, "Cola": 1}, Ana={}, Bo={"pack": {"Cram": 1}}).rest(
            "short Bo.food=cram Bo.drink=Cola"
        )
        assert game["Ana.hp", "Bo.hp", "Bo.pack.Cram"] == (14, 16, 0)

    @pytest.mark.parametrize(
        ("plan", "why"),
        [
            ("Ana.food=Crm", "Did you mean Cram"),
            ("Ana.food=Cram,Cram", "with what the rest of the plan takes"),
            ("Ana.food=Stew", "nothing comes from another's pack"),
            ("Ana.drink=Cram", "Cram is not a drink"),
            ("Ana.food=Moss", "items.Moss.kind=food"),
        ],
    )
    def test_refusals(self, plan, why):
        game = party({"Cram": 1, "Moss": 1}, Ana={}, Bo={"pack": {"Stew": 1}})
        assert why in game.refusal(f"long {plan}", override=True)


class TestDefaultMeals:
    def test_harmless_comes_before_harmful_and_the_harm_is_warned_of(self):
        game = party({"Roach": 3, "Cram": 1, "Water": 3}, Ana={}, Bo={}, Cy={"pack": {"Stew": 1}})
        assert game.parts("long", "food") == {"Ana": ["Cram"], "Bo": ["Roach"], "Cy": ["Stew"]}
        assert "Roach gives Bo Rads" in game.warning("long", "side_effect")

    @pytest.mark.parametrize(("shared", "own_left"), [(2, 1), (1, 0)])
    def test_ones_own_pack_is_opened_only_where_that_feeds_more(self, shared, own_left):
        game = party({"Cram": shared}, Ana={"pack": {"Cram": 1}}, Bo={}).rest("short")
        assert game["Ana.hp", "Bo.hp", "Ana.pack.Cram", "supplies.Cram"] == (14, 14, own_left, 0)

    def test_short_stock_makes_as_many_whole_meals_as_it_can(self):
        game = party({"Food": 1, "Water": 1}, Ana={}, Bo={"pack": {"Food": 1}}, Cy={"pack": {"Water": 1}})
        assert game.rest(TOWN)["Ana.exhaustion", "Bo.exhaustion", "Cy.exhaustion"] == (1, 0, 0)

    @pytest.mark.parametrize(
        ("stock", "hp", "meal"),
        [
            ({"Cram": 3}, "10/60", ["Cram", "Cram"]),
            ({"Cram": 2}, "10/60", ["Cram"]),
            ({"Cram": 3}, 60, ["Cram"]),
            ({"Cram": 2, "Roach": 1}, "10/60", ["Cram"]),
            ({"Food": 3, "Cram": 1}, "10/60", ["Cram"]),
        ],
    )
    def test_a_hurt_super_mutant_has_harmless_seconds_once_all_are_fed(self, stock, hp, meal):
        meals = party(stock, Brick={**MUTANT, "hp": hp}, Bo={}).parts("long", "food")
        assert (meals["Brick"], len(meals["Bo"])) == (meal, 1)

    def test_in_a_short_rest_only_the_hurt_or_exhausted_eat(self):
        game = party(Ana={}, Bo={"hp": 9}, Cy={"hp": 9, "exhaustion": 1})
        assert game.parts("short", "food") == {"Ana": ["Food"], "Bo": [], "Cy": ["Food"]}

    def test_what_a_cook_needs_is_not_eaten(self):
        game = party({"Cram": 1}, Ana={}).rest("short 'Ana.craft=[{spend: {Cram: 1}, gain: {Hash: 1}}]'")
        assert game["Ana.hp", "supplies.Hash"] == (10, 1)
