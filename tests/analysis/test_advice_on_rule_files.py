"""The planner's stakes in any rule file, and odds and journeys under other rules."""

import pytest
from support import campaign

from bedroll import Invalid, RuleText

HALF = "name: Half\nsheet: {tough: yes/no}\namounts: {long_rest_hp: usual if tough else hp.max / 2}\n"
NIGHT = {"days": 1, "each_day": [{"rest": "long"}]}


def chosen(activities, ana, **more):
    """What the planner has Ana do, in a game with these activities."""
    game = {
        "game": "trial",
        "sheet": {"hp": "pool", "stress": "pool", "luck": "number", "works": "pools"} | more.pop("sheet", {}),
        "rests": {"night": {"takes": "8h", "activities": 1}},
        "activities": activities,
    }
    table = campaign(game | more, {"Ana": {"hp": 9} | ana})
    doings = table.preview(plan=table.suggest().plans[0].plan).plan["characters"]["Ana"]["do"]
    return [value for each in doings for value in each.values() if value is not None]


def test_what_an_activity_is_for_counts_as_good():
    assert chosen({"unwind": {"do": "stress -= 1d4"}}, {"stress": "5/9"}) == ["unwind"]
    assert chosen({"pray": {"do": "luck += 1"}}, {}) == ["pray"]
    assert chosen({"wash": {"do": 'remove("Filthy")'}}, {"effects": {"Filthy": {}}}) == ["wash"]


def test_what_a_rest_clears_counts_as_bad():
    rules = {"calm": {"if": "hp == 1", "do": "stress = 0"}}
    assert chosen({"brood": {"do": "stress += 1"}}, {"stress": "5/9"}, rules=rules) == []


def test_a_field_can_say_which_way_is_better():
    sheet = {"luck": {"type": "number", "better": "less"}}
    assert chosen({"pray": {"do": "luck += 1"}}, {}, sheet=sheet) == []


def test_it_chooses_among_pools_and_between_yes_and_no():
    toil = {"with": {"work": "works", "hard": "yes/no"}, "do": "work += 2 if hard else 1"}
    assert chosen({"toil": toil}, {"works": {"Wall": "0/50", "Map": "0/2"}}) == ["toil", "Map", True]


def test_a_watch_is_worth_a_little_sleep():
    activities = {"sleep": {"default": True, "do": "hp += 1"}, "watch": {}}
    wolves = {"for": "party", "if": "1d6 == 1", "do": 'threat("Wolves", warned=any(does("watch")))'}
    assert chosen(activities, {"hp": "8/9"}) == ["sleep"]
    assert chosen(activities, {"hp": "8/9"}, rules={"wolves": wolves}) == ["watch"]


@pytest.fixture
def table():
    return campaign("srd5", {"Ana": {"hp": "2/40"}})


@pytest.mark.parametrize("change", [f"rules+={HALF}", RuleText("half.yaml", HALF)])
def test_odds_with_a_files_text(table, change):
    odds = table.odds("long", vs=[change])
    assert (odds.chance("Ana.hp", 40), odds.vs.chance("Ana.hp", 22)) == (1, 1)
    assert table.odds("long", vs=["Ana.tough=yes", change]).vs.chance("Ana.hp", 40) == 1
    assert table.rule_files() == {}


def test_odds_and_journeys_without_a_file(table):
    table.add_rules(HALF)
    assert table.odds("long", vs=["rules-=half"]).vs.chance("Ana.hp", 40) == 1
    found = table.simulate(NIGHT, runs=3, vs=["rules-=half"])
    assert [each.days[-1].health.mean.value for each in found.versions] == [22, 40]


@pytest.mark.parametrize("change", ["rules=half.yaml", "rules+=", "rules-=none", "rules+=nothing"])
def test_a_change_that_cannot_be_made_is_refused(table, change):
    with pytest.raises(Invalid, match="rules"):
        table.odds(vs=[change])


def test_the_commands_take_a_path_and_a_count_that_only_one_side_has(shell):
    (shell.folder / "worn.yaml").write_text("sheet: {wear: count}\nrules: {worn: {do: wear += 1}}\n")
    shell("new --sample cairn")
    added = f"rules+={shell.folder / 'worn.yaml'}"
    assert "Osk.wear" in shell.json(f"odds --vs {added}")["vs"]["values"]
    assert "Party wear" in shell(f"simulate --runs 5 --vs {added}").output
    shell(f"rules add {shell.folder / 'worn.yaml'}")
    assert "Party wear" in shell("simulate --runs 5 --vs rules-=worn").output
