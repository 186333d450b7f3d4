"""A rest can stop anywhere, the GM can edit anything, and it resumes."""

import pytest
from support import campaign, values

from bedroll import Campaign, Illegal, Stale

DICE = {"Ana.recovery": 6, "Bo.recovery": 6}


@pytest.fixture
def ambushed(camp):
    """The camp after supper, with a threat at hand and Recovery still to come."""
    report = camp.rest("camp=normal", "threat_dc=15", auto=True)
    assert [prompt.kind for prompt in report.prompts] == ["threat"]
    return camp


def told(report):
    return [line.text for line in report.lines]


def test_supper_stays_eaten_and_is_not_eaten_twice(ambushed):
    assert values(ambushed, "supplies.Food", "Ana.hp") == (12, 5)
    ambushed.damage({"Ana": 4})
    assert values(ambushed.resume(answers=DICE), "supplies.Food", "Ana.hp", "time") == (12, 9, "day 2 04:00")


def test_only_the_gm_goes_on_past_a_threat(ambushed):
    assert ambushed.roll_all().prompts[0].kind == "threat"
    with pytest.raises(Stale):
        ambushed.answer("threat", player="Ana")
    assert ambushed.answer("threat").prompts[0].key == "Ana.recovery"


def test_an_open_rest_survives_the_process(tmp_path):
    with Campaign.sample("wasteland", tmp_path / "saved", seed=1) as started:
        report = started.rest()
    while report.prompts:
        with Campaign.open(tmp_path / "saved") as opened:
            report = opened.answer(report.prompts[-1].key)
    at_once = Campaign.sample("wasteland", seed=1).rest(auto=True)
    assert report.json()["party"] == at_once.json()["party"]


@pytest.mark.parametrize("leaving", ["Bo.status=dead", "Bo.status=away", "Bo="])
def test_whoever_leaves_skips_their_remaining_steps(ambushed, leaving):
    assert "Bo: takes no further part in this rest" in told(ambushed.set(leaving))
    report = ambushed.resume(auto=True)
    assert report.rest is None
    assert not [line for line in report.lines if line.who == "Bo"]


def test_a_rest_ends_even_if_everyone_has_died(ambushed):
    ambushed.set("Ana.status=dead", "Bo=")
    assert ambushed.resume().rest is None


def test_a_newcomer_does_not_join(ambushed):
    ambushed.set("characters.Cy.hp=1/20")
    report = ambushed.resume("Bo=idle", auto=True)
    assert values(report, "Cy.hp", "Cy.last_rests") == (1, {})


def test_a_newcomer_cannot_be_given_a_part(ambushed):
    ambushed.set("characters.Cy.hp=1/20")
    with pytest.raises(Illegal, match="Cy"):
        ambushed.resume("Cy=idle")


def test_an_edited_sheet_counts_from_then_on(ambushed):
    ambushed.set("Ana.end_mod=5", "house_rules.sleep_die=1d6")
    assert ambushed.resume().prompts[0].detail == "d6 + END 5"


def test_an_edit_that_leaves_nothing_to_ask_waits_for_the_gm(camp):
    camp.rest("place=town", answers={"Ana.recovery": 6})
    report = camp.set("Bo.status=away")
    assert [prompt.kind for prompt in report.prompts] == ["resume"]
    assert report.for_players().prompts == []
    assert values(camp.answer("resume"), "time") == "day 2 04:00"


def test_a_clock_moved_past_the_end_of_the_rest_is_not_turned_back(ambushed):
    ambushed.time("+9h")
    assert values(ambushed.resume(auto=True), "time") == "day 2 07:00"


def test_resume_changes_what_has_not_been_played(ambushed):
    report = ambushed.resume("Bo=care", answers=DICE)
    assert "The plan changes: Bo's activity is now care" in told(report)
    assert values(report, "Ana.hp") == 5 + 6 + 2 + 3


def test_resume_can_take_someone_out(ambushed):
    report = ambushed.resume("sit_out=Bo", answers=DICE)
    assert values(report, "Ana.hp", "Bo.hp", "Bo.last_rests") == (13, 10, {})
    assert "Bo: takes no further part in this rest" in told(report)


def test_resume_can_take_out_someone_who_was_given_a_part(camp):
    camp.rest("place=town", "Bo=idle")
    assert [prompt.key for prompt in camp.resume("sit_out=Bo").prompts] == ["Ana.recovery"]


@pytest.mark.parametrize("name", ["Dutch", "Marrow", "Juniper", "Cogs"])
def test_a_patient_a_carer_the_leader_or_the_lookout_can_leave_after_an_ambush(name):
    sample = Campaign.sample("wasteland", seed=1)
    plan = sample.rest("Marrow=care", "threat_dc=12", auto=True).rest.plan
    del plan["characters"][name]
    assert sample.preview_resume(f"sit_out={name}").plan == plan | {"sit_out": [name]}
    assert values(sample.resume(f"sit_out={name}", auto=True), f"{name}.last_rests") == {}


