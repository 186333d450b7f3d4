"""The three rests of Intervals: where, how long and how often, and what they give back."""

import pytest
from intervals_support import HURT, TOWN, asked, does, party, said, warning
from support import values

from bedroll import Campaign
from bedroll.schema.errors import Illegal, Invalid

POOLS = "Al.health", "Al.energy", "Al.resolve"
FLAT = {"short_die": 5, "long_die": 10}  # so that a total counts the blocks
MAGE = HURT | {"mage": True, "luck_mod": 2}


class TestKinds:
    @pytest.mark.parametrize(
        ("plan", "kind", "minutes"),
        [((), "short", 60), ((TOWN,), "long", 480), (("extended", TOWN), "extended", 1440)],
    )
    def test_defaults(self, plan, kind, minutes):
        preview = party().preview(*plan)
        assert (preview.kind.name, preview.minutes) == (kind, minutes)

    @pytest.mark.parametrize("kind", ["long", "extended"])
    def test_the_wild_allows_only_a_short_rest(self, kind):
        with pytest.raises(Illegal, match="place=civilized"):
            party().rest(kind)
        assert "Overridden" in said(party().rest(kind, override=True))

    @pytest.mark.parametrize(
        ("kind", "wrong", "nearest"),
        [
            ("short", 29, 30),
            ("short", 121, 120),
            ("long", 239, 240),
            ("long", 481, 480),
            ("extended", 480, 481),
        ],
    )
    def test_a_wrong_length_is_refused_with_the_nearest(self, kind, wrong, nearest):
        with pytest.raises(Illegal, match=f"Try minutes={nearest}"):
            party().rest(kind, TOWN, f"minutes={wrong}")
        assert party().rest(kind, TOWN, f"minutes={nearest}").party.now == 600 + nearest
        assert party().rest(kind, TOWN, f"minutes={wrong}", override=True).party.now == 600 + wrong

    def test_no_rest_lasts_over_a_year(self):
        with pytest.raises(Illegal, match="365 days"):
            party().rest("extended", TOWN, "minutes=600000", override=True)

    @pytest.mark.parametrize(
        ("kind", "minutes", "whole", "health"),
        [("short", 89, 60, 11), ("long", 479, 240, 11), ("extended", 500, 720, 21)],
    )
    def test_minutes_left_over_give_nothing(self, kind, minutes, whole, health):
        report = party(house_rules=FLAT, Al=HURT).rest(kind, TOWN, f"minutes={minutes}", auto=True)
        assert values(report, "Al.health") == health
        assert f"Try minutes={whole}" in warning(report, "minutes_left_over")

    def test_again_repeats_the_place_and_actions_but_no_secret_or_purchase(self):
        game = party(supplies={"Iron": 1})
        craft = does("Al", "guard, minutes: 20, checks: gut", "craft, spend: {Iron: 1}, gain: {Nail: 1}")
        game.rest(TOWN, "minutes=240", "threat_at=200", craft)
        game.resume()
        plan = game.preview(again=True).plan
        guard, craft = plan["characters"]["Al"]["do"]
        assert (plan["rest"], plan["minutes"], plan["threat_at"]) == ("long", 240, None)
        assert (guard["minutes"], guard["checks"], craft["spend"], craft["gain"]) == (20, ["gut"], {}, {})
        assert game.rest(again=True).rest is None


class TestThreeADay:
    def rested(self, times, **party_fields):
        game = party(Al={}, Bo={}, **party_fields)
        for _ in range(times):
            game.rest("short", "sit_out=Bo")
        return game

    def test_the_limit_is_for_each_character(self):
        game = self.rested(3)
        with pytest.raises(Illegal, match="next Short Rest for Al: day 2 00:00"):
            game.rest("short")
        assert game.rest("short", "sit_out=Al").rest is None
        assert "Overridden" in said(game.rest("short", override=True))

    def test_a_long_rest_is_not_limited_and_does_not_lift_it(self):
        game = self.rested(3)
        game.rest("long", TOWN)
        assert [each.code for each in game.preview("short").problems] == ["too_soon"]

    def test_a_rest_belongs_to_the_day_on_which_it_starts(self):
        game = self.rested(3, time="day 1 21:30")
        for _ in range(3):
            game.rest("short")
        assert "day 3 00:00" in game.preview("short").problems[0].advice

    @pytest.mark.parametrize("most", [0, 1, 5])
    def test_the_number_is_a_setting(self, most):
        with pytest.raises(Illegal, match=f"at most {most} Short"):
            self.rested(most, house_rules={"short_rests_per_day": most}).rest("short")


