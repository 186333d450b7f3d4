import itertools

import pytest
from plugins import lantern, on_the_path
from support import campaign

from bedroll import Campaign, Illegal, Invalid, rulesets
from bedroll.analysis.planner import search
from bedroll.analysis.planner.search import Planner
from bedroll.engine.rests.plans import read_plan

CHANCES = {"spirit": 60, "dexterity": 50}
GUARD = {"perception": 50, "investigation": 20, "gut": 30}
SHIFTS = ["none", *(f"[{{action: guard, from: {a}, minutes: {b}}}]" for a, b in ((0, 30), (30, 30), (0, 60)))]
CAMP_ACTIONS = ["watch", "forage", "{action: treat, who: Al}"]


def lists(actions):
    some = (each for count in (0, 1, 2) for each in itertools.combinations_with_replacement(actions, count))
    return [f"[{', '.join(each)}]" for each in some if each.count("watch") < 2]


SMALL_PARTIES = {
    "wasteland": (
        {
            "items": {"Cram": {"kind": "food", "hp": 4}, "Splint": "medical"},
            "supplies": {"Cram": 1, "Splint": 1},
            "characters": {
                "Ana": {"hp": "4/30", "medicine": 1, "limbs": {"head": "major"}},
                "Doc": {"hp": "20/24", "medicine": 4, "per_mod": 1},
            },
        },
        "long",
        {
            "Ana.do": ["sleep", "lookout", "care"],
            "Doc.do": ["sleep", "lookout", "care"],
            "Doc.treat": ["", "none"],
            "Ana.food": ["Cram", "none"],
            "Doc.food": ["Cram", "none"],
        },
    ),
    "pf2e": (
        {
            "supplies": {"Healer's Toolkit": 1},
            "characters": {
                "Ana": {"hp": "3/40", "wounded": 1},
                "Doc": {"hp": "20/30", "medicine": 12, "medicine_rank": 2, "focus": "0/1"},
            },
        },
        "break",
        {
            "Doc.do": [
                "refocus",
                *(
                    f"{{action: treat_wounds, who: {who}, dc: {dc}}}"
                    for who in ("Ana", "Doc")
                    for dc in (15, 20, 30)
                ),
            ]
        },
    ),
    "flex": (
        {
            "house_rules": {"mitigation_rolls": 2},
            "characters": {
                "Tor": {
                    "life": 9,
                    "ps_die": "d6",
                    "ms_die": "d12",
                    "deficiencies": {"a": 1, "b": 4, "c": 5, "d": 20},
                }
            },
        },
        "period",
        {"Tor.mitigate": ["a", "b", "c", "d", "a,b", "a,c", "a,d", "b,c", "b,d", "c,d", "none"]},
    ),
    "intervals": (
        {
            "characters": {
                "Al": {"health": "28/30", "energy": "0/20", "chances": GUARD},
                "Bo": {"health": "3/30", "chances": GUARD | {"gut": 90}},
            }
        },
        "short",
        {"Al.do": SHIFTS, "Bo.do": SHIFTS, "Al.into": ["", "health", "energy"]},
    ),
    "contractors": (
        {
            "characters": {
                "Al": {"hp": "2/10", "wounds": {"cut": "severe"}, "chances": CHANCES},
                "Bo": {"hp": 10, "verbs": ["mend"], "chances": CHANCES | {"spirit": 50}},
            }
        },
        "camp",
        {
            "Al.do": lists(["watch", "{action: forage, method: read}"]),
            "Bo.do": lists(CAMP_ACTIONS),
        },
    ),
    "srd5": (
        {"characters": {"Odo": {"hp": 20, "slots": {1: "0/4", 2: "1/3", 3: "0/2"}, "arcane_recovery": 5}}},
        "short",
        {"Odo.recover_slots": ["none", "1", "2", "3", "1,1", "2,1", "1,1,1", "2,2"]},
    ),
}


def score(table, kind, assignments, goal):
    odds = table.odds(kind, *assignments)
    return sum(each.score(table.working_copy().ruleset.goals[goal]) for each in odds.highlights)


