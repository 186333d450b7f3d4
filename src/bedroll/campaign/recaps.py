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
    after = last.state["party"]
    return Recap(told[0].title, _listing(before.state["party"], after), after, lines)


def _listing(before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    """The earlier party, with a count of 0 for each item that only the later one lists."""

    def stock(old: dict[str, int], new: dict[str, int]) -> dict[str, int]:
        return dict.fromkeys(new, 0) | old

    sheets = {
        name: sheet | {"pack": stock(sheet["pack"], after["characters"].get(name, sheet)["pack"])}
        for name, sheet in before["characters"].items()
    }
    return before | {"supplies": stock(before["supplies"], after["supplies"]), "characters": sheets}
