"""Sharing batches of work between this process and some others."""

import multiprocessing
import signal
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from multiprocessing.pool import AsyncResult
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")

QUEUED = 3  # batches for each helper, so that none runs dry while this process is busy with its own

_work: Callable[[Any], Any]


def shared_out(work: Callable[[T], R], batches: Iterable[T], helpers: int) -> Generator[R, None, None]:
    """The result of each batch, in any order. Close the iterator to stop the helpers at once.

    This process works too, and at the end does what the helpers still hold rather than wait for them.
    So their start-up costs no time, and one that is killed loses nothing.
    """
    if not helpers:
        yield from map(work, batches)
        return
    waiting = iter(batches)
    lent: dict[T, AsyncResult[R]] = {}
    with _deaf_to_ctrl_c():
        # Forking is unsafe in a server that has threads, and Windows cannot do it.
        pool = multiprocessing.get_context("spawn").Pool(helpers, _begin, (work,))
    with pool:
        for own in waiting:
            for batch in islice(waiting, QUEUED * helpers - len(lent)):
                lent[batch] = pool.apply_async(_help, (batch,))
            yield work(own)
            for batch in [batch for batch, result in lent.items() if result.ready()]:
                yield lent.pop(batch).get()
        for batch, result in reversed(lent.items()):
            yield result.get() if result.ready() else work(batch)


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Helpers inherit this, so that Ctrl-C prints no traceback while they are still starting."""
    if threading.current_thread() is not threading.main_thread():  # no other may set a handler
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _begin(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _help(batch: object) -> Any:
    return _work(batch)
