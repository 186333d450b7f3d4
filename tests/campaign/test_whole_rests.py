"""A rest that took many commands is one item of the log, and can be undone as one."""

import pytest

from bedroll import Campaign
from bedroll.schema.forms import plain


@pytest.fixture
def campaign():
    with Campaign.sample("wasteland", seed=1) as campaign:
        campaign.time("+1h")
        yield campaign


def die_by_die(campaign, **options):
    report = campaign.rest("long", **options)
    while report.prompts:
        report = campaign.answer(report.prompts[0].key)
    return report


def test_each_rest_is_one_item_with_all_its_lines(campaign):
    die_by_die(campaign)
    die_by_die(campaign, at="22:00", override=True)
    items = campaign.grouped_log(None)
    assert [each.title for each in items[2:]] == ["Long Rest", "Long Rest"]
    assert sum(each.commands for each in items) == len(campaign.log(None)) > 8
    assert [line for each in items for line in each.lines] == [
        line for each in campaign.log(None) for line in each.lines
    ]
    for players in (False, True):
        *older, newest = campaign.grouped_log(None, players=players)
        assert campaign.grouped_log(None, before=newest.revision, players=players) == older


def test_a_rest_is_undone_and_redone_whole_or_a_die_at_a_time(campaign):
    before = plain(campaign.status().party)
    first = plain(die_by_die(campaign).party)
    second = plain(die_by_die(campaign, at="22:00", override=True).party)
    assert campaign.undo().rest
    assert campaign.grouped_log(1)[0].rest == "open"
    undone = campaign.undo(whole_rests=True)
    assert (plain(undone.party), [line.text for line in undone.lines]) == (first, ["Undone: Long Rest"])
    assert plain(campaign.undo(whole_rests=True).party) == before
    assert plain(campaign.redo(whole_rests=True).party) == first
    assert plain(campaign.redo(whole_rests=True).party) == second


def test_a_item_says_that_its_rest_was_abandoned(campaign):
    campaign.rest("long")
    campaign.abandon()
    assert campaign.grouped_log(1)[0].title == "Long Rest, abandoned"