@pytest.mark.parametrize("goal", ["balanced", "heal", "stay_safe", "save_supplies"])
@pytest.mark.parametrize("name", SMALL_PARTIES)
def test_the_best_plan_is_as_good_as_any_found_by_brute_force(name, goal):
    party, kind, choices = SMALL_PARTIES[name]
    table, scores = campaign(name, **party), []
    for picks in itertools.product(*choices.values()):
        assignments = [f"{path}={value}" for path, value in zip(choices, picks, strict=True)]
        if not table.preview(kind, *assignments).problems:
            scores.append(score(table, kind, assignments, goal))
    found = table.suggest(kind, goal=goal)

    assert found.search == "exhaustive"
    assert max(scores) > min(scores)
    assert found.plans[0].score == pytest.approx(max(scores), abs=1e-5)
    assert [each.score for each in found.plans] == sorted((each.score for each in found.plans), reverse=True)


@pytest.mark.parametrize("name", SMALL_PARTIES)
def test_the_local_search_finds_the_same_on_small_parties(name):
    party, kind, _ = SMALL_PARTIES[name]
    game = campaign(name, **party).working_copy()
    pinned = read_plan(game.ruleset, game.party, {"rest": kind})
    local, full = (
        Planner(game.ruleset, game.party, pinned, game.ruleset.goals["balanced"]) for _ in range(2)
    )

    assert (local.search(most_combinations=0), full.search()) == (False, True)
    assert local.ranked()[0].score == pytest.approx(full.ranked()[0].score)


@pytest.mark.parametrize("name", rulesets.names())
def test_a_suggested_plan_is_a_plan_file_with_that_score(name):
    table = Campaign.sample(name)
    best = table.suggest().plans[0]
    goal = table.working_copy().ruleset.goals["balanced"]

    assert sum(each.score(goal) for each in table.odds(plan=best.plan).highlights) == pytest.approx(
        best.score
    )
    assert best.why
    assert table.rest(plan=best.plan, auto=True).rest is None


def test_goals_pull_in_their_own_directions():
    party, kind, _ = SMALL_PARTIES["wasteland"]
    table = campaign("wasteland", **party)

    def doc(goal):
        return table.suggest(kind, goal=goal).plans[0].plan["characters"]["Doc"]["do"]

    assert (doc("heal"), doc("stay safe")) == ("care", "lookout")


def test_it_says_why_and_what_each_gives_up():
    table = campaign("wasteland", {"Ana": {"hp": "1/99"}, "Bo": {"hp": "50/99", "per_mod": 4}})
    best = table.suggest(goal="balanced").plans[0]

    assert best.why == ["The party: warned of an ambush 75%, against 0% in the usual plan"]
    assert best.gives_up["Bo"] == "HP 54.5 instead of 60.5"


def test_pins_are_kept_even_where_they_need_another_choice():
    party, kind, _ = SMALL_PARTIES["wasteland"]
    found = campaign("wasteland", **party).suggest(kind, "Ana.food=none", "Doc.treat=Ana", goal="stay_safe")

    for each in found.plans:
        assert each.plan["characters"]["Ana"]["food"] == []
        assert each.plan["characters"]["Doc"]["do"] == "care"


def test_options_without_chances_are_listed_as_unscored():
    found = campaign("contractors", {"Al": {"hp": "1/9"}}).suggest()

    assert found.unscored == [
        'Al: forage (the book gives no dice for "hunting, Dexterity check"; '
        "fill in the chances on Al's sheet. Try set Al.chances.dexterity=PERCENT)"
    ]
    assert "forage" not in str(found.plans[0].plan)


def test_an_unknown_goal_and_an_illegal_pin_are_refused():
    table = Campaign.sample("wasteland")
    with pytest.raises(Invalid, match="Did you mean heal"):
        table.suggest(goal="heel")
    with pytest.raises(Illegal, match="robots cannot sleep"):
        table.suggest("Cogs=sleep")


def test_the_command_reports_three_plans(shell):
    shell("new --sample wasteland")
    found = shell.json("suggest --goal heal Juniper=sleep")

    assert (found["search"], len(found["plans"])) == ("local", 3)
    assert all(
        each["plan"]["characters"]["Juniper"]["do"] == "sleep" and each["why"] for each in found["plans"]
    )
    assert all(words in shell("suggest").output for words in ("Plan 3", "Why", "gives up"))


