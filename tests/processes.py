"""Running Bedroll in other processes, for the tests that need real ones."""

import multiprocessing
import sysconfig
from pathlib import Path

from bedroll import BedrollError

BEDROLL = str(Path(sysconfig.get_path("scripts")) / "bedroll")
PATIENCE = 60  # seconds, so that a hang fails a test instead of stalling the run


class Forked:
    """A function running in a copy of this process, which it may limit or kill."""

    def __init__(self, function):
        context = multiprocessing.get_context("fork")
        self._results, sending = context.Pipe(duplex=False)

        def run():
            try:
                sending.send(function())
            except BedrollError as error:
                sending.send(error.problems[0].code)

        self._process = context.Process(target=run, daemon=True)
        self._process.start()
        sending.close()

    def outcome(self):
        """What it returned, the code of its refusal, or minus the signal that ended it."""
        assert self._results.poll(PATIENCE)
        with self._results:
            try:
                return self._results.recv()
            except EOFError:
                self._process.join()
                return self._process.exitcode
            finally:
                self._process.join()
