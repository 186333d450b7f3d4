"""The guided rest, played through a real pseudo-terminal."""

import os
import re
import signal

import pytest
from support import look

from bedroll import rulesets

ENTER = ""


def saved(shell, *paths):
    party = shell.json("status")["party"]
    return tuple(look(party, path) for path in paths)


def open_plan(shell):
    return shell.json("status")["rest"]["plan"]


def test_a_night_with_menus_real_dice_an_ambush_a_ctrl_c_and_a_resume(table, terminal):
    gm = terminal("rest")
    assert gm.shows("1 Ana sleep · food Food · drink Water")
    assert gm.shows("Warning: Nobody keeps watch")
    assert gm.type("2", "activity").shows("7 town ✗ there are no town services")
    assert gm.type("6").shows("2 Bo lookout")
    assert not gm.shows("Warning")
    assert gm.type("0", "threat difficulty", "15").shows("threat Difficulty 15")

    assert gm.type(ENTER).shows("Camp ? Ana: setting up camp d20 + END 2 against 10")
    assert gm.type("21").shows('d20 cannot show "21"')
    assert gm.type("12").shows("d20 (12) + END 2 = 14 against 10, success")
    assert gm.type("fail").shows("? Bo: keeping watch")
    assert gm.type("3").shows("Ambush! Everyone is Surprised")
    assert gm.shows("`bedroll resume` or `bedroll abandon`")
    assert gm.status == 3

    table("damage Ana=4")
    gm = terminal("resume").type(ENTER)
    assert gm.type("9").shows("Ana HP 1 → 12: d20 (9) + END 2")
    assert gm.ctrl_c().shows("waits for: Bo: Recovery d8 (Bo.recovery)")
    assert gm.status == 3

    gm = terminal("resume").type(ENTER, "8")
    assert gm.shows("the Long Rest is complete")
    assert gm.status == 0
    assert saved(table, "Ana.hp", "Bo.hp", "supplies.Food", "time") == (12, 18, 12, "day 2 04:00")


def test_the_menus_offer_no_lookout_after_the_ambush(table, terminal):
    table("rest camp=normal threat_dc=12 --auto", 3)
    gm = terminal("resume").type("2", "activity")
    assert gm.shows("6 town")
    assert not gm.shows("6 lookout")
    assert gm.type("lookout").shows("the time for Watch has passed")


def test_enter_and_auto_roll_the_same_dice_as_the_option_and_undo_as_one(table, terminal):
    before = table.json("status")["party"]
    assert terminal("rest").type(ENTER, ENTER, ENTER, "auto").status == 0
    after = table.json("status")["party"]
    assert table.json("undo")["party"] == before
    assert table.json("rest --auto")["party"] == after


def test_a_mistyped_die_is_taken_back(table, terminal):
    gm = terminal("rest place=town").type(ENTER)
    assert gm.type("back").shows("no answer to take back")
    assert gm.type("2", "back").shows("? Ana: Recovery")
    assert gm.type("?").shows("`back` takes back an answer")
    assert gm.type("\udcff").shows("cannot show")
    assert gm.type("12", "1").status == 0
    assert saved(table, "Ana.hp") == (19,)


def test_a_closed_terminal_loses_no_answer(table, terminal):
    gm = terminal("rest place=town").type(ENTER, "9")
    os.kill(gm.pid, signal.SIGKILL)
    assert saved(table, "Ana.hp") == (16,)
    assert [prompt["key"] for prompt in table.json("status")["prompts"]] == ["Bo.recovery"]


@pytest.mark.parametrize("leaving", ["\x03", "\x04", "quit"], ids=ascii)
def test_leaving_at_the_plan_changes_nothing(table, terminal, leaving):
    before = table.file.read_bytes()
    gm = terminal("rest --at 23:00").type("Bo=lookout", leaving)
    assert gm.shows("Nothing was changed.")
    assert gm.status == 1
    assert table.file.read_bytes() == before


def test_a_slip_in_a_menu_is_asked_again_in_place(table, terminal):
    gm = terminal("rest")
    assert gm.type("?").shows("A number or a name opens that part")
    assert gm.type("9").shows("there is no number 9 on the list")
    assert gm.type("Anna").shows("Did you mean Ana?")
    assert gm.type("Bo=nap").shows('"nap" is not a choice here')
    assert gm.type("ana", "1", "lookot").shows("Did you mean lookout? A number")
    assert gm.type("lookout", "1", "food", "none").shows("1 Ana lookout · drink Water")


