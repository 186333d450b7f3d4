"""Starting a campaign, and the changes between rests."""

import json

import pytest
from support import campaign, values

from bedroll import Campaign, Illegal, Invalid, Unavailable


def test_a_campaign_in_a_file_is_there_when_opened_again(tmp_path):
    party = tmp_path / "party.yaml"
    party.write_text("ruleset: wasteland\ncharacters:\n  Ana: {hp: 30}\n")
    with Campaign.new(party, tmp_path / "saved") as started:
        started.damage({"Ana": 7})
    with Campaign.open(str(tmp_path / "saved")) as opened:
        assert values(opened, "Ana.hp", "time") == (23, "day 1 08:00")


def test_a_campaign_in_memory_writes_no_file(shell):
    with Campaign.sample("wasteland") as sample:
        assert sample.rest(auto=True).rest is None
    assert not list(shell.folder.iterdir())


@pytest.mark.parametrize(
    ("party", "error", "message"),
    [
        ({"ruleset": "wastland"}, (Invalid, Unavailable), "Did you mean wasteland"),
        ({"ruleset": "wasteland", "characters": {"Ana": {"hp": 3, "lukc": 1}}}, Invalid, "Did you mean luck"),
    ],
)
def test_a_refused_party_leaves_no_file(tmp_path, party, error, message):
    with pytest.raises(error, match=message):
        Campaign.new(party, tmp_path / "saved")
    assert not list(tmp_path.iterdir())


def test_campaigns_without_a_seed_get_their_own_dice():
    first, second = (Campaign.sample("wasteland").rest(auto=True).lines for _ in range(2))
    assert first != second


@pytest.mark.parametrize(
    ("assignment", "path", "value"),
    [
        ("Ana.hp=20", "Ana.hp", 20),
        ("Ana.hp=20", "Ana.hp.max", 40),
        ("characters.ana.HP=7/9", "Ana.hp.max", 9),
        ("Ana.hp+=99", "Ana.hp", 40),
        ("Ana.hp-=99", "Ana.hp", 0),
        ("Ana.End Mod=-1", "Ana.end_mod", -1),
        ("supplies.food-=4", "supplies.Food", 10),
        ("supplies.Rope+=2", "supplies.Rope", 2),
        ("supplies.Food=", "supplies.Food", 0),
        ("characters.Dr. Li.hp=20/20", "Dr. Li.hp", 20),
        ("house_rules.hunger=stack-each", "house_rules.hunger", "stack_each"),
    ],
)
def test_set(camp, assignment, path, value):
    assert values(camp.set(assignment), path) == values(camp, path) == value


def test_set_explains_each_change(camp):
    lines = camp.set("Ana.hp=20", "Bo=").lines
    assert [line.text for line in lines] == ["Ana HP 5 → 20: set by the GM", "Bo: leaves the party"]


def test_set_is_all_or_none_and_lists_every_problem(camp):
    with pytest.raises(Invalid) as refusal:
        camp.set("Ana.hp=20", "Anna.hp=1", "Bo.hp=lots")
    assert [problem.path for problem in refusal.value.problems] == ["Anna.hp", "Bo.hp.current"]
    assert values(camp, "Ana.hp") == 5


def test_a_campaign_keeps_its_game(camp):
    with pytest.raises(Invalid, match="keeps its game"):
        camp.set("ruleset=flex")


def test_a_change_that_changes_nothing_leaves_no_entry(camp):
    assert camp.set("Ana.hp=5").lines == []
    assert [each.title for each in camp.log()] == ["New campaign"]


def test_damage_takes_temporary_health_first_and_stops_at_zero(camp):
    camp.set("Ana.temp_hp=3")
    assert values(camp.damage({"ana": 4, "Bo": "99"}), "Ana.temp_hp", "Ana.hp", "Bo.hp") == (0, 4, 0)


@pytest.mark.parametrize("amounts", [{"Ana": -1}, {"Ana": "some"}, {"Ana": True}, {"Cy": 1}])
def test_damage_that_cannot_be_read_hurts_nobody(camp, amounts):
    with pytest.raises(Invalid):
        camp.damage({"Bo": 1} | amounts)
    assert values(camp, "Ana.hp", "Bo.hp") == (5, 10)


@pytest.mark.parametrize(
    ("when", "then"),
    [("+3h", "day 2 01:00"), ("06:00", "day 2 06:00"), ("day 3 06:00",) * 2, ("scene", "day 1 22:00")],
)
def test_time_moves_on_to_a_new_scene(camp, when, then):
    assert values(camp.time(when), "time", "scene") == (then, 2)


def test_time_does_not_run_backwards(camp):
    with pytest.raises(Illegal, match="already day 1 22:00"):
        camp.time("day 1 06:00")


def test_status_says_who_may_rest_when(camp):
    camp.rest("long", "sit_out=Bo", auto=True)
    assert camp.status().json()["next_rests"] == {"short": "now", "long": "day 2 22:00 for Ana; now for Bo"}


def test_status_points_out_health_over_the_maximum():
    [warning] = campaign("wasteland", {"Ana": {"hp": "12/10"}}).status().warnings
    assert (warning.code, warning.path) == ("over_maximum", "Ana.hp")


@pytest.mark.parametrize("format", ["yaml", "json"])
def test_an_export_starts_the_same_party_with_the_same_limits(camp, tmp_path, format):
    camp.rest(auto=True)
    file = tmp_path / f"party.{format}"
    file.write_text(camp.export(format), encoding="utf-8")
    copy = Campaign.new(file)
    assert copy.status().json()["party"] == camp.status().json()["party"]
    with pytest.raises(Illegal, match="next Long Rest: day 2 22:00"):
        copy.rest()


def test_a_report_is_a_copy(camp):
    camp.status().party.characters["Ana"].hp.fill()
    assert values(camp, "Ana.hp") == 5


def test_a_reports_party_is_a_valid_party_file(camp):
    party = json.loads(json.dumps(camp.rest(auto=True).json()))["party"]
    assert Campaign.new(party).status().json()["party"] == party


def test_play_cannot_take_a_count_past_the_limit(camp):
    camp.set("scene=1000000", "supplies.Food=1000000")
    with pytest.raises(Invalid, match="scene: this is past the limit of 1,000,000"):
        camp.time("scene")
    camp.set("scene=1")
    with pytest.raises(Invalid, match=r"supplies\.Food: this is past the limit"):
        camp.rest("Ana=scavenge", answers={"Ana.finds": "Food: 9"}, auto=True)
    assert values(camp, "supplies.Food") == 1_000_000


def test_a_name_cannot_be_the_key_of_another_characters_prompt(camp):
    with pytest.raises(Invalid, match="another character's paths"):
        camp.set('characters={Al: {hp: 3}, "Al.recovery": {hp: 3}}')
