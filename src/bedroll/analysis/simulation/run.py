"""A journey, and playing it day by day."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, ClassVar, NamedTuple, Protocol, TypeVar

from bedroll.analysis.odds.highlights import stocks
from bedroll.analysis.simulation.memory import Memory
from bedroll.analysis.tables import SeededTable
from bedroll.engine.actions.edits import EVERYONE
from bedroll.engine.actions.waiting import wait_until
from bedroll.engine.kernel.cells import Cell, Count, Pool, cells_of
from bedroll.engine.kernel.clock import DAY, Time
from bedroll.engine.party.sheets import AnyParty
from bedroll.engine.rests.ruleset import AnyRuleset
from bedroll.schema.errors import Problem
from bedroll.schema.forms import plain
from bedroll.schema.names import fold

T = TypeVar("T")

SOMEONE = "someone"
"""Stands for one of those present, picked at random."""

ROOM = 20_000
"""How many results are remembered, times the party's size: some tens of megabytes."""


def for_each(text: str, names: Iterable[str]) -> list[str]:
    """An assignment or a prompt's key, once for each name if it starts with `everyone`."""
    match = re.match(rf"(?i)\s*(?:characters\.)?{EVERYONE}(?=\s*(?:\.|[+-]?=))", text)
    return [name + text[match.end() :] for name in names] if match else [text]


def counters(ruleset: AnyRuleset, party: AnyParty) -> list[str]:
    """The pools and counts on the sheets, other than health."""
    sheets = party.characters.values()
    return [
        field
        for field in ruleset.sheet_shape.fields
        if field != ruleset.health
        and any(isinstance(getattr(sheet, field), Count | Pool) for sheet in sheets)
    ]


class SetbackKey(NamedTuple):
    """A kind of trouble: a `refused` rest, a `dropped` choice or edit, or a `warning`, and its code."""

    kind: str
    code: str
    item: str = ""  # what is lacking, if it is a shortage


Measure = str | tuple[str, str] | SetbackKey
"""Something counted each day: `"injuries"`, `("health", "Ana")`, `("supplies", "Cram")`."""

Reading = dict[Measure, int]
"""The measures at the end of one day of one run. One that is left out is 0."""

SHORTAGES = ("shortage", "hungry")
"""The codes with which the engine and the rulesets say that the party lacks something that it needs."""


_value = attrgetter("value")


class Event(Protocol):
    may_use_supplies: ClassVar[bool]

    def play(self, run: "Run") -> None: ...


@dataclass(frozen=True)
class ScheduledEvent:
    event: Event
    chance: int = 100
    on_days: frozenset[int] | None = None

    def is_due(self, run: "Run", day: int) -> bool:
        return (self.on_days is None or day in self.on_days) and (
            self.chance == 100 or run.table.pick(None, "chance", 100) < self.chance
        )


@dataclass(frozen=True)
class Journey:
    name: str
    party: AnyParty  # as it sets out, listing the items that it may gain
    days: int
    entries: tuple[ScheduledEvent, ...]
    keeps_time: bool  # some entry sets the clock


