"""Eating and drinking."""

from collections.abc import Iterator
from itertools import compress
from typing import NamedTuple

from bedroll.engine import (
    NOTHING,
    Cell,
    Count,
    Effect,
    Effects,
    Pool,
    Seen,
    Source,
    Step,
    Table,
    item_name,
    listed,
)
from bedroll.rulesets.wasteland.exhaustion import DYING, healing
from bedroll.rulesets.wasteland.items import Definition
from bedroll.rulesets.wasteland.plan import Part, Rest
from bedroll.rulesets.wasteland.recovery import passive_healing
from bedroll.rulesets.wasteland.settings import Settings
from bedroll.rulesets.wasteland.sheet import Sheet

RELIEF = {"long": 2, "short": 1}


class Dish(NamedTuple):
    course: str  # food or drink
    number: int
    name: str
    item: Definition
    counts: bool  # past someone's appetite, only the side effects remain


Eaten = Cell[tuple[bool, ...]]


def serve(
    table: Table, who: str, dishes: tuple[Dish, ...], sources: tuple[Source, ...], eaten: Eaten
) -> None:
    """The meal is taken before it is rolled, so that nobody's dice hold up the supplies."""
    eaten.value = ()
    for dish, source in zip(dishes, sources, strict=True):
        eaten.value += (source.take(),)
        verb = "eaten" if dish.course == "food" else "drunk"
        table.say(f"{verb} by {who}" if eaten.value[-1] else f"there is no {dish.name} left")


def take_effect(table: Table, dishes: tuple[Dish, ...], eaten: Seen[Eaten], effects: Effects) -> None:
    """A buff lasts until the next Long Rest, and a side effect until it is removed."""
    for dish in _had(dishes, eaten):
        if dish.item.buff and dish.counts:
            effects.give(dish.item.buff, Effect.model_construct(until="long"))
            table.say(f"from {dish.name}", "reading")
        if dish.item.side_effect and dish.item.side_effect not in effects:
            effects.give(dish.item.side_effect, Effect.model_construct())
            table.say(f"a side effect of {dish.name}", "reading")


def feel_hunger(
    table: Table,
    dishes: tuple[Dish, ...],
    eaten: Seen[Eaten],
    exhaustion: Count,
    kind: str,
    settings: Settings,
) -> None:
    """Food and drink together ease Exhaustion. Missing either in a Long Rest adds to it."""
    had = _had(dishes, eaten)
    missed = {"food", "drink"} - {dish.course for dish in had}
    if missed and settings.hunger != "ignored":
        if kind == "long":
            exhaustion.gain(len(missed) if settings.hunger == "stack_each" else 1)
            table.say(f"went without {listed(sorted(missed, reverse=True))}", settings.basis("hunger"))
    elif exhaustion.value:
        exhaustion.lose(RELIEF[kind])
        if missed:
            table.say("counts as fed", "house_rule")
        else:
            table.say("had food and drink", "reading" if any(d.item.side_effect for d in had) else "book")
    if exhaustion.value >= DYING:
        table.say(f"is Dying, with {exhaustion.value} Exhaustion")


def digest(
    table: Table,
    dishes: tuple[Dish, ...],
    eaten: Seen[Eaten],
    hp: Pool,
    exhaustion: Seen[Count],
    passive: Cell[int],
) -> None:
    """The first food and drink heal; for a Super Mutant, the first two."""
    amount = NOTHING
    for dish in _had(dishes, eaten):
        if dish.counts and dish.item.hp:
            amount += table.roll(f"{dish.course}.{dish.number}", dish.name, dish.item.hp).called(dish.name)
    if amount is not NOTHING:
        amount = healing(amount, exhaustion)
        table.heal(hp, amount)
        passive.value += amount.total


def _had(dishes: tuple[Dish, ...], eaten: Eaten) -> list[Dish]:
    return list(compress(dishes, eaten.value))


def steps(rest: Rest) -> Iterator[Step]:
    settings = rest.party.house_rules
    for name, sheet, part in rest.parts():
        if sheet.is_robot:
            continue
        dishes, eaten = _dishes(rest, sheet, part), _eaten(rest, name)
        sources = tuple(rest.source(name, item) for item in (*(part.food or ()), *(part.drink or ())))
        yield Step(name, "meal", serve, name, dishes, sources, eaten)
        if any(dish.item.buff or dish.item.side_effect for dish in dishes):
            yield Step(name, "meal effects", take_effect, dishes, eaten, rest.effects(name))
        yield Step(name, "hunger", feel_hunger, dishes, eaten, sheet.exhaustion, rest.kind.name, settings)
        yield _digestion(rest, name, sheet, dishes)


def after_abandoning(rest: Rest) -> Iterator[Step]:
    """A meal that has been eaten still heals."""
    for name, sheet, part in rest.parts():
        yield _digestion(rest, name, sheet, _dishes(rest, sheet, part))


def _digestion(rest: Rest, name: str, sheet: Sheet, dishes: tuple[Dish, ...]) -> Step:
    passive = passive_healing(rest, name)
    return Step(name, "digestion", digest, dishes, _eaten(rest, name), sheet.hp, sheet.exhaustion, passive)


def _eaten(rest: Rest, name: str) -> Eaten:
    return rest.scratch(f"{name}.eaten", ())


def _dishes(rest: Rest, sheet: Sheet, part: Part) -> tuple[Dish, ...]:
    return tuple(
        Dish(course, number, item_name(item), rest.party.item(item), number <= sheet.appetite)
        for course, items in (("food", part.food), ("drink", part.drink))
        for number, item in enumerate(items or (), start=1)
    )
