"""What a rest checks at its start, it checks again after an edit; and what it ends, it ends when finished."""

import pytest
from support import campaign, values

from bedroll import Illegal

THREATS = {
    "srd5": ("long", "threat_at=90"),
    "wasteland": ("long", "camp=normal", "threat_dc=12"),
    "contractors": ("camp", "threat=yes"),
    "intervals": ("long", "place=civilized", "threat_at=90"),
}


def ambushed(game, **sheet):
    health = "health" if game == "intervals" else "hp"
    sheets = {"Ana": {health: "5/20", **sheet}, "Bo": {health: "5/20"}}
    played = campaign(game, sheets, time="day 5 22:00", supplies={"Food": 9, "Water": 9})
    assert played.rest(*THREATS[game], auto=True).prompts[0].kind == "threat"
    return played


@pytest.mark.parametrize("game", THREATS)
def test_someone_felled_in_mid_rest_is_warned_of(game):
    played = ambushed(game)
    played.damage({"Ana": 50})
    assert "down" in [each.code for each in played.preview_resume().warnings]
    assert "down" in [each.code for each in played.resume(override=True, auto=True).warnings]


@pytest.mark.parametrize("game", THREATS)
def test_a_scratch_brings_no_warning_of_what_the_rest_has_already_done(game):
    played = ambushed(game)
    played.damage({"Ana": 1})
    assert played.resume(auto=True).warnings == []


def test_a_limit_that_an_edit_breaks_refuses_until_the_gm_rules():
    played = ambushed("srd5")
    played.damage({"Ana": 50})
    for go_on in (played.resume, lambda: played.answer("threat")):
        with pytest.raises(Illegal, match=r"1 HP.*Try sit_out\+=Ana"):
            go_on()
    assert played.preview_resume().problems[0].fixes
    assert values(played.resume("sit_out=Ana", auto=True), "Ana.hp", "Bo.hp") == (0, 20)
    played.undo()
    report = played.resume(override=True, auto=True)
    assert values(report, "Ana.hp") == 20
    assert any(line.basis == "ruling" and "1 HP" in line.text for line in report.lines)


def test_someone_felled_between_two_prompts_spends_no_hit_die():
    played = campaign("srd5", {"Ana": {"hp": "5/20", "hit_dice": {"d8": 2}}})
    [prompt] = played.rest("short").prompts
    [blocked] = played.damage({"Ana": 5}).prompts
    assert (blocked.kind, blocked.for_gm) == ("resume", True)
    with pytest.raises(Illegal, match="1 HP"):
        played.roll_all()
    assert played.set("Ana.hp=1").prompts[0].key == prompt.key


def test_what_was_overridden_at_the_start_is_not_refused_again():
    played = campaign("srd5", {"Ana": {"hp": "0/20"}, "Bo": {"hp": 9}})
    played.rest("long", "threat_at=90", override=True, auto=True)
    played.damage({"Bo": 1})
    assert values(played.resume(auto=True), "Ana.hp") == 20


@pytest.mark.parametrize("game", THREATS)
def test_the_clock_cannot_go_back_under_an_open_rest(game):
    with pytest.raises(Illegal, match="a rest is open"):
        ambushed(game).set("time=day 2 22:00")


@pytest.mark.parametrize("game", THREATS)
def test_an_effect_ends_only_when_its_rest_is_finished(game):
    kind = THREATS[game][0]
    played = ambushed(game, effects={"Curse": {"until": kind}})
    assert values(played.abandon(), "Ana.effects.Curse.until") == kind
    played.undo()
    assert values(played.resume(auto=True), "Ana.effects.Curse") is None


def test_an_effect_that_the_rest_renews_stays():
    played = campaign(
        "wasteland",
        {"Ana": {"hp": 20, "effects": {"Well Fed": {"until": "long"}, "Chill": {"until": "long"}}}},
        items={"Stew": {"kind": "food", "buff": "Well Fed"}},
        supplies={"Stew": 1, "Water": 1},
    )
    played.rest("long", "camp=normal", "threat_dc=12", auto=True)
    assert list(played.resume(auto=True).party.characters["Ana"].effects) == ["Well Fed"]
