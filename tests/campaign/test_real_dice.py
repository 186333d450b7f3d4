"""Real dice are taken wherever dice are rolled, and nobody is asked for a roll that cannot matter."""

import pytest
from support import campaign, values

from bedroll import Illegal, Invalid


def asked(report):
    return [prompt.key for prompt in report.prompts]


def test_damage_and_healing_take_the_dice_that_were_thrown():
    table = campaign("srd5", {"Rosa Vega": {"hp": 30}, "Bo": {"hp": 30}})
    table.damage({"everyone": "3d6"}, answers={"Rosa.damage": "6,6,5", "Bo.damage": 4})
    assert values(table, "Rosa Vega.hp", "Bo.hp") == (13, 26)
    assert values(table.heal({"Rosa": "1d8+3"}, answers={"Rosa.heal": 2}), "Rosa Vega.hp") == 18


@pytest.mark.parametrize("answers", [{"Bo.damage": 7}, {"Bo.damag": 3}])
def test_an_impossible_or_mistyped_die_deals_no_damage(answers):
    table = campaign("cairn", {"Bo": {"hp": 6}})
    with pytest.raises(Invalid):
        table.damage({"Bo": "1d6"}, answers=answers)
    assert values(table, "Bo.hp") == 6


def test_a_player_previews_only_their_own_dice():
    table = campaign("srd5", {"Ana": {"hp": 30}, "Bo": {"hp": 30}})
    assert [each.key for each in table.seat("Ana").preview_damage({"Ana": "2d6"})] == ["Ana.damage"]
    with pytest.raises(Illegal):
        table.seat("Ana").preview_damage({"Bo": "2d6"})


@pytest.mark.parametrize("game", ["srd5", "pf2e", "cairn", "wasteland"])
@pytest.mark.parametrize(("hp", "is_asked"), [(30, False), (26, False), (25, True)])
def test_healing_is_asked_for_only_if_the_dice_can_matter(game, hp, is_asked):
    potion = {"hp": "2d4+2"} | ({"kind": "medical"} if game == "wasteland" else {})
    table = campaign(game, {"Bo": {"hp": f"{hp}/30"}}, items={"Potion": potion}, supplies={"Potion": 1})
    assert bool(table.preview_use("Bo", "Potion")) == is_asked
    assert bool(table.preview_heal({"Bo": "2d4+2"})) == is_asked
    assert values(table.use("Bo", "Potion", answers={"Bo.Potion": 8}), "Bo.hp", "supplies.Potion") == (30, 0)


@pytest.mark.parametrize(("charges", "prompts"), [(5, []), (4, ["Odo.uses.Wand"])])
def test_charges_that_any_roll_would_fill_are_not_asked_for(charges, prompts):
    wand = {"current": charges, "max": 7, "regain": "1d6+1"}
    report = campaign("srd5", {"Odo": {"hp": 9, "uses": {"Wand": wand}}}).rest("long")
    assert asked(report) == prompts
    assert values(report, "Odo.uses.Wand") == (charges if prompts else 7)


@pytest.mark.parametrize(("hp", "prompts"), [(17, []), (16, ["Bo.hit_die.1"])])
def test_a_hit_die_that_cannot_fall_short_is_spent_without_asking_for_it(hp, prompts):
    table = campaign("srd5", {"Bo": {"hp": f"{hp}/20", "con_mod": 2, "hit_dice": {"d8": 1}}})
    report = table.rest("short", answers={"Bo.spend.1": "d8"})
    assert asked(report) == prompts
    assert values(report, "Bo.hp", "Bo.hit_dice.d8") == ((hp, 1) if prompts else (20, 0))


@pytest.mark.parametrize(("life", "prompts"), [(14, []), (13, ["Bo.life"])])
def test_life_that_the_base_all_but_fills_is_not_asked_for(life, prompts):
    assert asked(campaign("flex", {"Bo": {"life": f"{life}/20", "ps_die": "d8"}}).rest()) == prompts


@pytest.mark.parametrize(("health", "prompts"), [(16, []), (15, ["Bo.block.1"])])
def test_a_block_that_luck_all_but_fills_is_not_asked_for(health, prompts):
    table = campaign("intervals", {"Bo": {"health": f"{health}/20", "luck_mod": 3}})
    assert asked(table.rest("short")) == prompts


@pytest.mark.parametrize(
    ("sheet", "prompts"),
    [
        ({"hp": "27/30"}, []),
        ({"hp": "26/30"}, ["Bo.recovery"]),
        ({"hp": "26/30", "perks": {"Faster Healing": 1}}, []),
        ({"hp": "27/30", "exhaustion": 3}, ["Bo.recovery"]),
        ({"hp": "27/30", "limbs": {"torso": {"threshold": "2/9"}}}, ["Bo.recovery"]),
    ],
)
def test_recovery_is_asked_for_while_halving_or_a_threshold_makes_it_matter(sheet, prompts):
    assert asked(campaign("wasteland", {"Bo": {"end_mod": 2, **sheet}}).rest("long", "place=town")) == prompts


def test_a_house_formula_is_asked_for_as_it_may_do_anything_with_the_die(tmp_path):
    rules = tmp_path / "slow.yaml"
    rules.write_text("name: slow\ngames: [srd5]\namounts:\n  hit_die_healing: usual / 2\n")
    table = campaign("srd5", {"Bo": {"hp": "17/20", "con_mod": 2, "hit_dice": {"d8": 1}}})
    table.add_rules(rules)
    assert asked(table.rest("short", answers={"Bo.spend.1": "d8"})) == ["Bo.hit_die.1"]


@pytest.mark.parametrize(("edition", "level", "hp"), [("2014", 4, 15), ("2014", 3, 30), ("2024", 4, 30)])
def test_healing_between_rests_keeps_to_a_maximum_that_exhaustion_halves(edition, level, hp):
    table = campaign(
        "srd5",
        {"Bo": {"hp": "5/30", "exhaustion": level, "pack": {"Potion": 1}}},
        items={"Potion": {"hp": 40}},
        house_rules={"edition": edition},
    )
    assert values(table.heal({"Bo": 50}), "Bo.hp") == hp
    table.undo()
    assert values(table.use("Bo", "Potion"), "Bo.hp") == hp
