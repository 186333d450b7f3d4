"""Tables that need no person: each question takes its given answer, its default or its chances."""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator, Mapping, Sequence
from hashlib import shake_128
from itertools import accumulate
from random import Random
from struct import unpack
from typing import Any, TypeVar

from bedroll.engine.kernel.dice import NOTHING, Amount, Dice
from bedroll.engine.kernel.lines import Notice, unused_answer
from bedroll.engine.kernel.questions import Attempt, Check, Choice, Question, Roll, Ruling, Test, Verdict
from bedroll.engine.kernel.steps import Step
from bedroll.engine.kernel.table import Table
from bedroll.engine.rests.play import prompt_key
from bedroll.schema.errors import Illegal, Invalid
from bedroll.schema.names import fold, listed

T = TypeVar("T")


class Detailed(str):
    """A sentence that ends in keys. Its `gist` is for front ends that show none."""

    gist: str

    @classmethod
    def of(cls, gist: str, keys: str) -> "Detailed":
        sentence = cls(f"{gist}: {keys}.")
        sentence.gist = f"{gist}."
        return sentence


class AutomaticTable(Table):
    step: Step

    def __init__(self, answers: Mapping[str, str] | None = None) -> None:
        self._keys = list(answers or ())
        self._answers = {fold(key): text for key, text in (answers or {}).items()}
        self._taken: dict[str, str] = {}
        self._defaults: dict[str, set[str]] = {}
        self._chances: dict[str, None] = {}
        self._threatened = False

    def play(self, steps: Iterable[Step]) -> None:
        for step in steps:
            self.step = step
            step.run(self)

    def halt(self, text: str) -> None:
        self._threatened = True

    def possible(self, question: Question[T]) -> Sequence[tuple[T, int]]:
        """Each answer that the question can get here, with its weight."""
        if given := self.given(question):
            return given
        outcomes = question.outcomes()
        if not outcomes:
            raise self.unanswerable(question)
        if isinstance(question, Check):
            self._chances[self._field(question)] = None
        elif isinstance(question, Choice | Ruling):
            self._defaults.setdefault(prompt_key(self.step, question), set()).add(
                question.default or "nothing"
            )
        return outcomes

    def given(self, question: Question[T]) -> Sequence[tuple[T, int]]:
        """The answer that was given ahead of time, as the only outcome."""
        key = prompt_key(self.step, question) if self._answers else ""
        if fold(key) not in self._answers:
            return ()
        text = self._answers[fold(key)]
        self._taken[fold(key)] = f"{key} is {text}"
        try:
            return [(question.read(text), 1)]
        except Invalid as error:
            raise Invalid.because(str(error), key, code="impossible") from None

    def unanswerable(self, question: Question[Any]) -> Illegal:
        key = prompt_key(self.step, question)
        if isinstance(question, Check):
            field = self._field(question)
            return Illegal.because(
                f"the book gives no dice for {key}; fill in {field}", field, code="no_chances"
            )
        return Illegal.because(f"this has no default; answer it with -a {key}=...", key, code="no_default")

    def _field(self, check: Check[Any]) -> str:
        return f"{self.step.who}.{check.field}" if self.step.who else check.field

    def unused(self) -> list[Notice]:
        return [unused_answer(key) for key in self._keys if not self.took(key)]

    def took(self, key: str) -> bool:
        return fold(key) in self._taken

    def assumptions(self) -> Iterator[str]:
        """The assumptions behind the answers so far, in sentences."""
        yield "Nothing happens during the rest but what the plan and the dice bring."
        if self._threatened:
            yield "The threat is survived without harm, and the rest goes on."
        if self._taken:
            yield f"As answered, {listed(self._taken.values())}."
        if self._chances:
            yield Detailed.of("Checks go by the table's own chances", listed(self._chances))
        alike: dict[str, set[str]] = {}
        for key, defaults in self._defaults.items():
            alike.setdefault(re.sub(r"\.[0-9]+$", ".N", key), set()).update(defaults)
        if alike:
            told = (f"{key} ({listed(sorted(defaults), 'or')})" for key, defaults in alike.items())
            yield Detailed.of("Questions take their default", listed(told))


class Sampler(AutomaticTable):
    def __init__(self, random: Random, answers: Mapping[str, str] | None = None) -> None:
        super().__init__(answers)
        self.random = random

    def answer(self, question: Question[T]) -> T:
        if self._answers and (given := self.given(question)):
            return given[0][0]
        if not isinstance(question, Roll | Attempt):
            self.possible(question)
        return question.sample(self.random)


class SeededTable(AutomaticTable):
    """Derives each roll from a hash of its name.

    Two versions of a journey then get the same dice for the same roll, whatever else either has rolled, and a
    run comes out the same in any process.
    """

    seed = ""  # names the simulation, the run, the day and the entry

    def __init__(self, answers: Mapping[str, str]) -> None:
        super().__init__(answers)
        self._has_answers = bool(answers)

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
        return shake_128(f"{self.seed}/{who}/{key}".encode("utf-8", "surrogatepass")).digest(count)
