"""Recovery, Cripple Thresholds and mending."""

import pytest
from rulesets.wasteland.wastes import TOWN, injured, party, robot

AWAKE = ["care", "repair", "read", "scavenge", "lookout", "town", "idle"]


class TestRecovery:
    def test_a_sleeper_rolls_a_d20_and_end_on_top_of_the_meal(self):
        assert party({"Cram": 1, "Cola": 1}, Ana={"end_mod": 2}).rest(TOWN, "Ana.recovery=20")["Ana.hp"] == 38

    def test_faster_healing_adds_a_d8_a_rank(self):
        game = party(Ana={"perks": {"faster_healing": 2}}).rest(TOWN, "Ana.recovery=1 Ana.faster_healing=8,3")
        assert game["Ana.hp"] == 22

    @pytest.mark.parametrize("activity", AWAKE)
    def test_any_other_activity_rolls_a_d8_and_end_alone_and_mends_nothing(self, activity):
        ana = {"end_mod": 2, "repair": 1, "perks": {"Faster Healing": 1}, "pack": {"Grognak": 1}}
        game, plan = (
            party(Ana=ana | injured(head="minor"), Doc={"medicine": 4}),
            f"{TOWN} Ana={activity} Doc=care",
        )
        assert "Ana.recovery" in game.refusal(plan, "Ana.recovery=9")
        assert "will not mend the head" in game.warning(plan, "awake")
        assert game.rest(plan, "Ana.recovery=8")["Ana.hp", "Ana.limbs.head.injury", "supplies.Food"] == (
            20,
            "minor",
            7,
        )

    def test_every_sleeper_adds_the_best_carers_medicine(self):
        game = party(Ana={}, Bo={}, Doc={"medicine": 4}, Eve={"medicine": 2})
        game.rest(f"{TOWN} Doc=care Eve=care", "Ana.recovery=1 Bo.recovery=2 Eve.recovery=1")
        assert game["Ana.hp", "Bo.hp", "Eve.hp"] == (15, 16, 11)

    def test_a_medic_who_sleeps_or_sits_out_gives_nothing(self):
        game = party(Ana={}, Doc={"medicine": 4}, Eve={"medicine": 4})
        assert game.rest(f"{TOWN} sit_out=Eve", "Ana.recovery=1")["Ana.hp"] == 11

    @pytest.mark.parametrize(("bonus_die", "hp"), [(1, 10), (8, 14)])
    def test_the_total_not_each_part_is_floored_at_zero(self, bonus_die, hp):
        game = party(Ana={"end_mod": -5, "perks": {"Faster Healing": 1}})
        assert game.rest(TOWN, f"Ana.recovery=1 Ana.faster_healing={bonus_die}")["Ana.hp"] == hp

    def test_it_stops_at_the_maximum_and_shows_its_working(self):
        game = party(Ana={"hp": "21/34", "end_mod": 2}, Doc={"medicine": 4}).rest(
            f"{TOWN} Doc=care", "Ana.recovery=9"
        )
        assert "Ana HP 21 → 34: d20 (9) + END 2 + care 4, 2 over the maximum" in game.told

    def test_robots_never_roll_or_sleep(self):
        game = party(Cogs=robot(**injured(head="minor")))
        assert "robots cannot sleep" in game.refusal("long Cogs=sleep")
        assert game.rest(TOWN, auto=False).prompts == {}
        assert game["Cogs.hp", "Cogs.limbs.head.injury"] == (10, "minor")

    def test_house_rules_change_the_dice(self):
        game = party(house_rules={"sleep_die": "2d10+1", "awake_die": "1d4"}, Ana={}, Bo={})
        assert game.rest(f"{TOWN} Bo=idle", "Ana.recovery=3,4 Bo.recovery=4")["Ana.hp", "Bo.hp"] == (18, 14)
        assert game.told.count("[house rule]") == 2

    def test_with_no_awake_die_only_sleepers_recover(self):
        game = party(house_rules={"awake_die": "none"}, Ana={"end_mod": 3})
        assert "will not roll Recovery" in game.warning(f"{TOWN} Ana=idle", "awake")
        assert game.rest(f"{TOWN} Ana=idle")["Ana.hp"] == 10


class TestThresholds:
    LIMBS = ("head", "torso", "left_arm", "right_arm", "left_leg", "right_leg")

    def ana(self, **sheet):
        return {"limbs": {limb: {"threshold": "1/9"} for limb in self.LIMBS}, **sheet}

    @pytest.mark.parametrize(("die", "threshold"), [(5, 2), (6, 3), (20, 5)])
    def test_each_limb_gets_a_sixth_of_meal_and_recovery_even_at_full_hp(self, die, threshold):
        game = party({"Cram": 1, "Cola": 1}, Ana=self.ana(hp=60)).rest(TOWN, f"Ana.recovery={die}")
        assert {game[f"Ana.limbs.{limb}.threshold"] for limb in self.LIMBS} == {threshold}

    def test_a_short_rest_shares_its_meal(self):
        assert party({"Stew": 1}, Ana=self.ana()).rest("short")["Ana.limbs.head.threshold"] == 2

    def test_they_stop_at_their_maximum_and_untracked_ones_stay_so(self):
        game = party(Ana={"limbs": {"head": {"threshold": "8/9"}}}).rest(TOWN, "Ana.recovery=20")
        assert game["Ana.limbs.head.threshold", "Ana.limbs.torso.threshold"] == (9, None)

    @pytest.mark.parametrize(("die", "threshold"), [(2, 0), (10, 1)])
    def test_a_crippled_limb_gets_nothing_and_one_made_whole_has_one(self, die, threshold):
        game = party(Ana=injured(head="minor")).rest(TOWN, f"Ana.recovery=20 Ana.mend.head={die}")
        assert game["Ana.limbs.head.threshold"] == threshold

    def test_exhaustion_halves_what_they_share_and_a_doctor_adds_nothing(self):
        game = party(Ana=self.ana(exhaustion=5, end_mod=4)).rest(
            f"{TOWN} Ana=town Ana.heal=40", "Ana.recovery=8"
        )
        assert game["Ana.limbs.head.threshold"] == 2


class TestMending:
    @pytest.mark.parametrize(
        ("injury", "difficulty", "eased"),
        [("minor", 10, "none"), ("major", 15, "minor"), ("incapacitation", 20, "major")],
    )
    @pytest.mark.parametrize("short_by", [0, 1])
    def test_end_and_survival_ease_one_tier(self, injury, difficulty, eased, short_by):
        game = party(Ana={"end_mod": 1, "survival": 2, **injured(left_leg=injury)})
        game.rest(TOWN, f"Ana.mend.left_leg={difficulty - 3 - short_by}")
        assert game["Ana.limbs.left_leg.injury"] == (injury if short_by else eased)

    def test_each_crippled_limb_gets_one_try(self):
        game = party(Ana=injured(head="major", torso="major")).rest(TOWN, "Ana.recovery=1", auto=False)
        assert list(game.prompts) == ["Ana.mend.head", "Ana.mend.torso"]
        game.resume("", "Ana.mend.head=20 Ana.mend.torso=2", auto=False)
        assert (game.prompts, game["Ana.limbs.head.injury", "Ana.limbs.torso.injury"]) == (
            {},
            ("minor", "major"),
        )
