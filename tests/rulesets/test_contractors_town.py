"""Contractors: Town Leave, its services and its healing timelines."""

import pytest
from rulesets.scripted import Game

WOUNDS = {"cut": "simple", "ribs": "severe", "hand": "maimed"}


def tam(supplies=None, house_rules=None, **sheet):
    sheet = {"hp": "2/10", "motivation": 8, "wounds": WOUNDS, "broken": ["Axe"], **sheet}
    return Game(
        "contractors", {"Tam": sheet}, supplies=supplies or {"Scrip": 10}, house_rules=house_rules or {}
    )


def uses(*services):
    return "town 'Tam.do=[" + ", ".join(f"{{action: {each}}}" for each in services) + "]'"


class TestHealing:
    def test_one_night_in_lodging_fills_hp_without_a_ration(self):
        game = tam({"Ration": 1})
        assert not tam().warning("town", "hungry")
        assert game.rest("town")["Tam.hp", "supplies.Ration", "time"] == (10, 1, "day 2 08:00")

    @pytest.mark.parametrize(
        ("plan", "rations", "after"), [("", 0, (2, 0)), ("", 2, (10, 1)), ("Tam=clinic", 2, (10, 2))]
    )
    def test_without_lodging_it_takes_the_clinic_or_a_ration(self, plan, rations, after):
        assert tam({"Ration": rations}).rest(f"town lodging=no {plan}")["Tam.hp", "supplies.Ration"] == after

    def test_motivation_still_needs_alcohol_once_for_the_whole_leave(self):
        assert tam().rest("town days=5")["Tam.motivation"] == 8
        assert tam({"Alcohol": 3}).rest("town days=5")["Tam.motivation", "supplies.Alcohol"] == (50, 2)
        assert tam({"Alcohol": 3}).rest(uses("rest, alcohol: no"))["supplies.Alcohol"] == 3

    @pytest.mark.parametrize(
        ("days", "left"),
        [(2, {"cut": 1, "ribs": 12}), (3, {"ribs": 11}), (13, {"ribs": 1}), (14, {}), (365, {})],
    )
    def test_simple_wounds_take_three_days_severe_fourteen_and_maimed_never_heal(self, days, left):
        game = tam().rest(f"town days={days}")
        assert {name: wound["days_left"] for name, wound in game["Tam.wounds"].items()} == left | {
            "hand": None
        }
        assert game["time"] == f"day {1 + days} 08:00"
        assert "needs a prosthetic" in game.told

    def test_progress_is_kept_between_leaves_and_camp_adds_none(self):
        game = tam().rest("town days=2").rest("camp")
        assert game["Tam.wounds.cut.days_left"] == 1
        assert game.rest("town")["Tam.wounds.cut", "Tam.wounds.ribs.days_left"] == (None, 11)

    def test_the_days_come_from_the_sheet_or_else_the_settings(self):
        wounds = WOUNDS | {"burn": {"severity": "simple", "days_left": 9}}
        game = tam(house_rules={"simple_wound_days": 1, "severe_wound_days": 7}, wounds=wounds).rest("town")
        assert game["Tam.wounds.cut", "Tam.wounds.ribs.days_left", "Tam.wounds.burn.days_left"] == (
            None,
            6,
            8,
        )
        assert "[house rule]" in game.told

    def test_it_covers_what_a_camp_refills(self):
        assert tam(uses={"Trick": "0/1"}).rest("town")["Tam.uses.Trick"] == 1

    @pytest.mark.parametrize(
        ("plan", "why"),
        [
            ("town days=0", "least is 1"),
            ("town days=366", "365 days"),
            ("town secure=yes", "rest is camp"),
            ("camp lodging=no", "rest is town"),
            ("town Tam=forage", "is a Camp Action"),
            ("camp Tam=clinic", "Try rest=town"),
        ],
    )
    def test_refusals(self, plan, why):
        assert why in tam().refusal(plan)

    def test_the_foreman_can_allow_a_service_at_camp_or_an_action_in_town(self):
        assert tam().rest("camp Tam=clinic", override=True)["Tam.hp", "Tam.wounds.cut.days_left"] == (
            10,
            None,
        )
        game = tam(verbs=["mend"]).rest("town Tam=treat", "Tam.check.1=success", override=True)
        assert game["Tam.wounds.ribs"] is None


