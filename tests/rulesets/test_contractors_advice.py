"""What Contractors are advised to do, and told afterwards."""

import pytest
from support import campaign

from bedroll import Seat
from bedroll.engine.actions.edits import explain


@pytest.mark.parametrize(
    ("others", "advice"), [({"Bo": {"hp": "1/30"}}, "Try Bo=watch"), ({}, "a surprise.")]
)
def test_nobody_at_0_hp_is_put_on_watch(others, advice):
    table = campaign("contractors", {"Al": {"hp": "0/5"}} | others)
    [warning] = (each.advice for each in table.preview().warnings if each.code == "no_watch")
    assert warning.endswith(advice)
    for found in table.suggest(goal="stay_safe").plans:
        assert "watch" not in str(found.plan.get("characters", {}).get("Al"))


def test_a_forager_is_advised_to_use_a_stat_that_beats_their_verb():
    sheet = {"hp": "1/20", "verbs": ["move"], "chances": {"move": 10, "dexterity": 90}}
    table = campaign("contractors", {"Al": sheet | {"verbs": ["move", "conceal"]}})
    best = table.suggest("camp", "watch_covered=yes").plans[0].plan
    assert best["characters"]["Al"]["do"][0]["with"] == "dexterity"


def test_a_recap_tells_of_no_item_that_stayed_at_none():
    table = campaign("contractors", {"Al": {"hp": 9, "verbs": ["mend"], "wounds": {"gash": "simple"}}})
    table.rest("Al=forage,treat", answers={"Al.check.1": "success", "Al.check.2": "success"}, auto=True)
    recap = Seat(table, None).recap()
    lines = explain(table.working_copy().ruleset, recap.before, recap.after, "")
    assert [line.text for line in lines if line.path.startswith("supplies")] == ["Supplies Ration 0 → 1"]
