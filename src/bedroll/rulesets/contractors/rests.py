"""The Breather, Camp and Town Leave, from end to end."""

from collections.abc import Iterator

from bedroll.engine import Pool, Step, Table, Wait, barrier, bonus, phase, resets
from bedroll.rulesets.contractors import actions, recovery, town, watch
from bedroll.rulesets.contractors.plan import Draft, Parts, Plan, Rest
from bedroll.rulesets.contractors.sheet import Party

BREATHER_MOTIVATION = 3


def breathe(table: Table, motivation: Pool) -> None:
    """A Breather restores 3 Motivation, and nothing else."""
    if motivation.missing:
        table.heal(motivation, bonus("Breather", BREATHER_MOTIVATION))


def steps(rest: Rest) -> Iterator[Step]:
    yield from {"breather": _breather, "camp": _camp, "town": _town_leave}[rest.kind.name](rest)
    yield from resets(rest)


def _breather(rest: Rest) -> Iterator[Step]:
    pools = {name: sheet.motivation for name, sheet in rest.resting.items() if sheet.motivation}
    yield from phase("Breather", (Step(name, "breather", breathe, pool) for name, pool in pools.items()))


def _camp(rest: Rest) -> Iterator[Step]:
    yield from phase("The day's travel", recovery.travel_day(rest))
    yield from phase("Camp Actions", actions.steps(rest))
    yield from phase("Watch", watch.steps(rest))
    yield barrier("morning", at=length(rest))
    yield from phase("Rest", town.nights(rest), recovery.steps(rest))


def _town_leave(rest: Rest) -> Iterator[Step]:
    yield from phase("Services", actions.steps(rest))
    yield barrier("last morning", at=length(rest))
    yield from phase("Healing", town.nights(rest))
    yield from phase("Rest", recovery.steps(rest))


def abandoned(rest: Rest) -> Iterator[Step]:
    yield from phase("Camp Actions", actions.steps(rest))


def length(rest: Rest) -> int:
    return rest.kind.minutes * (rest.plan.days if rest.kind.name == "town" else 1)


def wait(party: Party, name: str, kind: str) -> Wait | None:
    """One Breather a scene."""
    last = party.characters[name].last("breather")
    if kind == "breather" and last and last.scene == party.scene.value:
        return Wait("a Breather comes once a scene (`time scene` starts a new one)", "next scene")
    return None


def resolve(draft: Draft) -> Plan:
    if draft.kind.name == "breather":
        return draft.plan.but(characters={name: part.but(do=()) for name, _, part in draft.parts()})
    parts = actions.plan(draft)
    recovery.warn(draft, parts)
    if draft.kind.name == "camp":
        _warn_of_surprise(draft, parts)
    return draft.plan.but(characters=parts)


def _warn_of_surprise(draft: Draft, parts: Parts) -> None:
    if not draft.plan.watch_covered and not any(part.does("watch") for part in parts.values()):
        able = {name: sheet for name, sheet in draft.resting.items() if sheet.hp.value}
        fittest = min(
            able, key=lambda name: [lack(able[name]) for lack in recovery.LACK.values()], default=None
        )
        fix = f" Try {fittest}=watch" if fittest else ""
        draft.warn("no_watch", "", f"Nobody stands watch, so an attack would be a surprise.{fix}")
