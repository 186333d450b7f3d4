"""The Short and the Long Rest, from end to end."""

from collections.abc import Iterator

from bedroll.engine import DAY, HOUR, Step, Table, Wait, barrier, phase, span
from bedroll.rulesets.srd5 import hit_dice, recovery, spells
from bedroll.rulesets.srd5.plan import Draft, Part, Plan, Rest
from bedroll.rulesets.srd5.sheet import Party, Sheet

NEEDS_1_HP = {"2014": ("long",), "2024": ("short", "long")}


def steps(rest: Rest) -> Iterator[Step]:
    """Every benefit comes at the end, so an interruption comes before them all."""
    minute = rest.plan.threat_at
    yield barrier("interruption", at=minute or 0)
    if minute is not None:
        yield from phase("Interruption", [Step(None, "interruption", interrupt, minute)])
    yield from phase("Hit Dice", _spending(rest))
    yield barrier("resets", at=length(rest))
    benefits = recovery.after_long_rest if rest.kind.name == "long" else recovery.after_short_rest
    yield from phase("Recovery", *(benefits(rest, name) for name in rest.resting))


def _spending(rest: Rest) -> Iterator[Step]:
    healed = rest.party.house_rules.long_rest_hp
    for name, sheet in rest.resting.items():
        if rest.kind.name == "short":
            yield from hit_dice.spending(rest, name)
        elif healed != "all":
            to_come = sheet.hp.max // 2 if healed == "half" else 0
            yield from (step.on("house_rule") for step in hit_dice.spending(rest, name, to_come))


def interrupt(table: Table, minute: int) -> None:
    """A fight stops the rest, which the party may then take up again or give up."""
    table.halt(f"The rest is interrupted after {span(minute)}!")


def abandoned(rest: Rest) -> Iterator[Step]:
    """In 2024, a Long Rest that is given up is a Short Rest if it has run as long as one."""
    settings = rest.party.house_rules
    if rest.kind.name == "long" and settings.edition == "2024" and _rested(rest) >= settings.minutes("short"):
        yield from phase("Hit Dice", *(hit_dice.spending(rest, name) for name in rest.resting))
        yield barrier("short rest")
        yield from phase("Recovery", *(recovery.after_short_rest(rest, name) for name in rest.resting))


def _rested(rest: Rest) -> int:
    """Time that the GM lets pass is rest, unless it passes after a threat has come."""
    if rest.plan.threat_at is None:
        return max(rest.elapsed, rest.party.now - rest.start)
    return rest.elapsed


def length(rest: Rest) -> int:
    return rest.party.house_rules.minutes(rest.kind.name)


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
    minute, minutes = draft.plan.threat_at, length(draft)
    if minute is not None and minute >= minutes:
        draft.refuse("threat_at", f"this rest is over after {span(minutes)}; the latest is {minutes - 1}")
    parts = {name: _resolved(draft, name, sheet, part) for name, sheet, part in draft.parts()}
    return draft.plan.but(characters=parts)


def _resolved(draft: Draft, name: str, sheet: Sheet, part: Part) -> Part:
    if not sheet.hp.value and draft.kind.name in NEEDS_1_HP[draft.party.house_rules.edition]:
        rule = f"it takes at least 1 HP to start a {draft.kind.title}"
        draft.forbid(f"{name}.hp", f"{rule}; heal {name} first, or use sit_out={name}")
    if draft.kind.name == "short":
        return part.but(recover_slots=spells.plan_recovery(draft, name, sheet, part.recover_slots))
    fed = draft.plan.fed if part.fed is None else part.fed
    if sheet.exhaustion.value and not fed:
        message = f"{name} keeps their Exhaustion without food and drink. If they have some: {name}.fed=yes"
        draft.warn("hungry", f"{name}.fed", message)
    return part.but(fed=fed)
