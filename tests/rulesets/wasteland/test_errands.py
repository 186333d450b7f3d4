"""Scavenging, and town services."""

import pytest
from rulesets.wasteland.wastes import PLAIN_FARE, TOWN, injured, party, robot

SCAVENGE = f"{TOWN} Ana=scavenge"


class TestScavenging:
    def test_the_gm_says_what_is_found_and_it_goes_to_the_supplies(self):
        game = party(Ana={}).rest(SCAVENGE, "'Ana.finds={Scrap: 3, food: 2}'")
        assert game["supplies.Scrap", "supplies.Food", "Ana.pack"] == (3, 10, {})

    def test_rolling_the_rest_still_asks_the_gm(self):
        game = party(Ana={}).rest(SCAVENGE)
        assert list(game.prompts) == ["Ana.finds"]
        assert game.resume("", "Ana.finds=none")["supplies"] == {"Food": 8, "Water": 8}
        assert not game.prompts

    def test_the_odds_assume_that_nothing_is_found(self):
        assert "Ana.finds" in " ".join(party(Ana={}).campaign.odds("long", "Ana=scavenge").assumes)

    def test_it_comes_too_late_for_the_meal(self):
        game = party({}, Ana={}).rest(SCAVENGE, "'Ana.finds={Food: 1, Water: 1}'")
        assert game["Ana.exhaustion", "supplies.Food"] == (1, 1)

    def test_the_gm_is_reminded_of_perks_the_milestone_and_a_super_mutants_needs(self):
        perks = {"Can Do!": 1, "Pharma Farma": 1, "Scrounger": 2, "Fortune Finder": 1}
        game = party(
            Ana={"perks": perks | {"Toughness": 1}, "survival": 5}, Brick={"species": "super_mutant"}
        )
        prompt = game.rest(SCAVENGE, auto=False).prompts["Ana.finds"]
        assert prompt.for_gm
        for told in (prompt.text, game.resume("", "Ana.finds=none").told):
            assert all(words in told for words in (*perks, "Wasteland Survivor", "twice the forage"))
            assert "Toughness" not in told

    def test_there_is_no_reminder_without_a_reason(self):
        assert "Remember" not in party(Ana={"survival": 4}).rest(SCAVENGE, "Ana.finds=none").told

    def test_a_find_that_was_named_is_kept_when_the_rest_is_abandoned(self):
        game = party({"Splint": 1}, Ana={}, Bo=injured(head="minor"), Doc={})
        game.rest(f"{SCAVENGE} Doc=care", "'Ana.finds={Scrap: 3}'", auto=False)
        assert game.abandon()["supplies.Scrap", "supplies.Splint"] == (3, 1)


class TestTownServices:
    def town(self, **sheet):
        return party(PLAIN_FARE | {"Caps": 10}, Ana=sheet)

    @pytest.mark.parametrize("service", ["doctor", "shop", "gather_information", "other"])
    def test_each_spends_gains_and_logs_its_note(self, service):
        game = self.town().rest(
            f"{TOWN} Ana=town Ana.service={service} Ana.spend.Caps=4 Ana.gain.Map=1 Ana.note=haggled"
        )
        assert game["supplies.Caps", "supplies.Map"] == (6, 1)
        assert "haggled" in game.told

    def test_a_doctor_heals_on_top_of_recovery_and_mends_fully(self):
        game = self.town(**injured(head="incapacitation", torso="minor"))
        plan = f"{TOWN} Ana=town Ana.heal=20 Ana.mend=head"
        assert "head" not in game.warning(plan, "awake")
        game.rest(plan, "Ana.recovery=3")
        assert game["Ana.hp", "Ana.limbs.head.injury", "Ana.limbs.head.threshold"] == (33, "none", 1)
        assert game["Ana.limbs.torso.injury"] == "minor"

    def test_a_doctor_who_cannot_be_paid_does_nothing(self):
        game = self.town().rest(f"{TOWN} threat_dc=9 Ana=town Ana.heal=20 Ana.spend.Caps=10")
        assert game.set("supplies.Caps=9").resume("", "Ana.recovery=3")["Ana.hp", "supplies.Caps"] == (13, 9)

    @pytest.mark.parametrize(
        ("plan", "why"),
        [
            ("long Ana=town", "Try place=town"),
            (f"{TOWN} Ana=town Ana.spend.Caps=11", "needs 11 Caps"),
            (f"{TOWN} Ana=town Ana.service=shop Ana.heal=5", "service is doctor"),
            (f"{TOWN} Ana=town Ana.mend=head", "no head injury"),
            (f"{TOWN} Ana.service=shop", "do is town"),
        ],
    )
    def test_refusals(self, plan, why):
        assert why in self.town().refusal(plan)

    def test_a_doctor_cannot_heal_a_robot(self):
        assert "cannot heal a robot" in self.town(**robot()).refusal(f"{TOWN} Ana=town Ana.heal=5")
