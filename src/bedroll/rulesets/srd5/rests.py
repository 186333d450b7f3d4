"""The Short and the Long Rest, from end to end."""

from collections.abc import Callable, Iterator

from bedroll.engine import DAY, HOUR, Step, Table, Wait, barrier, phase
from bedroll.rulesets.srd5 import exhaustion, hit_dice, interruptions, recovery, spells
from bedroll.rulesets.srd5.interruptions import length
from bedroll.rulesets.srd5.plan import Draft, Part, Plan, Rest, benefiting, benefits
from bedroll.rulesets.srd5.sheet import DEADLY, Party, Sheet

NEEDS_1_HP = {"2014": ("long",), "2024": ("short", "long")}

RECOVERY: dict[str, tuple[Callable[[Rest], Iterator[Step]], ...]] = {
    "short": (recovery.pact_slots, spells.arcane_recovery, recovery.resets),
    "long": (
        recovery.hp,
        recovery.temp_hp,
        exhaustion.easing,
        recovery.slots,
        recovery.pact_slots,
        recovery.resets,
    ),
}
"""The rules that end each kind of rest. Each plays for everyone before the next."""


def steps(rest: Rest) -> Iterator[Step]:
    """Every benefit comes at the end, so interruptions come before them all."""
    yield from interruptions.steps(rest)
    regaining = hit_dice.regaining(rest) if rest.kind.name == "long" else ()
    yield from phase("Hit Dice", regaining, hit_dice.spending(rest))
    yield barrier("resets", at=length(rest))
    yield from _recovery(rest)


def abandoned(rest: Rest) -> Iterator[Step]:
    """In 2024, a Long Rest that is given up is a Short Rest if it has run as long as one."""
    settings = rest.party.house_rules
    if rest.kind.name != "long" or counts(rest):
        return
    yield from phase("Hit Dice", hit_dice.giving_back(rest))
    if settings.edition == "2024" and interruptions.rested(rest) >= settings.minutes("short"):
        felled = (Step(name, "felled", miss_out) for name in rest.resting if name not in benefiting(rest))
        yield from phase("Hit Dice", felled, hit_dice.spending(rest))
        yield barrier("short rest")
        yield from _recovery(rest)


def miss_out(table: Table) -> None:
    table.say("is down, and gets none of a Short Rest's benefits", "reading")


def _recovery(rest: Rest) -> Iterator[Step]:
    return phase("Recovery", *(rule(rest) for rule in RECOVERY[benefits(rest)]))


def counts(rest: Rest) -> bool:
    """A rest that is given up over its very last rolls has already had its benefits."""
    return rest.completed or rest.elapsed >= length(rest)


def wait(party: Party, name: str, kind: str) -> Wait | None:
    """At the normal pace, Long Rests come once in 24 hours (2014), or 16 hours apart (2024)."""
    last = party.characters[name].last("long")
    if kind != "long" or last is None or party.house_rules.pace != "normal":
        return None
    if party.house_rules.edition == "2014":
        rule, until = "a Long Rest does good only once in 24 hours", last.start + DAY
    else:
        rule, until = "a Long Rest starts at least 16 hours after the last one ended", last.ended + 16 * HOUR
    return Wait(rule, until) if party.now < until else None


def resolve(draft: Draft) -> Plan:
    interruptions.check(draft)
    parts = {name: _resolved(draft, name, sheet, part) for name, sheet, part in draft.parts()}
    return draft.plan.but(characters=parts)


def _resolved(draft: Draft, name: str, sheet: Sheet, part: Part) -> Part:
    if sheet.exhaustion.value >= DEADLY:
        advice = f"set {name}.status=dead, or use sit_out={name}"
        draft.forbid(f"{name}.exhaustion", f"{DEADLY} levels of Exhaustion are death; {advice}")
    elif not sheet.hp.value and draft.kind.name in NEEDS_1_HP[draft.party.house_rules.edition]:
        rule = f"it takes at least 1 HP to start a {draft.kind.title}"
        draft.forbid(f"{name}.hp", f"{rule}; heal {name} first, or use sit_out={name}")
    if draft.kind.name == "short":
        return part.but(recover_slots=spells.plan_recovery(draft, name, sheet, part.recover_slots))
    fed = draft.plan.fed if part.fed is None else part.fed
    if sheet.exhaustion.value and not fed:
        message = f"{name} keeps their Exhaustion without food and drink. If they have some: {name}.fed=yes"
        draft.warn("hungry", f"{name}.fed", message)
    return part.but(fed=fed)
