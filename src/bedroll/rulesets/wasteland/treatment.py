"""Treating injuries with medical items."""

from collections.abc import Iterator
from dataclasses import dataclass

from bedroll.engine import Count, Pool, Seen, Source, Step, Table, bonus, hint, spoken
from bedroll.rulesets.wasteland.exhaustion import Tester, healing, intelligence_medicine
from bedroll.rulesets.wasteland.items import DOCTORS_BAG, FIRST_AID_KIT, Definition
from bedroll.rulesets.wasteland.plan import Draft, Parts, Rest, Treatment
from bedroll.rulesets.wasteland.rations import check_kind, to_hand
from bedroll.rulesets.wasteland.recovery import DIFFICULTY
from bedroll.rulesets.wasteland.sheet import TIERS, Limb

HARDER_BY = {"proper": 0, "adequate": 3, "improvised": 6}
EASIER_BY = {DOCTORS_BAG: 5, FIRST_AID_KIT: 2}


@dataclass(frozen=True, slots=True)
class Patient:
    key: str
    whose_limb: str
    limb: Limb
    hp: Pool | None  # left out where the item heals none, which keeps the odds small
    exhaustion: Seen[Count]
    is_self: bool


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
        return table.say(f"{patient.whose_limb} has healed, so the {dose.item} is saved")
    if not dose.take():
        return table.say(f"there is no {dose.item} left for {patient.whose_limb}")
    table.say(f"used on {patient.whose_limb}")
    kit = next((kit.item for kit in kits if kit.count), "")
    difficulty = DIFFICULTY[patient.limb.injury.value] + HARDER_BY[item.quality] - EASIER_BY.get(kit, 0)
    text = f"treating {patient.whose_limb} ({_difficulty_in_words(patient.limb, item, kit)})"
    verdict = table.test(patient.key, text, medic.against(difficulty, disadvantage=patient.is_self))
    if verdict:
        patient.limb.ease(tiers)
    table.say(verdict, "reading")
    if verdict and patient.hp:
        amount = table.roll(f"{patient.key}.hp", dose.item, item.hp)
        table.heal(patient.hp, healing(amount, patient.exhaustion), dose.item)
    return None


def _difficulty_in_words(limb: Limb, item: Definition, kit: str) -> str:
    injury = bonus(limb.injury.value, DIFFICULTY[limb.injury.value])
    return str(injury + bonus(item.quality, HARDER_BY[item.quality]) + bonus(kit, -EASIER_BY.get(kit, 0)))


def steps(rest: Rest) -> Iterator[Step]:
    settings = rest.party.house_rules
    tiers = len(TIERS) if settings.treatment_mends == "fully" else 1
    for name, sheet, part in rest.parts():
        for each in part.treat or ():
            if each.who not in rest.resting or each.limb is None or each.item is None:
                continue
            other, item = rest.resting[each.who], rest.party.item(each.item)
            key, whose = f"treat.{each.who}.{each.limb}", f"{each.who}'s {spoken(each.limb)}"
            hp = other.hp if item.hp else None
            patient = Patient(key, whose, other.limbs.named[each.limb], hp, other.exhaustion, other is sheet)
            medic, dose = intelligence_medicine(sheet), rest.source(name, each.item)
            kits = [rest.source(name, kit) for kit in EASIER_BY]
            yield Step(name, key, treat, patient, medic, dose, item, kits, tiers).on(
                settings.basis("treatment_mends")
            )


def plan(draft: Draft, parts: Parts) -> None:
    """Check the treatments that are named. Carers without a list then take the worst injuries left."""
    taken: dict[tuple[str, str], str] = {}
    for name, part in parts.items():
        if part.treat:
            named = (
                _checked(draft, parts, name, n, each, taken) for n, each in enumerate(part.treat, start=1)
            )
            parts[name] = part.but(treat=tuple(filter(None, named)))
    carers = [name for name, part in parts.items() if part.do == "care"]
    sleepers = [
        name for name, part in parts.items() if part.do == "sleep" and not draft.resting[name].is_robot
    ]
    if carers and not sleepers:
        draft.warn(
            "idle", carers[0], f"nobody sleeps, so {carers[0]} has nobody to care for. Try {carers[0]}=sleep"
        )
    free = sorted(
        (n for n in carers if parts[n].treat is None),
        key=lambda n: -intelligence_medicine(draft.resting[n]).plus.total,
    )
    for name in free:
        treatments = []
        for who, limb in _worst_first(draft, sleepers, taken):
            if item := _best_item(draft, name):
                taken[who, limb] = name
                treatments.append(Treatment.model_construct(who=who, limb=limb, item=item))
        parts[name] = parts[name].but(treat=tuple(treatments))


def _checked(
    draft: Draft, parts: Parts, name: str, number: int, each: Treatment, taken: dict[tuple[str, str], str]
) -> Treatment | None:
    path, who = f"{name}.treat.{number}", each.who or name
    if not draft.takes_part(who, path):
        return None
    patient, untreated = draft.resting[who], [limb for _, limb in _worst_first(draft, [who], taken)]
    limb = each.limb or (untreated[0] if untreated else None)
    if patient.is_robot:
        draft.refuse(path, f"{who} is a robot, which only the repair activity can mend")
    elif limb is None or not patient.limbs.named[limb].crippled:
        draft.refuse(
            path, f"{who} has no {spoken(limb or 'untreated')} injury. {hint('', untreated)}".strip()
        )
    elif (who, limb) in taken:
        reject = draft.refuse if taken[who, limb] == name else draft.forbid
        reject(path, f"an injury is treated once a rest, and {taken[who, limb]} already treats this one")
    if draft.kind.name == "long" and parts[who].do != "sleep" and not patient.is_robot:
        draft.forbid(path, f"only sleepers can be treated in a Long Rest; {who} would have to sleep")
    item = each.item or _best_item(draft, name)
    if item is None:
        draft.refuse(path, f"{name} has no medical item to hand", "shortage")
    elif each.item and draft.claim(name, item, path):
        check_kind(draft, name, item, "medical", path)
    taken[who, limb or ""] = name
    return each.but(who=who, limb=limb, item=item)


def _worst_first(draft: Draft, names: list[str], taken: dict[tuple[str, str], str]) -> list[tuple[str, str]]:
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
