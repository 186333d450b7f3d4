"""The shortcuts that keep a rule file's odds fast leave them exact."""

import itertools
from collections import Counter
from fractions import Fraction

import pytest
from rule_file_support import playing, rule

DEGREES = """\
roll = d20
degree = (roll + level >= 15) + (roll + level >= 22) + (roll == 20)
if degree == 3: luck = 10 + d4
elif degree > 0 and hp < 9: luck = degree"""


def chances(campaign, path):
    found = campaign.odds().json()["values"][path]
    return {int(value): Fraction(chance) for value, chance in found["chances"].items()}


def by_hand(sides, result):
    throws = list(itertools.product(*(range(1, each + 1) for each in sides)))
    return {
        value: Fraction(ways, len(throws)) for value, ways in Counter(result(*it) for it in throws).items()
    }


def degrees(die, d4):
    degree = (die + 3 >= 15) + (die + 3 >= 22) + (die == 20)
    return 10 + d4 if degree == 3 else degree


@pytest.mark.parametrize(
    ("do", "sides", "result"),
    [
        (DEGREES, (20, 4), degrees),
        ("n = d6\nif hp < 9:\n  m = d4\n  if m > 2: n = m\nluck = n", (6, 4), lambda n, m: m if m > 2 else n),
        ("n = d6\nk = d4\nluck = n > k", (6, 4), lambda n, k: int(n > k)),
        ("r = 3d4\nluck = highest(r) + 10 * faces(r, 4)", (4, 4, 4), lambda *r: max(r) + 10 * r.count(4)),
        ("r = 2d6 + 1\nluck = r - lowest(r)", (6, 6), lambda *r: max(r) + 1),
    ],
)
def test_odds_agree_with_every_throw_counted_by_hand(do, sides, result):
    assert chances(playing(rule(do)), "Ana.luck") == by_hand(sides, result)


def test_the_odds_show_a_change_of_which_neither_way_is_known_to_be_better():
    odds = playing(rule('if d4 > 1:\n  party.fear += 1\n  marks += 2\n  add("Cold")')).odds()
    shown = {each.text: (each.value, each.stake.worth) for each in odds.highlights}
    assert [shown[text] for text in ("fear", "marks", "Cold")] == [(0.75, 0), (1.5, 0), (0.75, 0)]


def test_a_count_over_eight_uncertain_characters_is_exact():
    rules = "rules:\n  sleep: {do: hp += d2}\n  dark: {for: party, do: party.fear = count(hp.missing > 0)}"
    campaign = playing(rules, {f"Hero {n}": {"hp": "1/3"} for n in range(8)})
    assert chances(campaign, "party.fear") == by_hand([2] * 8, lambda *dice: dice.count(1))


@pytest.mark.parametrize(
    ("do", "sides", "result"),
    [
        (
            "n = d2 / 2\nif d3 == 1: everyone.hp -= n * 2 + d2",
            (2, 3, 2),
            lambda n, a, b: 7 - (a == 1) * (n + b),
        ),
        ("someone.hp -= d3", (8, 3), lambda who, harm: 7 - (who == 5) * harm),
        ("v = someone\nv.hp -= 2\nv.marks += 1", (8,), lambda who: 7 - (who == 5) * 2),
    ],
)
def test_what_reaches_everyone_or_someone_of_eight_is_exact(do, sides, result):
    rules = rule(do, "for: party") + "  sleep: {before: r, do: hp += d4}"
    campaign = playing(rules, {f"Hero {n}": {"hp": "7/20"} for n in range(1, 9)})
    assert chances(campaign, "Hero 5.hp") == by_hand((4, *sides), lambda sleep, *dice: sleep + result(*dice))
