"""A character at a glance."""

from dataclasses import dataclass
from typing import Any

from bedroll.engine.actions.edits import explain
from bedroll.engine.kernel.cells import Pool, cells_of
from bedroll.engine.kernel.lines import Line
from bedroll.engine.party.sheets import AnyParty, Sheet
from bedroll.engine.rests.ruleset import AnyRuleset
from bedroll.schema.names import dotted
from bedroll.views.summary import Fact, condition, stock_in_words

HUES = 8


@dataclass(frozen=True)
class Gauge:
    path: str
    label: str
    value: int
    max: int

    @property
    def percent(self) -> float:
        return round(100 * min(1, self.value / self.max), 1) if self.max else 0

    @property
    def tone(self) -> str:
        return "well" if self.percent > 66.7 else "hurt" if self.percent > 33.4 else "grave"


@dataclass(frozen=True)
class Card:
    name: str
    status: str
    hue: int
    health: Gauge
    pools: list[Gauge]
    facts: list[Fact]  # injuries, effects and the like
    pack: str


def cards(ruleset: AnyRuleset, party: AnyParty) -> dict[str, Card]:
    numbered = enumerate(party.characters.items())
    return {name: _card(ruleset, name, sheet, place % HUES) for place, (name, sheet) in numbered}


def changes(
    ruleset: AnyRuleset, before: dict[str, Any], after: dict[str, Any]
) -> dict[str | None, list[Line]]:
    """What differs between two parties, by character, apart from the clock and the record of rests."""
    ignored = {"time": None, "scene": None}

    def relevant(party: dict[str, Any]) -> dict[str, Any]:
        sheets = {name: sheet | {"last_rests": None} for name, sheet in party["characters"].items()}
        return party | ignored | {"characters": sheets}

    found: dict[str | None, list[Line]] = {}
    for line in explain(ruleset, relevant(before), relevant(after), ""):
        if line.path and line.path != f"{line.who}.{ruleset.health}":
            found.setdefault(line.who, []).append(line)
    return found


def _card(ruleset: AnyRuleset, name: str, sheet: Sheet, hue: int) -> Card:
    cells, pools, facts = dict(cells_of(sheet)), [], []
    for fact in condition(ruleset, sheet):
        path, cell = dotted(("characters", name, *fact.route)), cells.get(fact.route)
        if isinstance(cell, Pool):
            pools.append(Gauge(path, fact.label, cell.value, cell.max))
        else:
            facts.append(fact)
    pool, title = ruleset.health_of(sheet), ruleset.sheet_shape.fields[ruleset.health].title
    health = Gauge(f"{name}.{ruleset.health}", title, pool.value, pool.max)
    return Card(name, sheet.status, hue, health, pools, facts, stock_in_words(sheet.pack))
