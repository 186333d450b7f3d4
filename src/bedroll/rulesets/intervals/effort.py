"""Actions that are called off, and the rule that half of a rest must be spent resting."""

from dataclasses import dataclass

from bedroll.engine import Cell, Seen, Table
from bedroll.rulesets.intervals import kinds
from bedroll.rulesets.intervals.plan import Action, Draft, Rest
from bedroll.rulesets.intervals.sheet import Sheet

POSSESSION = "Possession"

Stopped = Cell[int | None]
"""The minute at which a half pass ended a character's actions, if one has."""


def stopped(rest: Rest, name: str) -> Stopped:
    return rest.scratch(f"{name}.stopped", None)


def is_cancelled(start: int, stopped: Stopped) -> bool:
    return stopped.value is not None and start >= stopped.value


@dataclass(frozen=True)
class Overwork:
    """The action that takes a character past half of the rest. Cancelling it saves their benefits."""

    start: int
    stopped: Stopped


def overwork(rest: Rest, name: str) -> Overwork | None:
    """Leisure counts as resting, exactly half is safe, and the possessed gain however much they work."""
    if POSSESSION in rest.resting[name].statuses:
        return None
    worked = 0
    for action in sorted(_work(rest.plan.characters[name].do), key=lambda action: action.start):
        worked += action.end - action.start
        if 2 * worked > kinds.length(rest):
            return Overwork(action.start, stopped(rest, name))
    return None


def forfeits(overwork: Overwork | None) -> bool:
    return overwork is not None and not is_cancelled(overwork.start, overwork.stopped)


def judge(table: Table, overwork: Seen[Overwork | None], forfeit: Cell[bool]) -> None:
    """Whoever worked for more than half of the rest gets no reset, and ends no status."""
    forfeit.value = forfeits(overwork)
    if forfeit.value:
        table.say("no use comes back and no status ends, after working for more than half of the rest")


def warn(draft: Draft, name: str, sheet: Sheet, actions: tuple[Action, ...]) -> None:
    worked, length = sum(each.end - each.start for each in _work(actions)), kinds.length(draft)
    if 2 * worked <= length:
        return
    works = f"{name} works for {worked} of the {length} minutes"
    if POSSESSION in sheet.statuses:
        draft.warn("possessed", name, f"{works}, but with {POSSESSION} gains from the rest all the same.")
    else:
        draft.warn("forfeit", name, f"{works}, and so gains nothing from the rest. Keep it to {length // 2}.")


def _work(actions: tuple[Action, ...]) -> list[Action]:
    return [action for action in actions if action.action != "leisure"]
