"""One run of a journey: a party, its dice, and what has gone wrong today."""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, NamedTuple, TypeVar

from bedroll.analysis.simulation.dice import Road
from bedroll.analysis.simulation.memory import Memory
from bedroll.engine.actions.edits import EVERYONE
from bedroll.engine.kernel.cells import Cell, cells_of
from bedroll.engine.kernel.clock import Time
from bedroll.engine.kernel.dice import Dice
from bedroll.engine.party.stock import Stock
from bedroll.engine.rests.ruleset import AnyParty, AnyRuleset
from bedroll.schema.forms import plain

T = TypeVar("T")

SOMEONE = "someone"
"""Stands for one of those present, picked at random."""

ROOM = 20_000
"""How many results are remembered, times the party's size: some tens of megabytes."""


def for_each(text: str, names: Iterable[str]) -> list[str]:
    """An assignment or a prompt's key, once for each name if it starts with `everyone`."""
    match = re.match(rf"(?i)\s*(?:characters\.)?{EVERYONE}(?=\s*(?:\.|[+-]?=))", text)
    return [name + text[match.end() :] for name in names] if match else [text]


def stocks(party: AnyParty) -> list[Stock]:
    return [party.supplies, *(sheet.pack for sheet in party.characters.values())]


class Setback(NamedTuple):
    """A kind of trouble: a `refused` rest, a `dropped` choice or edit, or a `warning`, and its code."""

    kind: str
    code: str
    item: str = ""  # what is lacking, if it is a shortage


class Trip:
    """Plays on a copy of the party, whose cells are put back after each run."""

    def __init__(self, ruleset: AnyRuleset, party: AnyParty, answers: Mapping[str, str]) -> None:
        self.ruleset = ruleset
        self.table = Road(answers)
        self.setbacks: dict[Setback, str] = {}  # with the first message of each
        self.waits_before: Time | None = None  # a rest that is too soon waits, if it is due before this
        self._written = plain(party)
        self._copy_party()

    def restart(self) -> None:
        self.go_on_with(self._start)
        for cell, value in self._values.items():
            cell.value = value
        self._same_cells = True
        if self._items_listed() != self._listed:
            self._copy_party()

    def go_on_with(self, party: AnyParty) -> None:
        self.party, self._same_cells = party, False
        self.present = party.present
        self.health = [self.ruleset.health_of(sheet) for sheet in self.present.values()]

    def note(self, kind: str, code: str, message: str, item: str = "") -> None:
        self.setbacks.setdefault(Setback(kind, code, item), message)

    def roll(self, who: str | None, key: str, dice: Dice) -> int:
        return self.table.throw(who, key, dice) + dice.plus

    def whom(self, target: str) -> list[str]:
        """Those whom a name, `everyone` or `someone` stands for. An entry has one `someone` a day."""
        if target in self.party.characters:
            return [target]
        present = list(self.present)
        if target == EVERYONE or not present:
            return present
        return [present[self.table.pick(None, SOMEONE, len(present))]]

    def recall(self, kind: Hashable, key: Hashable, work: Callable[[], T]) -> T:
        """The result of work that depends on nothing but the key and the party. It is not always done."""
        if not self._same_cells:
            return work()
        memory = self._memories.get(kind) or self._memories.setdefault(kind, Memory(self._values))
        situation = memory.situation(key)
        result: T | None = memory.results.get(situation)
        if result is None:
            has_room = len(memory.results) * len(self._memories) * len(self.party.characters) < ROOM
            result = memory.learn(situation, work) if has_room else work()
            self._same_cells = self._items_listed() == self._listed  # building steps may list a new item
        return result

    def _copy_party(self) -> None:
        self._start: AnyParty = self.ruleset.party.model_validate(self._written)
        self.go_on_with(self._start)
        self._values: dict[Cell[Any], Any] = {cell: cell.value for _, cell in cells_of(self.party)}
        self._listed, self._same_cells = self._items_listed(), True
        self._memories: dict[Hashable, Memory] = {}

    def _items_listed(self) -> int:
        return sum(len(stock.write()) for stock in stocks(self.party))
