"""What a rule file asks to have shown."""

import pytest

from bedroll import Campaign
from bedroll.engine.party.sheets import RuleText
from bedroll.schema.errors import Invalid
from bedroll.views.camp import days_of_supply


def with_rules(text, shared=0, carried=(0, 0)):
    sheets = {name: {"hp": 9, "pack": {"Oats": count}} for name, count in zip("AB", carried, strict=True)}
    campaign = Campaign.new({"ruleset": "srd5", "supplies": {"Oats": shared}, "characters": sheets})
    with campaign:
        return campaign.add_rules(RuleText("mine.yaml", text))


@pytest.mark.parametrize(
    ("a_day", "shared", "carried", "days"),
    [
        ("1", 7, (0, 0), [3]),
        ("1", 2, (50, 0), [2]),
        ("2", 3, (2, 5), [2]),
        ("1", 0, (4, 0), [0]),
        ("0", 5, (0, 0), []),
    ],
)
def test_supplies_last_until_someone_goes_without(a_day, shared, carried, days):
    report = with_rules(f"show: {{supplies: {{Oats: {a_day}}}}}", shared, carried)
    assert [each.days for each in days_of_supply(report.ruleset, report.party)] == days


def test_a_formula_that_fails_shows_nothing():
    report = with_rules("show: {supplies: {Oats: 1 / exhaustion}}", 5)
    assert days_of_supply(report.ruleset, report.party) == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("party: {doom: {type: count, secret: yes}}\nshow: {sky: doom}", "that players see"),
        ("party: {doom: {type: count, secret: yes}}\nshow: {supplies: {Oats: party.doom}}", "secret"),
        ("show: {progress: hp}", "not a pools field"),
        ("show: {supplies: {Oats: d4}}", "cannot roll"),
        ("show: {supplies: {Oats: hours}}", "only in a rest"),
        ("show: {supplies: {Oats: total(hp)}}", "cannot look at the others"),
        ("show: {watch: {shifts: [{hours: 2}]}}", "needs awake"),
    ],
)
def test_what_cannot_be_shown_is_a_mistake(text, message):
    with pytest.raises(Invalid, match=message):
        with_rules(text)
