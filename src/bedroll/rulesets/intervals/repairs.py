"""Repairing flawed items."""

from collections.abc import Mapping
from typing import get_args

from bedroll.engine import Entries, Figure, Fix, Seen, Step, Table, Trade, find, hint, spoken
from bedroll.rulesets.intervals import effort
from bedroll.rulesets.intervals.effort import Stopped
from bedroll.rulesets.intervals.plan import Action, Draft, Rest
from bedroll.rulesets.intervals.sheet import Save
from bedroll.rulesets.intervals.tasks import Task

OUTCOMES: tuple[Save, ...] = get_args(Save)


def repair_unaided(
    table: Table,
    task: Task,
    flaws: Entries[int],
    chances: Mapping[Save, int],
    stopped: Stopped,
    removed: Figure,
) -> None:
    """A Mental Save removes every flaw, one or none, or adds one. A half pass ends all later actions."""
    item = task.action.item or ""
    if not task.goes_ahead(table, stopped) or not (had := _flaws_left(table, item, flaws)):
        return
    text = f"Mental Save to repair {item}"
    save = table.check(f"save.{task.number}", text, OUTCOMES, chances, "chances.mental_save")
    left = {"crit_pass": 0, "fail": had, "crit_fail": had + 1}
    flaws.put(item, left[save] if save in left else max(0, had - removed.number(table, 1, table.key)))
    table.say(task.noted(f"{text}, {spoken(save)}"))
    if save == "half_pass":
        stopped.value = task.action.end
        table.say("takes no more actions in this rest")


def repair_with_help(
    table: Table, task: Task, flaws: Entries[int], cost: Trade, stopped: Seen[Stopped], removed: Figure
) -> None:
    """A helpful item is spent, and one flaw goes."""
    item = task.action.item or ""
    if not task.goes_ahead(table, stopped) or not (had := _flaws_left(table, item, flaws)):
        return
    if cost.make(table, f"repairing {item}"):
        flaws.put(item, max(0, had - removed.number(table, 1, table.key)))
        table.say(task.noted(f"repairing {item} with {cost.spend[0][0].item}"), "reading")


def _flaws_left(table: Table, item: str, flaws: Entries[int]) -> int:
    if not (count := flaws.get(item) or 0):
        table.say(f"{item} has no flaw left to repair" if item else "has nothing to repair")
    return count


def step(rest: Rest, task: Task, flaws: Entries[int]) -> Step:
    name, stopped = task.name, effort.stopped(rest, task.name)
    removed = rest.amount("flaws_removed", name)
    if helpful := task.action.helpful_item:
        cost = Trade.of(rest, name, {helpful: 1}, {})
        return Step(name, task.key, repair_with_help, task, flaws, cost, stopped, removed)
    return Step(
        name, task.key, repair_unaided, task, flaws, rest.resting[name].chances.mental_save, stopped, removed
    )


def check(draft: Draft, task: Task) -> Action:
    """The item must be among the owner's flaws. By default it is their most flawed."""
    action, owner = task.action, task.action.who or task.name
    if action.helpful_item:
        draft.claim(task.name, action.helpful_item, f"{task.path}.with")
    if not draft.takes_part(owner, f"{task.path}.who"):
        return action
    flaws = draft.resting[owner].flaws
    flawed = {item: count for item, count in flaws.items() if count}
    item = find(action.item, flaws) if action.item else max(flawed, key=flawed.__getitem__, default=None)
    if item is None and (named := action.item):
        others = [name for name, sheet in draft.resting.items() if sheet.flaws.get(named)]
        fixes = [Fix.plan(f"Repair {other}'s", f"{task.path}.who", other) for other in others[:1]]
        advice = "" if fixes else hint(named, flawed) or "Name its owner, or note the flaw first."
        if not (fixes or flawed):
            fixes = [Fix.edit("Note a flaw", f"{owner}.flaws.{named}", 1)]
        draft.refuse(f"{task.path}.item", f"{owner} has no flawed {named}. {advice}".strip(), fixes=fixes)
    elif item not in flawed:
        fix = hint("", flawed) or "Name the owner, or leave the action out."
        draft.warn("idle", task.path, f"{owner} has no flawed {item or 'item'}. {fix}")
    return action.but(item=item or action.item, who=owner)
