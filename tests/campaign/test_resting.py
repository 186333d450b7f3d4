"""Beginning a rest, answering its prompts, and ending it."""

import itertools

import pytest
from support import values

from bedroll import Campaign, Illegal, Invalid, Stale
from bedroll.engine.kernel.questions import Check

IN_TOWN = ("long", "place=town")


def keys(report):
    return [prompt.key for prompt in report.prompts]


def codes(notices):
    return [each.code for each in notices]


def test_a_bot_plays_a_rest_by_answering_its_prompts(camp):
    report = camp.rest()
    while report.prompts:
        report = camp.answer(report.prompts[0].key, 12)
    assert report.rest is None
    assert values(report, "Ana.hp", "Bo.hp", "supplies.Food", "time") == (19, 22, 12, "day 2 04:00")


def test_the_clock_stands_still_while_a_rest_is_open(camp):
    report = camp.rest(*IN_TOWN)
    assert keys(report) == keys(camp.status()) == ["Ana.recovery", "Bo.recovery"]
    assert values(report, "time") == "day 1 22:00"


def test_a_preview_shows_the_plan_that_is_played_and_changes_nothing(camp):
    preview = camp.preview(None, "Bo=lookout", at="23:00")
    assert (preview.kind.name, preview.minutes, preview.problems) == ("long", 360, [])
    assert camp.status().revision == 1
    assert camp.rest(None, "Bo=lookout", at="23:00").rest.plan == preview.plan


def test_a_refusal_lists_every_problem_and_changes_nothing(camp):
    plan = ("long", "Ana=town", "Bo.food=Cake")
    with pytest.raises(Illegal) as refusal:
        camp.rest(*plan, at="23:00")
    assert {problem.path.partition(".")[0] for problem in refusal.value.problems} == {"Ana", "Bo"}
    assert list(refusal.value.problems) == camp.preview(*plan).problems
    assert camp.status().revision == 1


def test_assignments_win_over_a_plan_file(camp, tmp_path):
    file = tmp_path / "plan.yaml"
    file.write_text("rest: long\nplace: town\ncharacters:\n  Ana: idle\n  Bo: {do: lookout, drink: []}\n")
    plan = camp.preview("Bo=sleep", plan=file).plan
    parts = [(part["do"], part["drink"]) for part in plan["characters"].values()]
    assert (plan["place"], parts) == ("town", [("idle", ["Water"]), ("sleep", [])])


@pytest.mark.parametrize("part", ["{do: nap}", "{food: Cake}"])
def test_a_fault_in_a_plan_file_has_its_line(camp, tmp_path, part):
    file = tmp_path / "plan.yaml"
    file.write_text(f"characters:\n  Ana: sleep\n  Bo: {part}\n")
    with pytest.raises((Invalid, Illegal), match=r"plan\.yaml, line 3"):
        camp.rest(plan=file)


def test_one_rest_at_a_time(camp):
    camp.rest()
    with pytest.raises(Illegal, match="already open"):
        camp.rest("short")


@pytest.mark.parametrize("verb", [Campaign.resume, Campaign.abandon, Campaign.roll_all])
def test_there_must_be_a_rest_to_go_on_with(camp, verb):
    with pytest.raises(Illegal, match="no rest is open"):
        verb(camp)


def test_any_order_of_the_same_answers_gives_the_same_party(camp):
    camp.set("characters.Cy.hp=3/30")
    parties = []
    for order in itertools.permutations({"Ana.recovery": 3, "Bo.recovery": 17, "Cy.recovery": None}.items()):
        with camp.command():
            camp.rest(*IN_TOWN)
            parties.append([camp.answer(key, value) for key, value in order][-1].json()["party"])
        camp.undo()
    assert parties == parties[:1] * 6


def test_an_answer_is_taken_once(camp):
    camp.rest(*IN_TOWN)
    camp.answer("ana.RECOVERY", 9)
    with pytest.raises(Stale):
        camp.answer("Ana.recovery", 9)
    assert codes(camp.resume(answers={"Ana.recovery": 20}).warnings) == ["answered"]
    assert values(camp, "Ana.hp") == 16


def test_a_player_answers_only_their_own_prompts(camp):
    camp.rest(*IN_TOWN, "Bo=scavenge", answers={"Bo.recovery": 1})
    for key in ("Ana.recovery", "Bo.finds"):
        assert key in keys(camp.status())
        with pytest.raises(Stale):
            camp.answer(key, player="Bo")
    assert values(camp.answer("Ana.recovery", 9, player="Ana"), "Ana.hp") == 16


@pytest.mark.parametrize("impossible", [0, 21, "3,4", "pass", "", "1d20"])
def test_an_impossible_answer_changes_nothing(camp, impossible):
    with pytest.raises(Invalid, match=r"Bo\.recovery: .*1 to 20"):
        camp.rest(*IN_TOWN, answers={"Ana.recovery": 9, "Bo.recovery": impossible})
    assert camp.status().revision == 1


def test_an_answer_given_ahead_is_kept_until_its_prompt_comes(camp):
    assert keys(camp.rest(answers={"characters.Ana.recovery": 9})) == ["Ana.camp", "Bo.camp"]
    report = camp.resume(answers={"Ana.camp": "pass", "Bo.camp": "fail"})
    assert (keys(report), values(report, "Ana.hp")) == (["Bo.recovery"], 16)


def test_an_answer_given_ahead_can_be_corrected(camp):
    camp.rest(answers={"Ana.recovery": 2})
    assert values(camp.resume(answers={"Ana.recovery": 12}, auto=True), "Ana.hp") == 19


