"""The rest actions: the rule that each one plays, and what it needs."""

from bedroll.engine import Fix, Seen, Step, Table, Trade, claim_trade, spoken, trade
from bedroll.rulesets.intervals import effort, repairs, statuses, watch
from bedroll.rulesets.intervals.effort import Stopped
from bedroll.rulesets.intervals.plan import Action, Draft, Parts, Rest
from bedroll.rulesets.intervals.tasks import Task, in_clock_order

DOES = {"guard": "stands guard", "train": "trains", "level": "works on a level", "leisure": "is at leisure"}
ELSEWHERE = ("train", "level")


def craft(table: Table, task: Task, deal: Trade, stopped: Seen[Stopped]) -> None:
    """An hour's work for each item turns what is spent into what is gained."""
    if task.goes_ahead(table, stopped):
        trade(table, deal, task.noted("crafting"))


def pass_time(table: Table, task: Task, stopped: Seen[Stopped]) -> None:
    """Guarding and leisure only take time. So do training and levelling, whose rules are elsewhere."""
    if task.goes_ahead(table, stopped):
        action = task.action
        doing = DOES.get(action.action) or f"works at {spoken(action.action)}"
        done = task.noted(f"{doing} from minute {action.start} to {action.end}")
        table.say(f"{done}; the GM settles what comes of it" if action.action in ELSEWHERE else done)


def step(rest: Rest, task: Task) -> Step | None:
    """The step for an action, unless the one it was done for has left."""
    name, action, stopped = task.name, task.action, effort.stopped(rest, task.name)
    target = rest.resting.get(action.who or name)
    if target is None:
        return None
    match action.action:
        case "repair":
            return repairs.step(rest, task, target.flaws)
        case "recovery":
            return Step(name, task.key, statuses.recover, task, target.statuses, stopped)
        case "craft":
            return Step(name, task.key, craft, task, Trade.of(rest, name, action.spend, action.gain), stopped)
    return Step(name, task.key, pass_time, task, stopped)


def check(draft: Draft, parts: Parts) -> Parts:
    """Stock is claimed in clock order, so that an action can use what an earlier one made."""
    checked: dict[str, dict[int, Action]] = {name: {} for name in parts}
    tended: set[tuple[str, str]] = set()
    for task in in_clock_order(parts):
        checked[task.name][task.number] = _checked(draft, task, tended)
    return {
        name: part.but(do=tuple(checked[name][number] for number in sorted(checked[name])))
        for name, part in parts.items()
    }


def _checked(draft: Draft, task: Task, tended: set[tuple[str, str]]) -> Action:
    match task.action.action:
        case "guard":
            return watch.check_shift(draft, task)
        case "repair":
            return repairs.check(draft, task)
        case "recovery":
            return statuses.check(draft, task, tended)
        case "craft":
            _check_craft(draft, task)
    return task.action


def _check_craft(draft: Draft, task: Task) -> None:
    """A craft makes one kind of item."""
    made, path = len(task.action.gain), f"{task.path}.gain"
    if made > 1:
        draft.forbid(path, f"a craft makes one kind of item, not {made}; leave the others for another craft")
    elif not made:
        name_one = Fix.plan("Name the item", f"{path}.Knife", 1).as_example()
        draft.warn("no_item", path, f"{task.name}'s craft names no item.", fixes=[name_one])
    claim_trade(draft, task.name, task.path, task.action.spend, task.action.gain)
