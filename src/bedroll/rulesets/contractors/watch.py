"""Stand Watch, and an attack on the camp."""

from collections.abc import Iterator

from bedroll.engine import Cell, Step, Table, barrier, listed, threat_arrives
from bedroll.rulesets.contractors.plan import Rest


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
    if rest.plan.threats:
        texts = (f"The camp is attacked! The party is {how}." for how in ("not surprised", "surprised"))
        yield Step(None, "attack", threat_arrives, rest.warned, *texts)
