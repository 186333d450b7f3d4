"""The numbers by which callers name an entry of the journal."""

import hashlib
from typing import Self

FIRST_PUBLIC = 10**9 + 1
_FIRST_FINGERPRINT = 10**14


class Revision(int):
    """An entry's place in its file, with two other numbers for it. The three ranges do not overlap.

    `public` is for players: it does not count the entries that they cannot see, so it has no telling gaps.
    `fingerprint` covers the entry and all before it, so it differs between copies of a file that diverged.
    """

    public: int
    fingerprint: int

    @classmethod
    def of(cls, number: int, public: int, fingerprint: int) -> Self:
        revision = cls(number)
        revision.public, revision.fingerprint = int(public), int(fingerprint)
        return revision

    def for_players(self) -> Self:
        return self.of(self.public, self.public, self.public)

    def is_named_by(self, number: int) -> bool:
        exact = number.fingerprint if isinstance(number, Revision) else number
        return exact in (self, self.public, self.fingerprint)


def fingerprint(parent: int, body: bytes) -> int:
    """Fifteen digits, which a JavaScript number holds exactly."""
    return _FIRST_FINGERPRINT + int.from_bytes(hashlib.sha256(b"%d %b" % (parent, body)).digest()[:6])
