import math
import operator
import os
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from fractions import Fraction
from functools import partial
from multiprocessing import active_children, get_context

import pytest
from support import campaign

from bedroll import Campaign, Illegal, Invalid, rulesets
from bedroll.analysis.simulation import journey as journey_module
from bedroll.analysis.simulation import simulate as simulation
from bedroll.analysis.simulation.tallies import Sample
from bedroll.analysis.simulation.workers import run_batches

NIGHT = [{"time": "22:00"}, {"rest": "long", "place": "town"}]


def party(characters=None, **more):
    """Sleep heals exactly 3, and food nothing."""
    settings = {"house_rules": {"sleep_die": 3}, "supplies": {"Food": 50, "Water": 50}}
    return campaign("wasteland", characters or {"Ana": {"hp": "20/30"}}, **settings | more)


def travel(party, days, *entries, runs=3, **options):
    return party.simulate({"days": days, "each_day": list(entries)}, runs=runs, **options)


def medians(found, figure=lambda day: day.health):
    return [figure(day).median.value for day in found.base.days]


def chances(found, name):
    return [getattr(day, name).value for day in found.base.days]


def is_near(estimate, truth):
    """Within about four standard errors, or a hundredth where every run came out alike."""
    return abs(estimate.value - truth) <= max(estimate.high - estimate.low, 0.01)


def test_each_day_follows_from_the_last():
    found = travel(party(), 3, {"damage": {"Ana": 5}}, *NIGHT)
    assert medians(found) == [20, 18, 16, 14]
    assert medians(found, lambda day: day.lowest) == [20, 15, 13, 11]
    assert medians(found, lambda day: day.supplies["Food"].left) == [50, 49, 48, 47]
    assert found.base.setbacks == []


@pytest.mark.parametrize("name", rulesets.names())
def test_every_games_example_works_and_leaves_the_campaign_alone(name):
    sample = Campaign.sample(name)
    before = sample.status().json()
    found = sample.simulate(runs=30)
    assert found.base.days[-1].refused.value < 1
    assert any(day.lowest.p10 < day.lowest.p90 for day in found.base.days)
    assert sample.status().json() == before


@pytest.mark.parametrize("name", rulesets.names())
def test_one_night_agrees_with_the_exact_odds(name):
    sample = Campaign.sample(name)
    ruleset = sample.working_copy().ruleset
    plan = {"place": "civilized"} if name == "intervals" else {}
    exact = sample.odds(plan=plan).json()["values"]
    night = travel(sample, 1, plan, runs=300).base.days[1]
    compared = [who for who in night.characters if f"{who}.{ruleset.health}" in exact]
    assert compared
    for who in compared:
        assert is_near(night.characters[who].health.mean, exact[f"{who}.{ruleset.health}"]["mean"])


def test_dice_have_their_true_spread():
    found = travel(party(), 2, {"damage": {"Ana": "2d6"}}, runs=3000)
    first, second = found.base.days[1:]
    assert (first.health.p10, first.health.median.value, first.health.p90) == (10, 13, 16)
    assert is_near(first.health.mean, 13)
    assert is_near(second.down, Fraction(70, 1296))  # 4d6 show 20 or more


def test_going_down_counts_from_then_on_though_the_night_heals():
    found = travel(party({"Ana": {"hp": 12}, "Bo": {"hp": 40}}), 3, {"damage": {"everyone": 8}}, *NIGHT)
    assert chances(found, "down") == [0, 0, 1, 1]
    assert medians(found, lambda day: day.characters["Ana"].health) == [12, 7, 3, 3]
    assert found.base.days[3].characters["Bo"].down.value == 0


def test_someone_who_starts_down_is_pointed_out_and_not_counted():
    found = travel(party({"Ana": {"hp": "0/12"}}), 1, *NIGHT)
    assert chances(found, "down") == [0, 0]
    assert found.warnings[0].path == "Ana"


def test_everyone_is_those_present_and_a_name_comes_first():
    sheets = {"Ana": {"hp": 20, "temp_hp": 1}, "Bo": {"hp": 20}, "Cy": {"hp": 20, "status": "away"}}
    day = travel(party(sheets), 1, {"damage": {"bo": 7, "everyone": 3, "Cy": 1}}).base.days[1]
    assert {name: each.health.median.value for name, each in day.characters.items()} == {"Ana": 18, "Bo": 13}


