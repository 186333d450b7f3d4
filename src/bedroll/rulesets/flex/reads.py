"""What checking a plan and building its steps read, so that a journey can reuse them."""

from collections.abc import Iterator

from bedroll.engine import Projection, Reads
from bedroll.rulesets.flex.plan import Rest


def _checking(rest: Rest) -> Iterator[object]:
    for sheet in rest.resting.values():
        yield Projection(sheet.life, lambda life: (life.is_empty, life.is_full))
        yield sheet.deficiencies


def _building(rest: Rest) -> Iterator[object]:
    return (Projection(sheet.life, lambda life: life.is_empty) for sheet in rest.resting.values())


READS = Reads(_checking, _building)
