"""In every game, a change of plan leaves the past alone."""

import pytest
from support import campaign

from bedroll import Illegal
from bedroll.campaign.seats import choices

ADDED_TOO_LATE = [
    ("wasteland", {"hp": "5/20"}, ["camp=normal", "threat_dc=12"], "Al=lookout"),
    ("contractors", {"hp": "5/20"}, ["threat=yes"], "Al=forage"),
    ("contractors", {"hp": "5/20"}, ["threat=yes"], "Al=watch"),
    ("contractors", {"hp": "5/20"}, ["threat=yes"], "travel=slow"),
    ("intervals", {"health": "5/20"}, ["threat_at=50"], "threat_at=40"),
    ("srd5", {"hp": "5/20"}, ["threat_at=300"], "threat_at=200"),
]


@pytest.mark.parametrize(("game", "sheet", "plan", "change"), ADDED_TOO_LATE)
def test_nothing_is_added_to_a_part_that_is_over(game, sheet, plan, change):
    table = campaign(game, {"Al": sheet})
    before = table.rest(*plan, auto=True).revision
    with pytest.raises(Illegal, match=r"has passed|played"):
        table.resume(change)
    assert table.status().revision == before


def test_menus_leave_out_what_comes_too_late():
    table = campaign("wasteland", {"Al": {"hp": "5/20"}})
    table.rest("camp=normal", "threat_dc=12", auto=True)
    offers = choices.offers(
        ["sleep", "lookout", "idle"], ("characters", "Al", "do"), table.preview_resume(), table.preview_resume
    )
    assert [offer.value for offer in offers] == ["sleep", "idle"]
