"""Treating injuries with medical items."""

from collections.abc import Iterator
from dataclasses import dataclass

from bedroll.engine import Amount, Cell, Count, Dice, Pool, Seen, Source, Step, Table, bonus, hint, spoken
from bedroll.rulesets.wasteland.exhaustion import Tester, healing, intelligence_medicine
from bedroll.rulesets.wasteland.items import DOCTORS_BAG, FIRST_AID_KIT, Definition
from bedroll.rulesets.wasteland.plan import Draft, Parts, Rest, Treatment
from bedroll.rulesets.wasteland.rations import check_kind, to_hand
from bedroll.rulesets.wasteland.recovery import DIFFICULTY, ease
from bedroll.rulesets.wasteland.sheet import TIERS, Limb

HARDER_BY = {"proper": 0, "adequate": 3, "improvised": 6}
EASIER_BY = {DOCTORS_BAG: 5, FIRST_AID_KIT: 2}


@dataclass(frozen=True, slots=True)
class Patient:
    key: str
    whose_limb: str
    limb: Limb
    is_self: bool
    helped: Cell[bool]


def treat(
    table: Table,
    patient: Patient,
    medic: Tester,
    dose: Source,
    item: Definition,
    kits: Seen[list[Source]],
    tiers: int,
) -> None:
    """Test INT + Medicine against the injury. The item is spent either way, unless the limb has healed."""
    if not patient.limb.crippled:
        table.say(f"{patient.whose_limb} has healed, so the {dose.item} is saved")
        return
    if not dose.take():
        table.say(f"there is no {dose.item} left for {patient.whose_limb}")
        return
    table.say(f"used on {patient.whose_limb}")
    kit = next((kit.item for kit in kits if kit.count), "")
    difficulty = _difficulty(patient.limb, item, kit)
    test = medic.against(difficulty.total, disadvantage=patient.is_self)
    verdict = table.test(patient.key, f"treating {patient.whose_limb} ({difficulty})", test)
    ease(table, patient.limb, tiers if verdict else 0, verdict, "reading")
    patient.helped.value = verdict.passed


def soothe(
    table: Table, key: str, item: str, dice: Dice, helped: Seen[Cell[bool]], hp: Pool, exhaustion: Seen[Count]
) -> None:
    """A treatment that succeeds also heals what its item does."""
    if helped.value:
        table.heal(hp, healing(table.roll(key, item, dice), exhaustion), item)


def _difficulty(limb: Limb, item: Definition, kit: str) -> Amount:
    """Poorer items make it harder. The better of a First Aid Kit and a Doctor's Bag makes it easier."""
    injury = bonus(limb.injury.value, DIFFICULTY[limb.injury.value])
    return injury + bonus(item.quality, HARDER_BY[item.quality]) + bonus(kit, -EASIER_BY.get(kit, 0))


def steps(rest: Rest) -> Iterator[Step]:
    """Once the rest is abandoned, only a treatment that has succeeded still has something to give."""
    for name, _, part in rest.parts():
        for each in part.treat or ():
            if each.who in rest.resting and each.limb and each.item:
                yield from _treatment(rest, name, each.who, each.limb, each.item)


def _treatment(rest: Rest, name: str, who: str, limb: str, item_used: str) -> Iterator[Step]:
    settings, sheet, item = rest.party.house_rules, rest.resting[who], rest.party.item(item_used)
    key, dose = f"treat.{who}.{limb}", rest.source(name, item_used)
    helped = rest.scratch(f"{name}.{key}", False)
    if not rest.abandoned:
        patient = Patient(key, f"{who}'s {spoken(limb)}", sheet.limbs.named[limb], who == name, helped)
        medic, kits = intelligence_medicine(rest.resting[name]), [rest.source(name, kit) for kit in EASIER_BY]
        tiers = len(TIERS) if settings.treatment_mends == "fully" else 1
        yield Step(name, key, treat, patient, medic, dose, item, kits, tiers).on(
            settings.basis("treatment_mends")
        )
    if item.hp:
        yield Step(
            name, f"{key}.hp", soothe, f"{key}.hp", dose.item, item.hp, helped, sheet.hp, sheet.exhaustion
        )


