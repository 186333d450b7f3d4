"""Reading a party, and the changes that a GM makes to it between rolls."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from bedroll.engine.kernel.lines import Line
from bedroll.engine.party.sheets import Sheet, Who
from bedroll.engine.party.stock import item_name
from bedroll.engine.rests.ruleset import AnyParty, AnyRuleset
from bedroll.schema import limits
from bedroll.schema.assignments import assign
from bedroll.schema.errors import Invalid, Problem
from bedroll.schema.forms import Natural, plain
from bedroll.schema.names import dotted, find, fold, quoted
from bedroll.schema.paths import differences
from bedroll.schema.reading import read, tidy
from bedroll.schema.shapes import shape_of

EVERYONE = "everyone"


def read_party(ruleset: AnyRuleset, data: object) -> AnyParty:
    """Validate a party as someone wrote it."""
    party: AnyParty = read(ruleset.party, data, ruleset.menus())
    limits.check_party(party.characters)
    if problems := list(_ambiguous_names(ruleset, party)):
        raise Invalid(*problems)
    for sheet in party.characters.values():
        for use in sheet.uses.values():
            use.resets = use.resets or ruleset.main_rest
    return party.but(ruleset=ruleset.name)


def edit(ruleset: AnyRuleset, party: AnyParty, assignments: Iterable[str]) -> AnyParty:
    """A new party with the assignments applied, all or none."""
    data = assign(ruleset.party_shape, plain(party), assignments, menus=ruleset.menus())
    if data.get("ruleset") != ruleset.name:
        raise Invalid.because("a campaign keeps its game; start another with `new`", "ruleset")
    return read_party(ruleset, data)


def hurt(ruleset: AnyRuleset, sheet: Sheet, damage: int) -> None:
    """Damage takes temporary health first, and stops at 0."""
    if ruleset.temporary_health:
        temporary = getattr(sheet, ruleset.temporary_health)
        absorbed = min(damage, temporary.value)
        temporary.lose(absorbed)
        damage -= absorbed
    ruleset.health_of(sheet).lose(damage)


def hurt_some(ruleset: AnyRuleset, party: AnyParty, amounts: Mapping[str, object]) -> list[Line]:
    """Deal damage by name, and explain it."""
    shape = shape_of(dict[Who, Natural])
    lines = []
    for name, damage in tidy(shape, amounts, menus=ruleset.menus(party)).items():
        sheet = party.characters[name]
        before = {"characters": {name: plain(sheet)}}
        hurt(ruleset, sheet, damage)
        changes = explain(ruleset, before, {"characters": {name: plain(sheet)}}, f"{damage} damage")
        lines += changes or [Line(f"{damage} damage changes nothing", audience="table", who=name)]
    return lines


def explain(ruleset: AnyRuleset, before: Mapping[str, Any], after: Mapping[str, Any], why: str) -> list[Line]:
    """A line for each difference between two parties' plain data."""
    lines = []
    for route, old, new in differences(before, after):
        who = str(route[1]) if route[0] == "characters" else None
        if who and len(route) == 2:
            lines.append(Line("joins the party" if new else "leaves the party", audience="table", who=who))
        else:
            label = ruleset.party_shape.label(route)
            lines.append(Line(why, dotted(route), label, old, new, audience="table", who=who))
    return lines


def _ambiguous_names(ruleset: AnyRuleset, party: AnyParty) -> Iterator[Problem]:
    reserved = [*ruleset.party_shape.fields, *ruleset.plan_shape.fields, *ruleset.results, EVERYONE]
    asked = (key.split(".")[1] for key in ruleset.prompts if "." in key)
    fields = [*ruleset.sheet_shape.fields, *ruleset.part_shape.fields, *ruleset.moments, *asked]
    names = {fold(name) for name in party.characters}
    for name in party.characters:
        parts = name.split(".")
        if word := find(parts[0], reserved):
            why = f"paths already use {quoted(word)}"
        elif any(fold(".".join(parts[:n])) in names and find(parts[n], fields) for n in range(1, len(parts))):
            why = "it is also one of another character's paths"
        else:
            continue
        yield Problem("ambiguous", name, f"{quoted(name)} cannot be a character's name: {why}")
    stocks = {"supplies": party.supplies} | {f"{n}.pack": s.pack for n, s in party.characters.items()}
    for path, stock in stocks.items():
        for item in stock.write():
            if item != item_name(item):
                yield Problem("ambiguous", f"{path}.{item}", "an item's name cannot start like a path")
