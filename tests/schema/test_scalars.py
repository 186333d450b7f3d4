"""Numbers, names, pools, dice and times: every documented form, and any text at all."""

import itertools
from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bedroll import Illegal, Invalid
from bedroll.engine import Dice, PoolForm, Time, TimeOfDay, span
from bedroll.engine.kernel.clock import later
from bedroll.schema.names import find
from bedroll.schema.scalars import read_flag, read_name, read_number

NOW = Time.read("day 2 20:00")


def texts(*pieces):
    """Any text, and text that is nearly right."""
    numbers = st.integers(0, 1200).map(str) | st.integers(0).map(str)
    return st.text() | st.lists(st.sampled_from(pieces) | numbers, max_size=7).map("".join)


@pytest.mark.parametrize(
    ("text", "number"),
    [
        *[(text, 12) for text in ("12", " 12 ", "12.0", "12,0", "+12", "012", "\uff11\uff12", 12, 12.0)],
        *[(text, -2) for text in ("-2", "−2", "–2", "- 2")],
        ("1000000", 1_000_000),
    ],
)
def test_numbers_as_people_write_them(text, number):
    assert read_number(text) == number


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *[
            (text, "not a whole number")
            for text in ("n/a", "", "1.5", "1e-3", "1_0", "1²", "(2)", "nan", True)
        ],
        *[(text, "thousands or a decimal") for text in ("1,000", "12.000", "- 1,000")],
        *[(text, "limit of 1,000,000") for text in ("1000001", "-1000001", "9" * 5000)],
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_no_number(text, cause):
    with pytest.raises(Invalid, match=cause):
        read_number(text)


def test_a_huge_python_number_meets_the_limit():
    with pytest.raises(Invalid, match="limit of 1,000,000"):
        read_number(10**5000)


def test_flags():
    assert [read_flag(text) for text in ("Yes", "TRUE", True, "no", "0")] == [True] * 3 + [False] * 2
    with pytest.raises(Invalid, match="neither yes nor no"):
        read_flag("maybe")


@pytest.mark.parametrize("typed", ["ZOË’S_CAT", "zoe\u0308's-cat", " Zoë's\xa0 Cat", "Zoë's Cat\u200b"])
def test_names_match_however_they_are_typed(typed):
    assert find(typed, ["Zoe's Cat", "Zoë's Cat"]) == "Zoë's Cat"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        (" ", "empty"),
        ("\u200b", "empty"),
        ("a=b", '"="'),
        ("x" * 201, "200 letters"),
        ("a\ud800", "encoding"),
    ],
    ids=lambda value: ascii(value[:10]),
)
def test_what_is_no_name(name, cause):
    with pytest.raises(Invalid, match=cause):
        read_name(name)


@given(st.text())
def test_a_name_that_was_read_reads_the_same_again(text):
    try:
        name = read_name(text)
    except Invalid:
        return
    assert read_name(name) == name


@pytest.mark.parametrize(("text", "current"), [("15/34", 15), (" 15 / 34.0", 15), ("34", 34), (34, 34)])
def test_pools(text, current):
    assert PoolForm.expand(text) == {"current": current, "max": 34}


@given(texts("/", " ", "-", ".", ","))
def test_any_text_is_a_pool_or_refused(text):
    with suppress(Invalid):
        pool = PoolForm.expand(text)
        assert all(abs(number) <= 1_000_000 for number in pool.values())


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("2d10+1", "2d10+1"),
        ("D8", "1d8"),
        ("2 d 6 − 1", "2d6-1"),
        ("1 + d4 + d4 + 1d6", "2d4+1d6+1"),
        ("4.0", 4),
        ("100d1000", "100d1000"),
        ("2d20 keep lower + 3", "2d20 keep lower+3"),
    ],
)
def test_dice(text, written):
    assert Dice.read(text).write() == written


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *[(text, "not dice") for text in ("", "d", "2d", "2d6 3", "2d6+", "2x6", "d6 keep best")],
        *[(text, "cannot be rolled") for text in ("0d6", "d0", "4-d6")],
        *[(text, "100 dice of 1,000 sides") for text in ("101d6", "d1001", "60d6+60d8")],
        *[(text, "1,000,000") for text in ("99999999999d6", "d6+1000000+1")],
    ],
)
def test_what_is_not_dice(text, cause):
    with pytest.raises(Invalid, match=cause):
        Dice.read(text)


