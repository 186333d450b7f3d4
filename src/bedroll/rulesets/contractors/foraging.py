"""Forage / Resupply."""

from collections.abc import Iterator
from itertools import takewhile

from bedroll.engine import Cell, Name, Natural, Seen, Source, Step, Stock, Table, item_name, stow
from bedroll.rulesets.contractors.checks import Result, SkillCheck, pushing, result_of
from bedroll.rulesets.contractors.plan import Action, Draft, Method, Rest, Turn, turns
from bedroll.rulesets.contractors.sheet import RATION

METHODS: dict[Method, tuple[str, str, str]] = {
    "read": ("reading the land", "commune", "spirit"),
    "process": ("making food and water safe", "consume", "spirit"),
    "hunt": ("hunting", "move", "dexterity"),
    "gather": ("gathering unnoticed", "conceal", "dexterity"),
}

Finds = Cell[tuple[tuple[str, int], ...] | None]


def forage(table: Table, check: SkillCheck, result: Result) -> None:
    """Each method checks its verb if that is learned, and otherwise a raw Stat."""
    result.value = check.make(table)


def name_find(table: Table, key: str, forager: str, result: Seen[Result], finds: Finds) -> None:
    """Success brings basic supplies, which the Foreman names."""
    if result.value == "success":
        found = table.ask_gm(key, f"What does {forager} find?", dict[Name, Natural], f"{RATION}: 1")
        finds.value = tuple((item, count) for item, count in found.items() if count)


def bring_back(table: Table, finds: Seen[Finds], supplies: Stock) -> None:
    if finds.value is not None:
        stow(table, dict(finds.value), supplies, "foraged")


def foraged_too(rest: Rest, name: str, item: str, before: Turn | None = None) -> Source:
    """Where someone takes an item from, counting any that has been found by then."""
    earlier = takewhile(lambda turn: before is None or turn.path != before.path, turns(rest))
    if any(turn.action.action == "forage" for turn in earlier):
        rest.party.supplies.cell(item_name(item))
    return rest.source(name, item)


def attempt(rest: Rest, turn: Turn) -> Iterator[Step]:
    doing, verb, stat = METHODS[turn.action.method]
    check = SkillCheck.of(turn, doing, verb if turn.sheet.knows(verb) else stat)
    yield Step(turn.name, turn.key("check"), forage, check, result_of(rest, turn))
    yield from pushing(rest, turn, check, verb)


def outcome(rest: Rest, turn: Turn) -> Iterator[Step]:
    finds: Finds = rest.scratch(f"{turn.path}.finds", None)
    key = turn.key("finds")
    yield Step(turn.name, key, name_find, key, turn.name, result_of(rest, turn), finds)
    yield Step(turn.name, turn.key("done"), bring_back, finds, rest.party.supplies)


def plan(draft: Draft, turn: Turn, earlier: list[Turn]) -> Action:
    if draft.plan.barren:
        draft.forbid(turn.path, f"nothing can be foraged in a barren place. Try {turn.name}=rest")
    return turn.action
