"""Not working the same night out twice.

Checking a plan and building its steps cost far more than playing them, yet depend on few cells: the
stock, perhaps, and some injuries. Watching which cells the work reads finds those for any game.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar

from bedroll.engine.cells import Cell, Entries

T = TypeVar("T")

_value = attrgetter("value")
_slot = vars(Cell)["value"]
_noticed: ContextVar[set[Cell[Any]]] = ContextVar("noticed")


class Memory:
    """The results of one kind of work, by the values of every cell that it has ever read."""

    def __init__(self, cells: Iterable[Cell[Any]]) -> None:
        self.read: list[Cell[Any]] = []
        self.results: dict[Hashable, Any] = {}
        self._unread = set(cells)
        self._ordered: list[Cell[Any]] = []

    def situation(self, key: Hashable) -> Hashable:
        # Entries in another order are equal, but a default may take the first.
        return key, *map(_value, self.read), *map(tuple, map(_value, self._ordered))

    def learn(self, situation: Hashable, work: Callable[[], T]) -> T:
        """Do the work. If it reads a cell for the first time, all that is known is of no more use."""
        with _watching(self._unread) as noticed:
            result = self.results[situation] = work()
        if noticed:
            self._unread -= noticed
            self.read += noticed
            self._ordered += (cell for cell in noticed if isinstance(cell, Entries))
            self.results.clear()
        return result


@contextmanager
def _watching(cells: set[Cell[Any]]) -> Iterator[set[Cell[Any]]]:
    """Cells change class for the while, so that they pay nothing for this at any other time."""
    noticed: set[Cell[Any]] = set()
    token, kinds = _noticed.set(noticed), list(map(type, cells))
    for cell, kind in zip(cells, kinds, strict=True):
        cell.__class__ = _watched(kind)
    try:
        yield noticed
    finally:
        for cell, kind in zip(cells, kinds, strict=True):
            cell.__class__ = kind
        _noticed.reset(token)


@cache
def _watched(kind: type) -> type:
    def read(cell: Cell[Any]) -> Any:
        _noticed.get().add(cell)
        return _slot.__get__(cell)

    def write(cell: Cell[Any], value: Any) -> None:
        _noticed.get().add(cell)
        _slot.__set__(cell, value)

    return type(kind.__name__, (kind,), {"__slots__": (), "value": property(read, write)})