def test_someone_is_one_of_the_party_at_random():
    day = travel(
        party({"Ana": {"hp": 5}, "Bo": {"hp": 5}}), 1, {"damage": {"someone": 5}}, runs=400
    ).base.days[1]
    assert day.health.p10 == day.health.p90 == 5
    assert is_near(day.characters["Ana"].down, 0.5)


def test_an_entry_can_be_limited_to_some_days_or_left_to_chance():
    assert medians(travel(party(), 4, {"damage": {"Ana": 1}, "on_days": [2, 4]})) == [20, 20, 19, 19, 18]
    assert is_near(travel(party(), 1, {"damage": {"Ana": 20}, "chance": 30}, runs=500).base.days[1].down, 0.3)


@pytest.mark.parametrize("where", [lambda parts: {"characters": parts}, lambda parts: parts])
def test_everyone_can_have_a_part_in_a_plan(where):
    two = party({"Ana": {"hp": "20/30"}, "Bo": {"hp": "20/30"}}, house_rules={"sleep_die": 3, "awake_die": 1})
    assert medians(travel(two, 1, where({"everyone": "idle"}) | {"place": "town"})) == [40, 42]
    assert medians(travel(two, 1, {"place": "town", "everyone": "idle", "characters": {"Bo": "sleep"}})) == [
        40,
        44,
    ]


def test_hunger_is_running_out_and_an_empty_shelf_is_not_yet():
    found = travel(party(supplies={"Food": 2, "Water": 9}), 4, *NIGHT)
    assert [day.supplies["Food"].none_left.value for day in found.base.days] == [0, 0, 1, 1, 1]
    assert chances(found, "ran_out") == [0, 0, 0, 1, 1]
    assert medians(found, lambda day: day.totals["exhaustion"]) == [0, 0, 0, 1, 2]
    assert [(each.code, each.first_day) for each in found.base.setbacks] == [("hungry", 3)]


def shortages(found):
    return {each.item: each.first_day for each in found.base.setbacks if each.item}


def test_each_item_that_a_set_runs_out_of_is_reported():
    stocked = party(supplies={"Rope": 1, "Oil": 2})
    found = travel(stocked, 3, {"set": ["supplies.Rope-=1", "supplies.Oil-=1"]})
    assert shortages(found) == {"Rope": 2, "Oil": 3}


@pytest.mark.parametrize(("food", "water"), [(1, 2), (2, 1), (1, 1)])
def test_food_and_drink_run_out_under_their_own_names(food, water):
    found = travel(party(supplies={"Food": food, "Water": water}), 3, *NIGHT)
    assert shortages(found) == {"food": food + 1, "drink": water + 1}
    assert all(each.item in each.example.partition(",")[0] for each in found.base.setbacks)


def test_each_item_that_a_plan_runs_out_of_is_reported():
    job = {"spend": {"Scrap": 1, "Glue": 1}, "gain": {"Knife": 1}}
    crafting = {"place": "town", "workstation": True, "everyone": {"do": "repair", "craft": [job]}}
    stocked = party({"Ana": {"hp": 9, "repair": 1}}, supplies={"Scrap": 2, "Glue": 1, "Food": 9, "Water": 9})
    found = travel(stocked, 3, crafting, {"set": "supplies.Scrap-=1", "on_days": 2})
    assert shortages(found) == {"Glue": 2, "Scrap": 3}


def test_the_party_still_rests_when_a_named_item_is_gone():
    stocked = party(items={"Cram": {"kind": "food", "hp": 1}}, supplies={"Cram": 1, "Food": 9, "Water": 9})
    found = travel(stocked, 2, {"place": "town", "characters": {"Ana": {"food": "Cram"}}})
    assert medians(found) == [20, 24, 27]
    assert (chances(found, "ran_out"), chances(found, "refused")) == ([0, 0, 1], [0, 0, 0])
    assert [(each.kind, each.code) for each in found.base.setbacks] == [("dropped", "shortage")]


