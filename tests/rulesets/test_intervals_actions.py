"""The rest actions of Intervals, and when they happen."""

import pytest
from intervals_support import TOWN, asked, does, party, said, warning
from support import values

from bedroll.schema.errors import Illegal

BUSY = {"flaws": {"Axe": 3}, "statuses": {"Curse": {}}}
NAIL = "craft, spend: {Iron: 1}, gain: {Nail: 1}"
LEAST = {"guard": 15, "craft": 60, "repair": 15, "recovery": 60, "train": 15, "level": 15, "leisure": 15}


def times(*plan):
    preview = party(Al=BUSY, Bo=BUSY, Cy=BUSY).preview(*plan)
    assert preview.problems == []
    parts = preview.plan["characters"].values()
    return [(each["from"], each["from"] + each["minutes"]) for part in parts for each in part["do"]]


def problems(*plan, override=False):
    preview = party(Al=BUSY, Bo={}).preview(*plan, override=override)
    return " ".join(each.advice for each in preview.problems)


class TestSchedule:
    @pytest.mark.parametrize(
        ("kind", "barred"),
        [("short", ["craft", "recovery", "train", "level"]), ("long", ["level"]), ("extended", [])],
    )
    def test_each_rest_allows_its_own_actions(self, kind, barred):
        assert [each for each in LEAST if problems(kind, TOWN, f"Al={each}")] == barred
        assert not any(problems(kind, TOWN, f"Al={each}", override=True) for each in barred)

    def test_leisure_takes_any_time(self):
        assert times(does("Al", "leisure, minutes: 1", "leisure")) == [(0, 1), (1, 16)]

    @pytest.mark.parametrize(("action", "least"), [each for each in LEAST.items() if each[0] != "leisure"])
    def test_each_action_has_a_least(self, action, least):
        assert times("extended", TOWN, f"Al={action}") == [(0, 720 if action == "guard" else least)]
        hurried = "extended", TOWN, does("Al", f"{action}, minutes: {least - 1}")
        assert f"at least {least} minutes" in problems(*hurried)
        assert not problems(*hurried, override=True)

    @pytest.mark.parametrize("action", LEAST)
    def test_only_guard_and_leisure_may_pass_half(self, action):
        assert not problems("extended", TOWN, does("Al", f"{action}, minutes: 720"))
        over = problems("extended", TOWN, does("Al", f"{action}, minutes: 721"))
        assert ("720 minutes, not 721" in over) == (action not in ("guard", "leisure"))

    def test_actions_follow_one_another(self):
        actions = does("Al", "repair", "leisure, from: 100", "recovery")
        assert times(TOWN, actions) == [(0, 15), (100, 115), (115, 175)]

    @pytest.mark.parametrize(
        ("actions", "message"),
        [
            (("repair", "leisure, from: 14"), "start it from 15"),
            (("leisure, from: 20", "repair, from: 10"), "start it from 25"),
            (("repair, from: 46",), "end at minute 61"),
            (("guard, from: 50",), "end at minute 65"),
        ],
    )
    def test_no_override_allows_an_overlap_or_an_overrun(self, actions, message):
        assert message in problems(does("Al", *actions), override=True)

    @pytest.mark.parametrize(
        ("plan", "expected"),
        [
            (["Al=guard", "Bo=guard", "Cy=guard"], [(0, 30), (30, 60), (0, 30)]),
            (["minutes=75", "Al=guard", "Bo=guard"], [(0, 37), (37, 74)]),
            (["Al=repair,guard", "Bo=guard"], [(0, 15), (15, 30), (30, 60)]),
            (["Al=guard", "Bo=guard,repair"], [(0, 30), (30, 45), (45, 60)]),
            (["Al=guard", "Bo=repair,guard"], [(0, 30), (0, 15), (15, 30)]),
            (["Al=guard", "Bo=guard,leisure"], [(0, 30), (0, 30), (30, 45)]),
            (["Al=leisure,guard"], [(0, 15), (15, 45)]),
            (["Al=repair,repair,guard"], [(0, 15), (15, 30), (30, 45)]),
            ([does("Al", "leisure, minutes: 40", "guard")], [(0, 40), (40, 60)]),
            ([does("Al", "guard", "leisure, from: 20")], [(0, 20), (20, 35)]),
            ([does("Al", "guard, minutes: 40"), "Bo=guard"], [(0, 40), (0, 30)]),
            (["Al=guard", does("Bo", "guard, minutes: 20")], [(0, 30), (0, 20)]),
            (["Al=guard", does("Bo", "guard, from: 10")], [(0, 30), (10, 40)]),
        ],
    )
    def test_a_bare_guard_takes_what_is_left_and_relieves_the_last(self, plan, expected):
        assert times(*plan) == expected

    @pytest.mark.parametrize("action", ["guard, item: Axe", "repair, checks: gut", "leisure, with: Oil"])
    def test_a_field_of_another_action_is_refused(self, action):
        assert "applies only when" in problems(does("Al", action))

    def test_training_and_levelling_are_left_to_the_gm(self):
        report = party().rest("extended", TOWN, does("Al", "train, note: Fencing, minutes: 90", "level"))
        assert "Al: trains from minute 0 to 90 (Fencing); the GM settles" in said(report)
        assert "Al: works on a level from minute 90 to 105; the GM settles" in said(report)


