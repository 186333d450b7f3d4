"""The campaign file: one SQLite database to which every change is appended."""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from bedroll.engine.lines import Line
from bedroll.schema.errors import Illegal, Unavailable

APPLICATION_ID = int.from_bytes(b"Bdrl")
FORMAT = 1

_LIVE, _UNDONE, _DROPPED = 0, 1, 2
_ENTRIES_PER_BASE = 50
_SCHEMA = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
    """CREATE TABLE entries (
        revision INTEGER PRIMARY KEY, command INTEGER NOT NULL, standing INTEGER NOT NULL,
        actor TEXT, title TEXT NOT NULL, rest INTEGER, base INTEGER, body BLOB NOT NULL)""",
    "CREATE INDEX by_standing ON entries (standing, revision)",
    "CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
)


@dataclass(frozen=True)
class Entry:
    revision: int
    command: int  # the revision of the first entry that is undone with this one
    actor: str | None  # a character, or None for the GM
    title: str
    rest: int | None
    state: dict[str, Any]
    lines: list[Line]


class Journal:
    def __init__(self, database: str, place: str) -> None:
        self.place = place
        with self._explained():
            self._db = sqlite3.connect(database, uri=True, timeout=30, isolation_level=None)

    @classmethod
    def create(cls, path: Path | None, seed: str, title: str, state: dict[str, Any]) -> Self:
        """Start a journal, in memory if there is no path. An existing file is never touched."""
        try:
            if path:
                path.touch(exist_ok=False)
        except FileExistsError:
            message = "this file already exists, and `new` never overwrites one; choose another with -c"
            raise Illegal.because(message, code="exists", place=str(path)) from None
        except OSError as error:
            raise Unavailable.because(f"it cannot be made: {error.strerror}", place=str(path)) from None
        journal = cls(_address(path), str(path)) if path else cls(":memory:", "")
        with journal.writing():
            for statement in _SCHEMA:
                journal._db.execute(statement)
            journal.remember("seed", seed)
            journal.append(title, state, [])
        return journal

    @classmethod
    def open(cls, path: Path) -> Self:
        if not path.exists():
            message = "there is no campaign here; start one with `bedroll new`, or name one with -c"
            raise Unavailable.because(message, code="no_campaign", place=str(path))
        journal = cls(_address(path), str(path))
        with journal.reading():
            if journal._one("PRAGMA application_id") != APPLICATION_ID:
                raise journal._unusable("this is not a Bedroll campaign")
            if journal._one("PRAGMA user_version") > FORMAT:
                raise journal._unusable("a newer Bedroll saved this campaign; upgrade to open it")
        return journal

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def reading(self) -> Iterator[None]:
        with self._transaction("BEGIN"):
            yield

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One change, whole or not at all. Never hold it while waiting for a person."""
        with self._transaction("BEGIN IMMEDIATE"):
            yield

    def revision(self) -> int:
        """The entry that the campaign stands at."""
        revision: int = self._one("SELECT max(revision) FROM entries WHERE standing = ?", _LIVE)
        return revision

    def next_revision(self) -> int:
        last: int | None = self._one("SELECT max(revision) FROM entries")
        return (last or 0) + 1

    def head(self) -> Entry:
        return self.entry(self.revision())

    def entry(self, revision: int) -> Entry:
        query = "SELECT command, actor, title, rest FROM entries WHERE revision = ?"
        command, actor, title, rest = self._db.execute(query, (revision,)).fetchone()
        body = json.loads(self._body(revision))
        lines = [Line(**line) for line in body["lines"]]
        return Entry(revision, command, actor, title, rest, body["state"], lines)

    def history(self, before: int | None = None) -> Iterator[Entry]:
        """The entries that stand, newest first."""
        query = "SELECT max(revision) FROM entries WHERE standing = ? AND revision < ?"
        revision = self.next_revision() if before is None else before
        while revision := self._one(query, _LIVE, revision):
            yield self.entry(revision)

    def append(
        self,
        title: str,
        state: dict[str, Any],
        lines: list[Line],
        *,
        actor: str | None = None,
        rest: int | None = None,
        command: int | None = None,
    ) -> int:
        revision = self.next_revision()
        # States differ little, so each is compressed against a recent one that stands alone.
        base = revision - (revision - 1) % _ENTRIES_PER_BASE
        packer = zlib.compressobj(zdict=self._body(base) if base < revision else b"")
        body = json.dumps({"lines": list(map(vars, lines)), "state": state}, separators=(",", ":"))
        packed = packer.compress(body.encode()) + packer.flush()
        self._db.execute("UPDATE entries SET standing = ? WHERE standing = ?", (_DROPPED, _UNDONE))
        self._db.execute(
            "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (
                revision,
                command or revision,
                _LIVE,
                actor,
                title,
                rest,
                base if base < revision else None,
                packed,
            ),
        )
        return revision

    def to_undo(self) -> Entry | None:
        """The first entry of the newest command. The start of the campaign cannot be undone."""
        command = self._one("SELECT command FROM entries WHERE revision = ?", self.revision())
        return self.entry(command) if command > 1 else None

    def to_redo(self) -> Entry | None:
        command = self._one("SELECT min(revision) FROM entries WHERE standing = ?", _UNDONE)
        return self.entry(command) if command else None

    def mark(self, command: int, *, undone: bool) -> None:
        before, after = (_LIVE, _UNDONE) if undone else (_UNDONE, _LIVE)
        query = "UPDATE entries SET standing = ? WHERE standing = ? AND revision >= ? AND command = ?"
        self._db.execute(query, (after, before, command, command))

    def recall(self, key: str) -> Any:
        """A note: something kept beside the history, which undo does not touch."""
        return json.loads(self._one("SELECT value FROM notes WHERE key = ?", key) or "null")

    def remember(self, key: str, value: Any) -> None:
        self._db.execute("INSERT OR REPLACE INTO notes VALUES (?, ?)", (key, json.dumps(value)))

    def _body(self, revision: int) -> bytes:
        query = "SELECT base, body FROM entries WHERE revision = ?"
        base, packed = self._db.execute(query, (revision,)).fetchone()
        return zlib.decompressobj(zdict=self._body(base) if base else b"").decompress(packed)

    def _one(self, query: str, *values: object) -> Any:
        row = self._db.execute(query, values).fetchone()
        return row[0] if row else None

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        with self._explained():
            if self._db.in_transaction:
                yield
            else:
                self._db.execute(begin)
                with self._db:
                    yield

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, zlib.error) as error:
            name = getattr(error, "sqlite_errorname", "SQLITE_CORRUPT").split("_")[1]
            raise self._unusable(_TROUBLES.get(name, str(error))) from error

    def _unusable(self, why: str) -> Unavailable:
        return Unavailable.because(why, place=self.place)


_TROUBLES = {
    "NOTADB": "this is not a Bedroll campaign",
    "CORRUPT": "this campaign is damaged or cut short; restore a copy of it",
    "FULL": "the disk is full, so nothing was changed",
    "READONLY": "this campaign or its folder is read-only, so nothing was changed",
    "BUSY": "another program has this campaign locked; try again",
    "CANTOPEN": "this cannot be opened as a campaign",
}


def _address(path: Path) -> str:
    return f"{path.absolute().as_uri()}?mode=rw"