def check(draft: Draft, parts: Parts) -> None:
    """Check the patients, limbs and items that the plan names."""
    carers: dict[tuple[str, str], str] = {}
    for name, part in parts.items():
        for number, each in enumerate(part.treat or (), start=1):
            path, who = f"{name}.treat.{number}", each.who or name
            if _can_be_treated(draft, parts, who, path) and each.limb:
                _check_limb(draft, name, (who, each.limb), carers, path)
            if each.item and draft.claim(name, each.item, path):
                check_kind(draft, name, each.item, "medical", path)


def _can_be_treated(draft: Draft, parts: Parts, who: str, path: str) -> bool:
    if not draft.takes_part(who, path):
        return False
    if draft.resting[who].is_robot:
        draft.refuse(path, f"{who} is a robot, which only the repair activity can mend")
        return False
    if draft.kind.name == "long" and parts[who].do != "sleep":
        draft.forbid(path, f"only sleepers can be treated in a Long Rest; {who} would have to sleep")
    return True


def _check_limb(
    draft: Draft, name: str, injury: tuple[str, str], carers: dict[tuple[str, str], str], path: str
) -> None:
    who, limb = injury
    if limb not in (crippled := draft.resting[who].limbs.crippled):
        draft.refuse(path, f"{who} has no {spoken(limb)} injury. {hint('', crippled)}".strip())
    elif injury in carers:
        reject = draft.refuse if carers[injury] == name else draft.forbid
        reject(path, f"an injury is treated once a rest, and {carers[injury]} already treats this one")
    carers[injury] = name


def choose(draft: Draft, parts: Parts) -> None:
    """Fill in what the named treatments leave open. The ablest carers then take the worst injuries left."""
    taken = {(t.who or n, str(t.limb)) for n, part in parts.items() for t in part.treat or () if t.limb}
    for name, part in parts.items():
        if part.treat:
            named = (_completed(draft, name, n, each, taken) for n, each in enumerate(part.treat, start=1))
            parts[name] = part.but(treat=tuple(named))
    carers = [name for name, part in parts.items() if part.do == "care"]
    sleepers = [
        name for name, part in parts.items() if part.do == "sleep" and not draft.resting[name].is_robot
    ]
    for name in sorted(carers, key=lambda name: -intelligence_medicine(draft.resting[name]).plus.total):
        if not sleepers:
            draft.warn("idle", name, f"Nobody sleeps, so {name} has nobody to care for. Try {name}=sleep")
        if parts[name].treat is None:
            parts[name] = parts[name].but(treat=tuple(_rounds(draft, name, sleepers, taken)))


def _completed(
    draft: Draft, name: str, number: int, each: Treatment, taken: set[tuple[str, str]]
) -> Treatment:
    path, who = f"{name}.treat.{number}", each.who or name
    if who not in draft.resting or draft.resting[who].is_robot:
        return each.but(who=who)
    worst = next((limb for _, limb in _worst_first(draft, [who], taken)), None)
    limb, item = each.limb or worst, each.item or _best_item(draft, name)
    if limb is None:
        draft.refuse(path, f"{who} has no injury left to treat")
    else:
        taken.add((who, limb))
    if item is None:
        draft.refuse(path, f"{name} has no medical item to hand", "shortage")
    return each.but(who=who, limb=limb, item=item)


def _rounds(draft: Draft, name: str, sleepers: list[str], taken: set[tuple[str, str]]) -> Iterator[Treatment]:
    for who, limb in _worst_first(draft, sleepers, taken):
        if item := _best_item(draft, name):
            taken.add((who, limb))
            yield Treatment.model_construct(who=who, limb=limb, item=item)


def _worst_first(draft: Draft, names: list[str], taken: set[tuple[str, str]]) -> list[tuple[str, str]]:
    tiers = {
        (who, name): limb.tier for who in names for name, limb in draft.resting[who].limbs.crippled.items()
    }
    return sorted((injury for injury in tiers if injury not in taken), key=lambda injury: -tiers[injury])


def _best_item(draft: Draft, name: str) -> str | None:
    items = [
        *to_hand(draft, draft.party.supplies, "medical"),
        *to_hand(draft, draft.resting[name].pack, "medical"),
    ]
    if not items:
        return None
    best = min(items, key=lambda i: (HARDER_BY[draft.party.item(i).quality], -draft.party.item(i).hp.mean))
    return draft.claim_by_default(name, best)
