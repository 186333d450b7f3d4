import os
import pty
import re
import select
import shlex
import signal
import termios

import pytest
from processes import BEDROLL, PATIENCE

STYLE = re.compile(r"\x1b\[[0-9;]*m")


@pytest.fixture
def table(shell):
    """The command, on two hurt travellers. In town, a Long Rest asks only for each `NAME.recovery`."""
    sheets = {"Ana": {"hp": "5/40", "end_mod": 2}, "Bo": {"hp": "10/40", "medicine": 3}}
    supplies = {"Food": 14, "Water": 14}
    shell.start({"ruleset": "wasteland", "time": "22:00", "supplies": supplies, "characters": sheets})
    return shell


class Terminal:
    """The installed command on a pseudo-terminal. `screen` is what it printed since the last keys."""

    def __init__(self, command, columns=80, **variables):
        self.raw, self.status = "", None
        self.pid, self._keys = pty.fork()
        if self.pid == 0:
            try:
                signal.signal(signal.SIGINT, signal.SIG_DFL)  # a run in the background ignores it
                termios.tcsetwinsize(0, (24, columns))
                environment = {"TERM": "xterm", "LANG": "C.UTF-8", **variables}
                os.execve(BEDROLL, [BEDROLL, *shlex.split(command)], environment)
            finally:
                os._exit(127)
        self._read()

    @property
    def screen(self):
        return STYLE.sub("", self.raw).replace("\r\n", "\n")

    def shows(self, text):
        """Whether the text is on the screen, wherever it wraps."""
        return text in " ".join(self.screen.split())

    def type(self, *lines):
        for line in lines:
            assert self.status is None, self.screen
            os.write(self._keys, f"{line}\n".encode(errors="surrogateescape"))
            self._read()
        return self

    def ctrl_c(self):
        # Python misses a signal that lands between its prompt and its read until the line ends.
        return self.type("\x03")

    def close(self):
        os.close(self._keys)  # hangs up on a command that is still asking
        if self.status is None:
            os.waitpid(self.pid, 0)

    def _read(self):
        """Up to the next prompt, or the end."""
        output = b""
        while not output.endswith(b"> "):
            assert select.select([self._keys], [], [], PATIENCE)[0], output
            try:
                chunk = os.read(self._keys, 65536)
            except OSError:  # how Linux reports the end
                chunk = b""
            if not chunk:
                self.status = os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
                break
            output += chunk
        self.raw = output.decode(errors="replace")
        assert "Traceback" not in self.raw, self.screen


@pytest.fixture
def terminal(shell):
    opened = []

    def run(command, **options):
        opened.append(Terminal(command, **options))
        return opened[-1]

    yield run
    for each in opened:
        each.close()
