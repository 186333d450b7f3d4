"""Repair Gear."""

from collections.abc import Iterator

from bedroll.engine import Names, Seen, Source, Step, Table, find, hint
from bedroll.rulesets.contractors.checks import Result, SkillCheck, pushing, result_of
from bedroll.rulesets.contractors.foraging import foraged_too
from bedroll.rulesets.contractors.plan import Action, Draft, Rest, Turn
from bedroll.rulesets.contractors.sheet import REPAIR_SUPPLIES


def patch(table: Table, doing: str, item: str, broken: Names, supplies: Source) -> None:
    """Repair Supplies always mend one broken item, and are spent."""
    if item not in broken:
        table.say(f"{doing} is skipped: it is no longer broken")
    elif supplies.take():
        broken.remove(item)
        table.say(doing)
    else:
        table.say(f"{doing} is skipped: there are no {REPAIR_SUPPLIES} left")


def shape(table: Table, check: SkillCheck, item: str, broken: Seen[Names], result: Result) -> None:
    """Shape spends nothing, but takes a Shape check."""
    if item in broken:
        result.value = check.make(table)
    else:
        table.say(f"{check.doing} is skipped: it is no longer broken")


def make_whole(table: Table, result: Seen[Result], item: str, broken: Names) -> None:
    if result.value == "success" and item in broken:
        broken.remove(item)
        table.say(f"{item} is repaired with Shape")


def attempt(rest: Rest, turn: Turn) -> Iterator[Step]:
    item, broken = turn.action.item, rest.resting[turn.target].broken
    doing = f"repairing {turn.target}'s {item}"
    if item and turn.action.means == "shape":
        check = SkillCheck.of(turn, doing, "shape")
        yield Step(turn.name, turn.key("check"), shape, check, item, broken, result_of(rest, turn))
        yield from pushing(rest, turn, check, "shape")
    elif item:
        supplies = foraged_too(rest, turn.name, REPAIR_SUPPLIES, turn)
        yield Step(turn.name, turn.key("done"), patch, doing, item, broken, supplies)


def outcome(rest: Rest, turn: Turn) -> Iterator[Step]:
    if turn.action.item and turn.action.means == "shape":
        broken = rest.resting[turn.target].broken
        yield Step(turn.name, turn.key("done"), make_whole, result_of(rest, turn), turn.action.item, broken)


def plan(draft: Draft, turn: Turn, earlier: list[Turn]) -> Action:
    means = turn.action.means or ("shape" if turn.sheet.knows("shape") else "supplies")
    action = turn.action.using(means).but(who=turn.target)
    if not draft.takes_part(turn.target, turn.path):
        return action
    action = action.but(item=broken_item(draft, turn, earlier))
    if means not in ("shape", "supplies"):
        draft.refuse(f"{turn.path}.with", f"gear is repaired with shape or supplies, not {means}")
    elif means == "shape" and not turn.sheet.knows("shape"):
        draft.forbid(f"{turn.path}.with", f"{turn.name} has not learned Shape; repair with supplies instead")
    elif means == "supplies" and action.item:
        draft.claim(turn.name, REPAIR_SUPPLIES, turn.path)
    if means == "supplies" and action.learned:
        draft.refuse(f"{turn.path}.learned", f"{REPAIR_SUPPLIES} need no check, so there is none to Push")
    return action


def broken_item(draft: Draft, turn: Turn, earlier: list[Turn]) -> str | None:
    """By default the first that nobody has worked on yet, and then the first again."""
    named, broken = turn.action.item, draft.resting[turn.target].broken.value
    if named is None:
        if not broken:
            draft.warn("idle", turn.path, f"{turn.target} has nothing broken. Try {turn.name}=rest")
        tried = [each.action.item for each in earlier if each.target == turn.target]
        return min(broken, key=lambda item: tried.count(item) // broken.count(item), default=None)
    if not find(named, broken):
        owners = [other for other, sheet in draft.resting.items() if named in sheet.broken]
        fix = f"It is {owners[0]}'s" if owners else hint(named, broken)
        fix += f": add who: {owners[0]}" if owners and turn.action.action == "repair" else ""
        draft.refuse(turn.path, f"{turn.target} has no broken {named}. {fix}".strip())
    return find(named, broken) or named
