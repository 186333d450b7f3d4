"""Lookouts and the ambush."""

import pytest
from rulesets.wasteland.wastes import TOWN, injured, party, robot

from bedroll.schema.errors import BedrollError

THREAT = "long camp=normal threat_dc=15"


@pytest.mark.parametrize(("die", "told"), [(10, "warned in time"), (9, "Surprised")])
def test_a_lookout_tests_per_and_survival_against_the_threat(die, told):
    game = party(Ana={"per_mod": 2, "survival": 3}).rest(f"{THREAT} Ana=lookout", f"Ana.lookout={die}")
    assert told in game.prompts["threat"].text


@pytest.mark.parametrize("dice", ["Ana.lookout=2 Bo.lookout=15", "Ana.lookout=15 Bo.lookout=2"])
def test_any_success_warns_the_party(dice):
    assert "warned in time" in party(Ana={}, Bo={}).rest(f"{THREAT} Ana=lookout Bo=lookout", dice).told


def test_without_a_lookout_all_are_surprised_and_the_sleepers_are_caught_unarmed():
    told = party(Ana={}, Bo={}, Cy={}).rest(f"{THREAT} Bo=scavenge").prompts["threat"].text
    assert all(
        words in told
        for words in ("surprise round", "Prone", "Weapon and Quick Slots", "armor on: Ana and Cy.")
    )


def test_with_no_sleepers_nobody_is_prone():
    assert "Prone" not in party(Ana={}).rest(f"{THREAT} Ana=scavenge").prompts["threat"].text


def test_a_lookout_does_not_sleep_or_mend_but_eats():
    game = party(Ana=injured(head="minor")).rest("long camp=normal Ana=lookout", "Ana.recovery=8")
    assert game["Ana.hp", "Ana.limbs.head.injury", "supplies.Food"] == (18, "minor", 8)


def test_a_robot_keeps_watch_in_the_wilderness_and_idles_in_town():
    game = party(Ana={}, Cogs=robot())
    assert game.parts("long", "do") == {"Ana": "sleep", "Cogs": "lookout"}
    assert game.parts(TOWN, "do")["Cogs"] == "idle"


def test_a_camp_with_no_lookout_is_warned_of():
    game = party(Ana={}, Bo={"per_mod": 2})
    assert "Bo=lookout" in game.warning("long", "no_watch")
    assert not game.warning(TOWN, "no_watch") + game.warning("short", "no_watch")
    assert "Cogs=lookout" in party(Bo={"per_mod": 2}, Cogs=robot()).warning("long Cogs=idle", "no_watch")


def test_on_a_quiet_night_the_lookout_tests_against_ten():
    assert party(Cogs=robot()).rest("long camp=normal", auto=False).prompts["Cogs.lookout"].against == 10


def test_players_see_a_quiet_night_until_the_ambush():
    def night(threat):
        game = party(Ana={}, Bo={}, Cy={})
        return game.rest(f"long camp=normal Ana=lookout Bo=lookout {threat}", "Ana.lookout=12", auto=False)

    assert list(night("").prompts) == ["Bo.lookout"]
    assert night("").players_view == night("threat_dc=15").players_view


class TestAmbush:
    def ambushed(self):
        ana = {"uses": {"Rush": "0/1"}, "limbs": {"head": {"threshold": "1/9"}}}
        return party({"Cram": 2, "Cola": 2}, Ana=ana, Doc={"medicine": 4}).rest(f"{THREAT} Doc=care")

    def test_it_comes_after_the_meal_and_before_recovery(self):
        game = self.ambushed()
        assert game["Ana.hp"] == 16
        assert game.resume("", "Ana.recovery=2")["Ana.hp", "Ana.uses.Rush", "Ana.limbs.head.threshold"] == (
            22,
            1,
            3,
        )

    def test_an_abandoned_rest_keeps_the_meal_and_its_thresholds_and_does_not_count(self):
        game = self.ambushed().abandon()
        assert game["Ana.hp", "Ana.uses.Rush", "Ana.limbs.head.threshold", "time"] == (
            16,
            0,
            2,
            "day 1 08:00",
        )
        assert game.rest(TOWN)["time"] == "day 1 14:00"

    def test_a_carer_who_dies_in_it_gives_no_bonus(self):
        assert self.ambushed().set("Doc.status=dead").resume("", "Ana.recovery=2")["Ana.hp"] == 18

    def test_a_limb_crippled_in_it_is_mended_in_sleep(self):
        game = self.ambushed().set("Ana.limbs.torso.injury=major").resume("", "Ana.mend.torso=15")
        assert game["Ana.limbs.torso.injury"] == "minor"

    def test_it_is_too_late_to_keep_watch(self):
        with pytest.raises(BedrollError, match="has passed"):
            self.ambushed().resume("Ana=lookout")

    def test_activities_can_change_after_it(self):
        assert self.ambushed().resume("Doc=sleep", "Ana.recovery=2 Doc.recovery=20")["Ana.hp", "Doc.hp"] == (
            18,
            36,
        )
