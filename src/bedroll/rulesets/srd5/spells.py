"""Spell slots, and Arcane Recovery."""

from collections import Counter
from collections.abc import Iterator

from bedroll.engine import Fix, Pool, Step, Table, Use, listed, ordinal
from bedroll.rulesets.srd5.plan import Draft, Rest, benefiting
from bedroll.rulesets.srd5.sheet import ARCANE_RECOVERY, Sheet, SlotLevel

RECOVERABLE: tuple[SlotLevel, ...] = ("5", "4", "3", "2", "1")

Slots = dict[SlotLevel, Pool]
Levels = tuple[SlotLevel, ...]


def allowance(wizard_level: int) -> int:
    """Arcane Recovery returns slots whose levels add up to half the wizard's level, rounded up."""
    return (wizard_level + 1) // 2


def recover(table: Table, use: Use, slots: Slots, levels: Levels) -> None:
    """Arcane Recovery returns the chosen slots as a Short Rest ends, once between Long Rests."""
    wanted = [level for level in levels if level in slots and slots[level].missing]
    for level in wanted:
        slots[level].gain(1)
    if wanted:
        table.say(ARCANE_RECOVERY)
        use.lose(1)
        table.say("used until the next Long Rest")


def offer_recovery(table: Table, use: Use, slots: Slots, wizard_level: int) -> None:
    """A Long Rest that turns into a Short one has no plan for Arcane Recovery, so the wizard is asked."""
    levels = best_recovery(slots, wizard_level)
    question = f"Use Arcane Recovery, for slots of {listed(map(ordinal, levels))} level?"
    if use.value and levels and table.confirm("arcane_recovery", question, is_due(slots, wizard_level)):
        recover(table, use, slots, levels)


def spent_slots(slots: Slots) -> dict[SlotLevel, int]:
    return {level: slots[level].missing for level in RECOVERABLE if level in slots}


def is_due(slots: Slots, wizard_level: int) -> bool:
    """With less than the allowance spent, a later Short Rest may make better use of it."""
    return sum(int(level) * count for level, count in spent_slots(slots).items()) >= allowance(wizard_level)


def best_recovery(slots: Slots, wizard_level: int) -> Levels:
    """The spent slots that use most of the allowance; of equal choices, the one with the highest slots."""
    most = allowance(wizard_level)
    best: dict[int, Levels] = {0: ()}  # by the sum of their levels
    for level, count in spent_slots(slots).items():
        for _ in range(min(count, most)):
            for total, levels in list(best.items()):
                if (more := total + int(level)) <= most:
                    best[more] = max(best.get(more, ()), (*levels, level))
    return best[max(best)]


def plan_recovery(draft: Draft, name: str, sheet: Sheet, levels: Levels | None) -> Levels:
    if levels is None:
        ready = sheet.arcane_recovery and sheet.arcane_recovery_use.value
        due = ready and is_due(sheet.slots, sheet.arcane_recovery)
        return best_recovery(sheet.slots, sheet.arcane_recovery) if due else ()
    if levels and not sheet.arcane_recovery:
        level = Fix.edit("Set their wizard level", f"{name}.arcane_recovery", "LEVEL").as_example()
        draft.refuse(
            f"{name}.recover_slots", f"{name} has no Arcane Recovery, which is a wizard's", fixes=[level]
        )
    elif levels:
        _check_recovery(draft, name, sheet, levels)
    return levels


def _check_recovery(draft: Draft, name: str, sheet: Sheet, levels: Levels) -> None:
    path, total, most = f"{name}.recover_slots", sum(map(int, levels)), allowance(sheet.arcane_recovery)
    best = ",".join(best_recovery(sheet.slots, sheet.arcane_recovery)) or "none"
    instead = [Fix.plan("Recover the best that it allows", path, best)]
    if not sheet.arcane_recovery_use.value:
        draft.forbid(path, f"{name} has used Arcane Recovery, and has it again after a Long Rest")
    if total > most:
        rule = f"at wizard level {sheet.arcane_recovery}, Arcane Recovery's slot levels add up to {most}"
        draft.forbid(path, f"{rule}, not {total}", fixes=instead)
    if not set(levels) <= set(RECOVERABLE):
        draft.forbid(path, f"Arcane Recovery returns no slot above level {RECOVERABLE[0]}", fixes=instead)
    for level, count in Counter(levels).items():
        spent = sheet.slots[level].missing if level in sheet.slots else 0
        if count > spent:
            draft.refuse(
                path,
                f"{name} has spent {spent} of {ordinal(level)} level, so cannot recover {count}",
                fixes=instead,
            )


def arcane_recovery(rest: Rest) -> Iterator[Step]:
    for name, sheet in benefiting(rest).items():
        wizard_level, levels = sheet.arcane_recovery, rest.plan.characters[name].recover_slots
        if wizard_level and rest.abandoned:
            use = sheet.arcane_recovery_use
            yield Step(name, "arcane recovery", offer_recovery, use, sheet.slots, wizard_level)
        elif wizard_level and levels:
            yield Step(name, "arcane recovery", recover, sheet.arcane_recovery_use, sheet.slots, levels)