def test_someone_taken_out_stays_out(ambushed):
    ambushed.resume("sit_out=Bo")
    assert [prompt.who for prompt in ambushed.resume("Ana=idle").prompts] == ["Ana"]


def test_the_plan_can_change_after_the_last_food_is_eaten(camp):
    camp.set("supplies.Food=2")
    camp.rest("place=town", "Ana.food=Food", "Bo.food=Food")
    report = camp.resume("Bo=care", answers=DICE)
    assert values(report, "Ana.hp", "Ana.exhaustion", "supplies.Food") == (16, 0, 0)


@pytest.mark.parametrize(
    ("assignment", "message"),
    [
        ("Ana.food=none", "already been played"),
        ("threat_dc=", "already been played|nothing that is still to be played"),
        ("rest=short", "keeps its kind"),
        ("Ana=town", "no town services"),
    ],
)
def test_resume_refuses_what_cannot_change(ambushed, assignment, message):
    before = ambushed.status().revision
    with pytest.raises(Illegal, match=message):
        ambushed.resume(assignment)
    assert ambushed.status().revision == before


def test_a_roll_that_was_made_fixes_what_it_rested_on(camp):
    camp.rest("place=town", answers={"Ana.recovery": 20})
    with pytest.raises(Illegal, match="already been played"):
        camp.resume("Ana=idle")
    assert any(text.startswith("Overridden") for text in told(camp.resume("Ana=idle", override=True)))
    assert values(camp, "Ana.hp") == 27


def test_a_preview_of_resume_changes_nothing(ambushed):
    assert ambushed.preview_resume("Bo=care").plan["characters"]["Bo"]["do"] == "care"
    assert ambushed.status().rest.plan["characters"]["Bo"]["do"] == "sleep"


def test_again_repeats_the_plan_as_it_was_begun(ambushed):
    ambushed.resume("Bo=care", auto=True)
    assert ambushed.preview(again=True).plan["characters"]["Bo"]["do"] == "sleep"


def test_no_override_posts_a_lookout_after_the_ambush(ambushed):
    with pytest.raises(Illegal, match="Bo: the time for Watch has passed"):
        ambushed.resume("Bo=lookout", override=True)


@pytest.fixture
def surgery():
    sheets = {"Doc": {"hp": "5/10", "verbs": ["mend"]}, "Al": {"hp": "5/10", "wounds": {"gash": "severe"}}}
    with campaign("contractors", sheets) as started:
        started.rest("camp", "Doc.do=[{action: treat, who: Al}]", "Al=forage")
        yield started


def test_a_list_of_actions_can_grow_after_its_first_is_played(surgery):
    surgery.answer("Doc.check.1", "success")
    report = surgery.resume("Doc.do.2.action=watch")
    assert told(report)[0] == "The plan changes: Doc's action is now treat (Al, gash, mend); watch"


def test_a_lost_patient_costs_the_carer_one_line(surgery):
    assert told(surgery.set("Al.status=dead"))[1:] == [
        "Doc: some of their part no longer applies, and is skipped",
        "Al: takes no further part in this rest",
    ]


def test_a_rest_that_the_clock_has_outrun_ends_when_it_is_resumed():
    table = campaign("wasteland", {"Ana": {"hp": 9}})
    table.rest("threat_dc=10", "long", auto=True)
    table.time("+10h")
    table.resume(auto=True)

    assert values(table, "time") == values(table, "Ana.last_rests.long")[0]["end"] == "day 1 18:00"


def test_a_roll_that_an_edit_has_changed_takes_its_new_answer_at_once():
    wand = {"current": 0, "max": 30, "resets": "dawn", "regain": "1d4"}
    table = campaign("srd5", {"Ana": {"hp": 9, "uses": {"Wand": wand}}}, house_rules={"pace": "gritty"})
    assert table.rest(answers={"Ana.uses.Wand": 2}).prompts[0].key == "Ana.uses.Wand.2"
    assert table.set("Ana.uses.Wand.regain=1d20").prompts[0].key == "Ana.uses.Wand"

    report = table.resume(answers={"Ana.uses.Wand": 19, "Ana.uses.Wand.2": 11})
    assert (report.warnings, values(report, "Ana.uses.Wand")) == ([], 30)


def test_the_log_tells_of_someone_who_comes_back(ambushed):
    ambushed.set("Bo.status=dead")
    assert "Bo: is back for what is left of this rest" in told(ambushed.set("Bo.status=present"))
    assert values(ambushed.resume(answers=DICE), "Bo.hp") == 16
