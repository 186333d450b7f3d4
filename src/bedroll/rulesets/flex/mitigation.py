"""Wearing deficiencies down."""

from collections.abc import Iterator

from bedroll.engine import Entries, Figure, Fix, Step, Table, find, fold, hint, listed
from bedroll.rulesets.flex import strength
from bedroll.rulesets.flex.plan import Draft, Rest
from bedroll.rulesets.flex.sheet import Deficiency, Sheet
from bedroll.rulesets.flex.strength import Strength


def mitigate(
    table: Table, target: str, deficiencies: Entries[Deficiency], mental: Strength, points: Figure
) -> None:
    """One Mental Strength roll comes off one deficiency's points, and at 0 the deficiency is discarded."""
    deficiency = deficiencies.get(target)
    if deficiency is None or not deficiency.points:
        table.say(f"{target} has no points left to mitigate")
        return
    key, purpose = f"mitigate.{target}", f"against {target} ({deficiency.points} left)"
    roll = points.of(table, lambda table: mental.roll(table, key, purpose, enough=deficiency.points), key)
    left = deficiency.points - max(0, roll.total)
    if left > 0:
        deficiencies.put(target, deficiency.but(points=left))
        table.say(roll if roll.total > 0 else f"{roll} takes nothing off {target}")
    else:
        deficiencies.remove(target)
        table.say(f"{roll} clears the last {deficiency.points}")


def settle(table: Table, deficiencies: Entries[Deficiency]) -> None:
    """Once a rest completes, a traded deficiency can be mitigated, and one without points left is gone."""
    for name, deficiency in deficiencies.items():
        if deficiency.points == 0:
            deficiencies.remove(name)
            table.say("discarded at 0 points")
        elif deficiency.locked:
            deficiencies.put(name, deficiency.but(locked=False))
            table.say("it can be mitigated from the next rest on", "reading")


def steps(rest: Rest, name: str, sheet: Sheet) -> Iterator[Step]:
    mental, basis = Strength.of(sheet, "ms_die"), rest.party.house_rules.basis("mitigation_rolls")
    for target in rest.plan.characters[name].mitigate or ():
        points = rest.amount("points_mitigated", name)
        yield Step(name, f"mitigate.{target}", mitigate, target, sheet.deficiencies, mental, points).on(basis)


def choose(draft: Draft, name: str, named: tuple[str, ...] | None) -> tuple[str, ...]:
    """Up to three different deficiencies: by default those with the fewest points, ties in sheet order."""
    rolls, path = draft.party.house_rules.mitigation_rolls, f"{name}.mitigate"
    points = {
        key: each.points or 0 for key, each in draft.resting[name].deficiencies.items() if each.eligible
    }
    if named is None:
        targets = tuple(sorted(points, key=points.__getitem__)[:rolls])
    else:
        targets = _checked(draft, name, named, list(points))
    if len(targets) > rolls:
        fewer = Fix.plan(
            f"Mitigate {listed(targets[:rolls]) or 'nothing'}", path, ",".join(targets[:rolls]) or "none"
        )
        draft.forbid(path, f"a rest mitigates up to {rolls}, not {len(targets)}", fixes=[fewer])
    if targets:
        strength.require(draft, name, "ms_die", "to mitigate", Fix.plan("Mitigate nothing", path, "none"))
    return targets


def _checked(draft: Draft, name: str, named: tuple[str, ...], eligible: list[str]) -> tuple[str, ...]:
    deficiencies, path = draft.resting[name].deficiencies, f"{name}.mitigate"
    targets: list[str] = []
    chosen = set(map(fold, named))
    unnamed = [each for each in eligible if fold(each) not in chosen]
    for given in named:
        target = find(given, deficiencies) or given
        deficiency = deficiencies.get(target)
        others = hint(target, unnamed) or "Leave it out."
        if deficiency is None:
            draft.refuse(path, f"{name} has no deficiency called {target}. {others}", "unknown")
        elif target in targets:
            draft.refuse(path, f"each roll goes to a different deficiency; {target} has one. {others}")
        elif not deficiency.points:
            draft.refuse(path, f"{target} has no points to roll against. {others}")
        else:
            targets.append(target)
            if deficiency.locked:
                draft.forbid(path, f"{target} came from a trade, and waits for a rest to complete. {others}")
    return tuple(targets)
