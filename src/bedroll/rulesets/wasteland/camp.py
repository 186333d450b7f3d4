"""Setting up camp."""

from collections.abc import Iterator

from bedroll.engine import Cell, Count, Effect, Entries, Seen, Step, Table
from bedroll.rulesets.wasteland.exhaustion import Tester, endurance_survival
from bedroll.rulesets.wasteland.plan import CampResult, Draft, Rest

GOOD_CAMP = "Good Camp"
GOOD_CAMP_TEMP_HP = 5
GOOD_CAMP_EFFECT = Effect.model_construct(note="+2 Sequence", until="long")
TROUBLE = (
    "What goes wrong at the Failed Camp? It might alert enemies, invite an ambush, bring a hazard or "
    "make for a poor night, but it never prevents the rest"
)

Camp = Cell[CampResult | None]


def pitch(table: Table, tester: Tester, difficulty: int, own: Cell[tuple[bool, bool]]) -> None:
    """Everyone tests END + Survival."""
    verdict = table.test("camp", "setting up camp", tester.against(difficulty))
    own.value = verdict.passed, verdict.critical
    table.say(verdict)


def tally(table: Table, own: Seen[Cell[tuple[bool, bool]]], successes: Cell[int]) -> None:
    successes.value += own.value[0]


def settle(
    table: Table, camp: Camp, successes: Seen[Cell[int]], size: int, leader: Seen[Cell[tuple[bool, bool]]]
) -> None:
    """The group succeeds when at least half do. The leader's natural 20 makes that a Good Camp."""
    camp.value = "failed" if 2 * successes.value < size else "good" if leader.value[1] else "normal"
    table.say(f"{camp.value.title()} Camp: {successes.value} of {size} succeeded", "reading")


def declare(table: Table, camp: Camp, result: CampResult) -> None:
    camp.value = result
    table.say(f"{result.title()} Camp", "ruling")


def enjoy(table: Table, camp: Seen[Camp], temp_hp: Count, effects: Entries[Effect]) -> None:
    """A Good Camp gives 5 Temp HP and +2 Sequence until the next Long Rest."""
    if camp.value == "good":
        temp_hp.value = max(temp_hp.value, GOOD_CAMP_TEMP_HP)
        effects.put(GOOD_CAMP, GOOD_CAMP_EFFECT)
        table.say("a Good Camp")


def suffer(table: Table, camp: Seen[Camp]) -> None:
    """The GM decides what a Failed Camp costs."""
    if camp.value == "failed":
        trouble = table.ask_gm("camp_trouble", TROUBLE, str, default="")
        table.whisper(
            f"Camp trouble: {trouble}" if trouble else f"{TROUBLE}.", "ruling" if trouble else "book"
        )


def wear_off(table: Table, temp_hp: Count, effects: Entries[Effect]) -> None:
    """The last Good Camp ends, and its Temp HP with it."""
    if GOOD_CAMP in effects:
        temp_hp.value = 0
        effects.remove(GOOD_CAMP)
        table.say("the last Good Camp ends")


def result(rest: Rest) -> Camp:
    return rest.scratch("camp", None)


def steps(rest: Rest) -> Iterator[Step]:
    camp = result(rest)
    if rest.plan.camp:
        yield Step(None, "camp", declare, camp, rest.plan.camp)
    else:
        successes = rest.scratch("camp successes", 0)
        for name, sheet in rest.resting.items():
            own = rest.scratch(f"{name}.camp", (False, False))
            yield Step(name, "camp", pitch, endurance_survival(sheet), rest.plan.camp_dc, own)
            yield Step(name, "camp counted", tally, own, successes)
        leader = rest.scratch(f"{rest.plan.leader}.camp", (False, False))
        yield Step(None, "camp", settle, camp, successes, len(rest.resting), leader)
    yield Step(None, "camp_trouble", suffer, camp)
    for name, sheet in rest.resting.items():
        yield Step(name, "good camp", enjoy, camp, sheet.temp_hp, sheet.effects)


def choose_leader(draft: Draft) -> str | None:
    plan = draft.plan
    if plan.rest != "long" or plan.place != "wilderness":
        return None
    if plan.camp:
        for unused in sorted(plan.model_fields_set & {"leader", "camp_dc"}):
            if getattr(plan, unused) != type(plan).model_fields[unused].default:
                draft.refuse(
                    unused, "there is no Group Test when the camp is declared; leave one of them out"
                )
        return None
    if plan.leader and draft.takes_part(plan.leader, "leader"):
        return plan.leader
    return max(draft.resting, key=lambda name: draft.resting[name].end_mod + draft.resting[name].survival)
