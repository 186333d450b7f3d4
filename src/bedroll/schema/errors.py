"""What Bedroll raises. Every error lists its problems, and means that nothing changed."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self


@dataclass(frozen=True)
class Problem:
    """One thing that is wrong, or worth a warning."""

    code: str
    path: str
    message: str
    place: str = ""  # such as "party.yaml, line 7"
    lacks: Sequence[str] = field(default=(), compare=False, kw_only=True)  # the items, if it is a shortage

    @property
    def subject(self) -> str:
        """The same for two problems that differ only in their wording."""
        return f"{self.code} {self.path}"

    def __str__(self) -> str:
        return ": ".join(part for part in (self.place, self.path, self.message) if part)


class BedrollError(Exception):
    """The base of every refusal."""

    code = "error"

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))

    @classmethod
    def because(cls, message: str, path: str = "", *, code: str = "", place: str = "") -> Self:
        return cls(Problem(code or cls.code, path, message, place))

    def at(self, place: str) -> Self:
        """The same error, with a place for each problem that has none."""
        return type(self)(*(replace(each, place=each.place or place) for each in self.problems))


class Invalid(BedrollError, ValueError):
    """The input cannot be read: a typo, an unknown name, an impossible die."""

    code = "invalid"


class Illegal(BedrollError):
    """The input is understood, but the game or the state of the campaign forbids it."""

    code = "illegal"


class Stale(BedrollError):
    """The request was made for a moment that has passed."""

    code = "stale"


class Unavailable(BedrollError):
    """A file or a ruleset cannot be used."""

    code = "unavailable"
