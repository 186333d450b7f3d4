"""Treating injuries with medical items."""

import pytest
from rulesets.wasteland.wastes import PLAIN_FARE, TOWN, injured, party, robot
from support import campaign, values

CARE = f"{TOWN} Doc=care"
HEAD = "Ana.limbs.head.injury"
UNMENDED = "Ana.recovery=1 Ana.mend.head=1"


def ward(stock, house_rules=None, doc=None, **injuries):
    doc = {"int_mod": 1, "medicine": 2, **(doc or {})}
    return party(PLAIN_FARE | stock, house_rules, Ana=injured(**injuries or {"head": "minor"}), Doc=doc)


def treats(*treatments, who="Doc"):
    return f"'{who}.treat=[" + ", ".join(f"{{{each}}}" for each in treatments) + "]'"


def planned(game, plan, who="Doc"):
    return [(each["who"], each["limb"], each["item"]) for each in game.parts(plan, "treat")[who]]


@pytest.mark.parametrize(("die", "injury"), [(12, "minor"), (11, "major")])
def test_int_and_medicine_ease_one_tier_and_the_item_is_spent_either_way(die, injury):
    game = ward({"Splint": 2}, head="major").rest(CARE, f"{UNMENDED} Doc.treat.Ana.head={die}")
    assert game[HEAD, "supplies.Splint"] == (injury, 1)


@pytest.mark.parametrize(
    ("injury", "stock", "against"),
    [
        ("minor", ["Splint"], 10),
        ("major", ["Splint"], 15),
        ("incapacitation", ["Splint"], 20),
        ("minor", ["Bandage"], 13),
        ("minor", ["Rag"], 16),
        ("minor", ["Splint", "First Aid Kit"], 8),
        ("minor", ["Splint", "Doctor's Bag"], 5),
        ("major", ["Rag", "First Aid Kit", "Doctor's Bag"], 16),
    ],
)
@pytest.mark.parametrize(("plan", "answers"), [(CARE, UNMENDED), ("short Doc.treat=Ana", "")])
def test_the_difficulty(injury, stock, against, plan, answers):
    game = ward(dict.fromkeys(stock, 1), head=injury).rest(plan, answers, auto=False)
    assert game.prompts["Doc.treat.Ana.head"].against == against
    game.resume()
    assert [game[f"supplies.{item}"] for item in stock] == [0] + [1] * len(stock[1:])


@pytest.mark.parametrize(("holder", "against"), [("Doc", 8), ("Ana", 10)])
def test_a_kit_counts_in_the_carers_pack_but_not_the_patients(holder, against):
    game = ward({"Splint": 1}).set(f"'{holder}.pack.First Aid Kit=1'").rest(CARE, UNMENDED, auto=False)
    assert game.prompts["Doc.treat.Ana.head"].against == against


def test_it_follows_the_sleepers_own_try_at_the_tier_that_left():
    game = ward({"Splint": 1}, head="major").rest(CARE, "Ana.mend.head=15 Doc.treat.Ana.head=7")
    assert game[HEAD, "Ana.limbs.head.threshold"] == ("none", 1)


def test_the_item_is_saved_if_the_limb_has_healed():
    assert ward({"Splint": 1}).rest(CARE, "Ana.mend.head=10")["supplies.Splint"] == 1


@pytest.mark.parametrize(
    ("answers", "hp"), [("Doc.treat.Ana.head=10 Doc.treat.Ana.head.hp=4", 17), ("Doc.treat.Ana.head=9", 13)]
)
def test_success_adds_the_items_hp_to_the_patient(answers, hp):
    assert ward({"Bandage": 1}).rest(CARE, f"{UNMENDED} Doc.recovery=1 {answers}")["Ana.hp", "Doc.hp"] == (
        hp,
        11,
    )


def test_a_house_rule_mends_fully():
    game = ward({"Splint": 1}, {"treatment_mends": "fully"}, head="incapacitation")
    assert game.rest(CARE, f"{UNMENDED} Doc.treat.Ana.head=17")[HEAD] == "none"
    assert "[house rule]" in game.told


@pytest.mark.parametrize("edit", ["Ana.status=dead", "characters.Ana=", f"{HEAD}=none"])
def test_a_patient_who_is_gone_or_healed_costs_nothing(edit):
    game = ward({"Splint": 1}).rest(f"{CARE} threat_dc=9").set(edit).resume()
    assert (game.prompts, game["supplies.Splint"]) == ({}, 1)


def test_an_item_lost_in_mid_rest_treats_nothing():
    game = ward({"Splint": 1}).rest(f"{CARE} threat_dc=9").set("supplies.Splint=0").resume("", UNMENDED)
    assert game[HEAD] == "minor"
    assert "no Splint left" in game.told


class TestDefaults:
    def test_the_worst_injuries_get_the_best_items_while_they_last(self):
        game = ward(
            {"Rag": 1}, doc={"pack": {"Splint": 1}}, head="minor", torso="incapacitation", left_leg="major"
        )
        assert planned(game, CARE) == [("Ana", "torso", "Splint"), ("Ana", "left_leg", "Rag")]

    def test_only_sleepers_are_chosen_and_none_means_none(self):
        game = ward({"Splint": 1})
        assert planned(game, f"{CARE} Ana=lookout") == planned(game, f"{CARE} Doc.treat=none") == []
        assert "nobody to care for" in game.warning(f"{CARE} Ana=lookout", "idle")

    def test_the_ablest_carer_treats_and_no_injury_is_taken_twice(self):
        game = ward({"Splint": 5}).set("characters.Eve.hp=9/9 Eve.medicine=5")
        assert planned(game, f"{CARE} Eve=care") == []
        assert planned(game, f"{CARE} Eve=care", "Eve") == [("Ana", "head", "Splint")]

    def test_they_never_take_a_limb_or_item_that_the_plan_names_later(self):
        game = ward({"Splint": 1, "Rag": 1}, head="major", torso="minor")
        plan = f"{CARE} {treats('who: Ana', 'who: Ana, limb: head, item: Splint')}"
        assert planned(game, plan) == [("Ana", "torso", "Rag"), ("Ana", "head", "Splint")]

    def test_they_leave_what_someone_means_to_sell(self):
        game = ward({"Splint": 1}).set("characters.Eve.hp=9/9")
        assert planned(game, f"{CARE} Eve=town Eve.spend.Splint=1") == []


