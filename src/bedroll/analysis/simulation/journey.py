"""A journey, ready to be played any number of times."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from operator import attrgetter
from typing import Protocol

from bedroll.analysis.simulation.events import Edit, Waiting, wait_until
from bedroll.analysis.simulation.nights import Night
from bedroll.analysis.simulation.run import Setback, Trip, stocks
from bedroll.engine.kernel.cells import Count, Pool
from bedroll.engine.kernel.clock import DAY
from bedroll.engine.rests.ruleset import AnyParty, AnyRuleset
from bedroll.schema.names import fold

Measure = str | tuple[str, str]
"""Something counted each day: `"injuries"`, `("health", "Ana")`, `("supplies", "Cram")`."""

Reading = dict[Measure, int]
"""The measures at the end of one day of one run. One that is left out is 0."""

SHORTAGES = ("shortage", "hungry")
"""The codes with which the engine and the rulesets say that the party lacks something that it needs."""


_value = attrgetter("value")


class Event(Protocol):
    def play(self, trip: Trip) -> None: ...


@dataclass(frozen=True)
class Entry:
    event: Event
    chance: int = 100
    on_days: frozenset[int] | None = None

    def is_due(self, trip: Trip, day: int) -> bool:
        return (self.on_days is None or day in self.on_days) and (
            self.chance == 100 or trip.table.pick(None, "chance", 100) < self.chance
        )


@dataclass(frozen=True)
class Journey:
    name: str
    party: AnyParty  # as it sets out, listing the items that it may gain
    days: int
    entries: tuple[Entry, ...]

    @property
    def keeps_time(self) -> bool:
        return any(isinstance(entry.event, Waiting) for entry in self.entries)


class Traveller:
    """Takes one party on one journey, again and again."""

    def __init__(self, ruleset: AnyRuleset, journey: Journey, answers: Mapping[str, str]) -> None:
        self.ruleset, self.journey, party = ruleset, journey, journey.party
        self.trip = Trip(ruleset, party, answers)
        self.uses_supplies = False  # whether any entry of any run so far has lowered an item's count
        self._keeps_time = journey.keeps_time
        self._setting_out = set(party.present)
        self._counters = [(("totals", field), attrgetter(field)) for field in counters(ruleset, party)]
        self._items = {
            fold(item): ("supplies", item) for stock in reversed(stocks(party)) for item in stock.write()
        }

    def run(self, dice: str) -> Iterator[tuple[Reading, dict[Setback, str]]]:
        """The start and then each day, with the setbacks that it is the first to bring."""
        trip = self.trip
        trip.restart()
        so_far: Reading = {}
        yield self._reading(sum(map(_value, trip.health))), {}
        for day in range(1, self.journey.days + 1):
            trip.setbacks = {}
            lowest = self._play(f"{dice}/{day}", day, so_far)
            new = {setback: message for setback, message in trip.setbacks.items() if setback not in so_far}
            for setback in new:
                so_far[setback] = 1
                if setback.kind == "refused":
                    so_far["refused"] = 1
                if setback.code in SHORTAGES:
                    so_far["ran_out"] = 1
            yield self._reading(lowest) | so_far, new

    def _play(self, dice: str, day: int, so_far: Reading) -> int:
        """Play one day and note who goes down. Returns the least health that an entry left the party."""
        trip, totals = self.trip, []
        if not self._keeps_time:
            morning = self.journey.party.now + (day - 1) * DAY
            trip.table.moment, trip.waits_before = dice, morning + DAY
            if trip.party.now < morning:
                wait_until(trip, morning)
        names, health = trip.present, list(map(_value, trip.health))
        for number, entry in enumerate(self.journey.entries):
            trip.table.moment = f"{dice}/{number}"
            if entry.is_due(trip, day):
                self._play_event(entry.event)
                now = list(map(_value, trip.health))
                if 0 in now:
                    before = dict(zip(names, health, strict=True))
                    for name, left in zip(trip.present, now, strict=True):
                        if not left and before.get(name):
                            so_far["down"] = so_far["down", name] = 1
                names, health = trip.present, now
                totals.append(sum(now))
        return min(totals or [sum(health)])

    def _play_event(self, event: Event) -> None:
        is_watched = not self.uses_supplies and isinstance(event, Night | Edit)
        before = self._supplies() if is_watched else {}
        event.play(self.trip)
        if before:
            after = self._supplies()
            self.uses_supplies = any(after.get(item, 0) < count for item, count in before.items())

    def _supplies(self) -> Reading:
        """Each item's count in the supplies and the packs of those present."""
        counts: Reading = {}
        for stock in (self.trip.party.supplies, *[sheet.pack for sheet in self.trip.present.values()]):
            for item, count in stock.write().items():
                measure = self._items.get(fold(item)) or ("supplies", item)
                counts[measure] = counts.get(measure, 0) + count
        return counts

    def _reading(self, lowest: int) -> Reading:
        trip, field = self.trip, self.ruleset.health
        sheets = trip.present.values()
        reading: Reading = {
            "health": sum(map(_value, trip.health)),
            "lowest": lowest,
            "injuries": sum(map(self.ruleset.injuries, sheets)),
        }
        for name, sheet in trip.party.characters.items():
            if name in trip.present or name in self._setting_out:
                reading["health", name] = getattr(sheet, field).value
        for measure, cell_of in self._counters:
            reading[measure] = sum(map(_value, filter(None, map(cell_of, sheets))))
        return reading | self._supplies()


def counters(ruleset: AnyRuleset, party: AnyParty) -> list[str]:
    """The pools and counts on the sheets, other than health."""
    sheets = party.characters.values()
    return [
        field
        for field in ruleset.sheet_shape.fields
        if field != ruleset.health
        and any(isinstance(getattr(sheet, field), Count | Pool) for sheet in sheets)
    ]
