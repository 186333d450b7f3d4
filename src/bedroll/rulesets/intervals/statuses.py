"""Status effects: working on one, and sleeping one off."""

from bedroll.engine import Cell, Entries, Fix, Seen, Step, Table, find, hint
from bedroll.rulesets.intervals.effort import Stopped
from bedroll.rulesets.intervals.plan import Action, Draft, Rest
from bedroll.rulesets.intervals.sheet import Status
from bedroll.rulesets.intervals.tasks import Task


def recover(table: Table, task: Task, statuses: Entries[Status], stopped: Seen[Stopped]) -> None:
    """The recovery action gives advantage on the checks to break out of one status."""
    if not task.goes_ahead(table, stopped):
        return
    name = task.action.status or ""
    if status := statuses.get(name):
        statuses.put(name, status.but(advantage=True))
        table.say(task.noted(f"recovery gives advantage on checks to break out of {name}"))
    else:
        table.say(f"{name} has already ended" if name else "has no status to work on")


def sleep_off(
    table: Table, statuses: Entries[Status], covered: tuple[str, ...], title: str, forfeit: Seen[Cell[bool]]
) -> None:
    """Finishing the rest that a status names, or a longer one, removes it if the rest gave its benefits."""
    for name, status in statuses.items():
        if status.ends_on in covered and not forfeit.value:
            statuses.remove(name)
            table.say(f"ended by the {title}")


def ending(rest: Rest, name: str, forfeit: Cell[bool]) -> Step:
    covered = rest.kind.refills
    return Step(name, "statuses", sleep_off, rest.resting[name].statuses, covered, rest.kind.title, forfeit)


def check(draft: Draft, task: Task, tended: set[tuple[str, str]]) -> Action:
    """The patient must have the status. By default it is their first that still lacks advantage."""
    action, patient, path = task.action, task.action.who or task.name, f"{task.path}.status"
    if not draft.takes_part(patient, f"{task.path}.who"):
        return action
    statuses = draft.resting[patient].statuses
    lacking = [
        name for name, each in statuses.items() if not each.advantage and (patient, name) not in tended
    ]
    status = find(action.status, statuses) if action.status else next(iter((*lacking, *statuses)), None)
    if status is None and not action.status:
        fix = "Name the patient, or leave the action out."
        draft.warn("idle", task.path, f"{patient} has no status to recover from. {fix}")
        return action.but(who=patient)
    if status is None:
        named = action.status or ""
        others = [name for name, sheet in draft.resting.items() if named in sheet.statuses]
        fixes = [Fix.plan(f"Tend {other}", f"{task.path}.who", other) for other in others[:1]]
        advice = "" if others else hint(named, statuses) or "Name the patient."
        draft.refuse(path, f"{patient} has no {named} to recover from. {advice}".strip(), fixes=fixes)
        return action
    if status not in lacking:
        fix = hint("", lacking) or "Leave the action out."
        draft.warn("wasted", path, f"{patient} has advantage against {status} without this. {fix}")
    tended.add((patient, status))
    return action.but(status=status, who=patient)
