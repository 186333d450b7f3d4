"""A write that is cut short, by a kill or a full disk, leaves the campaign as before or after it."""

import itertools
import resource
import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing

import pytest
from processes import BEDROLL, PATIENCE, Forked

from bedroll import Campaign, Unavailable

needs_strace = pytest.mark.skipif(not shutil.which("strace"), reason="strace injects the faults")
# Every system call with which SQLite changes a file. A `?` is for those that some processors lack.
WRITES = ("pwrite64", "fsync,fdatasync", "?unlink,unlinkat")


def new(path):
    Campaign.sample("wasteland", path, seed=1).close()


def rest(path):
    with Campaign.open(path) as campaign:
        campaign.rest(auto=True)


def play_on(path):
    """The file outgrows its rollback journal, so that a limit on size can stop a write to either."""
    with Campaign.open(path) as campaign:
        for _ in range(50):
            campaign.time("+1h")


def undo(path):
    with Campaign.open(path) as campaign:
        campaign.undo()


def contents(path):
    """The party and the whole log of a sound file, or None where there is no campaign."""
    try:
        with Campaign.open(path) as campaign:
            found = campaign.status().json(), campaign.log(None)
    except Unavailable as error:
        if error.problems[0].code in ("no_campaign", "empty"):
            return None
        raise
    with closing(sqlite3.connect(path)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    return found


class Trial:
    """One change, to be tried again and again on fresh copies of the same campaign."""

    def __init__(self, folder, change):
        self.change, self.folder = change, folder / "table"
        self.path = self.folder / "campaign.bedroll"
        self.folder.mkdir()
        for earlier in itertools.takewhile(lambda each: each is not change, (new, play_on, rest, undo)):
            earlier(self.path)
        self.start = shutil.copytree(self.folder, folder / "start")
        self.before = contents(self.path)
        change(self.path)
        self.after = contents(self.path)
        assert self.before != self.after

    def reset(self):
        shutil.rmtree(self.folder)
        shutil.copytree(self.start, self.folder)

    def check_and_repeat(self):
        found = contents(self.path)
        assert found in (self.before, self.after)
        if found == self.before:
            self.change(self.path)
            assert contents(self.path) == self.after

    def within(self, size, on_reaching_it):
        """Make the change in a process that cannot write past `size` bytes of any file."""

        def limited():
            signal.signal(signal.SIGXFSZ, on_reaching_it)
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
            self.change(self.path)

        self.reset()
        return Forked(limited).outcome()

    def traced(self, calls, fault):
        """Make the change with the real command, while strace injects a fault."""
        words = {new: "new --sample wasteland --seed 1", rest: "rest --auto"}[self.change].split()
        strace = ["strace", "-o", "/dev/null", "-e", f"trace={calls}", "-e", f"inject={calls}:{fault}"]
        self.reset()
        command = [*strace, BEDROLL, *words, "--json", "-c", self.path]
        return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)


@needs_strace
@pytest.mark.parametrize("calls", WRITES)
@pytest.mark.parametrize("change", [new, rest])
def test_a_kill_at_each_system_call_that_writes(tmp_path, change, calls):
    trial = Trial(tmp_path, change)
    for nth in itertools.count(1):
        status = trial.traced(calls, f"signal=KILL:when={nth}").returncode
        trial.check_and_repeat()
        if status == 0:
            break
        assert status == -signal.SIGKILL
    assert nth > 1


@pytest.mark.parametrize("change", [new, rest, undo])
def test_a_kill_halfway_through_a_page(tmp_path, change):
    trial = Trial(tmp_path, change)
    for size in itertools.count(0, 3000):
        outcome = trial.within(size, signal.SIG_DFL)
        trial.check_and_repeat()
        if outcome is None:
            break
        assert outcome == -signal.SIGXFSZ
    assert size > 0


def test_new_can_follow_a_killed_new_directly(tmp_path):
    trial = Trial(tmp_path, new)
    for size in (0, 100, 6000):
        assert trial.within(size, signal.SIG_DFL) == -signal.SIGXFSZ
        assert trial.path.exists()
        new(trial.path)
        assert contents(trial.path) == trial.after


def test_the_journal_of_a_deleted_campaign_does_not_leak_into_a_new_one(tmp_path):
    trial = Trial(tmp_path, rest)
    sound = (trial.start / trial.path.name).read_bytes()
    assert trial.within(len(sound) - 2000, signal.SIG_DFL) == -signal.SIGXFSZ
    assert trial.path.read_bytes() != sound  # it was killed with the file half changed
    trial.path.unlink()
    new(trial.path)
    new(tmp_path / "clean")
    assert contents(trial.path) == contents(tmp_path / "clean")


@pytest.mark.parametrize("change", [new, rest, undo])
def test_a_disk_that_refuses_a_write_changes_nothing(tmp_path, change):
    trial = Trial(tmp_path, change)
    for size in itertools.count(0, 5000):
        outcome = trial.within(size, signal.SIG_IGN)
        if outcome is None:
            break
        assert outcome == "disk_error"
        assert contents(trial.path) == trial.before
        assert change is not new or not list(trial.folder.iterdir())
    assert size > 0
    assert contents(trial.path) == trial.after


@needs_strace
@pytest.mark.parametrize(("change", "nth"), [(new, 1), (new, 5), (rest, 1), (rest, 16)])
def test_a_disk_that_fills_up_says_so(tmp_path, change, nth):
    trial = Trial(tmp_path, change)
    result = trial.traced("pwrite64", f"error=ENOSPC:when={nth}+")
    assert result.returncode == 1
    assert result.stderr == f"Error: {trial.path}: the disk is full, so nothing was changed\n"
    assert contents(trial.path) == trial.before
    trial.check_and_repeat()
