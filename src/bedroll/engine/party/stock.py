"""Supplies and packs, and where an item is taken from."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Self

from bedroll.engine.kernel.cells import Cell, Count, Entries, Holder
from bedroll.schema.forms import Name, Natural, Written
from bedroll.schema.names import Route, fold

SHARED = "supplies."
"""Before an item's name in a plan, takes it from the supplies before the user's own pack."""


class Stock(Written, Holder):
    """Items by name. Each has its own cell, so a rule that uses one does not hold up the others."""

    __slots__ = ("_counts", "_finds")

    def __init__(self, counts: Mapping[str, int] | None = None) -> None:
        self._counts = {fold(item): (item, Count(count)) for item, count in (counts or {}).items()}
        self._finds = Entries[int]()  # what turns up in the middle of a rest and has no cell yet

    @classmethod
    def written_as(cls, *arguments: Any) -> Any:
        return dict[Name, Natural]

    @classmethod
    def read(cls, written: Any) -> Self:
        return cls(written)

    def write(self) -> dict[str, int]:
        return {item: count.value for item, count in self._counts.values()} | self._finds.value

    def cells(self) -> Iterator[tuple[Route, Cell[Any]]]:
        yield from (((item,), count) for item, count in self._counts.values())
        yield (), self._finds

    def __iter__(self) -> Iterator[str]:
        """The items of which there is at least one."""
        return (item for item, count in self.write().items() if count)

    @property
    def listed(self) -> list[str]:
        """Every item's name, whatever its count."""
        return [item for item, _ in self._counts.values()] + list(self._finds.value)

    def count(self, item: str) -> int:
        known = self._counts.get(fold(item))
        return known[1].value if known else self._finds.get(item) or 0

    def get(self, item: str) -> Count | None:
        """An item's cell, if the stock lists it."""
        known = self._counts.get(fold(item))
        return known[1] if known else self.cell(item) if item in self._finds else None

    def cell(self, item: str) -> Count:
        """An item's cell, listing it if need be. For building steps, not for use inside a rule."""
        if fold(item) not in self._counts:
            self._counts[fold(item)] = item, Count(self._finds.get(item) or 0)
            self._finds.remove(item)
        return self._counts[fold(item)][1]

    def add(self, item: str, count: int) -> None:
        if known := self._counts.get(fold(item)):
            known[1].gain(count)
        elif count:
            self._finds.put(item, self.count(item) + count)


@dataclass(frozen=True, slots=True)
class Source:
    """One item, and the places it can be taken from, in order."""

    item: str
    places: tuple[Count, ...]

    @property
    def count(self) -> int:
        return sum(place.value for place in self.places)

    def take(self, count: int = 1) -> bool:
        """Take them all, or none if there are too few."""
        if self.count < count:
            return False
        for place in self.places:
            taken = min(count, place.value)
            place.value -= taken
            count -= taken
        return True


@lru_cache(maxsize=4096)
def item_name(reference: str) -> str:
    return reference[len(SHARED) :] if reference[: len(SHARED)].lower() == SHARED else reference


def in_taking_order(reference: str, pack: Stock, supplies: Stock) -> tuple[Stock, Stock]:
    """An item that a plan names comes from the user's own pack first, then from the supplies."""
    return (pack, supplies) if reference == item_name(reference) else (supplies, pack)


def source(reference: str, pack: Stock, supplies: Stock) -> Source:
    item, stocks = item_name(reference), in_taking_order(reference, pack, supplies)
    return Source(item, tuple(cell for stock in stocks if (cell := stock.get(item)) is not None))
