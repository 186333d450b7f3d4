"""Playing a step once for each distinct input and throw, and looking its outcome up after that."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import compress, count
from operator import ne
from typing import Any, TypeVar

from bedroll.analysis.simulation.throws import Draw, SeededTable, Sum, Throws
from bedroll.engine.kernel.cells import Cell
from bedroll.engine.kernel.steps import Reach
from bedroll.schema.records import Record

T = TypeVar("T")


class Boxed(Record, eq=False):
    """Stands for a value in a column, and is hashed by identity because some values are slow to hash."""

    value: Any


ValueCode = int | Boxed
CellColumns = Sequence[Sequence[Any]]
CellValues = tuple[Any, ...]
StepResult = tuple[Any, ...]
"""The code of each cell that is written, and last the setbacks."""


def decode(code: ValueCode) -> Any:
    return code.value if type(code) is Boxed else code


def assign(cells: Sequence[Cell[Any]], codes: Sequence[ValueCode]) -> None:
    for cell, code in zip(cells, codes, strict=False):
        cell.value = code.value if type(code) is Boxed else code


def look_up(
    known: Mapping[CellValues, T],
    columns: CellColumns,
    runs: Sequence[int],
    learn: Callable[[CellValues, int], object],
) -> list[T]:
    """What is known for each run's row. `learn` adds a row that is missing, given a run that has it."""
    is_one_row = all(map(is_uniform, columns))
    rows = iter([tuple([each[0] for each in columns])]) if is_one_row else zip(*columns, strict=True)
    found: list[T] = []
    while True:
        try:
            found.extend(map(known.__getitem__, rows))  # which keeps what comes before a missing row
        except KeyError as missing:
            row = missing.args[0]
        else:
            return found * len(runs) if is_one_row else found
        learn(row, runs[len(found)])
        found.append(known[row])


def is_uniform(column: Sequence[Any]) -> bool:
    return column[0] == column[-1] and column.count(column[0]) == len(column)


class Cache:
    """What all the remembered results of one journey share."""

    def __init__(self, table: SeededTable) -> None:
        self.table = table
        self.size = 0  # in outcomes, or other results' worth of them
        self._boxes: dict[Hashable, Boxed] = {}

    def encode(self, value: Any) -> ValueCode:
        """A whole number stands for itself, so that columns of them can be added up."""
        if type(value) is int:
            return value
        # Entries in another order are equal, but a default may take the first.
        key: Any = value, tuple(value) if isinstance(value, dict) else type(value)
        return self._boxes.get(key) or self._boxes.setdefault(key, Boxed(value))


@dataclass(slots=True)
class _Fork:
    draw: Draw | Sum
    branches: "dict[Any, _Fork | StepResult]" = field(default_factory=dict)


class Transition:
    """A step, or other work that touches only the cells in its reach, with its outcomes so far."""

    def __init__(self, cache: Cache, work: Callable[[SeededTable], None], reach: Reach) -> None:
        self.cells, self.writes = (*reach.reads, *reach.writes), reach.writes
        self.changed: set[int] = set()  # the places among `writes` that any outcome has changed
        self.enough: dict[Cell[Any], int] = {}  # see `Step.needing_at_most`
        self.has_setbacks = False
        self._cache, self._work, self._draws = cache, work, False
        self._known: dict[CellValues, _Fork | StepResult] = {}

    def outcomes(self, columns: CellColumns, runs: Sequence[int], throws: Throws) -> list[StepResult]:
        """The outcome in each run, given the columns of `cells`."""
        found: list[Any] = look_up(self._known, columns, runs, partial(self._learn, throws))
        for place, node in enumerate(found if self._draws else ()):
            while type(node) is _Fork:
                node = node.branches.get(throws[node.draw][runs[place]])
            found[place] = node or self._learn(throws, tuple([each[place] for each in columns]), runs[place])
        return found

    def _learn(self, throws: Throws, row: CellValues, run: int) -> StepResult:
        cache, table = self._cache, self._cache.table
        assign(self.cells, row)
        table.begin(throws, run)
        self._work(table)
        after = [cache.encode(cell.value) for cell in self.writes]
        if len(self.changed) < len(after):
            self.changed.update(compress(count(), map(ne, after, row[-len(after) :])))
        self.has_setbacks |= bool(table.setbacks)
        branches: dict[Any, Any] = self._known
        key: Hashable = row
        for drawn, result in table.drawn:
            fork = branches.get(key) or branches.setdefault(key, _Fork(drawn))
            branches, key, self._draws = fork.branches, result, True
        cache.size += 1 + len(table.drawn)
        outcome = branches[key] = (*after, table.setbacks or None)
        return outcome
