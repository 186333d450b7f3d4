"""Changing the plan of an Intervals rest, and work that is never done."""

import pytest
from intervals_support import HURT, TOWN, asked, does, party, said
from support import values

from bedroll.schema.errors import Illegal

FLAT = {"long_die": 10, "short_die": 5}
KEEN = HURT | {"chances": {"perception": 100}, "flaws": {"Axe": 2}}


def attacked(minute, *plan):
    game = party(house_rules=FLAT, Al=KEEN, Bo=KEEN)
    assert asked(game.rest(TOWN, f"threat_at={minute}", *plan, auto=True)) == ["threat"]
    return game


def test_a_guard_added_at_a_threat_starts_then_and_makes_no_check_against_it():
    told = said(attacked(300, does("Al", "guard, minutes: 120")).resume("Bo=guard", auto=True))
    assert "Bo: stands guard from minute 300 to 480" in told
    assert "check" not in told.replace("(checks", "")


def test_an_action_added_after_a_finished_one_starts_now():
    told = said(attacked(300, does("Al", "guard, minutes: 120")).resume("Al.do+=train", auto=True))
    assert "Al: trains from minute 300 to 315" in told


def test_a_finished_shift_keeps_its_minutes_when_more_is_added():
    plan = attacked(300, "Al=guard").preview_resume("Al.do+=train").plan
    assert [(each["from"], each["minutes"]) for each in plan["characters"]["Al"]["do"]] == [
        (0, 240),
        (300, 15),
    ]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (does("Bo", "guard, from: 250"), "minute 250 has passed"),
        ("Al.do.1.minutes=200", "already been played"),
        ("Al=", "already been played"),
        ("Al.do.2.minutes=50", "already lasted 100 minutes"),
        ("threat_at=280", "minute 280 has passed"),
        ("threat_at=0", "minute 0 has passed"),
    ],
)
def test_the_past_cannot_change(change, message):
    game = attacked(300, does("Al", "guard, minutes: 60", "guard, from: 200, minutes: 150"))
    with pytest.raises(Illegal, match=message):
        game.resume(change)


def test_a_rest_cannot_be_made_shorter_than_it_has_been():
    with pytest.raises(Illegal, match="already lasted 5 hours"):
        attacked(300).resume("threat_at=", "minutes=240")


def test_a_further_threat_gets_checks_of_its_own():
    game = party(Al={})
    game.rest(TOWN, does("Al", "guard, from: 240"), "threat_at=300", answers={"Al.check.1": "pass"})
    assert asked(game.resume("threat_at=400")) == ["Al.check.1.400"]
    report = game.resume(answers={f"Al.check.{number}.400": "fail" for number in (1, 2, 3)})
    assert "at minute 400! Nobody saw it coming" in said(report)


def test_a_warning_does_not_carry_over_to_a_threat_that_nobody_guards_against():
    assert "Nobody saw it coming" in said(attacked(100, "Al=guard").resume("threat_at=400", auto=True))


@pytest.mark.parametrize("change", ["Al.do.1.minutes=100", "Al=", "Al=train"])
def test_a_running_shift_can_be_cut_short(change):
    report = attacked(100, does("Al", "guard, minutes: 480")).resume(change, auto=True)
    assert "Al: stands guard from minute 0 to 100" in said(report)
    assert ("trains from minute 100" in said(report)) == (change == "Al=train")
    assert (values(report, "Al.health"), report.rest) == (21, None)


def test_the_next_guard_takes_over_from_a_shift_that_is_cut_short():
    told = said(attacked(100, "Al=guard", "Bo=guard").resume("Al=", auto=True))
    assert "Bo: stands guard from minute 100 to 340" in told


def test_the_minutes_of_a_shift_that_is_dropped_still_count():
    report = attacked(300, does("Al", "guard, minutes: 480")).resume("Al=", auto=True)
    assert values(report, "Al.health") == 1


def test_a_craft_that_is_dropped_makes_nothing():
    report = attacked(30, does("Al", "craft, gain: {Nail: 1}")).resume("Al=guard", auto=True)
    assert values(report, "supplies.Nail") == 0
    assert "guard from minute 30 to 270" in said(report)


class TestOnlyWorkThatIsDoneCounts:
    def test_cutting_it_short_releases_the_withheld_block(self):
        game = attacked(300, does("Al", "guard, from: 200, minutes: 280"))
        assert values(game, "Al.health") == 1
        assert values(game.resume("Al=", auto=True), "Al.health", "Al.energy") == (21, 20)

    @pytest.mark.parametrize(("start", "health"), [(150, 11), (149, 1)])
    def test_an_abandoned_rest_is_judged_on_the_minutes_that_it_ran(self, start, health):
        game = attacked(300, does("Al", f"guard, from: {start}, minutes: 300"))
        assert values(game.abandon(), "Al.health", "Bo.health") == (health, 11)

    @pytest.mark.parametrize(("save", "by_the_threat", "in_all"), [("half_pass", 11, 21), ("pass", 1, 1)])
    def test_a_half_pass_releases_the_earlier_blocks_at_once(self, save, by_the_threat, in_all):
        game = party(house_rules=FLAT, Al=KEEN)
        plan = "minutes=120", "threat_at=70", does("Al", "repair, from: 45", "guard, minutes: 60")
        assert values(game.rest(*plan, answers={"Al.save.1": save}, auto=True), "Al.health") == by_the_threat
        assert values(game.resume(auto=True), "Al.health") == in_all


@pytest.mark.parametrize(("time", "basis"), [("11:59", "book"), ("12:00", "reading"), ("14:00", "reading")])
def test_the_afternoon_is_a_mages_morning_by_our_reading(time, basis):
    report = party(time, Al=HURT | {"mage": True}).rest("minutes=30", "Al.into=energy", auto=True)
    assert [line.basis for line in report.lines if line.path == "Al.energy"] == [basis]


def test_nobody_at_0_health_is_advised_to_guard():
    game = party(Al={"health": "0/20"}, Bo={})
    assert not any("Al=guard" in each.advice for each in game.preview().warnings)
    for found in game.suggest(goal="stay_safe").plans:
        assert not found.plan.get("characters", {}).get("Al", {}).get("do")
