"""Dice that follow from a roll's name alone.

Two versions of a journey then get the same dice for the same roll, whatever else either has rolled, and a
run comes out the same in any process.
"""

from bisect import bisect
from collections.abc import Iterable, Mapping
from hashlib import shake_128
from itertools import accumulate
from struct import unpack
from typing import TypeVar

from bedroll.analysis.sampling import Unattended
from bedroll.engine.kernel.dice import NOTHING, Amount, Dice
from bedroll.engine.kernel.questions import Attempt, Question, Roll, Test, Verdict
from bedroll.engine.kernel.steps import Step

T = TypeVar("T")


class Road(Unattended):
    """The table on a journey."""

    moment = ""  # the seed, the run, the day and the entry

    def __init__(self, answers: Mapping[str, str]) -> None:
        super().__init__(answers)
        self._has_answers = bool(answers)

    def play(self, steps: Iterable[Step]) -> None:
        for step in steps:
            self.step = step
            step.rule(self, *step.arguments, **step.named)

    def throw(self, who: str | None, key: str, dice: Dice) -> int:
        """What the dice show. A larger die shows more on the same throw, and more dice add to the first."""
        sides = dice.sides
        if len(sides) == 1:
            return (int.from_bytes(self._bytes(who, key, 8)) * sides[0] >> 64) + 1
        numbers = unpack(f">{len(sides)}Q", self._bytes(who, key, 8 * len(sides)))
        return dice.shown(
            tuple([(number * faces >> 64) + 1 for number, faces in zip(numbers, sides, strict=True)])
        )

    def pick(self, who: str | None, key: str, among: int) -> int:
        """A number from 0 up to, but not including, `among`."""
        return int.from_bytes(self._bytes(who, key, 8)) * among >> 64

    def roll(self, key: str, text: str, dice: Dice, plus: Amount = NOTHING) -> Amount:
        if dice.sides and self._has_answers and (given := self.given(Roll(key, text, dice, plus))):
            return given[0][0]
        return Amount((self.throw(self.step.who, key, dice) if dice.sides else 0) + dice.plus + plus.total)

    def test(self, key: str, text: str, test: Test) -> Verdict:
        if self._has_answers and (given := self.given(Attempt(key, text, test))):
            return given[0][0]
        return test.judge(self.throw(self.step.who, key, test.dice))

    def answer(self, question: Question[T]) -> T:
        outcomes = self.possible(question)
        if len(outcomes) == 1:
            return outcomes[0][0]
        bounds = list(accumulate(weight for _, weight in outcomes))
        return outcomes[bisect(bounds, self.pick(self.step.who, question.key, bounds[-1]))][0]

    def _bytes(self, who: str | None, key: str, count: int) -> bytes:
        return shake_128(f"{self.moment}/{who}/{key}".encode("utf-8", "surrogatepass")).digest(count)
