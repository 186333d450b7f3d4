"""What can be chosen in a plan, for front ends that offer menus."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from bedroll.campaign.reports import Preview
from bedroll.engine.party.sheets import AnyParty
from bedroll.engine.rests.ruleset import AnyRuleset
from bedroll.schema.assignments import Assignment
from bedroll.schema.errors import BedrollError, Problem
from bedroll.schema.names import Route, dotted
from bedroll.schema.paths import value_at
from bedroll.schema.shapes import Shape, Slot


class Offer(NamedTuple):
    value: str
    objection: str  # why it is not legal as the plan stands, or empty


def applicable(shape: Shape, data: Any, route: Route) -> list[Slot]:
    """The fields of the record at `route` that apply, given the records that hold it."""
    around: dict[str, Any] = {}
    for depth in range(len(route) + 1):
        if shape.at(route[:depth]).kind == "record":
            around |= value_at(data, route[:depth]) or {}
    return [slot for slot in shape.at(route).fields.values() if slot.applies(around)]


def open_fields(ruleset: AnyRuleset, plan: Mapping[str, Any], route: Route) -> list[Slot]:
    slots = applicable(ruleset.plan_shape, plan, route)
    return [slot for slot in slots if route or slot.name not in ("rest", "characters")]


def options(ruleset: AnyRuleset, party: AnyParty, route: Route) -> list[str]:
    """The words that can stand for the plan's field at `route`, or for one item of it."""
    shape = word_of(ruleset.plan_shape.at(route))
    if shape.menu:
        return list(ruleset.menus(party)(shape.menu, route))
    return ["yes", "no"] if shape.kind == "flag" else list(shape.choices)


def word_of(shape: Shape) -> Shape:
    """The part of a field that one word can fill."""
    if shape.kind == "list":
        return word_of(shape.item)
    return word_of(shape.at((shape.form.shorthand,))) if shape.form.shorthand else shape


def offers(
    values: list[str], route: Route, now: Preview, trying: Callable[[Assignment], Preview]
) -> list[Offer]:
    """Each value with the reason against it, found by previewing it at the route.

    In a rest that is under way, a value for which it is too late is left out.
    """
    known, path = set(now.problems), dotted(route).removesuffix(".do")

    def objections(value: str) -> list[Problem]:
        try:
            problems = tuple(trying(Assignment(route, value)).problems)
        except BedrollError as error:
            problems = error.problems
        return [each for each in problems if each not in known or each.path == path]

    return [
        Offer(value, against[0].message if against else "")
        for value, against in zip(values, map(objections, values), strict=True)
        if all(each.code != "too_late" for each in against)
    ]