class TestRefusals:
    @pytest.mark.parametrize(
        ("treatments", "why"),
        [
            (["who: Ana, limb: torso"], "no torso injury. Choose from head"),
            (["who: Ana, limb: head"] * 2, "treated once in a Long Rest"),
            (["who: Ana"] * 2, "no injury left"),
            (["who: Ana, item: Food"], "not a medical item"),
            (["who: Ana, item: Rag"], "needs 1 Rag"),
            (["who: Cogs"], "only the repair activity"),
            (["who: Bo"], "Bo is dead"),
        ],
    )
    def test_what_no_override_passes(self, treatments, why):
        sheets = {"Ana": injured(head="minor"), "Doc": {}, "Cogs": robot(), "Bo": {"status": "dead"}}
        assert why in party({"Splint": 2, "Food": 1}, **sheets).refusal(
            f"{CARE} {treats(*treatments)}", override=True
        )

    def test_it_needs_an_item(self):
        assert "no medical item" in ward({}).refusal(f"{CARE} Doc.treat=Ana")

    def test_in_a_long_rest_only_a_carer_treats_and_only_sleepers(self):
        game, awake = ward({"Splint": 1}), f"{CARE} Ana=idle Doc.treat=Ana"
        assert "do is care" in game.refusal(f"{TOWN} Doc.treat=Ana")
        assert "only sleepers" in game.refusal(awake)
        assert game.rest(awake, "Doc.treat.Ana.head=20", override=True)[HEAD] == "none"

    def test_two_carers_cannot_treat_one_injury(self):
        both = " ".join(treats("who: Ana, limb: head", who=name) for name in ("Doc", "Eve"))
        assert "Doc already treats" in ward({"Splint": 2}).set("characters.Eve.hp=9/9").refusal(
            f"{CARE} Eve=care {both}"
        )


class TestInAShortRest:
    @pytest.mark.parametrize(("second", "injury"), [(9, "minor"), (10, "none")])
    def test_a_limb_can_be_tried_again(self, second, injury):
        answers = f"Doc.treat.Ana.head=2 Doc.treat.Ana.head.2={second - 3}"
        game = ward({"Splint": 3}).rest("short Doc.treat=Ana,Ana", answers)
        assert game[HEAD, "supplies.Splint"] == (injury, 1)

    def test_a_second_try_that_is_not_needed_costs_nothing(self):
        game = ward({"Splint": 3}).rest("short Doc.treat=Ana,Ana", "Doc.treat.Ana.head=19")
        assert game["supplies.Splint"] == 2

    def test_items_heal_the_uninjured_with_no_test_until_they_are_full(self):
        game = party({"Splint": 1, "Bandage": 3}, Ana={"hp": "5/10"})
        game.rest("short Ana.treat=Ana,Ana,Ana", "Ana.treat.Ana.dose.hp=3 Ana.treat.Ana.dose.2.hp=4")
        assert game["Ana.hp", "supplies.Bandage", "supplies.Splint"] == (10, 1, 1)

    def test_the_injured_can_take_an_item_for_its_hp_alone(self):
        game = ward({"Bandage": 1})
        game.rest(f"short {treats('who: Ana, hp_only: yes')}", "Doc.treat.Ana.dose.hp=3")
        assert game["Ana.hp", HEAD] == (13, "minor")

    def test_an_item_that_could_do_nothing_is_refused(self):
        game = party({"Splint": 1}, Doc={})
        assert "Splint restores no HP" in game.refusal(f"short {treats('item: Splint')}")
        assert "no medical item that restores HP" in game.refusal("short Doc.treat=Doc")

    def test_nobody_treats_unless_the_plan_says(self):
        assert ward({"Splint": 1}).rest("short")["supplies.Splint", HEAD] == (1, "minor")

    @pytest.mark.parametrize(("dice", "injury"), [("19,9", "minor"), ("19,10", "none")])
    def test_treating_oneself_has_disadvantage(self, dice, injury):
        game = ward({"Splint": 1}).rest(
            f"short {treats('limb: head', who='Ana')}", f"Ana.treat.Ana.head={dice}"
        )
        assert game[HEAD] == injury


def test_a_successful_treatment_still_heals_when_the_rest_is_abandoned_before_its_dice():
    table = campaign(
        "wasteland",
        {"Ana": {"hp": "1/20", "limbs": {"head": "minor"}}},
        items={"Salve": {"kind": "medical", "hp": "d6"}},
        supplies={"Salve": 1},
    )
    report = table.rest("short", "Ana.treat=Ana", answers={"Ana.treat.Ana.head": "pass"})
    assert [prompt.key for prompt in report.prompts] == ["Ana.treat.Ana.head.hp"]

    table.abandon(answers={"Ana.treat.Ana.head.hp": 4})
    assert values(table, "Ana.hp", HEAD, "supplies.Salve") == (5, "none", 0)
