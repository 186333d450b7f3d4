"""The engine raises where play and the odds could disagree."""

from functools import partial

import pytest
from support import campaign

from bedroll.engine import Count, Dice, Seen, Step
from bedroll.engine.rests.play import Play, Progress

D6 = Dice.read("d6")


def play(*steps, progress=None):
    table = Play(
        campaign("srd5", {"Ana": {"hp": 9}}).working_copy().party, progress or Progress(), "1", auto=True
    )
    table.advance(list(steps))
    return table


def throw(table, key, times=1):
    for _ in range(times):
        table.roll(key, "a die", D6)


def gain(table, holder):
    holder.count.gain(1)


class Plain:
    def __init__(self, count):
        self.count = count

    def rule(self, table):
        self.count.gain(1)


def test_a_key_cannot_be_rolled_twice_in_one_step():
    with pytest.raises(ValueError, match=r"Ana\.die is asked twice"):
        play(Step("Ana", "twice", throw, "die", 2))


def test_a_key_cannot_be_rolled_by_two_steps_even_in_separate_commands():
    first, second = Step("Ana", "first", throw, "die"), Step("Ana", "second", throw, "Die")
    with pytest.raises(ValueError, match="asked twice"):
        play(first, second, progress=play(first).progress)


def test_two_characters_may_use_the_same_key():
    table = play(Step("Ana", "die", throw, "die"), Step("Bo", "die", throw, "die"))
    assert [each.key for each in table.progress.answers.values()] == ["Ana.die", "Bo.die"]


@pytest.mark.parametrize(
    "step",
    [
        lambda count: Step(None, "object", gain, Plain(count)),
        lambda count: Step(None, "nested", gain, [Plain(Plain(count))]),
        lambda count: Step(None, "method", Plain(count).rule),
        lambda count: Step(None, "closure", lambda table: count.gain(1)),
        lambda count: Step(None, "default", lambda table, own=count: own.gain(1)),
        lambda count: Step(None, "partial", partial(gain, holder=count)),
    ],
)
def test_a_cell_that_the_odds_would_not_see_is_refused(step):
    with pytest.raises(TypeError, match="hides a cell"):
        play(step(Count(0)))


def test_a_plain_object_without_cells_is_an_argument_like_any_other():
    assert Step(None, "plain", gain, Plain(3)).reach == ((), ())


def test_a_cell_that_is_only_seen_cannot_be_changed():
    def cheat(table, count: Seen[Count]):
        count.gain(1)

    with pytest.raises(TypeError, match="marks as Seen"):
        play(Step(None, "cheat", cheat, Count(0)))


def test_the_table_knows_whose_step_it_is_and_its_key():
    def own(table):
        table.roll(table.key, f"{table.who}'s die", D6)

    assert list(play(Step("Ana", "nap", own)).progress.answers) == ["ana.nap"]
