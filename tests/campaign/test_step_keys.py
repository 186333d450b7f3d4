"""A step that a new version of a game has renamed is never played twice."""

import pytest
from support import values

from bedroll import Unavailable


@pytest.fixture
def renamed(camp):
    """Ana has recovered, in a version of the game that called that step `sleep`."""
    camp.rest("place=town", answers={"Ana.recovery": 3})
    with camp.journal.writing():
        head = camp.journal.head()
        finished = head.state["rest"]["progress"]["finished"]
        finished[finished.index("Ana.recovery")] = "Ana.sleep"
        camp.journal.append("Edit", head.state, [], rest=head.rest, command=head.command)
    return camp


def test_the_rest_is_refused(renamed):
    for act in (lambda: renamed.resume(auto=True), lambda: renamed.damage({"Bo": 1})):
        with pytest.raises(Unavailable, match=r'no step "Ana\.sleep"; abandon the rest, undo it'):
            act()
    assert values(renamed, "Ana.hp") == 10


@pytest.mark.parametrize(("way_out", "hp"), [("abandon", 10), ("undo", 5)])
def test_it_can_be_abandoned_or_undone(renamed, way_out, hp):
    report = getattr(renamed, way_out)()
    assert (report.rest, values(report, "Ana.hp")) == (None, hp)


def test_steps_that_an_edit_took_away_are_no_reason_to_refuse(camp):
    camp.rest("place=town", answers={"Ana.recovery": 3})
    camp.set("Ana.status=away")
    assert camp.resume(auto=True).rest is None
