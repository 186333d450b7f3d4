"""Rule files in a campaign: their order among a game's rules, and adding, removing and carrying them."""

import json

import pytest
from rule_file_support import GAME, playing, rule
from support import campaign, values

from bedroll import Campaign
from bedroll.schema.documents.document import parse_yaml
from bedroll.schema.errors import Illegal, Invalid

COOK = "# Ours\nname: Cooks\nsheet: {chef: yes/no}\nrules:\n  meal: {in: main, if: chef, do: temp_hp += 3}\n"


@pytest.mark.parametrize(
    ("rules", "hp"),
    [
        ("rules: {toll: {in: long, do: hp -= 5}}", 35),
        ("rules: {toll: {in: long, before: hp, do: hp -= 5}}", 40),
        ("rules: {hp: {do: hp += 1}}", 5),
        ("rules: {hp: {in: week, do: hp += 1}}\nrests: {week: {like: long}}", 40),
        ("rules: {hp: off, a: {after: hp, do: hp += 1}, b: {after: hp, do: hp = hp * 2}}", 10),
    ],
)
def test_a_rule_goes_after_the_games_own_or_where_it_says(rules, hp):
    assert values(playing(rules, {"Ana": {"hp": "4/40"}}, "srd5").rest("long", auto=True), "Ana.hp") == hp


def test_a_group_of_hit_dice_fills_from_the_largest():
    sheets = {"Ana": {"hp": 9, "hit_dice": {"d6": "0/2", "d10": "0/2"}}}
    report = playing(rule("hit_dice += 3"), sheets, "srd5").rest("short", auto=True)
    assert values(report, "Ana.hit_dice.d10", "Ana.hit_dice.d6") == (2, 1)


def test_a_later_file_builds_on_an_earlier_amount():
    table = campaign("srd5", {"Ana": {"hp": "0/40"}})
    table.add_rules(
        "name: a\namounts: {long_rest_hp: usual / 2}", "name: b\namounts: {long_rest_hp: usual - 3}"
    )
    assert values(table.rest("long", auto=True, override=True), "Ana.hp") == 17


@pytest.mark.parametrize("game", ["contractors", "flex", "intervals", "srd5", "wasteland"])
def test_a_file_for_any_game_is_checked_and_played_in_each(game):
    table = Campaign.sample(game, seed=1)
    rules = "party: {nights: count}\nrests: {nap: {takes: 1h}}\n" + rule(
        "party.nights += 1", "in: nap", "for: party"
    )
    assert table.check_rules(rules)[game] > 0
    table.add_rules(rules)
    assert values(table.rest("nap", auto=True), "party.nights") == 1


def test_adding_a_name_again_replaces_the_file_and_keeps_what_fits():
    table = playing(COOK, {"Ana": {"hp": 9, "chef": True}}, "srd5")
    table.add_rules(COOK.replace("+= 3", "+= 5"))
    assert list(table.rule_files()) == ["Cooks"]
    assert values(table.rest("long", auto=True), "Ana.temp_hp") == 5


def test_dropping_values_needs_an_override_and_is_undone_whole():
    table = playing(COOK, {"Ana": {"hp": 9, "chef": True}, "Bo": {"hp": 9}}, "srd5")
    with pytest.raises(Illegal) as raised:
        table.remove_rules("cooks")
    assert [each.path for each in raised.value.problems] == ["Ana.chef"]
    table.remove_rules("cooks", override=True)
    assert table.rule_files() == {}
    table.undo()
    assert values(table, "Ana.chef") is True


def test_rules_do_not_change_in_an_open_rest():
    table = playing(rule("hp += d6"))
    table.rest()
    with pytest.raises(Illegal, match="while a rest is open"):
        table.add_rules("sheet: {grit: number}\n\nname: more")


@pytest.mark.parametrize("format", ["yaml", "json"])
def test_an_export_carries_the_files_with_their_comments(format):
    table = playing(COOK.replace("temp_hp", "guard"), {"Ana": {"hp": 9, "chef": True}})
    again = Campaign.new(parse_yaml(table.export(format)))
    assert again.rule_files() == table.rule_files()
    assert values(again.rest(auto=True), "Ana.guard") == 3


def test_content_that_is_not_from_a_file_may_not_name_a_path(tmp_path):
    (tmp_path / "ours.yaml").write_text(COOK)
    with pytest.raises(Invalid, match="cannot be followed"):
        campaign("srd5", {"Ana": {"hp": 9}}, rules=[str(tmp_path / "ours.yaml")])


def test_a_campaign_opens_and_simulates_once_its_files_are_gone(shell):
    (shell.folder / "game.yaml").write_text(GAME + rule("hp += d6"))
    shell("new --ruleset game.yaml Ana=3/30")
    (shell.folder / "game.yaml").unlink()
    assert shell("rules show trial").stdout.startswith(GAME)
    journey = {"days": 2, "each_day": [{"rest": "night"}]}
    with Campaign.open(shell.file) as table:
        one, two = (table.simulate(journey, runs=300, seed=1, jobs=jobs).json() for jobs in (1, 2))
    assert one == two


def test_check_finds_a_fault_that_only_play_can_and_needs_no_campaign(shell):
    (shell.folder / "ours.yaml").write_text("games: srd5\n" + rule("temp_hp = 6 / con_mod"))
    assert "line 5" in shell("rules check ours.yaml", status=1).stderr
    (shell.folder / "ours.yaml").write_text("games: srd5\n" + rule("temp_hp = con_mod"))
    assert "No mistakes" in shell("rules check ours.yaml").stdout
    assert not shell.file.exists()


def test_the_schema_for_editors_takes_a_good_file_and_not_a_misspelt_key(shell):
    from jsonschema import Draft202012Validator

    validator = Draft202012Validator(json.loads(shell("rules --schema rules").stdout))
    assert validator.is_valid(parse_yaml(GAME + rule("hp += 1")).data)
    assert not validator.is_valid({"rules": {"r": {"does": "hp += 1"}}})
