"""A file that cannot be used gets a clear message, and stays as it is."""

import json
import os
import random
import sqlite3
import stat
import tempfile
import zlib
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest
from processes import Forked
from support import values

from bedroll import BedrollError, Campaign, Invalid, Unavailable
from bedroll.campaign.storage import database
from bedroll.schema import limits

COMMANDS = ("status", "log", "set Dutch.hp=1", "rest --auto", "undo")
PAGE = 4096
NOBODY = 65534


@pytest.fixture
def file(shell):
    with Campaign.sample("wasteland", shell.file, seed=1) as campaign:
        campaign.damage({"Dutch": 3})
        campaign.rest(auto=True)
        campaign.time("+1d")
    return shell.file


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement, values)


def snapshot(folder):
    return {path.name: path.is_file() and path.read_bytes() for path in folder.iterdir()}


def assert_refused(shell, message, commands=COMMANDS):
    before = snapshot(shell.folder)
    for command in commands:
        result = shell(command, 1)
        assert message in result.stderr
        assert result.stderr.startswith(f"Error: {shell.file.name}: ")
        assert result.stdout == ""
    assert snapshot(shell.folder) == before


def assert_kept_from_new(shell):
    assert_refused(shell, "never overwrites", ["new --sample wasteland"])


def test_a_missing_file_is_not_made(shell):
    assert_refused(shell, "there is no campaign here. Try bedroll new")


def test_an_empty_file_holds_no_campaign_and_does_not_block_new(shell):
    shell.file.touch(0o644)
    assert_refused(shell, "this file is empty")
    shell("new --sample wasteland")
    assert stat.S_IMODE(shell.file.stat().st_mode) == 0o600


@pytest.mark.parametrize("content", [b"\n", b"ruleset: wasteland\n", b"\0" * 9000, b"PK\3\4" * 3000], ids=len)
def test_a_foreign_file(shell, content):
    shell.file.write_bytes(content)
    assert_refused(shell, "this is not a Bedroll campaign")
    assert_kept_from_new(shell)


@pytest.mark.parametrize("mode", ["delete", "wal"])
def test_another_programs_database(shell, mode):
    sql(shell.file, f"PRAGMA journal_mode = {mode}")
    sql(shell.file, "CREATE TABLE entries (recipe TEXT)")
    assert_refused(shell, "this is not a Bedroll campaign")
    assert_kept_from_new(shell)


@pytest.mark.parametrize("make", [os.mkdir, os.mkfifo])
def test_something_that_is_not_a_file(shell, make):
    make(shell.file)
    assert_refused(shell, "not a campaign file")
    assert_kept_from_new(shell)


def test_a_path_that_cannot_exist(shell):
    assert "No such file" in shell("new --sample wasteland -c nowhere/a.bedroll", 1).stderr
    assert "too long" in shell(f"status -c {'a' * 300}", 1).stderr


@pytest.mark.parametrize("name", ["a b?mode=ro#c%41.bedroll", "夜営.bedroll", ":memory:"])
def test_any_name_is_just_a_file_name(shell, name):
    Campaign.sample("wasteland", name).close()
    shell(f"damage Dutch=1 -c '{name}'")
    assert list(snapshot(shell.folder)) == [name]


def test_a_newer_format(shell, file):
    sql(file, f"PRAGMA user_version = {database.FORMAT + 1}")
    assert_refused(shell, "a newer Bedroll saved this campaign; upgrade")
    assert_kept_from_new(shell)


@pytest.mark.parametrize("kept", [20, 100, PAGE, 2 * PAGE + 7, -PAGE, -100, -1])
def test_a_file_cut_short(shell, file, kept):
    file.write_bytes(file.read_bytes()[:kept])
    assert_refused(shell, "not a Bedroll campaign" if kept == 20 else "damaged or cut short; restore a copy")
    assert_kept_from_new(shell)


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM entries",
        "DELETE FROM entries WHERE revision = 1",
        "DROP TABLE notes",
        "UPDATE notes SET value = '{'",
        "UPDATE entries SET body = substr(body, 1, length(body) - 2) WHERE revision = 4",
        "UPDATE entries SET body = 'text'",
        "UPDATE entries SET base = revision",
        "UPDATE entries SET title = CAST(x'ff' AS TEXT)",
    ],
)
def test_damaged_rows(shell, file, damage):
    sql(file, damage)
    assert_refused(shell, "damaged", ["status", "set Dutch.hp=1", "rest --auto"])