@given(texts("d", "d", "+", "-", " ", " keep lower", "."))
def test_any_text_is_dice_or_refused(text):
    try:
        dice = Dice.read(text)
    except Invalid:
        return
    assert Dice.read(dice.write()) == dice
    assert all(1 <= face <= 1000 for face in dice.throw(Random(1)))


some_dice = st.builds(
    Dice,
    st.lists(st.integers(1, 6), min_size=1, max_size=4).map(tuple),
    st.integers(-5, 5),
    st.sampled_from(["", "lower", "higher"]),
)


@given(some_dice)
def test_dice_count_as_brute_force_does_and_survive_being_saved(dice):
    shown = [dice.shown(faces) for faces in itertools.product(*(range(1, n + 1) for n in dice.sides))]
    assert dice.ways() == Counter(shown)
    assert dice.mean == pytest.approx(dice.plus + sum(shown) / len(shown))
    assert Dice.read(dice.write()) == dice


def test_keeping_one_of_many_dice_is_counted_without_listing_the_throws():
    assert Dice.read("100d1000 keep higher").ways()[1000] == 1000**100 - 999**100


@pytest.mark.parametrize(("answer", "faces"), [("3,5", (3, 5)), ("3 + 5", (3, 5)), ("8", (8,))])
def test_a_throw_is_its_faces_or_their_sum(answer, faces):
    assert Dice.read("2d6+1").faces_in(answer) == faces


@pytest.mark.parametrize(
    ("dice", "answer"), [("2d6", "1"), ("2d6", "13"), ("2d6", "7,1"), ("d6", "1,1"), ("2d6 keep lower", "4")]
)
def test_an_impossible_throw(dice, answer):
    with pytest.raises(Invalid, match="cannot show"):
        Dice.read(dice).faces_in(answer)


@given(some_dice, texts(",", " ", "+", "-"))
def test_any_answer_is_a_possible_throw_or_refused(dice, answer):
    with suppress(Invalid):
        assert dice.shown(dice.faces_in(answer)) in dice.ways()


@pytest.mark.parametrize(
    ("text", "then"),
    [
        ("+3h", "day 2 23:00"),
        ("+1 day, 4 hours 30 min", "day 4 00:30"),
        ("22:00", "day 2 22:00"),
        ("20:00", "day 2 20:00"),
        ("6:00:00", "day 3 06:00"),
        ("10 P.M.", "day 2 22:00"),
        ("12am", "day 3 00:00"),
        ("Day 3, 06:00", "day 3 06:00"),
        ("scene", "day 2 20:00"),
    ],
)
def test_moving_the_clock(text, then):
    assert str(later(NOW, text)) == then


@pytest.mark.parametrize(
    "text", ["", "3", "-3h", "+1.5h", "+3 months", "24:00", "13pm", "day 0", "+1000000d"]
)
def test_what_is_no_time(text):
    with pytest.raises(Invalid, match=r"not a time|limit"):
        later(NOW, text)


def test_the_clock_does_not_go_back():
    with pytest.raises(Illegal, match="already day 2 20:00"):
        later(NOW, "day 1 06:00")


@given(texts("day ", ":", ":00", "+", "h", "d", "m", " ", "pm"))
def test_any_text_is_a_time_or_refused(text):
    with suppress(Invalid, Illegal):
        assert later(NOW, text) >= NOW
    for notation in (Time, TimeOfDay):
        with suppress(Invalid):
            assert notation.read(text) >= 0


@given(st.integers(1, 10**9))
def test_times_and_spans_read_back(minutes):
    assert Time.read(Time(minutes).write()) == minutes
    assert later(NOW, span(minutes)) == NOW + minutes
