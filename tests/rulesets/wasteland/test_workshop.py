"""Repairing gear, crafting, refilling and dismantling."""

import pytest
from rulesets.wasteland.wastes import PLAIN_FARE, TOWN, party, robot

REPAIR = f"{TOWN} Wren=repair"


def bench(**wren):
    wren = {"repair": 1, "damaged": ["Rifle"], **wren}
    return party(PLAIN_FARE | {"Scrap": 3, "Rifle": 1}, Wren=wren, Ana={"damaged": ["Vest"]})


def job(kind, details="spend: {Scrap: 2}, gain: {Widget: 1}"):
    return f"'Wren.{kind}=[{{{details}}}]'"


@pytest.mark.parametrize(("spend", "left"), [("Scrap", 2), ("Rifle", 0)])
def test_gear_is_repaired_for_scrap_or_a_duplicate(spend, left):
    game = bench().rest(f"{REPAIR} {job('items', f'item: rifle, spend: {{{spend}: 1}}')}")
    assert game["Wren.damaged", f"supplies.{spend}", "Ana.damaged"] == ([], left, ["Vest"])


def test_anothers_gear_needs_its_owner_named():
    assert "Try Wren.items.1.who=Ana" in bench().refusal(f"{REPAIR} Wren.items=Vest")
    assert bench().rest(f"{REPAIR} {job('items', 'item: Vest, who: Ana')}")["Ana.damaged"] == []


def test_it_needs_the_repair_skill():
    assert "Repair 1 or more, which Ana lacks. Choose from Wren" in bench().refusal(f"{TOWN} Ana=repair")
    assert bench().rest(f"{TOWN} Ana=repair Ana.items=Vest", override=True)["Ana.damaged"] == []


def test_a_rest_covers_five_items_and_a_robot_counts_as_one():
    game = party({"Repair Kit charge": 1}, Wren={"repair": 1, "damaged": list("ABCDEF")}, Cogs=robot())
    assert "5 repairs, robots included, not 6" in game.refusal(f"{REPAIR} Wren.items=A,B,C,D,E,F")
    assert "not 6" in game.refusal(f"{REPAIR} Wren.items=A,B,C,D,E Wren.robots=Cogs")
    assert game.rest(f"{REPAIR} Wren.items=A,B,C,D,E")["Wren.damaged", "Cogs.hp"] == (["F"], 10)


@pytest.mark.parametrize(
    ("kind", "enough", "too_little"),
    [
        ("craft", "workstation=yes", ""),
        ("craft", "workbench=yes", ""),
        ("refill", "workbench=yes", "workstation=yes"),
        ("dismantle", "workbench=yes", "workstation=yes"),
    ],
)
def test_crafting_needs_a_workstation_and_the_others_a_workbench(kind, enough, too_little):
    game = bench()
    assert "needs a work" in game.refusal(f"{REPAIR} {job(kind)} {too_little}")
    assert game.rest(f"{REPAIR} {job(kind)} {enough}")["supplies.Scrap", "supplies.Widget"] == (1, 1)


def test_they_combine_and_scrap_from_dismantling_can_be_used_the_same_night():
    jobs = (
        job("items", "item: Rifle, spend: {Scrap: 3}"),
        job("craft"),
        job("dismantle", "spend: {Rifle: 1}, gain: {Scrap: 2}"),
    )
    game = bench().rest(f"{REPAIR} workbench=yes {' '.join(jobs)}")
    assert game["Wren.damaged", "supplies.Scrap", "supplies.Widget", "supplies.Rifle"] == ([], 0, 1, 0)


def test_what_is_not_there_cannot_be_spent():
    assert "needs 4 Scrap" in bench().refusal(f"short {job('craft', 'spend: {Scrap: 4}')}", override=True)


def test_a_job_whose_materials_are_lost_in_mid_rest_makes_nothing():
    game = bench().rest(f"{REPAIR} workbench=yes threat_dc=9 {job('craft')}").set("supplies.Scrap=1").resume()
    assert game["supplies.Scrap", "supplies.Widget"] == (1, 0)


@pytest.mark.parametrize("plan", ["short", f"{REPAIR} workstation=yes"])
def test_only_a_wasteland_survivor_cooks_improved_food(plan):
    stew = f"{plan} {job('craft', 'gain: {Stew: 1}')}"
    assert "Wasteland Survivor" in bench(survival=4).refusal(stew)
    assert bench(survival=5).rest(stew)["supplies.Stew"] == 1


def test_in_a_short_rest_anyone_crafts_anywhere_and_the_longest_job_sets_its_length():
    game = bench(repair=0).rest(
        "short 'Wren.craft=[{minutes: 20}, {minutes: 30}]' 'Ana.craft={minutes: 45, gain: {Widget: 1}}'"
    )
    assert game["time", "supplies.Widget"] == ("day 1 09:45", 1)


def test_a_long_rest_is_six_hours_whatever_is_crafted():
    game, plan = bench(), f"{REPAIR} workbench=yes {job('craft', 'minutes: 400')}"
    assert "longer than the rest" in game.warning(plan, "overruns")
    assert game.rest(plan)["time"] == "day 1 14:00"


@pytest.mark.parametrize(
    "plan", ["short Wren.items=Rifle", f"short {job('refill')}", f"{TOWN} {job('craft')}"]
)
def test_the_rest_takes_the_repair_activity(plan):
    assert "do is repair" in bench().refusal(plan)
