WEEK = {"way": "simple", "days": "7", "kind": "long", "runs": "3"}


def test_the_week_after_a_long_rest_needs_seven_suppers(empty):
    supplies = {"Food": 7, "Water": 9}
    table = empty.start({"ruleset": "wasteland", "supplies": supplies, "characters": {"Ana": {"hp": 9}}})
    with table.campaign() as campaign:
        campaign.rest("long", at="22:00", auto=True)
    assert "Something has run out, day by day, ends at 100%" in table.gm.do("simulate", **WEEK).text


def test_a_game_that_eats_nothing_has_no_chance_of_running_out_to_show(empty):
    table = empty.start({"ruleset": "srd5", "characters": {"Ana": {"hp": 9}}})
    charts = table.gm.do("simulate", **WEEK).text
    assert "has run out" not in charts
    assert "does not tell whether they last" in charts


def test_injuries_that_are_one_count_on_the_sheets_are_charted_once(empty):
    table = empty.start({"ruleset": "srd5", "characters": {"Ana": {"hp": 9, "exhaustion": 2}}})
    charts = table.gm.do("simulate", **WEEK).text
    assert "Exhaustion, day by day" in charts
    assert "Injuries, day by day" not in charts
