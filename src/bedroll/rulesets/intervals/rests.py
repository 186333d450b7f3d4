"""A rest, from end to end."""

from collections import defaultdict
from collections.abc import Iterator

from bedroll.engine import Step, barrier, phase, refill_uses
from bedroll.rulesets.intervals import actions, blocks, effort, kinds, schedule, statuses, watch
from bedroll.rulesets.intervals.plan import Draft, Plan, Rest
from bedroll.rulesets.intervals.tasks import Task, cut_short, in_clock_order

WITHHELD = "Withheld blocks"


def steps(rest: Rest) -> Iterator[Step]:
    """In clock order; within one minute, the actions that end, then the block, then the threat.

    An action that was cut short ends after all those, as they were over when the plan changed.
    """
    length, block, threat = kinds.length(rest), kinds.block_length(rest), rest.plan.threat_at
    tasks = in_clock_order({name: part for name, _, part in rest.parts()})
    ending, cut = defaultdict[int, list[Task]](list), defaultdict[int, list[Task]](list)
    shortened, overworks, reprieves = (
        set(cut_short(rest).value),
        effort.overworks(rest),
        effort.reprieves(rest),
    )
    rest.scratch("warned", False)  # a result, on a quiet night too
    for task in tasks:
        (cut if (task.path, task.action.end) in shortened else ending)[task.action.end].append(task)
    quiet = {*ending, *range(block, length + 1, block), length}
    for minute in sorted({*quiet, *cut, *(() if threat is None else (threat,))}):
        title = f"Minute {minute}, {rest.start + minute}"
        if minute in quiet:
            released = blocks.released(rest, reprieves.get(minute, ()), before=minute)
            yield from phase(title, _actions(rest, ending[minute]), released, _block(rest, minute, overworks))
        if minute == threat:
            yield from phase(title, watch.steps(rest, minute, tasks))
        yield from phase(title, _actions(rest, cut[minute]))
    yield from phase(WITHHELD, blocks.still_withheld(rest))
    yield from phase("Resets", _resets(rest))


def abandoned(rest: Rest) -> Iterator[Step]:
    """Work that the rest never reached does not count, which can release the blocks withheld for it."""
    yield from phase(WITHHELD, blocks.still_withheld(rest))


def _block(rest: Rest, minute: int, overworks: effort.Overworks) -> Iterator[Step]:
    """A gain without dice waits behind the barrier, so that an unfinished block does not give it."""
    number, into_the_next = divmod(minute, kinds.block_length(rest))
    gains = [] if into_the_next else list(blocks.steps(rest, number, overworks))
    yield from (step for step, asks in gains if asks)
    yield barrier(f"minute {minute}", at=minute)
    yield from (step for step, asks in gains if not asks)


def _actions(rest: Rest, tasks: list[Task]) -> Iterator[Step]:
    return filter(None, (actions.step(rest, task) for task in tasks))


def _resets(rest: Rest) -> Iterator[Step]:
    yield barrier("resets")
    for name in rest.resting:
        forfeit = rest.scratch(f"{name}.forfeit", False)
        yield Step(name, "benefits", effort.judge, effort.overwork(rest, name), forfeit)
        yield from refill_uses(rest, name, unless=forfeit)
        yield statuses.ending(rest, name, forfeit)


def resolve(draft: Draft) -> Plan:
    kinds.check(draft)
    parts = actions.check(draft, schedule.lay_out(draft))
    for name, part in parts.items():
        blocks.check_choice(draft, name, draft.resting[name], part.into)
        effort.warn(draft, name, draft.resting[name], part.do)
    watch.check(draft, parts)
    return draft.plan.but(minutes=kinds.length(draft), characters=parts)