class TestShortRest:
    def test_the_choice_comes_before_each_roll(self):
        game = party(Al=HURT | {"luck_mod": 2})
        assert asked(game.rest("short")) == ["Al.into.1"]
        [roll] = game.answer("Al.into.1", "energy").prompts
        assert (roll.key, roll.detail) == ("Al.block.1", "d10 + Luck 2")
        assert asked(game.answer("Al.block.1", 7)) == ["Al.into.2"]
        assert values(game.resume(answers={"Al.block.2": 3}, auto=True), *POOLS) == (6, 9, 0)

    def test_the_plan_can_choose_for_every_block(self):
        report = party(Al=HURT).rest("short", "Al.into=energy", answers={"Al.block.1": 2, "Al.block.2": 3})
        assert (values(report, *POOLS), report.rest) == ((1, 5, 0), None)

    def test_what_overflows_does_not_go_to_the_other_pool(self):
        game = party(Al=HURT | {"health": "19/20"})
        assert values(game.rest("minutes=30", answers={"Al.block.1": 10}, auto=True), *POOLS) == (20, 0, 0)

    def test_bad_luck_does_no_harm(self):
        report = party(Al=HURT | {"luck_mod": -4}).rest(answers={"Al.block.1": 1, "Al.block.2": 6}, auto=True)
        assert values(report, "Al.health") == 3

    def test_a_full_or_untracked_pool_is_no_reason_to_ask(self):
        assert asked(party(Al={"energy": 9}, Bo={"health": "1/9"}).rest()) == ["Bo.block.1"]

    def test_choosing_a_full_pool_is_warned_of(self):
        report = party(Al={"energy": "1/9"}).rest("Al.into=health")
        assert "Try Al.into=energy" in warning(report, "wasted")
        assert (values(report, "Al.energy"), report.rest) == (1, None)

    def test_choosing_an_untracked_pool_is_refused(self):
        with pytest.raises(Illegal, match="not tracked"):
            party().rest("Al.into=energy")

    def test_there_is_no_choice_on_a_long_rest(self):
        with pytest.raises(Illegal, match="only when rest is short"):
            party(Al=HURT).rest("long", TOWN, "Al.into=energy")

    def test_the_die_is_a_setting(self):
        game = party(house_rules={"short_die": "3d6+1"}, Al=HURT)
        report = game.rest("minutes=30", answers={"Al.block.1": "6,6,5"}, auto=True)
        assert "1 → 19: 3d6 (6, 6, 5) + 1 [house rule]" in said(report)


class TestLongerRests:
    def test_each_interval_gives_all_three_from_separate_rolls(self):
        answers = {"Al.health.1": "3,4", "Al.energy.1": 20, "Al.health.2": 2, "Al.energy.2": "1,10"}
        report = party(Al=HURT | {"luck_mod": 2}).rest(TOWN, answers=answers)
        assert (values(report, *POOLS), report.rest) == ((14, 35, 4), None)

    def test_bad_luck_costs_no_resolve(self):
        game = party(Al={"resolve": "2/5", "luck_mod": -1})
        assert values(game.rest(TOWN), "Al.resolve") == 2

    def test_an_extended_rest_recovers_like_a_long_one(self):
        report = party(Al=HURT | {"luck_mod": 1}).rest("extended", TOWN, auto=True)
        assert [line.basis for line in report.lines if line.path in POOLS] == ["reading"] * 18
        assert values(report, "Al.resolve", "time") == (6, "day 2 10:00")

    @pytest.mark.parametrize(("kind", "count"), [("short", 1), ("long", 2), ("extended", 3)])
    def test_a_rest_covers_the_uses_and_statuses_of_shorter_ones(self, kind, count):
        kinds = ["short", "long", "extended"]
        uses = {each: {"current": 0, "max": 1, "resets": each} for each in kinds}
        statuses = {each: each for each in kinds} | {"Curse": {}}
        report = party(Al={"uses": uses, "statuses": statuses}).rest(kind, TOWN)
        assert [each for each in kinds if values(report, f"Al.uses.{each}")] == kinds[:count]
        assert list(values(report, "Al.statuses")) == [*kinds[count:], "Curse"]


