"""Stand Watch, and an attack on the camp."""

from collections.abc import Iterator

from bedroll.engine import Cell, Seen, Step, Table, barrier, listed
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


def attack(table: Table, warned: Seen[Cell[bool]]) -> None:
    table.halt(f"The camp is attacked! The party is {'not surprised' if warned.value else 'surprised'}.")


def steps(rest: Rest) -> Iterator[Step]:
    warned = rest.scratch("warned", False)
    watchers = tuple(name for name, _, part in rest.parts() if part.does("watch"))
    yield barrier("watch")
    yield Step(None, "watch", stand_watch, watchers, rest.plan.watch_covered, warned)
    if rest.plan.threat:
        yield Step(None, "attack", attack, warned)