def test_an_impossible_answer_from_an_earlier_command_is_asked_again(camp):
    camp.rest(answers={"Ana.recovery": 99})
    report = camp.resume(answers={"Ana.camp": 9, "Bo.camp": 9})
    assert "Ana.recovery" in keys(report)
    assert "asked again" in report.warnings[0].message


def test_an_answer_that_no_prompt_took_gets_a_warning_and_is_forgotten(camp):
    assert camp.rest(*IN_TOWN, answers={"Ana.recovry": 9, "Ana.camp": 1}).warnings == []
    warnings = camp.resume(auto=True).warnings
    assert codes(warnings) == ["unused_answer"] * 2
    assert "Did you mean Ana.recovery?" in warnings[0].message
    assert "Ana.camp" in keys(camp.rest(at="22:00"))


def test_at_waits_for_the_rest_to_be_legal(camp):
    camp.rest(auto=True)
    with pytest.raises(Illegal, match="next Long Rest: day 2 22:00"):
        camp.rest(at="21:59")
    assert values(camp.rest(at="22:00", auto=True), "time") == "day 3 04:00"
    assert values(camp.undo(), "time") == "day 2 04:00"


def test_override_passes_a_limit_and_the_log_says_so(camp):
    camp.rest(auto=True)
    camp.rest(auto=True, override=True)
    [line] = [line for line in camp.log(1)[0].lines if line.why.startswith("Overridden")]
    assert line.basis == "ruling"
    assert "once in 24 hours" in line.text


@pytest.mark.parametrize("assignment", ["Ana.food=Cake", "Bo=lookout"])
def test_override_cannot_conjure_food_or_the_absent(camp, assignment):
    camp.set("Bo.status=away")
    with pytest.raises(Illegal):
        camp.rest(assignment, override=True)


def test_again_repeats_the_place_and_activities_and_nothing_else(camp):
    shopping = ("Ana=town", "Ana.service=shop", "Ana.spend={Food: 2}", "Ana.drink=none")
    camp.rest(*IN_TOWN, *shopping, "Bo=lookout", "threat_dc=12", auto=True)
    camp.resume(auto=True)
    assert camp.preview(again=True, at="22:00").given == {
        "rest": "long",
        "place": "town",
        "characters": {"Ana": {"do": "town", "service": "shop"}, "Bo": {"do": "lookout"}},
    }


def test_again_forgets_a_declared_result(camp):
    camp.rest("camp=good", auto=True)
    assert keys(camp.rest(again=True, at="22:00")) == ["Ana.camp", "Bo.camp"]


def test_again_takes_the_last_rest_of_the_kind_however_that_is_named(camp):
    with pytest.raises(Illegal, match="no earlier rest"):
        camp.rest(again=True)
    camp.rest(*IN_TOWN, auto=True)
    camp.rest("short", auto=True)
    assert camp.preview(again=True).kind.name == "short"
    assert camp.preview("long", again=True).plan["place"] == "town"
    assert camp.preview("rest=long", again=True).plan["place"] == "town"
    assert camp.preview(plan={"rest": "long"}, again=True).plan["place"] == "town"


@pytest.mark.parametrize(
    ("edit", "tonight"), [("Bo.status=dead", ()), ("Bo=", ()), ("Bo.hp=1", ["sit_out=Bo"])]
)
def test_again_leaves_out_whoever_is_not_resting(camp, edit, tonight):
    camp.rest("Bo=lookout", auto=True)
    camp.set(edit)
    assert list(camp.rest(*tonight, again=True, at="22:00").rest.plan["characters"]) == ["Ana"]


def test_a_new_activity_drops_what_went_with_the_repeated_one(camp):
    camp.rest(*IN_TOWN, "Ana=town", "Ana.service=shop", auto=True)
    assert camp.rest("Ana=sleep", again=True, at="22:00", auto=True).rest is None


def test_abandoning_keeps_what_happened_and_refills_nothing(camp):
    camp.set("Ana.uses.Rage=0/2")
    camp.rest(*IN_TOWN, answers={"Ana.recovery": 9})
    report = camp.abandon()
    assert report.rest is None
    assert values(report, "Ana.hp", "Bo.hp", "supplies.Food", "Ana.uses.Rage") == (16, 10, 12, 0)
    assert values(report, "time") == "day 1 22:00"
    assert camp.preview("long").problems == []


def test_an_abandoned_rest_can_wait_for_its_last_rolls(camp):
    camp.set("items.Stew={kind: food, hp: 1d6}", "supplies.Stew=1")
    assert keys(camp.rest(*IN_TOWN, "Ana.food=Stew")) == ["Ana.food.1"]
    assert keys(camp.abandon(auto=False)) == ["Ana.food.1"]
    with pytest.raises(Illegal, match="being abandoned"):
        camp.resume("Bo=idle")
    report = camp.answer("Ana.food.1", 4)
    assert (report.rest, values(report, "Ana.hp", "Bo.hp")) == (None, (9, 10))


def test_an_item_that_is_new_to_the_supplies_gets_its_line(camp):
    report = camp.rest(*IN_TOWN, "Ana=town", "Ana.service=shop", "Ana.gain={Rope: 1}", auto=True)
    assert [line.after for line in report.lines if line.path == "supplies.Rope"] == [1]


@pytest.mark.parametrize("words", [("pass", "success"), ("fail", "Failure")])
def test_a_test_and_a_check_take_either_wording(camp, words):
    for word in words:
        assert f"declared a {words[0]}" in camp.rest(answers={"Ana.camp": word}).lines[-1].text
        camp.undo()
        assert Check("", "", ("pass", "fail"), None, "").read(word) == words[0]
        assert Check("", "", ("success", "failure"), None, "").read(word) == words[1].lower()