class TestCraft:
    def test_it_spends_from_the_pack_first_and_gains_to_the_supplies(self):
        report = party(supplies={"Iron": 1}, Al={"pack": {"Iron": 1}}).rest(TOWN, does("Al", NAIL))
        assert values(report, "Al.pack.Iron", "supplies.Iron", "supplies.Nail") == (0, 1, 1)

    @pytest.mark.parametrize(("kind", "most"), [("long", 1), ("extended", 3)])
    def test_each_character_has_so_many(self, kind, most):
        game = party(supplies={"Iron": 20}, Al={}, Bo={})
        game.rest(kind, TOWN, does("Al", *[NAIL] * most), does("Bo", *[NAIL] * most))
        too_many = kind, TOWN, does("Al", *[NAIL] * (most + 1))
        with pytest.raises(Illegal, match=f"{most} craft"):
            game.rest(*too_many)
        assert values(game.rest(*too_many, override=True), "supplies.Nail") == 3 * most + 1

    def test_each_item_takes_an_hour(self):
        assert times(TOWN, does("Al", "craft, gain: {Nail: 4}")) == [(0, 240)]
        assert "5 take 300 minutes" in problems(TOWN, does("Al", "craft, gain: {Nail: 5}"))
        hurried = TOWN, does("Al", "craft, gain: {Nail: 20}, minutes: 60")
        assert "an hour for each item" in problems(*hurried)
        assert values(party().rest(*hurried, override=True), "supplies.Nail") == 20

    def test_it_makes_one_kind_of_item(self):
        assert "one kind of item, not 2" in problems(TOWN, does("Al", "craft, gain: {Nail: 1, Pin: 1}"))
        assert "Al.do.1.gain.Knife=1" in warning(party().preview(TOWN, "Al=craft"), "no_item")

    def test_two_cannot_spend_the_same_iron(self):
        game = party(supplies={"Iron": 1}, Al={}, Bo={})
        with pytest.raises(Illegal, match="Bo needs 1 Iron"):
            game.rest(TOWN, does("Al", NAIL), does("Bo", NAIL), override=True)

    def test_only_a_later_action_can_use_what_is_made(self):
        game = party(supplies={"Iron": 1}, Al=BUSY, Bo={})
        with pytest.raises(Illegal, match="needs 1 Nail"):
            game.rest(TOWN, does("Al", "repair, with: Nail"), does("Bo", NAIL))
        report = game.rest(TOWN, does("Al", "repair, with: Nail, from: 60"), does("Bo", NAIL))
        assert values(report, "Al.flaws.Axe", "supplies.Iron", "supplies.Nail") == (2, 0, 0)

    def test_stock_that_goes_in_mid_rest_makes_nothing(self):
        game = party(supplies={"Iron": 1})
        game.rest(TOWN, "threat_at=30", does("Al", NAIL))
        game.set("supplies.Iron=0")
        assert values(game.resume(), "supplies.Nail") == 0