def test_damage_anywhere_gives_the_right_party_or_a_refusal(file):
    sound, dice, refusals = file.read_bytes(), random.Random(1), 0
    with Campaign.open(file) as campaign:
        expected = campaign.export("json")
    used = [place for place, byte in enumerate(sound) if byte]
    for place in dice.sample(used, 150):
        file.write_bytes(sound[:place] + dice.randbytes(64) + sound[place + 64 :])
        try:
            with Campaign.open(file) as campaign:
                assert campaign.export("json") == expected
                campaign.log(None)
                campaign.damage({"Dutch": 1})
                campaign.undo(2)
        except BedrollError:
            refusals += 1
    assert refusals > 100


def test_a_damaged_index_does_not_pass_for_an_undo(shell, file):
    record = bytes([4, 8, 1, 1, 4, 4])  # in each index: standing 0, revision 4. A 9 means standing 1.
    assert file.read_bytes().count(record) == 2
    file.write_bytes(file.read_bytes().replace(record, bytes([4, 9, 1, 1, 4, 4]), 1))
    assert_refused(shell, "damaged", ["status", "set Dutch.hp=1"])


def test_an_entry_that_unpacks_past_the_limit_is_not_read(shell, file):
    sql(file, "UPDATE entries SET body = ?", zlib.compress(b" " * (limits.FILE_BYTES + 1)))
    assert_refused(shell, "damaged", ["status"])


def test_an_entry_past_the_limit_is_not_written(file):
    with Campaign.open(file) as campaign, pytest.raises(Invalid, match="limit of 20 MB"):
        campaign.change(lambda game: game.state.last_plans.update(long={"note": "x" * limits.FILE_BYTES}))


def test_sheets_from_another_version_of_the_ruleset(shell, file):
    with Campaign.open(file) as campaign, campaign.journal.writing():
        state = campaign.journal.head().state
        state["party"]["characters"]["Dutch"]["charm"] = 3
        campaign.journal.append("Edit", state, [])
    assert "Dutch.charm: another version of the ruleset" in shell("status", 1).stderr


def test_a_locked_file(shell, file, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0)
    with closing(sqlite3.connect(file)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "locked, so nothing was changed" in shell("damage Dutch=1", 1).stderr
        shell("status")


def test_a_file_moved_while_it_is_open(file):
    with Campaign.open(file) as campaign:
        file.rename(file.with_name("elsewhere"))
        with pytest.raises(Unavailable, match="moved or deleted"):
            campaign.damage({"Dutch": 1})


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        (r"\\nas\games\my campaign.bedroll", "file:////nas/games/my%20campaign.bedroll?mode=rw"),
        (r"C:\games\campaign.bedroll", "file:///C:/games/campaign.bedroll?mode=rw"),
    ],
)
def test_a_windows_path_names_no_host_to_sqlite(path, expected):
    assert database.uri(PureWindowsPath(path)) == expected


def test_an_unknown_error_of_sqlite_is_quoted_and_not_called_damage(shell, file, monkeypatch):
    monkeypatch.setattr(database, "uri", lambda path: f"{path.as_uri()}?vfs=absent")
    assert_refused(shell, "SQLite cannot use this file: no such vfs: absent")


def test_a_closed_campaign_is_not_called_damaged(file):
    campaign = Campaign.open(file)
    campaign.close()
    with pytest.raises(sqlite3.ProgrammingError, match="closed"):
        campaign.status()


def test_the_file_is_private_and_alone(file):
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert list(file.parent.iterdir()) == [file]


def test_the_seed_is_never_shown(shell):
    shell("new --sample wasteland --seed 987654321")
    shown = [shell.json("rest", 3), shell.json("log"), shell("export").stdout]
    assert "987654321" not in json.dumps(shown)


@pytest.mark.parametrize(
    ("file_mode", "folder_mode", "on_reading", "on_writing"),
    [
        (0o444, 0o777, 15, "read_only"),
        (0o666, 0o555, 15, "read_only"),
        (0o000, 0o777, "cannot_open", "cannot_open"),
    ],
)
def test_missing_permissions(file_mode, folder_mode, on_reading, on_writing):
    def as_an_ordinary_user(act):
        if os.geteuid() == 0:  # permissions mean nothing to root
            os.setuid(NOBODY)
        with Campaign.open(path) as campaign:
            return values(act(campaign), "Dutch.hp")

    with tempfile.TemporaryDirectory() as folder:  # unlike tmp_path, another user can reach it
        path = Path(folder, "campaign.bedroll")
        Campaign.sample("wasteland", path).close()
        before = snapshot(path.parent)
        path.chmod(file_mode)
        path.parent.chmod(folder_mode)
        assert Forked(lambda: as_an_ordinary_user(Campaign.status)).outcome() == on_reading
        assert Forked(lambda: as_an_ordinary_user(lambda it: it.time("+1h"))).outcome() == on_writing
        path.chmod(0o600)
        assert snapshot(path.parent) == before
