"""Stand Watch, and an attack on the camp."""

from collections.abc import Iterator

from bedroll.engine import (
    Cell,
    ComingThreat,
    Step,
    Table,
    barrier,
    listed,
    planned_arrival,
    raise_alarm,
    raised_arrival,
)
from bedroll.rulesets.contractors.plan import Rest

READY, SURPRISED = "The party is not surprised.", "The party is surprised."


def stand_watch(table: Table, watchers: tuple[str, ...], covered: bool, warned: Cell[bool]) -> None:
    """The party cannot be surprised while someone stands watch, or the watch is covered."""
    warned.value = bool(watchers) or covered
    if watchers:
        table.say(f"With {listed(watchers)} on watch, the party is safe from surprise")
    elif covered:
        table.say("The watch is covered, so the party is safe from surprise", "ruling")
    else:
        table.say("Nobody stands watch, so the party can be surprised")


def steps(rest: Rest) -> Iterator[Step]:
    watchers = tuple(name for name, _, part in rest.parts() if part.does("watch"))
    yield barrier("watch")
    yield Step(None, "watch", stand_watch, watchers, rest.plan.watch_covered, rest.warned)
    for threat in rest.plan.threats:
        texts = (f"The camp is attacked! {how}" for how in (READY, SURPRISED))
        yield from planned_arrival(rest, "attack", threat, rest.warned, *texts)


def meet(rest: Rest, coming: ComingThreat) -> Iterator[Step]:
    if rest.plan.watch_covered or any(part.does("watch") for _, _, part in rest.parts()):
        yield Step(None, "alarm", raise_alarm, Cell(True), coming.warned)
    yield from raised_arrival(rest, coming, READY, SURPRISED)
