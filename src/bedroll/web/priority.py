"""Long work gives way to the table: threads share one interpreter, so a search would slow every tap."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

LONGEST_PAUSE = 0.5
"""Seconds, so that a busy table cannot hold long work up for good."""


class RightOfWay:
    def __init__(self) -> None:
        self._holders = 0
        self._clear = threading.Event()
        self._clear.set()

    @contextmanager
    def taken(self) -> Iterator[None]:
        """For quick work. Take it on the event loop only."""
        self._holders += 1
        self._clear.clear()
        try:
            yield
        finally:
            self._holders -= 1
            if not self._holders:
                self._clear.set()

    def give_way(self) -> None:
        """For long work, between its steps."""
        self._clear.wait(LONGEST_PAUSE)