def test_only_the_choice_that_fails_is_dropped():
    jobs = [{"spend": {"Scrap": 9}, "gain": {"Gun": 1}}, {"spend": {"Scrap": 1}, "gain": {"Knife": 1}}]
    day = travel(party(supplies={"Scrap": 1}), 1, {"rest": "short", "everyone": {"craft": jobs}}).base.days[1]
    assert {item: each.left.median.value for item, each in day.supplies.items()} == {"Scrap": 0, "Knife": 1}


def test_a_refused_rest_is_an_outcome():
    found = travel(party(), 2, *NIGHT, {"rest": "long", "on_days": 2})
    assert (medians(found), chances(found, "refused")) == ([20, 23, 26], [0, 0, 1])
    assert "once in 24 hours" in found.base.setbacks[0].example


def test_the_others_rest_when_one_cannot():
    found = travel(
        campaign("srd5", {"Ana": {"hp": 9}, "Bo": {"hp": 5}}),
        1,
        {"damage": {"everyone": 6}},
        {"rest": "long"},
    )
    assert (medians(found), chances(found, "refused")) == ([14, 9], [0, 1])
    two = party({"Ana": {"hp": "20/30", "last_rests": {"long": "day 1 01:00"}}, "Bo": {"hp": "20/30"}})
    assert medians(travel(two, 1, NIGHT[0], {"everyone": "sleep", "place": "town"})) == [40, 43]


def test_days_are_a_day_apart_if_no_entry_sets_the_time():
    assert medians(travel(party(), 3, NIGHT[1])) == [20, 23, 26, 29]
    assert medians(travel(party(), 3, {"time": "+1h"}, NIGHT[1])) == [20, 23, 23, 23]


@pytest.mark.parametrize("bedtime", [None, "22:00"])
def test_a_week_that_begins_after_a_long_rest_has_seven_nights(bedtime):
    rested = party(supplies={"Food": 7, "Water": 50})
    rested.rest("long", "place=town", at=bedtime, auto=True)
    found = travel(rested, 7, NIGHT[1])
    assert chances(found, "refused") == [0] * 8
    assert chances(found, "ran_out") == [0] * 7 + [1]


def test_a_rest_does_not_wait_into_the_next_day_and_missing_it_gets_a_warning():
    found = travel(party(), 2, NIGHT[1], NIGHT[1])
    assert medians(found) == [20, 23, 26]
    assert [each.code for each in found.warnings] == ["few_runs", "too_soon"]


def test_it_says_when_nothing_uses_up_supplies():
    fasting = campaign("srd5", {"Ana": {"hp": 9}}, supplies={"Rations": 1})
    found = travel(fasting, 3, {"rest": "long"})
    assert not found.json()["uses_supplies"]
    assert "does not tell whether they last" in found.assumes[-1]
    assert travel(fasting, 1, {"set": "supplies.Rations-=1"}).uses_supplies
    assert travel(party(), 1, {"set": ["supplies.Food+=1", "supplies.Water+=1"]}, *NIGHT).uses_supplies
    assert travel(party(supplies={}), 1, *NIGHT).uses_supplies


def test_a_date_that_has_passed_leaves_the_clock_alone():
    assert medians(travel(party(), 2, {"time": "day 1 09:00"}, {"time": "+18h"}, NIGHT[1])) == [20, 23, 26]


@pytest.mark.parametrize(
    "written",
    ["supplies.Food-=4", ["supplies.food-=4"], {"supplies.Food": "-=4"}, {"supplies": {"Food": "+=-4"}}],
)
def test_a_set_can_be_written_in_several_ways(written):
    found = travel(party(supplies={"Food": 9}), 3, {"set": written})
    assert medians(found, lambda day: day.supplies["Food"].left) == [9, 5, 1, 0]
    assert chances(found, "ran_out") == [0, 0, 0, 1]


