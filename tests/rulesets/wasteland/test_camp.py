"""Setting up camp."""

import pytest
from rulesets.wasteland.wastes import TOWN, party, robot


def camp_of(game):
    [line] = [
        line.why
        for line in game.report.lines
        if line.phase == "Camp" and line.who is None and line.audience == "table"
    ]
    return line.split(" Camp")[0]


@pytest.mark.parametrize(("die", "camp"), [(5, "Normal"), (4, "Failed")])
def test_the_test_is_end_and_survival_meeting_ten(die, camp):
    assert camp_of(party(Ana={"end_mod": 2, "survival": 3}).rest("long", f"Ana.camp={die}")) == camp


@pytest.mark.parametrize(("die", "camp"), [(15, "Normal"), (14, "Failed")])
def test_the_gm_may_set_the_difficulty(die, camp):
    assert camp_of(party(Ana={}).rest("long camp_dc=15", f"Ana.camp={die}")) == camp


@pytest.mark.parametrize(
    ("dice", "camp"),
    [
        ((10, 2), "Normal"),
        ((10, 2, 2), "Failed"),
        ((2, 10, 10), "Normal"),
        ((20, 2), "Good"),
        ((20, 2, 2), "Failed"),
        ((19, 20), "Normal"),
    ],
)
def test_half_must_succeed_and_the_leaders_natural_twenty_makes_it_good(dice, camp):
    rolls = dict(zip(("Ana", "Bo", "Cy"), dice, strict=False))
    game = party(**{name: {} for name in rolls})
    assert camp_of(game.rest("long leader=Ana", " ".join(f"{n}.camp={d}" for n, d in rolls.items()))) == camp


def test_everyone_is_asked_at_once_robots_too():
    game = party(Ana={}, Cogs=robot(), Bo={"status": "away"}).rest("long", auto=False)
    assert list(game.prompts) == ["Ana.camp", "Cogs.camp"]


def test_the_leader_is_the_best_at_it_and_must_be_there():
    game = party(Ana={"end_mod": 2}, Bo={"end_mod": -1, "survival": 4})
    assert game.preview("long").plan["leader"] == "Bo"
    assert "sits this rest out" in game.refusal("long leader=Bo sit_out=Bo")


def test_one_who_rolled_and_then_left_still_counts_as_one():
    game = party(Ana={}, Bo={}, Cy={}).rest("long", "Ana.camp=15", auto=False).set("Ana.status=away")
    assert "Failed Camp: 1 of 3" in game.resume("", "Bo.camp=2 Cy.camp=2").told


def test_a_good_camp_raises_temp_hp_to_five_and_gives_sequence():
    game = party(Ana={"temp_hp": 3}, Bo={"temp_hp": 8}, Cogs=robot()).rest("long camp=good")
    assert game["Ana.temp_hp", "Bo.temp_hp", "Cogs.temp_hp"] == (5, 8, 5)
    assert game["Cogs.effects.Good Camp.note"] == "+2 Sequence"


def test_it_lasts_until_the_next_long_rest_and_takes_only_its_own_temp_hp():
    game = party(Ana={}, Bo={"temp_hp": 4}).rest("long camp=good sit_out=Bo").rest("short")
    assert game["Ana.temp_hp"] == 5
    assert game.rest(TOWN, at="08:00")["Ana.temp_hp", "Ana.effects", "Bo.temp_hp"] == (0, {}, 4)


@pytest.mark.parametrize(
    ("before", "edit", "left"),
    [(8, "", 8), (3, "", 3), (8, "Ana.temp_hp=4", 4), (3, "Ana.temp_hp=2", 2), (0, "Ana.temp_hp=12", 12)],
)
@pytest.mark.parametrize("camps", [1, 2])
def test_its_end_leaves_other_temp_hp(before, edit, left, camps):
    game = party(Ana={"temp_hp": before}).rest("long camp=good")
    if edit:
        game.set(edit)
    if camps == 2:
        game.rest("long camp=good", at="08:00")
    assert game.rest(TOWN, at="08:00")["Ana.temp_hp", "Ana.other_temp_hp"] == (left, 0)


@pytest.mark.parametrize(
    ("edits", "left"), [((0, 3), 3), ((1, 5), 5), ((8, 4), 4), ((2,), 0), ((0, 4, 1), 1)]
)
def test_temp_hp_gained_after_it_outlast_it(edits, left):
    game = party(Ana={}).rest("long camp=good")
    for amount in edits:
        game.set(f"Ana.temp_hp={amount}")
    assert game.rest(TOWN, at="08:00")["Ana.temp_hp", "Ana.other_temp_hp"] == (left, 0)


def test_it_and_a_book_perk_outlast_a_rest_that_is_given_up():
    game = party(Ana={"book_perks": {"Grognak": {}}}).set("Ana.temp_hp=5 'Ana.effects.Good Camp.until=long'")
    game.rest(f"{TOWN} threat_dc=9").abandon()
    assert game["Ana.temp_hp", "Ana.book_perks.Grognak.ready"] == (5, True)


def test_a_second_good_camp_does_not_stack():
    game = party(Ana={}).rest("long camp=good").rest("long camp=good", at="08:00")
    assert (game["Ana.temp_hp"], list(game["Ana.effects"])) == (5, ["Good Camp"])


@pytest.mark.parametrize("camp", ["normal", "failed"])
def test_other_camps_change_nothing_and_never_prevent_the_rest(camp):
    game = party(Ana={}).rest(f"long camp={camp}", "Ana.recovery=9")
    assert game["Ana.hp", "Ana.temp_hp", "Ana.effects"] == (19, 0, {})


def test_the_gm_is_offered_the_consequences_of_a_failed_camp():
    game = party(Ana={}).rest("long camp=failed", auto=False)
    prompt = game.prompts["camp_trouble"]
    assert prompt.for_gm
    assert all(words in prompt.text for words in ("alert enemies", "ambush", "hazard", "poor night"))
    assert "smoke is seen [GM's ruling] [GM only]" in game.resume("", "'camp_trouble=smoke is seen'").told


@pytest.mark.parametrize(("plan", "hp"), [("long camp=failed", 16), ("long camp=normal", 19), (TOWN, 19)])
def test_a_house_rule_takes_a_failed_camp_off_recovery(plan, hp):
    game = party(house_rules={"failed_camp_penalty": 3}, Ana={}).rest(plan, "Ana.recovery=9")
    assert game["Ana.hp"] == hp
    assert ("[house rule]" in game.told) == (hp == 16)


def test_in_town_there_is_no_camp():
    assert list(party(Ana={}).rest(TOWN, auto=False).prompts) == ["Ana.recovery"]


@pytest.mark.parametrize("plan", [f"{TOWN} camp=good", f"{TOWN} leader=Ana", "short camp_dc=5"])
def test_camp_fields_apply_only_where_there_is_one(plan):
    assert "applies only when" in party(Ana={}).refusal(plan)


@pytest.mark.parametrize("field", ["leader=Ana", "camp_dc=12"])
def test_a_declared_camp_has_no_test(field):
    assert "no Group Test" in party(Ana={}).refusal(f"long camp=good {field}")
