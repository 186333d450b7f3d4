"""What the party gets as a rest ends."""

from collections.abc import Iterator

from bedroll.engine import Basis, Count, Figure, Pool, Step, Table, bonus, refill_uses
from bedroll.rulesets.srd5.exhaustion import Maximum, maximum_after
from bedroll.rulesets.srd5.plan import Rest, benefiting, benefits


def refill(table: Table, pool: Pool, why: str) -> None:
    if pool.missing:
        pool.fill()
        table.say(why)


def restore(table: Table, pool: Pool) -> None:
    """A Long Rest leaves slots at their maximum, whether they were below it or above."""
    if pool.value != pool.max:
        why = "Long Rest" if pool.missing else "Long Rest, down to the maximum"
        pool.value = pool.max
        table.say(why)


def long_rest_hp(share: str, most: int) -> int:
    """The HP that a Long Rest heals: the whole maximum or, by a house rule, half of it or none."""
    return {"all": most, "half": most // 2, "none": 0}[share]


def heal(table: Table, hp: Pool, maximum: Maximum, share: str, healing: Figure) -> None:
    """A Long Rest heals up to the HP maximum, and leaves nobody above it."""
    most = maximum.of(hp)
    healed = long_rest_hp(share, most)
    if hp.value > most:
        hp.value = most
        table.say(maximum.explain("Long Rest, down to the maximum"))
    elif hp.value < most and healing:
        usual = bonus("the maximum" if share == "all" else "half the maximum", healed)
        basis: Basis = "book" if share == "all" else "house_rule"
        maximum.heal(table, hp, healing.of(table, usual), "Long Rest", basis)
    elif hp.value < most and share == "all":
        hp.value = most
        table.say(maximum.explain("Long Rest"))
    elif hp.value < most and share == "half":
        maximum.heal(table, hp, bonus("half the maximum", healed), "Long Rest", "house_rule")


def end_temp_hp(table: Table, temp_hp: Count) -> None:
    """Temporary HP last until a Long Rest is over."""
    if temp_hp.value:
        temp_hp.value = 0
        table.say("they end with a Long Rest")


def hp(rest: Rest) -> Iterator[Step]:
    for name, sheet in rest.resting.items():
        share, healing = rest.party.house_rules.long_rest_hp, rest.amount("long_rest_hp", name)
        yield Step(name, "hp", heal, sheet.hp, maximum_after(rest, name), share, healing)


def temp_hp(rest: Rest) -> Iterator[Step]:
    for name, sheet in rest.resting.items():
        yield Step(name, "temp hp", end_temp_hp, sheet.temp_hp)


def slots(rest: Rest) -> Iterator[Step]:
    for name, sheet in rest.resting.items():
        for level, pool in sheet.slots.items():
            yield Step(name, f"slots.{level}", restore, pool)


def pact_slots(rest: Rest) -> Iterator[Step]:
    """Pact slots come back on either rest."""
    for name, sheet in benefiting(rest).items():
        if sheet.pact_slots and benefits(rest) == "long":
            yield Step(name, "pact slots", restore, sheet.pact_slots)
        elif sheet.pact_slots:
            yield Step(name, "pact slots", refill, sheet.pact_slots, "Short Rest")


def resets(rest: Rest) -> Iterator[Step]:
    for name in benefiting(rest):
        yield from refill_uses(rest, name)