@pytest.mark.parametrize(
    "assignments",
    [
        ["Ana.hp+=7"],
        ["Ana.hp=99"],
        ["Ana.hp=5/40"],
        ["Ana.hp.max-=4", "Ana.hp+=4"],
        ["Ana.end_mod+=1"],
        ["Ana.exhaustion+=3"],
        ["Ana.limbs.head=incapacitation", "Ana.limbs.torso.injury=incapacitation"],
        ["Ana.pack.Rope+=2", "supplies.rope+=1"],
        ["supplies.Food=", "supplies.Food=1"],
        ["Ana.effects.Cold=shivering", "Ana.hp-=30"],
        ["house_rules.sleep_die=1"],
    ],
)
def test_a_set_does_what_the_command_does(assignments):
    played = party({"Ana": {"hp": "20/30", "end_mod": -1}}, time="22:00")
    found = travel(played, 2, {"set": assignments}, *NIGHT)
    for day in found.base.days[1:]:
        played.set(*assignments)
        answers = {"Ana.mend.head": "fail", "Ana.mend.torso": "fail"}
        played.rest("long", "place=town", at="22:00", answers=answers, auto=True)
        now = played.working_copy().party
        ana = now.characters["Ana"]
        assert (day.health.median.value, day.injuries.p90) == (ana.hp.value, len(ana.limbs.crippled))
        for item, supply in day.supplies.items():
            assert supply.left.median.value == now.supplies.count(item) + ana.pack.count(item)


def test_someone_can_leave_and_come_back():
    two = party({"Ana": {"hp": "20/30"}, "Bo": {"hp": "20/30"}})
    away, back = ({"set": f"Bo.status={to}", "on_days": day} for to, day in (("away", 2), ("present", 3)))
    found = travel(two, 3, away, back, {"place": "town", "everyone": "sleep"})
    assert medians(found) == [40, 46, 26, 55]
    assert found.base.setbacks == []


def test_a_set_for_everyone_spares_those_who_do_not_track_it():
    found = travel(party({"Ana": {"hp": 9, "luck": 5}, "Bo": {"hp": 9}}), 2, {"set": "everyone.luck-=2"})
    assert (medians(found, lambda day: day.totals["luck"]), found.base.setbacks) == ([5, 3, 1], [])


def test_removing_what_is_not_there_is_no_error():
    found = travel(party(), 1, {"set": "Ana.effects.Cold="})
    assert [(each.kind, each.code) for each in found.base.setbacks] == [("dropped", "edit")]


def test_what_one_run_finds_does_not_reach_the_next():
    scavenging = {"everyone": "scavenge", "place": "town"}
    found = travel(party(supplies={}), 2, scavenging, runs=5, answers={"Ana.finds": "{Food: 3}"})
    assert [(day.supplies["Food"].left.p10, day.supplies["Food"].left.p90) for day in found.base.days] == [
        (0, 0),
        (3, 3),
        (5, 5),
    ]


@pytest.mark.parametrize("name", rulesets.names())
def test_remembering_nights_changes_nothing(name, monkeypatch):
    remembering = Campaign.sample(name).simulate(runs=60).json()
    monkeypatch.setattr(journey_module, "ROOM", 0)
    assert Campaign.sample(name).simulate(runs=60).json() == remembering


def test_vs_keeps_the_dice_though_one_version_rolls_more():
    sheets = {"Ana": {"hp": "500/999", "limbs": {"head": "major"}}, "Bo": {"hp": "500/999"}}
    changes = ["Ana.perks.Faster Healing=3", "Ana.limbs.torso=major", "place=wilderness", "camp=normal"]
    found = travel(
        party(sheets, house_rules={}), 4, {"damage": {"everyone": "2d6"}}, *NIGHT, runs=40, vs=changes
    )
    first, second = found.base.days[4], found.vs.days[4]
    assert first.characters["Bo"] == second.characters["Bo"]
    assert first.characters["Bo"].health.p10 < first.characters["Bo"].health.p90
    assert is_near(found.differences[4].health, 4 * 3 * 4.5)


def test_vs_pairs_the_runs():
    roomy = party({"Ana": {"hp": "1/999"}}, house_rules={})
    change = travel(roomy, 3, *NIGHT, runs=40, vs=["house_rules.sleep_die=1d20+2"]).differences[3].health
    assert (change.low, change.value, change.high) == (6, 6, 6)


