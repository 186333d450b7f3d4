"""Recovery, Cripple Thresholds and mending."""

from collections.abc import Iterator

from bedroll.engine import Amount, Cell, Count, Dice, Pool, Seen, Step, Table, bonus, spoken
from bedroll.rulesets.wasteland import camp
from bedroll.rulesets.wasteland.exhaustion import Tester, endurance_survival, exhaustion_of, healing
from bedroll.rulesets.wasteland.plan import Rest
from bedroll.rulesets.wasteland.sheet import Injury, Limb

D8 = Dice.read("1d8")
LIMBS = 6
DIFFICULTY: dict[Injury, int] = {"minor": 10, "major": 15, "incapacitation": 20}


def recover(
    table: Table,
    hp: Pool,
    die: Dice,
    plus: Amount,
    faster_healing: int,
    poor_camp: Seen[tuple[camp.Camp, int] | None],
    exhaustion: Seen[Count],
    passive: Cell[int],
) -> None:
    """The Recovery die and END; for a sleeper, also Faster Healing and the carer's Medicine."""
    if poor_camp and poor_camp[0].value == "failed":
        plus += bonus("Failed Camp", -poor_camp[1])
    amount = table.roll("recovery", "Recovery", die, plus)
    if faster_healing:
        amount += table.roll("faster_healing", "Faster Healing", D8 * faster_healing).called("Faster Healing")
    amount = healing(amount, exhaustion)
    table.heal(hp, amount)
    passive.value += amount.total


def knit(table: Table, passive: Seen[Cell[int]], limbs: list[tuple[Pool, Cell[Injury]]]) -> None:
    """The meal and Recovery, divided by six, go to the threshold of each limb that is not Crippled."""
    share = passive.value // LIMBS
    hurt = [threshold for threshold, injury in limbs if injury.value == "none" and threshold.missing]
    for threshold in hurt:
        threshold.gain(share)
    if hurt and share:
        table.say(f"{passive.value} healing ÷ {LIMBS} limbs", "reading")


def mend(table: Table, key: str, text: str, limb: Limb, tester: Tester) -> None:
    """One try for a Crippled limb; success eases it by a tier."""
    if limb.crippled:
        verdict = table.test(key, text, tester.against(DIFFICULTY[limb.injury.value]))
        if verdict:
            limb.ease()
        table.say(verdict)


def passive_healing(rest: Rest, name: str) -> Cell[int]:
    """What the meal and Recovery came to, before the HP maximum cut them."""
    return rest.scratch(f"{name}.passive healing", 0)


def recoveries(rest: Rest) -> Iterator[Step]:
    settings, penalty = rest.party.house_rules, rest.party.house_rules.failed_camp_penalty
    poor_camp = (camp.result(rest), penalty) if penalty and rest.plan.place == "wilderness" else None
    care = max((sheet.medicine for _, sheet, part in rest.parts() if part.do == "care"), default=0)
    for name, sheet, part in rest.parts():
        asleep, plus = part.do == "sleep", bonus("END", sheet.end_mod)
        die = settings.sleep_die if asleep else None if sheet.is_robot else settings.awake_die
        if die is None:
            continue
        plus, ranks = (plus + bonus("care", care), sheet.rank("Faster Healing")) if asleep else (plus, 0)
        basis = settings.basis(
            "sleep_die" if asleep else "awake_die", *["failed_camp_penalty"] * bool(poor_camp)
        )
        exhaustion, passive = exhaustion_of(sheet), passive_healing(rest, name)
        yield Step(name, "recovery", recover, sheet.hp, die, plus, ranks, poor_camp, exhaustion, passive).on(
            basis
        )


def thresholds(rest: Rest) -> Iterator[Step]:
    for name, sheet in rest.resting.items():
        if limbs := [(limb.threshold, limb.injury) for limb in sheet.limbs.named.values() if limb.threshold]:
            yield Step(name, "thresholds", knit, passive_healing(rest, name), limbs)


def mending(rest: Rest) -> Iterator[Step]:
    for name, sheet, part in rest.parts():
        for limb_name, limb in sheet.limbs.crippled.items() if part.do == "sleep" else ():
            key, text = f"mend.{limb_name}", f"mending the {spoken(limb_name)}"
            yield Step(name, key, mend, key, text, limb, endurance_survival(sheet))
