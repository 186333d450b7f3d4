"""The log as people read it, in which a rest is one item however many commands it took."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from bedroll.campaign.reports import Happening


@dataclass(frozen=True)
class Chapter(Happening):
    """A whole rest, with any edits in the middle of it, or else one command."""

    rest: Literal["open", "ended"] | None = None
    commands: int | None = 1  # how many steps of undo it holds; players are not told, as some may be secret

    def for_players(self) -> Self:
        return replace(super().for_players(), commands=None)