def test_a_threat_stays_in_the_plan_but_does_not_sway_it():
    table = campaign("wasteland", {"Ana": {"hp": "5/40"}, "Bo": {"hp": "10/40"}})
    quiet, loud = (
        table.suggest(*threat, goal="stay_safe").plans[0].plan for threat in ([], ["threat_dc=99"])
    )

    assert loud == quiet | {"threat_dc": 99}
    with pytest.raises(Illegal, match="threat_dc"):
        table.suggest("short", "threat_dc=12")


def test_an_answer_that_no_plan_asks_for_gets_a_warning():
    found = campaign("wasteland", {"Ana": {"hp": "5/40"}}).suggest(answers={"Ana.recovry": 3, "Ana.camp": 9})
    assert [each.path for each in found.warnings] == ["Ana.recovry"]


@pytest.mark.parametrize("game", ["wasteland", "intervals", "flex", "contractors", "srd5"])
def test_the_rest_that_is_suggested_is_the_one_that_is_played(shell, game):
    shell(f"new --sample {game} --seed 1")
    plan = shell.json("suggest --goal heal")["plans"][0]["plan"]
    played = shell.json("rest --goal heal --auto")["party"]
    assert Campaign.sample(game, seed=1).rest(plan=plan, auto=True).json()["party"] == played


def activities(suggestion):
    return tuple(part["do"] for part in suggestion.plan["characters"].values())


@pytest.mark.parametrize("goal", ["balanced", "heal", "stay_safe", "save_supplies"])
def test_the_three_plans_differ_in_what_someone_does(goal):
    plans = Campaign.sample("wasteland").suggest(goal=goal).plans
    assert len(set(map(activities, plans))) == 3


def test_plans_that_are_only_items_apart_count_as_one():
    items = {"Cram": {"kind": "food", "hp": 4}, "Steak": {"kind": "food", "hp": 5}}
    table = campaign("wasteland", {"Ana": {"hp": "5/40"}}, items=items, supplies={"Cram": 1, "Steak": 1})
    assert [each.plan["characters"]["Ana"]["food"] for each in table.suggest("short").plans] == [["Steak"]]


@pytest.mark.parametrize(
    ("game", "down", "other", "watch"),
    [
        ("wasteland", {"hp": "0/30", "per_mod": 9}, {"hp": "1/30"}, "lookout"),
        ("intervals", {"health": "0/30", "chances": GUARD}, {"health": 30, "chances": GUARD}, "guard"),
        ("contractors", {"hp": "0/10"}, {"hp": "1/10"}, "watch"),
    ],
)
def test_someone_at_0_health_is_on_watch_only_if_pinned(game, down, other, watch):
    table = campaign(game, {"Ana": down, "Bo": other})
    plans = [each.plan["characters"] for each in table.suggest(goal="stay_safe").plans]

    assert watch in str(plans[0]["Bo"])
    assert not any(watch in str(each["Ana"]) for each in plans)
    assert watch in str(table.suggest(f"Ana={watch}").plans[0].plan["characters"]["Ana"])


def test_a_secret_in_a_part_stays_in_the_plan_but_does_not_sway_it(tmp_path):
    changes = {
        "\n\nclass Plan(": '    haunted: bool = field(False, "No sleep.", secret=True)\n\n\nclass Plan(',
        'part.do == "sleep":': 'part.do == "sleep" and not part.haunted:',
    }
    with on_the_path(lantern(tmp_path, changes)):
        table = campaign("lantern", {"Ana": {"vigor": "1/20"}})
        quiet, haunted = table.suggest().plans[0], table.suggest("Ana.haunted=yes").plans[0]

    assert (haunted.score, haunted.why) == (quiet.score, quiet.why)
    assert haunted.plan["characters"]["Ana"] == {"haunted": True}


def test_the_larger_the_party_or_its_stock_the_fewer_plans_are_tried(monkeypatch):
    def tried(characters, trinkets):
        sheets = {f"Hero {n}": {"hp": f"{n + 1}/99"} for n in range(characters)}
        table = campaign("wasteland", sheets, supplies={f"Trinket {n}": 1 for n in range(trinkets)})
        counts = []
        assert table.suggest(progress=counts.append).search == "local"
        return len(counts)

    monkeypatch.setattr(search, "MOST_WORK", 100_000)
    assert tried(10, 0) == tried(10, 0) > 2 * max(tried(40, 0), tried(10, 500))
