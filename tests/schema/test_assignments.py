"""Paths and assignments, on a party and on a plan."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import campaign, values

from bedroll import BedrollError, Campaign, Invalid, rulesets
from bedroll.engine.actions.edits import edit, read_party
from bedroll.engine.rests.plans import read_plan
from bedroll.formats.party_files import sample_party
from bedroll.schema.forms import plain


@pytest.fixture
def party():
    sheets = {
        "Ana": {"hp": "15/34", "damaged": ["Axe"], "uses": {"Rage": "0/2"}, "effects": {"Well Fed": "+1"}},
        "Dr": {"hp": 5},
        "Dr. Li": {"hp": 10},
        "C++": {"hp": 3},
    }
    return campaign("wasteland", sheets, supplies={"Cram": 7, "Water": 1, "Tonic": 1, "Tonic+": 1, "Mk": 1})


@pytest.mark.parametrize(
    ("assignment", "path", "value"),
    [
        ("Ana.hp=20", "Ana.hp", 20),
        ("Ana.hp=20", "Ana.hp.max", 34),
        ("Ana.hp=20/40", "Ana.hp.max", 40),
        ("Ana.hp={current: 1, max: 2}", "Ana.hp", 1),
        ("Ana.hp+=99", "Ana.hp", 34),
        ("Ana.hp-=99", "Ana.hp", 0),
        ("Ana.hp −= 5", "Ana.hp", 10),
        ("characters.ANA.End-Mod=−1", "Ana.end_mod", -1),
        ("Dr. Li.hp=1", "Dr. Li.hp", 1),
        ("Dr.hp=1", "Dr.hp", 1),
        ("Ana.limbs.left leg=Major", "Ana.limbs.left_leg.injury", "major"),
        ("characters.Al.hp=20/20", "Al.hp", 20),
        ("characters.St. Al.hp=20/20", "St. Al.hp", 20),
        ("supplies.cram-=2", "supplies.Cram", 5),
        ("supplies.Cram=", "supplies.Cram", 0),
        ("supplies.Tonic+=5", "supplies.Tonic+", 5),
        ("supplies.Tonic++=5", "supplies.Tonic+", 6),
        ("supplies.Tonic +=5", "supplies.Tonic", 6),
        ("supplies.Mk.II=2", "supplies.Mk.II", 2),
        ("Ana.damaged=Bow,Net", "Ana.damaged", ["Bow", "Net"]),
        ("Ana.damaged=['Bow, long']", "Ana.damaged", ["Bow, long"]),
        ("Ana.damaged+=Bow", "Ana.damaged", ["Axe", "Bow"]),
        ("Ana.damaged-=axe", "Ana.damaged", []),
        ("Ana.damaged=none", "Ana.damaged", []),
        ("Ana.effects.well_fed=", "Ana.effects", {}),
        ("Ana.uses.rage.regain=2d4 keep higher", "Ana.uses.Rage.regain", "2d4 keep higher"),
        ("house_rules.hunger=Stack Each", "house_rules.hunger", "stack_each"),
    ],
)
def test_an_edit(party, assignment, path, value):
    party.set(assignment)
    assert values(party, path) == value


@pytest.mark.parametrize(
    ("assignment", "cause"),
    [
        ("Ana.hp", "PATH=VALUE"),
        ("Anna.hp=1", "Did you mean Ana?"),
        ("characters.Anna=", "Did you mean Ana?"),
        ("Ana.hpp=1", "Did you mean hp?"),
        ("Ana.end_mod.x=1", "single value"),
        ("Ana.hp=", "required"),
        ("Ana.hp=-1", "too low"),
        ("Ana.luck+=1", "not tracked"),
        ("Ana.species+=1", "works on numbers"),
        ("supplies.Cram+=1000000", "limit of 1,000,000"),
        ("supplies.Crm=", "Did you mean Cram?"),
        ("characters.supplies.hp=1", "Bedroll already uses"),
        ("Ana.damaged=" + "[" * 40, "32 levels"),
        ("Ana" + ".x" * 500 + "=1", "32 levels"),
        ("supplies." + "x" * 201 + "=1", "200 letters"),
        ("Ana.effects.Odd=" + "x" * 10_001, "10,000 letters"),
    ],
    ids=lambda text: text[:25],
)
def test_an_edit_that_is_refused_changes_nothing(party, assignment, cause):
    before = party.export()
    with pytest.raises(Invalid) as refusal:
        party.set("Dr.hp=1", assignment)
    assert cause in str(refusal.value)
    assert party.export() == before


def test_a_plan_on_the_line_is_the_plan_in_a_file(party):
    file = {
        "place": "wilderness",
        "sit_out": ["Dr"],
        "characters": {"Ana": {"do": "sleep", "food": ["Cram"]}},
    }
    line = party.preview("long", "place=wilderness", "sit_out=dr", "Ana=sleep", "Ana.food=Cram")
    assert line.given == party.preview("long", plan=file).given


def test_one_action_may_stand_for_a_whole_part():
    party, action = campaign("contractors", {"Al": {"hp": 9}}), {"action": "forage", "method": "read"}
    line = party.preview("camp", "Al={action: forage, method: read}")
    file = party.preview("camp", plan={"characters": {"Al": action}})
    assert line.given["characters"] == file.given["characters"] == {"Al": {"do": [action]}}


def test_a_name_may_end_in_a_sign(party):
    assert party.preview("long", "C++=sleep").given["characters"] == {"C++": {"do": "sleep"}}


def test_adding_to_a_setting_starts_from_its_default():
    flex = Campaign.sample("flex")
    flex.set("house_rules.base_life=", "house_rules.base_life+=1")
    assert values(flex, "house_rules.base_life") == 6


def test_a_value_that_the_games_own_validator_rejects_is_a_refusal():
    intervals = campaign("intervals", {"Ana": {"health": 10}})
    with pytest.raises(Invalid, match=r"Ana\.chances\.mental_save: .*100"):
        intervals.set("Ana.chances.mental_save={pass: 10}")
    assert values(intervals, "Ana.chances.mental_save") == {}


VALUES = ["", "none", "1", "-1", "3/5", "d6", "22:00", "yes", "a,b", "[]", "{}", "[[]]", "[{}]", "[null]"]
VALUES += ["{a: 1}", "{current: none, max: 3}", "{current: 1}", "null"]


@st.composite
def assignments(draw, shape, names):
    """Mostly real paths, with values that may or may not suit them."""
    parts = []
    while shape.kind in ("record", "map", "list") and (not parts or draw(st.integers(0, 4))):
        keys = list(shape.fields) or (shape.inner and list(shape.key.choices)) or ["1", "2", "x.y"]
        parts.append(draw(st.sampled_from(names if parts == ["characters"] else keys)))
        if len(parts) == 1 and draw(st.booleans()):
            parts = ["characters"]
        if not (shape.fields or shape.inner):  # a game with no settings
            break
        shape = shape.at((parts[-1],))
    value = st.sampled_from([*shape.choices, *names, *VALUES]) | st.text(max_size=5)
    signs = st.lists(st.sampled_from(["=", "=", "+=", "-="]), min_size=1, max_size=2)
    return [".".join(parts) + sign + draw(value) for sign in draw(signs)]


@pytest.mark.parametrize("game", rulesets.names())
def test_any_assignment_gives_a_readable_value_or_a_refusal(game):
    ruleset = rulesets.load(game)
    party = sample_party(ruleset)
    names = list(party.characters)[:2]
    noise = st.lists(st.text(".=+-[]{} 1a") | st.text(), max_size=1)

    @settings(max_examples=150)
    @given(assignments(ruleset.party_shape, names) | noise, assignments(ruleset.plan_shape, names) | noise)
    def check(edits, choices):
        edited = party
        with suppress(BedrollError):
            edited = edit(ruleset, party, edits)
        assert plain(read_party(ruleset, plain(edited))) == plain(edited)
        with suppress(BedrollError):
            read_plan(ruleset, party, {}, choices)

    check()