def test_typed_assignments_and_an_illegal_plan(table, terminal):
    table("set 'items.Iron Ration.kind=food' 'supplies.Iron Ration=2'")
    gm = terminal("rest").type("Ana.food=Iron Ration", "Bo=lookout 'Bo.food=Iron Ration'", "Ana=town")
    assert gm.shows("Cannot: Ana: there are no town services")
    assert gm.type(ENTER).shows("the plan cannot be played yet")
    gm.type("back", ENTER)
    parts = open_plan(table)["characters"].values()
    assert [(part["do"], *part["food"]) for part in parts] == [
        ("sleep", "Iron Ration"),
        ("lookout", "Iron Ration"),
    ]


def test_lists_of_records_and_counts_come_from_menus_too(shell, terminal):
    shell("new --sample wasteland")
    gm = terminal("rest place=town Marrow=care Wren=town Wren.service=shop")
    assert gm.type("Marrow", "treat").shows("6 Cogs ✗")
    gm.type("Brick", "item", "Splint", ENTER, "y", "1", ENTER, ENTER)
    gm.type("Wren", "spend", "Scrap: 2, Ditch Water: 1", "0", "sit out", "5, 6", ENTER)
    plan = open_plan(shell)
    assert plan["characters"]["Marrow"]["treat"] == [
        {"who": "Brick", "limb": "right_arm", "item": "Splint", "hp_only": False},
        {"who": "Dutch", "limb": "left_leg", "item": "Rag Bandage", "hp_only": False},
    ]
    assert plan["characters"]["Wren"]["spend"] == {"Scrap": 2, "Ditch Water": 1}
    assert plan["sit_out"] == ["Juniper", "Cogs"]


def test_the_gm_says_what_was_found(table, terminal):
    gm = terminal("rest place=town Bo=scavenge -a Ana.recovery=1 -a Bo.recovery=1").type(ENTER)
    assert gm.shows("[like Rope: 2, Nails: 5]")
    assert gm.type("Scrap: 3").status == 0
    assert saved(table, "supplies.Scrap") == (3,)


def test_what_happens_elsewhere_meanwhile_is_noticed(table, terminal):
    gm = terminal("rest place=town")
    table("set supplies.Food=1")
    assert gm.type(ENTER).shows("The party has changed meanwhile")
    gm.type(ENTER)
    table("resume -a Ana.recovery=9", 3)
    assert gm.type("20").shows("That has been answered elsewhere. ? Bo: Recovery")
    assert saved(table, "Ana.hp") == (16,)


def test_an_illegal_rest_is_refused_before_any_menu(table, terminal):
    table("rest --auto")
    gm = terminal("rest")
    assert gm.shows("next Long Rest: day 2 22:00")
    assert gm.status == 1


def test_a_warning_is_shown_once(table, terminal):
    gm = terminal("rest short Ana.food=Food,Food")
    assert gm.shows("would be wasted")
    assert not gm.type(ENTER).shows("would be wasted")
    assert gm.status == 0


def test_abandoning_asks_for_the_last_rolls(table, terminal):
    table("set 'items.Stew={kind: food, hp: 1d6}' supplies.Stew=1")
    table("rest place=town Ana.food=Stew", 3)
    gm = terminal("abandon").type("4")
    assert gm.shows("the Long Rest is abandoned")
    assert saved(table, "Ana.hp") == (9,)


@pytest.mark.parametrize(("option", "status"), [("--auto", 0), ("--json", 3)])
def test_options_that_never_ask(table, terminal, option, status):
    assert terminal(f"rest {option}").status == status


def test_the_first_letter_of_a_choice_is_enough(shell, terminal):
    shell("new --sample intervals")
    gm = terminal("rest short").type(ENTER)
    assert gm.shows("health / energy")
    gm.type("e", "quit")
    assert not gm.shows("is not a choice")
    assert "Pim.into.1" not in [prompt["key"] for prompt in shell.json("status")["prompts"]]


@pytest.mark.parametrize("ruleset", rulesets.names())
def test_every_menu_of_every_game_opens_and_enter_plays_the_night(shell, terminal, ruleset):
    shell(f"new --sample {ruleset} --seed 1")
    gm = terminal("rest")
    for part in "01":
        menu = gm.screen if gm.type(part).shows("Change which?") else ""
        fields = re.findall(r"^ {1,2}(\d+)  ", menu, re.MULTILINE)
        while fields:
            gm.type(fields.pop())
            while not gm.shows("Enter to go ahead"):
                gm.type(ENTER)
            gm.type(part)
        if not gm.shows("Enter to go ahead"):
            gm.type(ENTER)
    for _ in range(200):
        if gm.type(ENTER).status is not None:
            break
    assert gm.status == 0
    guided = shell.json("status")["party"]
    shell("undo")
    assert shell.json("rest --auto")["party"] == guided
