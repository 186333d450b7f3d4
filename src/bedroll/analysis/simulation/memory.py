"""A cache for checking a plan and building its steps.

Those cost far more than playing them, yet depend on few cells: the
stock, perhaps, and some injuries. Watching which cells the work reads finds those for any game.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from inspect import getmembers
from itertools import starmap
from typing import Any, TypeVar

from bedroll.engine.kernel.cells import Cell, Entries

T = TypeVar("T")

Read = tuple[Cell[Any], str]
"""A cell, and what was asked of it: its `value`, or only a yes-or-no property."""

_slot = vars(Cell)["value"]
_reads: ContextVar[set[Read]] = ContextVar("reads")


class Memory:
    """The results of one kind of work, by all that it has ever asked of the cells."""

    def __init__(self, cells: Iterable[Cell[Any]]) -> None:
        self.results: dict[Hashable, Any] = {}
        self._unread = set(cells)
        self._asked: set[Read] = set()
        self._ordered: list[Entries[Any]] = []

    def situation(self, key: Hashable) -> Hashable:
        # Entries in another order are equal, but a default may take the first.
        return key, *starmap(getattr, self._asked), *[tuple(cell.value) for cell in self._ordered]

    def learn(self, situation: Hashable, work: Callable[[], T]) -> T:
        """Do the work. A new dependency clears the cache."""
        with _watching(self._unread) as reads:
            result = self.results[situation] = work()
        if new := reads - self._asked:
            read = {cell for cell, name in new if name == "value"}
            self._asked |= new
            self._unread -= read
            self._ordered += (cell for cell in read if isinstance(cell, Entries))
            self.results.clear()
        return result


@contextmanager
def _watching(cells: set[Cell[Any]]) -> Iterator[set[Read]]:
    """Cells change class for the while, so that they pay nothing for this at any other time."""
    reads: set[Read] = set()
    token, kinds = _reads.set(reads), list(map(type, cells))
    for cell, kind in zip(cells, kinds, strict=True):
        cell.__class__ = _watched(kind)
    try:
        yield reads
    finally:
        for cell, kind in zip(cells, kinds, strict=True):
            cell.__class__ = kind
        _reads.reset(token)


@cache
def _watched(kind: type) -> type:
    def read(cell: Cell[Any]) -> Any:
        _reads.get().add((cell, "value"))
        return _slot.__get__(cell)

    def write(cell: Cell[Any], value: Any) -> None:
        _reads.get().add((cell, "value"))
        _slot.__set__(cell, value)

    flags = {
        name: _watched_flag(name, each)
        for name, each in getmembers(kind)
        if isinstance(each, property) and each.fget.__annotations__.get("return") is bool
    }
    return type(kind.__name__, (kind,), {"__slots__": (), "value": property(read, write), **flags})


def _watched_flag(name: str, flag: property) -> property:
    """Work that asks only whether a pool is full holds for every value that gives the same answer."""

    def ask(cell: Cell[Any]) -> Any:
        _reads.get().add((cell, name))
        token = _reads.set(set())
        try:
            return flag.__get__(cell)
        finally:
            _reads.reset(token)

    return property(ask)