class TestRepair:
    @pytest.mark.parametrize(
        ("save", "flaws"), [("crit_pass", 0), ("pass", 2), ("half_pass", 2), ("fail", 3), ("crit_fail", 4)]
    )
    def test_the_five_outcomes(self, save, flaws):
        game = party(supplies={"Iron": 1}, Al=BUSY)
        report = game.rest(TOWN, does("Al", "leisure", "repair", NAIL), answers={"Al.save.2": save})
        assert values(report, "Al.flaws.Axe", "supplies.Nail") == (flaws, save != "half_pass")

    def test_a_half_pass_cancels_every_later_action_of_that_character_alone(self):
        game = party(supplies={"Iron": 1, "Oil": 1}, Al=BUSY, Bo={})
        actions = does("Al", "repair", "repair", "repair, with: Oil", "recovery")
        report = game.rest(TOWN, actions, does("Bo", NAIL), answers={"Al.save.1": "half pass"})
        paths = "Al.flaws.Axe", "supplies.Oil", "Al.statuses.Curse.advantage", "supplies.Nail"
        assert (values(report, *paths), report.rest) == ((2, 1, False, 1), None)

    def test_later_means_by_the_clock(self):
        actions = does("Al", "repair, from: 100", "recovery, from: 0")
        report = party(Al=BUSY).rest(TOWN, actions, answers={"Al.save.1": "half_pass"})
        assert values(report, "Al.statuses.Curse.advantage") is True

    def test_a_helpful_item_is_spent_for_one_flaw_and_no_save(self):
        report = party(supplies={"Oil": 2}, Al=BUSY).rest(does("Al", "repair, with: oil"))
        assert (values(report, "Al.flaws.Axe", "supplies.Oil"), report.rest) == ((2, 1), None)
        assert "repairing Axe with Oil [our reading]" in said(report)

    def test_nothing_is_spent_or_rolled_on_a_whole_item(self):
        game = party(supplies={"Oil": 1}, Al=BUSY)
        actions = does("Al", "repair", "repair", "repair, with: Oil")
        report = game.rest(TOWN, actions, answers={"Al.save.1": "crit_pass"})
        assert (values(report, "Al.flaws.Axe", "supplies.Oil"), report.rest) == ((0, 1), None)

    def test_the_repairer_saves_and_the_owners_worst_item_is_mended(self):
        chances = {"mental_save": {"crit_pass": 100}}
        game = party(Al=BUSY | {"chances": chances}, Bo={"flaws": {"Bow": 1, "Axe": 2}})
        report = game.rest(does("Al", "repair, who: Bo"), auto=True)
        assert values(report, "Al.flaws", "Bo.flaws") == ({"Axe": 3}, {"Bow": 1, "Axe": 0})

    def test_without_chances_the_save_waits_for_a_person(self):
        assert asked(party(Al=BUSY).rest("Al=repair", auto=True)) == ["Al.save.1"]

    @pytest.mark.parametrize(
        ("plan", "message"),
        [
            ([does("Al", "repair, item: Axes")], "Did you mean Axe"),
            ([does("Bo", "repair, item: Axe")], "Try Bo.do.1.who=Al"),
            ([does("Bo", "repair, who: Al"), "sit_out=Al"], "Al sits this rest out"),
            ([does("Al", "repair, with: Oil")], "needs 1 Oil"),
        ],
    )
    def test_refusals(self, plan, message):
        assert message in problems(*plan, override=True)

    @pytest.mark.parametrize("edit", ["Al.flaws.Axe=", "Al.status=away", "characters.Al="])
    def test_a_target_that_goes_in_mid_rest_is_skipped(self, edit):
        game = party(supplies={"Oil": 1}, Al=BUSY, Bo={})
        game.rest("threat_at=5", does("Bo", "repair, who: Al, with: Oil"))
        game.set(edit)
        report = game.resume()
        assert (values(report, "supplies.Oil"), report.rest) == (1, None)

    def test_a_played_repair_stands_and_more_can_follow(self):
        game = party(Al=BUSY)
        game.rest("threat_at=20", "Al=repair", answers={"Al.save.1": "pass"})
        with pytest.raises(Illegal, match="already been played"):
            game.resume("Al=guard")
        assert asked(game.resume("Al.do+=repair")) == ["Al.save.2"]


class TestRecovery:
    def test_it_gives_the_patient_advantage_and_removes_nothing(self):
        report = party(Al=BUSY, Bo=BUSY).rest(TOWN, does("Al", "recovery, status: curse, who: Bo"))
        assert values(report, "Al.statuses.Curse.advantage", "Bo.statuses.Curse.advantage") == (False, True)

    def test_the_default_is_the_first_status_that_needs_it(self):
        statuses = {"Fear": {"advantage": True}, "Curse": {}, "Rot": {}, "Doom": {}}
        report = party(Al={"statuses": statuses}).rest(TOWN, "Al=recovery,recovery")
        assert [each["advantage"] for each in values(report, "Al.statuses").values()] == [1, 1, 1, 0]

    def test_a_second_helping_is_warned_of(self):
        assert "without this" in warning(party(Al=BUSY).preview(TOWN, "Al=recovery,recovery"), "wasted")

    @pytest.mark.parametrize(
        ("plan", "message"),
        [
            ([does("Al", "recovery, status: Cursed")], "Did you mean Curse"),
            ([does("Bo", "recovery, status: Curse")], "Try Bo.do.1.who=Al"),
            ([does("Bo", "recovery, who: Al"), "sit_out=Al"], "Al sits this rest out"),
        ],
    )
    def test_refusals(self, plan, message):
        assert message in problems(TOWN, *plan, override=True)

    def test_a_status_removed_in_mid_rest_does_not_come_back(self):
        game = party(Al=BUSY)
        game.rest(TOWN, "Al=recovery", "threat_at=59")
        game.set("Al.statuses.Curse=")
        assert values(game.resume(), "Al.statuses") == {}


@pytest.mark.parametrize(("action", "lack"), [("repair", "no flawed item"), ("recovery", "no status")])
def test_an_action_with_nothing_to_work_on_is_warned_of(action, lack):
    assert f"Al has {lack}" in warning(party(Al={"health": 9}).preview(TOWN, f"Al={action}"), "idle")
