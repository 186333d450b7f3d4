"""What checking a plan and building its steps read, so that a journey can reuse them."""

from collections.abc import Iterator
from functools import partial

from bedroll.engine import Apart, Cell, Count, Pool, Reads, View
from bedroll.rulesets.wasteland.items import COURSES, Definition
from bedroll.rulesets.wasteland.plan import Rest
from bedroll.rulesets.wasteland.rations import is_low
from bedroll.rulesets.wasteland.sheet import Injury, Sheet


def _checking(rest: Rest) -> Iterator[object]:
    """A Long Rest's defaults ask little of a sheet. What a plan chooses may ask more."""
    has_choices = any(part.model_fields_set for _, _, part in rest.parts())
    yield from _stock(rest)
    yield from _earlier_meals(rest)
    for sheet in rest.resting.values():
        yield View(sheet.hp, partial(_how_hurt, has_choices or sheet.appetite > 1))
        if has_choices:
            yield sheet.damaged, sheet.book_perks, _injuries(sheet)
        if rest.kind.is_like("short"):
            yield sheet.hp, sheet.exhaustion


def _how_hurt(any_hurt_matters: bool, hp: Pool) -> tuple[bool, ...]:
    return hp.is_empty, is_low(hp), any_hurt_matters and hp.is_full


def _stock(rest: Rest) -> Iterator[object]:
    """Unless the plan names items, more food or drink than the party can eat makes no difference."""
    names_items = any(part.model_fields_set - {"do"} for _, _, part in rest.parts())
    appetites = [sheet.appetite for sheet in rest.resting.values() if not sheet.is_robot]
    for stock in (rest.party.supplies, *(sheet.pack for sheet in rest.party.characters.values())):
        for name in stock.listed:
            item = rest.party.item(name)
            if names_items or not any(map(item.serves_as, COURSES)):
                yield stock.places(name)
            else:
                enough = partial(_at_most, max(1, _most_served(item, appetites)))
                yield from (View(count, enough) for count in stock.places(name))


def _most_served(item: Definition, appetites: list[int]) -> int:
    """Only what heals is served as seconds. Soup may be served for both courses before one is put back."""
    portions = sum(appetites) if item.hp else len(appetites)
    return 2 * portions if item.kind == "food_and_drink" else portions


def _at_most(enough: int, count: Count) -> int:
    return min(enough, count.value)


def _earlier_meals(rest: Rest) -> Iterator[object]:
    """The clock and Exhaustion matter only to someone who has the meal of an abandoned rest."""
    for sheet in rest.resting.values():
        cells = sheet.earlier_meals, rest.party.time, sheet.exhaustion
        yield View(cells, lambda cells: tuple(cell.value for cell in cells) if cells[0] else None)


def _injuries(sheet: Sheet) -> list[Cell[Injury]]:
    return [limb.injury for limb in sheet.limbs.named.values()]


def _building(rest: Rest) -> Iterator[object]:
    has_repairer = any(part.do == "repair" for _, _, part in rest.parts())
    for sheet in rest.resting.values():
        yield View(sheet.book_perks, bool)
        if has_repairer and sheet.is_robot:
            yield _injuries(sheet)


def _crippled(rest: Rest) -> Iterator[object]:
    for sheet in rest.resting.values():
        yield View(sheet.limbs, lambda limbs: tuple(limbs.crippled))


READS = Reads(
    _checking, _building, {"meal": Apart(_earlier_meals, ("food", "drink")), "mending": Apart(_crippled)}
)
