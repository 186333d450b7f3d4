"""One rest, told from its start to where it now stands."""

import itertools
from dataclasses import dataclass, replace
from typing import Any, Self

from bedroll.campaign.campaign import Campaign
from bedroll.engine.kernel.lines import Line

FURTHEST = 500
"""How many entries back the last rest is looked for."""


@dataclass(frozen=True)
class Recap:
    title: str
    before: dict[str, Any]  # the party's plain data
    after: dict[str, Any]
    lines: list[Line]

    def for_players(self) -> Self:
        return replace(self, lines=[line for line in self.lines if line.audience == "table"])


def last_rest(campaign: Campaign, *, within: int = FURTHEST) -> Recap | None:
    """The newest rest, open or ended, with the GM's edits in the middle of it."""
    with campaign.journal.reading():
        history = campaign.journal.history()
        last = next((entry for entry in itertools.islice(history, within) if entry.rest), None)
        if last is None:
            return None
        entries = [last]
        for entry in history:
            entries.append(entry)
            if entry.rest != last.rest:
                break
    before, *told = reversed(entries)
    lines = [line for entry in told for line in entry.lines]
    return Recap(told[0].title, before.state["party"], last.state["party"], lines)
