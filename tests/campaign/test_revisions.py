"""Revisions tell copies of a file apart, and tell players nothing secret."""

import shutil

import pytest
from support import values

from bedroll import Campaign, Stale, Unavailable


@pytest.fixture
def diverged(tmp_path):
    """Two copies of one campaign, each with a change of its own."""
    here, there = tmp_path / "here", tmp_path / "there"
    Campaign.sample("wasteland", here, seed=1).close()
    shutil.copy(here, there)
    for file, who in ((here, "Dutch"), (there, "Wren")):
        with Campaign.open(file) as campaign:
            campaign.damage({who: 1})
    return here, there


def test_a_copy_written_over_an_open_file_is_noticed(diverged):
    here, there = diverged
    with Campaign.open(here) as campaign:
        shown = campaign.status().revision
        here.write_bytes(there.read_bytes())
        assert values(campaign, "Dutch.hp", "Wren.hp") == (15, 18)
        assert campaign.status().revision == shown
        with campaign.command(expects=shown), pytest.raises(Stale):
            campaign.undo()


def test_a_copy_put_in_an_open_files_place_is_noticed(diverged):
    here, there = diverged
    with Campaign.open(here) as campaign:
        there.replace(here)
        with pytest.raises(Unavailable, match="replaced by another copy"):
            campaign.status()


def test_secret_edits_leave_no_gap_in_what_players_see():
    seen = []
    for secret in (False, True):
        campaign = Campaign.sample("wasteland", seed=1)
        campaign.rest()
        if secret:
            campaign.resume("threat_dc=12")
            assert campaign.undo().for_players().lines == []
            campaign.resume("threat_dc=13")
            campaign.resume("threat_dc=")
        campaign.roll_all()
        report = campaign.rest(override=True).for_players()
        seen.append((report.json(), report.rest.id, [each.json() for each in campaign.log(players=True)]))
    assert seen[0] == seen[1]


def test_a_players_revision_is_stale_only_after_what_players_can_see(camp):
    shown = camp.rest().for_players()
    camp.resume("threat_dc=12")
    with camp.command(by="Ana", expects=shown.json()["revision"]):
        camp.answer("Ana.camp", 9, player="Ana", rest=shown.rest.id)
    with camp.command(by="Bo", expects=shown.revision), pytest.raises(Stale):
        camp.answer("Bo.camp", 9)


def test_players_page_through_the_log_with_their_own_revisions(camp):
    camp.rest()
    camp.resume("threat_dc=12")
    for _ in range(3):
        camp.damage({"Bo": 1})
    newest = camp.log(2, players=True)
    older = camp.log(None, before=newest[0].revision, players=True)
    assert older + newest == camp.log(None, players=True)
