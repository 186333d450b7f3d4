"""Changing a plan from menus. Every pick becomes an ordinary assignment."""

import json
from collections.abc import Callable
from typing import Any

from bedroll.campaign import choices
from bedroll.campaign.campaign import Campaign
from bedroll.campaign.reports import Preview
from bedroll.cli import views
from bedroll.cli.terminal import ask, say
from bedroll.engine.reference import takes
from bedroll.engine.summary import words_for
from bedroll.schema.documents import parse_yaml
from bedroll.schema.errors import BedrollError, Invalid
from bedroll.schema.names import Route, dotted, pick, spoken
from bedroll.schema.paths import value_at
from bedroll.schema.shapes import Shape, Slot


def let_change(campaign: Campaign, now: Preview, preview: Callable[..., Preview]) -> list[str]:
    """Show the plan until the user takes it, and return their changes."""
    menus = _Menus(campaign, now, preview)
    while True:
        views.plan(menus.ruleset, menus.now, numbered=True)
        typed = ask("Enter to go ahead, a number to change, Ctrl-C to leave> ")
        if not typed and not menus.now.problems:
            return menus.changes
        try:
            if assignment := typed if "=" in typed else typed and menus.pick_change(typed):
                menus.now = menus.trying(assignment)
                menus.changes.append(assignment)
        except BedrollError as error:
            views.warnings(error.problems, "Cannot")
        say()


class _Menus:
    def __init__(self, campaign: Campaign, now: Preview, preview: Callable[..., Preview]) -> None:
        game = campaign.game()
        self.ruleset, self.party = game.ruleset, game.party
        self.now = now
        self.changes: list[str] = []
        self._preview = preview

    def trying(self, assignment: str) -> Preview:
        return self._preview(*self.changes, assignment)

    def pick_change(self, typed: str) -> str:
        names = list(self.now.plan["characters"])
        route: Route = () if typed == "0" else ("characters", _picked(typed, names))
        slots = choices.open_fields(self.ruleset, self.now.plan, route)
        for number, slot in enumerate(slots, start=1):
            value = words_for(slot.shape, value_at(self.now.plan, (*route, slot.name)))
            say((f"{number:>3}  ", "cyan"), (slot.title, "bold"), f"  {value}")
        if not (typed := ask("Change which? Enter goes back> ")):
            return ""
        titles = [slot.title for slot in slots]
        slot = slots[titles.index(_picked(typed, titles))]
        value = self._value(slot, (*route, slot.name), check=True)
        text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        return text and f"{dotted((*route, slot.name))}={text}"

    def _value(self, slot: Slot, route: Route, *, check: bool = False) -> Any:
        say((f"{slot.title}: ", "bold"), slot.about)
        shape = slot.shape
        if shape.kind == "list" and shape.item.kind == "record":
            return self._records(shape.item, route)
        values = choices.options(self.ruleset, self.party, route)
        self._list(values, route, check)
        typed = ask(f"{_how_to_write(shape, values)}> ")
        if shape.kind == "map" and ":" in typed:
            return parse_yaml(f"{{{typed.strip('{}')}}}").data
        words = [word.strip() for word in typed.split(",")] if shape.kind == "list" else [typed]
        words = [_picked(word, values) if word.isdecimal() and values else word for word in words]
        return words if len(words) > 1 else words[0]

    def _records(self, shape: Shape, route: Route) -> Any:
        records: list[dict[str, Any]] = []
        while (typed := ask(f"Add {'another' if records else 'one'}? y, n or none> ").lower()).startswith(
            "y"
        ):
            record: dict[str, Any] = {}
            for slot in shape.fields.values():
                if slot.applies(record) and (value := self._value(slot, (*route, len(records), slot.name))):
                    record[slot.name] = value
            records.append(record)
        return records or ("none" if typed == "none" else "")

    def _list(self, values: list[str], route: Route, check: bool) -> None:
        offers = [choices.Offer(value, "") for value in values]
        if check:
            offers = choices.offers(values, dotted(route), self.now, self.trying)
        for number, (value, objection) in enumerate(offers, start=1):
            say((f"{number:>3}  ", "cyan"), spoken(value), (f"  ✗ {objection}" * bool(objection), "dim"))


def _picked(typed: str, values: list[str]) -> str:
    if not typed.isdecimal():
        return pick(typed, values, "on the list")
    if len(typed) > 4 or not 1 <= int(typed) <= len(values):
        raise Invalid.because(f"there is no number {typed} on the list")
    return values[int(typed) - 1]


def _how_to_write(shape: Shape, values: list[str]) -> str:
    if shape.kind == "map":
        return "Like Rope: 2, Nails: 5; Enter skips"
    if values:
        return (
            "Numbers with commas, or none; Enter skips" if shape.kind == "list" else "A number; Enter skips"
        )
    return f"{takes(shape).capitalize()}; Enter skips"