class TestMages:
    @pytest.mark.parametrize(
        ("time", "energy"), [("05:59", 2), ("06:00", 9), ("17:59", 9), ("18:00", 2), ("day 3 00:00", 2)]
    )
    def test_a_block_is_night_or_morning_by_its_start(self, time, energy):
        report = party(time, Al=MAGE).rest("minutes=30", "Al.into=energy", answers={"Al.block.1": 7})
        assert values(report, "Al.energy") == energy

    def test_health_at_night_is_as_for_anyone(self):
        report = party("23:00", Al=MAGE).rest("minutes=30", answers={"Al.block.1": 7}, auto=True)
        assert values(report, "Al.health") == 10

    def test_the_night_does_not_touch_others(self):
        assert values(party("23:00", FLAT, Al=HURT).rest("Al.into=energy"), "Al.energy") == 10

    def test_an_extended_rest_has_three_intervals_of_each(self):
        report = party("06:00", FLAT, Al=MAGE).rest("extended", TOWN)
        assert values(report, *POOLS) == (1 + 6 * 12, 3 * 12 + 3 * 2, 9)

    @pytest.mark.parametrize(
        ("dawn", "dusk", "energy"), [("10:30", "18:00", 9), ("04:00", "10:00", 4), ("22:00", "10:30", 9)]
    )
    def test_dawn_and_dusk_are_settings(self, dawn, dusk, energy):
        game = party("10:00", FLAT | {"dawn": dawn, "dusk": dusk}, Al=MAGE)
        assert values(game.rest("Al.into=energy"), "Al.energy") == energy

    def test_long_rest_health_is_our_reading(self):
        report = party("22:00", Al=MAGE).rest(TOWN, answers={"Al.health.1": 5, "Al.health.2": 6})
        assert values(report, *POOLS) == (16, 4, 4)
        assert {line.basis for line in report.lines if line.path == "Al.health"} == {"reading"}

    def test_by_the_letter_they_regain_none(self):
        game = party(house_rules=FLAT | {"mage_long_rest_health": False}, Al=MAGE, Bo=HURT)
        assert values(game.rest(TOWN), "Al.health", "Al.energy", "Bo.health") == (1, 24, 21)
        assert values(game.rest("short", auto=True), "Al.health") == 15


class TestHalfTheRest:
    SHEET = HURT | {"luck_mod": 1, "uses": {"Feint": "0/1"}, "statuses": {"Tired": "long"}}
    GAINS = (*POOLS, "Al.uses.Feint", "Al.statuses.Tired.ends_on")
    ALL, NOTHING = (23, 22, 2, 1, None), (1, 0, 0, 0, "long")

    def rest(self, *actions, answers=None, **sheet):
        game = party(house_rules=FLAT, Al=self.SHEET | sheet)
        return game.rest(TOWN, does("Al", *actions), answers=answers)

    def test_exactly_half_is_safe(self):
        report = self.rest("guard, minutes: 225", "train")
        assert (values(report, *self.GAINS), warning(report, "forfeit")) == (self.ALL, "")

    def test_a_minute_more_forfeits_everything_but_the_work(self):
        report = self.rest("guard, minutes: 181", "craft, gain: {Nail: 1}")
        assert values(report, *self.GAINS, "supplies.Nail") == (*self.NOTHING, 1)
        assert "241 of the 480 minutes, and so gains nothing" in warning(report, "forfeit")

    def test_work_that_is_still_to_come_counts(self):
        assert values(self.rest("guard, from: 239, minutes: 241"), *self.GAINS) == self.NOTHING

    def test_leisure_is_rest(self):
        assert values(self.rest("leisure, minutes: 480"), *self.GAINS) == self.ALL

    def test_the_possessed_gain_all_the_same(self):
        statuses = {"possession": "long", "Tired": "long"}
        report = self.rest("guard, minutes: 480", statuses=statuses)
        assert values(report, *self.GAINS, "Al.statuses") == (*self.ALL, {})
        assert "all the same" in warning(report, "possessed")

    def test_possession_that_this_rest_ends_still_covers_a_late_roll(self):
        uses = {"Feint": {"current": 0, "max": 4, "regain": "d4"}}
        game = party(Al={"uses": uses, "statuses": {"Possession": "long"}})
        game.rest(TOWN, does("Al", "guard, minutes: 480"))
        assert values(game.answer("Al.uses.Feint", 3), "Al.uses.Feint") == 3

    @pytest.mark.parametrize(
        ("start", "save", "gains"),
        [
            (0, "pass", NOTHING),
            (0, "half_pass", ALL),
            (225, "half_pass", ALL),
            (226, "half_pass", ALL),
        ],
    )
    def test_cancelled_work_costs_no_block(self, start, save, gains):
        actions = f"repair, from: {start}", "guard, minutes: 230"
        report = self.rest(*actions, flaws={"Axe": 2}, answers={"Al.save.1": save})
        assert values(report, *self.GAINS) == gains


