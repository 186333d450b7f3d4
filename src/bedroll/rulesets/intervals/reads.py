"""What checking a plan and building its steps read, so that a journey can reuse them."""

from collections.abc import Iterator

from bedroll.engine import Projection, Reads
from bedroll.rulesets.intervals.plan import Rest


def _checking(rest: Rest) -> Iterator[object]:
    yield rest.party.time, rest.party.supplies
    for sheet in rest.resting.values():
        yield sheet.statuses, sheet.flaws, sheet.pack
        yield Projection(sheet.health, lambda health: health.is_empty)
    for _, sheet, part in rest.parts():
        for pool in filter(None, (sheet.health, sheet.energy) if part.into else ()):
            yield Projection(pool, lambda pool: pool.is_full)


def _building(rest: Rest) -> Iterator[object]:
    return (sheet.statuses for sheet in rest.resting.values())


READS = Reads(_checking, _building)
