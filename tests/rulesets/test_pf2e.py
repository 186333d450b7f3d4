"""Pathfinder's own numbers."""

from fractions import Fraction

import pytest
from support import campaign, values

from bedroll import Illegal

KIT = {"Healer's Toolkit": 1}


def clinic(ana=(), doc=(), **party):
    characters = {
        "Ana": {"hp": "20/200", "level": 5, "wounded": 2, **dict(ana)},
        "Doc": {"hp": 30, "medicine": 10, "medicine_rank": 4, **dict(doc)},
    }
    return campaign("pf2e", characters, **{"supplies": KIT} | party)


def treat(table, die, dice=None, dc=15):
    answers = {"Doc.treat_wounds": die} | ({"Doc.treat_wounds.2": dice} if dice else {})
    report = table.rest("break", f"Doc={{action: treat_wounds, who: Ana, dc: {dc}}}", answers=answers)
    assert (report.rest, report.warnings) == (None, [])
    return values(report, "Ana.hp", "Ana.wounded")


@pytest.mark.parametrize(
    ("medicine", "dc", "die", "dice", "after"),
    [
        (10, 15, 15, "1,2,3,4", (30, 0)),
        (10, 15, 14, "1,2", (23, 0)),
        (10, 15, 5, "1,2", (23, 0)),
        (10, 15, 4, None, (20, 2)),
        (0, 15, 6, None, (20, 2)),
        (0, 15, 5, "7", (13, 2)),
        (10, 20, 10, "1,2", (33, 0)),
        (20, 30, 10, "1,2", (53, 0)),
        (35, 40, 15, "1,2,3,4", (80, 0)),
        (0, 15, 20, "1,2,3,4", (30, 0)),
        (5, 30, 20, "1,2", (53, 0)),
        (0, 40, 20, None, (20, 2)),
        (30, 15, 1, "1,2", (23, 0)),
        (14, 15, 1, None, (20, 2)),
        (10, 15, 1, "7", (13, 2)),
    ],
)
def test_degrees_of_success(medicine, dc, die, dice, after):
    table = clinic(doc={"medicine": medicine})
    assert treat(table, die, dice, dc) == after
    assert values(table, "Ana.effects.Treated.until").endswith(":00")


@pytest.mark.parametrize(("rank", "dc"), [(0, 15), (1, 20), (2, 30), (3, 40)])
def test_a_dc_takes_its_rank(rank, dc):
    with pytest.raises(Illegal, match="Medicine"):
        treat(clinic(doc={"medicine_rank": rank}), 2, dc=dc)
    assert treat(clinic(doc={"medicine_rank": rank + 1, "medicine": dc - 3}), 2, dc=dc) == (20, 2)


def test_the_toolkit_must_be_at_hand_and_is_not_used_up():
    with pytest.raises(Illegal, match="Toolkit"):
        treat(clinic(ana={"pack": KIT}, supplies={}), 4)
    table = clinic(doc={"pack": KIT}, supplies={})
    treat(table, 4)
    assert values(table, "Doc.pack.Healer's Toolkit") == 1


def test_a_patient_waits_an_hour_from_the_start_or_ten_minutes_with_the_feat():
    table = clinic()
    treat(table, 4)
    table.time("+49m")
    with pytest.raises(Illegal, match="too recently"):
        treat(table, 4)
    table.time("+1m")
    table.set("Doc.continual_recovery=yes")
    treat(table, 4)
    assert treat(table, 5, "1,1") == (22, 0)


def test_a_second_healer_on_one_patient_rolls_nothing():
    table = clinic(ana={"medicine": 10, "medicine_rank": 1})
    report = table.rest("break", "Ana=treat_wounds", "Doc=treat_wounds:Ana", answers={"Ana.treat_wounds": 4})
    assert (report.rest, values(report, "Ana.hp")) == (None, 20)


def test_a_critical_failure_takes_temporary_hp_first():
    table = clinic(ana={"temp_hp": 5})
    assert (treat(table, 1, "7"), values(table, "Ana.temp_hp")) == ((18, 2), 0)


def test_drained_limits_every_healing_and_counts_as_full():
    table = clinic(
        ana={"hp": "185/200", "drained": 2}, supplies=KIT | {"Tonic": 1}, items={"Tonic": {"hp": 9}}
    )
    heals = (
        lambda: treat(table, 5, "8,8"),
        lambda: table.heal({"Ana": 50}),
        lambda: table.use("Ana", "Tonic"),
    )
    for heal in heals:
        heal()
        assert values(table, "Ana.hp") == 190
        table.undo()
    table.set("Ana.hp=190")
    assert values(table.rest("break"), "Ana.wounded") == 0


def test_the_odds_count_the_drained_maximum_as_full():
    odds = clinic(ana={"hp": "188/200", "drained": 2}).odds("break", "Doc=treat_wounds:Ana")
    assert odds.chance("Ana.hp", 190) == Fraction(16, 20)
    assert [it.value for it in odds.highlights if it.subject == ("Ana", "full HP")] == [pytest.approx(0.8)]


@pytest.mark.parametrize(
    ("sheet", "words", "gain"),
    [
        ({"con_mod": 3}, ["night"], 15),
        ({"con_mod": -2}, ["night"], 5),
        ({"con_mod": 3}, ["night", "shelter=no"], 7),
        ({"level": 1}, ["night", "shelter=no"], 1),
        ({"con_mod": 3}, ["bed_rest"], 30),
        ({"con_mod": 3, "fast_recovery": True}, ["night"], 30),
        ({"con_mod": 3, "fast_recovery": True}, ["bed_rest", "shelter=no"], 30),
    ],
)
def test_sleep(sheet, words, gain):
    assert values(clinic(ana=sheet).rest(*words), "Ana.hp") == 20 + gain


def test_a_night_eases_conditions_before_it_heals_and_comes_once_a_day():
    sheet = {
        "hp": "185/200",
        "con_mod": 4,
        "drained": 3,
        "doomed": 1,
        "fast_recovery": True,
        "slots": {1: "0/2"},
    }
    table = clinic(ana=sheet)
    paths = "Ana.hp", "Ana.drained", "Ana.doomed", "Ana.wounded", "Ana.slots.1"
    assert values(table.rest(), *paths) == (195, 1, 0, 0, 2)
    with pytest.raises(Illegal, match="once in"):
        table.rest("bed_rest")


def test_by_default_a_break_only_refocuses():
    report = clinic(ana={"focus": "0/3"}).rest("break")
    assert values(report, "Ana.focus", "Ana.hp") == (1, 20)


def test_triage_gives_each_healer_another_patient_from_the_most_hurt():
    table = clinic(ana={"medicine_rank": 1}, doc={"hp": "9/30"})
    parts = table.preview("break", "triage=yes").plan["characters"]
    assert [parts[name]["do"][0]["who"] for name in ("Ana", "Doc")] == ["Ana", "Doc"]


@pytest.mark.parametrize(("medicine", "dc"), [(5, "15"), (14, "20"), (27, "30"), (36, "40")])
@pytest.mark.parametrize("pins", [(), ("Doc=treat_wounds",)])
def test_the_planner_picks_the_patient_and_the_dc(medicine, dc, pins):
    best = clinic(ana={"wounded": 0}, doc={"medicine": medicine}).suggest("break", *pins).plans[0].plan
    (doing,) = clinic().preview(plan=best).plan["characters"]["Doc"]["do"]
    assert (doing["who"], str(doing["dc"])) == ("Ana", dc)