def test_vs_changes_the_rests_that_it_suits():
    awake = party(house_rules={"sleep_die": 3, "awake_die": 1})
    found = travel(awake, 1, {"rest": "short"}, *NIGHT, vs=["everyone=idle"])
    assert found.differences[1].health.value == -2


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("house_rules.sleep_dy=2", "Did you mean sleep_die"),
        ("Ana=slep", "Did you mean sleep"),
        ("plase=town", "Did you mean place"),
        ("Ana.end_mo=1", "Did you mean end_mod"),
        ("camp_dc=15", "applies only when"),
        ("Ana", "PATH=VALUE"),
    ],
)
def test_a_mistake_in_vs_is_refused(change, message):
    with pytest.raises(Invalid, match=message):
        travel(party(), 1, *NIGHT, vs=[change])


def test_a_check_without_chances_names_the_field_or_takes_an_answer():
    foragers = campaign("contractors", {"Ana": {"hp": 9}})
    camp = {"rest": "camp", "everyone": "forage"}
    with pytest.raises(Illegal, match=r"Ana\.chances\.dexterity"):
        travel(foragers, 1, camp)
    found = travel(foragers, 2, camp, runs=30, answers={"everyone.check.1": "success", "Ana.chek": "1"})
    assert medians(found, lambda day: day.supplies["Ration"].left) == [0, 1, 2]
    assert [(each.code, each.path) for each in found.warnings] == [("unused_answer", "Ana.chek")]


def test_a_seed_gives_one_result_however_the_runs_are_shared_out(monkeypatch):
    def result(seed):
        return Campaign.sample("wasteland").simulate(runs=24, vs=["supplies.Food=9"], seed=seed).json()

    def elsewhere_and_backwards(work, batches, helpers):
        with get_context("spawn").Pool(1) as pool:
            yield from pool.map(work, list(batches)[::-1], chunksize=10)

    whole = result(5)
    assert result(6)["days"] != whole["days"]
    monkeypatch.setattr(simulation, "BATCH", 1)
    monkeypatch.setattr(simulation, "run_batches", elsewhere_and_backwards)
    assert result(5) == whole


def test_a_helper_does_some_of_the_work_for_a_thread_too():
    def first_helper():
        with closing(run_batches(operator.call, (partial(os.getpid) for _ in range(6000)), 1)) as results:
            for worker in results:
                if worker != os.getpid():
                    return worker
                time.sleep(0.01)
        return None

    with ThreadPoolExecutor() as threads:  # as the web server calls it
        assert threads.submit(first_helper).result()
    assert active_children() == []


def test_each_batch_is_done_once_though_a_helper_is_killed():
    results = run_batches(abs, range(50), 1)
    first = next(results)
    active_children()[0].kill()
    assert sorted([first, *results]) == list(range(50))


def test_progress_is_told_and_can_stop_the_helpers(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    told = []

    def progress(done):
        if done > (told[-1][0] if told else 0):
            told.append((done, len(active_children())))
        if len(told) == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Campaign.sample("wasteland").simulate(runs=100_000, jobs=None, progress=progress)
    assert 0 < told[0][0] < told[1][0]
    assert (told[0][1], active_children()) == (1, [])


@pytest.mark.parametrize(
    ("days", "options", "message"),
    [
        (366, {}, "limit of 365 days"),
        (365, {"runs": 273_973}, "100 million .* 273,972 runs"),
        (1, {"runs": 0}, "runs: 0 is too low"),
        (1, {"jobs": 0}, "jobs: 0 is too low"),
    ],
)
def test_limits(days, options, message):
    with pytest.raises(Invalid, match=message):
        travel(party(), days, *NIGHT, **options)


def test_intervals_match_worked_values():
    chance = Sample({0: 80, 1: 20}).chance()
    assert (chance.low, chance.high) == pytest.approx((0.1334, 0.2888), abs=1e-4)
    assert Sample({0: 100}).chance().high == pytest.approx(0.0370, abs=1e-4)
    spread = Sample(dict.fromkeys(range(1, 101), 1)).spread()
    assert (spread.p10, spread.median.low, spread.median.value, spread.median.high, spread.p90) == (
        10,
        40,
        50,
        61,
        90,
    )
    assert spread.mean.high - 50.5 == pytest.approx(1.96 * math.sqrt(100 * 101 / 12 / 100), abs=1e-3)
