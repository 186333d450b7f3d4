"""A rest, from end to end."""

from collections import defaultdict
from collections.abc import Iterator

from bedroll.engine import Step, barrier, phase, refill_uses
from bedroll.rulesets.intervals import actions, blocks, effort, kinds, schedule, statuses, watch
from bedroll.rulesets.intervals.plan import Draft, Plan, Rest
from bedroll.rulesets.intervals.tasks import Task, in_clock_order


def steps(rest: Rest) -> Iterator[Step]:
    """In clock order; within one minute, the actions that end, then the block, then the threat."""
    length, block, threat = kinds.length(rest), kinds.block_length(rest), rest.plan.threat_at
    tasks = in_clock_order({name: part for name, _, part in rest.parts()})
    ending: dict[int, list[Task]] = defaultdict(list)
    for task in tasks:
        ending[task.action.end].append(task)
    warned, quiet = rest.scratch("warned", False), {*ending, *range(block, length + 1, block), length}
    for minute in sorted(quiet if threat is None else {*quiet, threat}):
        title = f"Minute {minute}, {rest.start + minute}"
        if minute in quiet:
            yield from phase(title, _minute(rest, minute, ending[minute]))
        if minute == threat:
            yield from phase(title, watch.steps(rest, minute, tasks, warned))
    yield from phase("Resets", _resets(rest))


def _minute(rest: Rest, minute: int, ending: list[Task]) -> Iterator[Step]:
    """A gain without dice waits behind the barrier, so that an unfinished block does not give it."""
    yield from filter(None, (actions.step(rest, task) for task in ending))
    number, into_the_next = divmod(minute, kinds.block_length(rest))
    gains = [] if into_the_next else list(blocks.steps(rest, number))
    yield from (step for step, asks in gains if asks)
    yield barrier(f"minute {minute}", at=minute)
    yield from (step for step, asks in gains if not asks)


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