class Run:
    """Plays a journey any number of times on a copy of its party, whose cells are reset in between."""

    def __init__(self, ruleset: AnyRuleset, journey: Journey, answers: Mapping[str, str]) -> None:
        self.ruleset, self.journey, party = ruleset, journey, journey.party
        self.table = SeededTable(answers)
        self.setbacks: dict[SetbackKey, Problem] = {}  # with the first example of each
        self.waits_before: Time | None = None  # a rest that is too soon waits, if it is due before this
        self._written = plain(party)
        self.uses_supplies = False  # whether any entry of any run so far has lowered an item's count
        self._setting_out = set(party.present)
        self._counters = [(("totals", field), attrgetter(field)) for field in counters(ruleset, party)]
        self._items = {
            fold(item): ("supplies", item)
            for stock in reversed(stocks(party).values())
            for item in stock.write()
        }
        self._copy_party()

    def days(self, seed: str) -> Iterator[tuple[Reading, dict[SetbackKey, Problem]]]:
        """Play the journey once. Yields the measures at the start and after each day, with new setbacks."""
        self._restart()
        so_far: Reading = {}
        yield self._reading(sum(map(_value, self.health))), {}
        for day in range(1, self.journey.days + 1):
            self.setbacks = {}
            lowest = self._play(f"{seed}/{day}", day, so_far)
            new = {setback: problem for setback, problem in self.setbacks.items() if setback not in so_far}
            for setback in new:
                so_far[setback] = 1
                if setback.kind == "refused":
                    so_far["refused"] = 1
                if setback.code in SHORTAGES:
                    so_far["ran_out"] = 1
            yield self._reading(lowest) | so_far, new

    def _play(self, seed: str, day: int, so_far: Reading) -> int:
        """Play one day and note who goes down. Returns the least health that an entry left the party."""
        totals = []
        if not self.journey.keeps_time:
            morning = self.journey.party.now + (day - 1) * DAY
            self.table.seed, self.waits_before = seed, morning + DAY
            if self.party.now < morning:
                self.wait_until(morning)
        names, health = self.present, list(map(_value, self.health))
        for number, entry in enumerate(self.journey.entries):
            self.table.seed = f"{seed}/{number}"
            if entry.is_due(self, day):
                self._play_event(entry.event)
                now = list(map(_value, self.health))
                if 0 in now:
                    before = dict(zip(names, health, strict=True))
                    for name, left in zip(self.present, now, strict=True):
                        if not left and before.get(name):
                            so_far["down"] = so_far["down", name] = 1
                names, health = self.present, now
                totals.append(sum(now))
        return min(totals or [sum(health)])

    def _play_event(self, event: Event) -> None:
        is_watched = not self.uses_supplies and event.may_use_supplies
        before = self._supplies() if is_watched else {}
        event.play(self)
        if before:
            after = self._supplies()
            self.uses_supplies = any(after.get(item, 0) < count for item, count in before.items())

    def _supplies(self) -> Reading:
        """Each item's count in the supplies and the packs of those present."""
        counts: Reading = {}
        for stock in (self.party.supplies, *[sheet.pack for sheet in self.present.values()]):
            for item, count in stock.write().items():
                measure = self._items.get(fold(item)) or ("supplies", item)
                counts[measure] = counts.get(measure, 0) + count
        return counts

    def _reading(self, lowest: int) -> Reading:
        field = self.ruleset.health
        sheets = self.present.values()
        reading: Reading = {
            "health": sum(map(_value, self.health)),
            "lowest": lowest,
            "injuries": sum(map(self.ruleset.injuries, sheets)),
        }
        for name, sheet in self.party.characters.items():
            if name in self.present or name in self._setting_out:
                reading["health", name] = getattr(sheet, field).value
        for measure, cell_of in self._counters:
            reading[measure] = sum(map(_value, filter(None, map(cell_of, sheets))))
        return reading | self._supplies()

    def wait_until(self, then: Time) -> None:
        self.table.play(wait_until(self.ruleset, self.party, then))

    def _restart(self) -> None:
        self.replace_party(self._start)
        for cell, value in self._values.items():
            cell.value = value
        self._same_cells = True
        if self._items_listed() != self._listed:
            self._copy_party()

    def replace_party(self, party: AnyParty) -> None:
        self.party, self._same_cells = party, False
        self.present = party.present
        self.health = [self.ruleset.health_of(sheet) for sheet in self.present.values()]

    def note(self, kind: str, code: str, message: str, item: str = "") -> None:
        self.setbacks.setdefault(SetbackKey(kind, code, item), Problem(code, "", message))

    def whom(self, target: str) -> list[str]:
        """Those whom a name, `everyone` or `someone` stands for. An entry has one `someone` a day."""
        if target in self.party.characters:
            return [target]
        present = list(self.present)
        if target == EVERYONE or not present:
            return present
        return [present[self.table.pick(None, SOMEONE, len(present))]]

    def recall(self, kind: Hashable, key: Hashable, work: Callable[[], T]) -> T:
        """The cached result of work that depends only on the key and the party."""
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
        self.replace_party(self._start)
        self._values: dict[Cell[Any], Any] = {cell: cell.value for _, cell in cells_of(self.party)}
        self._listed, self._same_cells = self._items_listed(), True
        self._memories: dict[Hashable, Memory] = {}

    def _items_listed(self) -> int:
        return sum(len(stock.write()) for stock in stocks(self.party).values())
