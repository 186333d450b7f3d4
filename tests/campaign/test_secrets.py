"""Until a threat arrives, all that a player sees is the same as on a quiet night."""

from bedroll import Campaign


def seen_by_players(campaign, report):
    log = [each.json() for each in campaign.log(None, players=True)]
    return report.for_players().json(), campaign.status().for_players().json(), log


def test_a_night_with_a_threat_looks_like_any_other_until_it_comes():
    quiet, loud = (Campaign.sample("wasteland", seed=1) for _ in range(2))
    calm, tense, answered = quiet.rest(), loud.rest("threat_dc=17"), []
    while tense.prompts[0].kind != "threat":
        assert seen_by_players(loud, tense) == seen_by_players(quiet, calm)
        answered.append(tense.prompts[0].key)
        calm, tense = quiet.answer(answered[-1]), loud.answer(answered[-1])
    assert "Cogs.lookout" in answered
    assert "Ambush!" in tense.for_players().prompts[0].text


def test_the_gm_sees_the_difficulty_and_the_players_never_do(camp):
    report = camp.rest("camp=normal", "Bo=lookout", "threat_dc=917")
    assert (report.rest.plan["threat_dc"], report.prompts[0].against) == (917, 917)
    assert "917" not in str(seen_by_players(camp, report))
    report = camp.answer("Bo.lookout", 5)
    assert "917" in str(camp.log())
    assert "917" not in str(seen_by_players(camp, report))


def test_a_threat_added_in_mid_rest_leaves_no_trace_for_players(camp):
    camp.rest()
    log, view = camp.log(players=True), camp.status().for_players().json()
    report = camp.resume("threat_dc=12")
    assert report.lines
    assert camp.log(players=True) == log
    assert report.for_players().json() == view


def test_the_gms_questions_are_not_shown_to_players(camp):
    report = camp.rest("place=town", "Bo=scavenge", answers={"Bo.recovery": 1})
    assert [prompt.key for prompt in report.prompts] == ["Ana.recovery", "Bo.finds"]
    assert [prompt.key for prompt in report.for_players().prompts] == ["Ana.recovery"]
