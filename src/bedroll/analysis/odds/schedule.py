"""An order for a rest's steps that keeps few uncertain cells open at once.

Phase by phase, a cell that everyone reads would join the whole party into one distribution. So the steps that
finish with an uncertain cell go first, which works through the party character by character.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from bedroll.engine.kernel.cells import Cell
from bedroll.engine.kernel.steps import Reach


class Schedule:
    def __init__(self, reaches: Sequence[Reach]) -> None:
        self._reaches = reaches
        self._to_come: dict[Cell[Any], list[int]] = {}
        self._after: list[list[int]] = []  # for each step, those that must come before it
        writer: dict[Cell[Any], int] = {}
        readers: dict[Cell[Any], list[int]] = {}
        for place, (reads, writes) in enumerate(reaches):
            after = [writer[cell] for cell in reads + writes if cell in writer]
            for cell in reads:
                readers.setdefault(cell, []).append(place)
            for cell in writes:
                after += readers.pop(cell, ())
                writer[cell] = place
            for cell in reads + writes:
                self._to_come.setdefault(cell, []).append(place)
            self._after.append(after)
        self._done = [False] * len(reaches)

    @property
    def cells(self) -> Collection[Cell[Any]]:
        return self._to_come.keys()

    def order(self, uncertain: Collection[Cell[Any]]) -> Iterator[tuple[int, tuple[Cell[Any], ...]]]:
        """Each step's place, and the cells that it is the last to touch. The caller updates `uncertain`."""
        for first in range(len(self._reaches)):
            while not self._done[first]:
                wanted = min(map(self._urgency, uncertain))[-1] if uncertain else first
                place = self._ready_for(wanted)
                self._done[place] = True
                reads, writes = self._reaches[place]
                for cell in reads + writes:
                    self._to_come[cell].remove(place)
                yield place, tuple([cell for cell in reads + writes if not self._to_come[cell]])

    def _urgency(self, cell: Cell[Any]) -> tuple[int, bool, int]:
        steps = self._to_come[cell]
        return len(steps), self._waits_for(steps[0]) is not None, steps[0]

    def _ready_for(self, place: int) -> int:
        """The step itself if it can run, or else one that it waits for and that can."""
        while (earlier := self._waits_for(place)) is not None:
            place = earlier
        return place

    def _waits_for(self, place: int) -> int | None:
        for earlier in self._after[place]:
            if not self._done[earlier]:
                return earlier
        return None
