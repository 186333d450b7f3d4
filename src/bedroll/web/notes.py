"""Warnings and refusals beside a plan. A fix that one spells out as an assignment becomes a button."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from bedroll.campaign.seat import Seat
from bedroll.campaign.view import View
from bedroll.schema.errors import BedrollError, Problem
from bedroll.schema.names import dotted, spoken
from bedroll.schema.paths import route_to
from bedroll.schema.reading import tidy

_STOCK_UP = re.compile(r"set '?supplies\.([^+=]+)\+=(\d+)'?")


class Fix(NamedTuple):
    path: str
    value: str
    words: str
    action: Literal["plan", "edit", "choose"] = "plan"  # or change the supplies, or open a menu


Note = list[str | Fix]


def by_character(view: View, notices: Iterable[Problem], seat: Seat) -> dict[str | None, list[Note]]:
    """Each notice under the character that it is about, or None. A player is not shown the others'."""
    names = sorted(view.plan.preview.plan["characters"], key=len, reverse=True)
    found: dict[str | None, list[Note]] = {}
    for notice in notices:
        who = next((name for name in names if f"{notice.path}.".startswith(f"{name}.")), None)
        if seat.player is None or who in (None, seat.player):
            found.setdefault(who, []).append(list(_pieces(view, notice.message, seat)))
    return found


def _pieces(view: View, message: str, seat: Seat) -> Iterator[str | Fix]:
    names = sorted(view.party.characters, key=len, reverse=True)
    starts = "|".join(map(re.escape, [*names, *view.ruleset.plan_shape.fields]))
    assignment = rf"(?<![\w.])((?:{starts})(?:\.\w+)*=(?:{starts}|[A-Z]+|[a-z0-9_]+(?:,[a-z0-9_]+)*)(?!\w))"
    for place, piece in enumerate(re.split(assignment, message.replace("--override", "Override"))):
        if place % 2:
            yield _fix(view, piece, seat)
        else:
            yield from _stocking(piece, seat)


def _stocking(text: str, seat: Seat) -> Iterator[str | Fix]:
    """Only the GM can add to the supplies."""
    while found := _STOCK_UP.search(text):
        item, count = found.groups()
        words = f"{item} +{count}"
        yield text[: found.start()]
        yield Fix(f"supplies.{item}", f"+{count}", words, "edit") if seat.player is None else f"“{words}”"
        text = text[found.end() :]
    yield text


def _fix(view: View, assignment: str, seat: Seat) -> str | Fix:
    """It stays text if it is not about the plan, and is only put in words if it is not theirs to make."""
    shape, seen, names = view.ruleset.plan_shape, view.plan, view.party.characters
    path, _, value = assignment.partition("=")
    is_blank = value.isupper() and value not in names  # such as ITEM, for the reader to fill in
    try:
        route = route_to(path, shape, seen.shown, names)
        if not is_blank:
            tidy(shape.at(route), value, route, view.ruleset.menus(view.party), partial=True)
    except BedrollError:
        return assignment
    words = shape.label(route) + ("…" if is_blank else f": {value if value in names else spoken(value)}")
    if main := shape.at(route).form.shorthand:
        route = (*route, main)
    if route == ("sit_out",) and not is_blank:  # whoever sits out already still does
        value = json.dumps([*seen.shared.given.get("sit_out", ()), value], ensure_ascii=False)
    if seat.may_choose(shape, route):
        return Fix(dotted(route), value, words, "choose" if is_blank else "plan")
    return f"“{words}”"