class TestServices:
    @pytest.mark.parametrize(
        "service",
        [
            "clinic",
            "prosthetics, wound: hand",
            "smithy, item: Axe",
            "market",
            "guild",
            "odd_jobs",
            "tavern",
            "faction, faction: Dockers",
        ],
    )
    def test_each_spends_gains_and_logs_its_note(self, service):
        game = tam().rest(uses(f"{service}, spend: {{Scrip: 4}}, gain: {{Lead: 1}}, note: ask for Mara"))
        assert game["supplies.Scrip", "supplies.Lead"] == (6, 1)
        assert "ask for Mara" in game.told

    def test_there_is_no_limit_and_earnings_can_be_spent(self):
        plan = uses(
            "guild", "tavern", "odd_jobs, gain: {Scrip: 5}", "market, spend: {Scrip: 15}, gain: {Alcohol: 1}"
        )
        game = tam()
        assert not game.warning(plan, "no_alcohol")
        assert game.rest(plan)["supplies.Scrip", "supplies.Alcohol", "Tam.motivation"] == (0, 0, 50)

    def test_what_is_not_there_cannot_be_spent(self):
        assert "needs 11 Scrip" in tam().refusal(uses("market, spend: {Scrip: 11}"), override=True)

    def test_one_who_sells_their_own_drink_queues_for_the_shared_one(self):
        sheets = {
            "Al": {"hp": 9, "motivation": 40},
            "Tam": {"hp": 9, "motivation": 1, "pack": {"Alcohol": 1}},
        }
        game = Game("contractors", sheets, supplies={"Alcohol": 1}).rest(uses("market, spend: {alcohol: 1}"))
        assert game["Al.motivation", "Tam.motivation"] == (40, 50)

    @pytest.mark.parametrize("grade", ["basic", "advanced", "coiltech"])
    def test_a_prosthetic_cures_a_maimed_wound(self, grade):
        game = tam().rest(uses(f"prosthetics, grade: {grade}"))
        assert game["Tam.wounds.hand", "Tam.prosthetics"] == (None, {"hand": grade})

    def test_a_prosthetic_is_basic_by_default_and_can_be_bettered(self):
        game = tam().rest(uses("prosthetics, wound: Hand"))
        assert game["Tam.prosthetics.hand"] == "basic"
        assert (
            game.rest(uses("prosthetics, wound: hand, grade: coiltech"))["Tam.prosthetics.hand"] == "coiltech"
        )

    def test_coiltech_restoration_cures_a_maimed_wound_without_one(self):
        game = tam().rest(uses("restoration, wound: hand"))
        assert game["Tam.wounds.hand", "Tam.prosthetics"] == (None, {})
        assert "no Maimed wound called ribs" in tam().refusal(uses("restoration, wound: ribs"))

    def test_the_first_count_of_a_wounds_days_reads_plainly(self):
        assert "ribs days left now 13" in tam().rest("town").told

    def test_only_a_maimed_wound_takes_one(self):
        assert "no Maimed wound called ribs" in tam().refusal(uses("prosthetics, wound: ribs"))
        assert "no Maimed wound left" in tam().refusal(uses(*["prosthetics, grade: basic"] * 2))

    def test_the_smith_repairs_for_scrip(self):
        assert "Scrip" in tam().warning(uses("smithy, item: Axe"), "unpaid")
        assert "Choose from Axe" in tam().refusal(uses("smithy, item: Sword"))
        game = tam().rest(uses(*["smithy, item: axe, spend: {Scrip: 3}"] * 2))
        assert game["Tam.broken", "supplies.Scrip"] == ([], 7)

    def test_reputation_adds_up_and_can_fall(self):
        game = tam(reputation={"Dockers": 2})
        game.rest(
            uses("faction, faction: dockers, reputation: 3", "faction, faction: Wardens, reputation: -1")
        )
        assert game["Tam.reputation"] == {"Dockers": 5, "Wardens": -1}
        assert "name the faction" in game.refusal(uses("faction, reputation: 1"))

    def test_again_repeats_the_visits_but_no_purchase(self):
        game = tam(broken=["Axe", "Bow"], wounds={"hand": "maimed", "foot": "maimed"})
        paid = "spend: {Scrip: 2}"
        game.rest(
            uses(f"smithy, {paid}", f"prosthetics, {paid}", "faction, faction: Dockers, reputation: 1")
            + " days=3"
        )
        game.rest(again=True)
        assert game["Tam.broken", "Tam.prosthetics", "Tam.reputation.Dockers"] == (
            ["Bow"],
            {"hand": "basic"},
            1,
        )
        assert game["supplies.Scrip", "time"] == (6, "day 7 08:00")
        assert "only a visit" in " ".join(map(str, game.report.warnings))