class TestInterruptions:
    ONE_A_DAY = {"short_rests_per_day": 1}  # noqa: RUF012

    def test_abandoning_before_a_block_is_as_if_nothing_happened(self):
        game = party("22:00", self.ONE_A_DAY, Al=MAGE)
        for kind in ("short", "long"):
            game.rest(kind, TOWN)
            assert values(game.abandon(), *POOLS, "time") == (1, 0, 0, "day 1 22:00")
        assert game.preview("short").problems == []

    def test_a_finished_block_is_kept_and_counts(self):
        uses = {"Feint": {"current": 0, "max": 1, "resets": "short"}}
        game = party(house_rules=self.ONE_A_DAY, Al=HURT | {"uses": uses, "statuses": {"Winded": "short"}})
        game.rest("minutes=120", "Al.into=health", answers={"Al.block.1": 4})
        paths = "Al.health", "Al.uses.Feint", "Al.statuses.Winded.ends_on", "time"
        assert values(game.abandon(), *paths) == (5, 0, "short", "day 1 10:30")
        assert [each.code for each in game.preview("short").problems] == ["too_soon"]

    def test_the_pool_can_change_for_the_blocks_to_come(self):
        game = party(Al=HURT)
        game.rest("Al.into=health", answers={"Al.block.1": 4})
        assert values(game.resume("Al.into=energy", answers={"Al.block.2": 6}), *POOLS) == (5, 6, 0)

    def test_a_rest_can_grow_but_not_shrink_past_what_was_played(self):
        game = party(Al={"health": "1/99"})
        game.rest("minutes=90", answers={"Al.block.1": 1, "Al.block.2": 2})
        with pytest.raises(Illegal, match="already lasted 1 hour"):
            game.resume("minutes=30")
        report = game.resume("minutes=120", answers={"Al.block.3": 3, "Al.block.4": 4})
        assert values(report, "Al.health", "time") == (11, "day 1 12:00")

    def test_edits_apply_to_the_blocks_to_come(self):
        game = party(Al=HURT, Bo=HURT)
        game.rest("Al.into=energy", "Bo.into=health", answers={"Al.block.1": 4, "Bo.block.1": 4})
        game.set("Al.luck_mod=3", "Al.energy=", "Bo.status=dead")
        assert values(game.resume(answers={"Al.block.2": 1}), "Al.health", "Bo.health") == (5, 5)


@pytest.mark.parametrize(
    ("chances", "message"),
    [({"gut": 101}, "most is 100"), ({"mental_save": {"pass": 50, "fail": 40}}, "add up to 90")],
)
def test_chances_are_percentages(chances, message):
    with pytest.raises(Invalid, match=message):
        party(Al={"chances": chances})


@pytest.mark.parametrize("plan", [(), (TOWN, "Odo=repair,recovery", "Pim=guard")])
def test_the_sample_rests_without_asking(plan):
    assert Campaign.sample("intervals", seed=1).rest(*plan, auto=True).rest is None
