"""What each character gets as a rest ends."""

from collections.abc import Iterator

from bedroll.engine import Count, Pool, Step, Table, bonus, refill_uses
from bedroll.rulesets.srd5 import hit_dice, spells
from bedroll.rulesets.srd5.plan import Rest


def refill(table: Table, pool: Pool, why: str) -> None:
    """HP and spell slots come back in full on a Long Rest, and pact slots on either rest."""
    if pool.missing:
        pool.fill()
        table.say(why)


def heal_half(table: Table, hp: Pool) -> None:
    """By a house rule, a Long Rest heals half the HP maximum, rounded down."""
    if hp.missing:
        table.heal(hp, bonus("half the maximum", hp.max // 2), "Long Rest")


def end_temp_hp(table: Table, temp_hp: Count) -> None:
    """Temporary HP last until a Long Rest is over."""
    if temp_hp.value:
        temp_hp.value = 0
        table.say("they end with a Long Rest")


def ease_exhaustion(table: Table, exhaustion: Count, fed: bool) -> None:
    """A Long Rest takes away one level of Exhaustion from someone who has had food and drink."""
    if exhaustion.value and fed:
        exhaustion.lose(1)
        table.say("Long Rest")
    elif exhaustion.value:
        table.say("no food and drink", about=exhaustion)


def after_short_rest(rest: Rest, name: str) -> Iterator[Step]:
    if pact_slots := rest.resting[name].pact_slots:
        yield Step(name, "pact slots", refill, pact_slots, "Short Rest")
    yield from spells.arcane_recovery(rest, name)
    yield from refill_uses(rest, name, "short")


def after_long_rest(rest: Rest, name: str) -> Iterator[Step]:
    sheet, healed = rest.resting[name], rest.party.house_rules.long_rest_hp
    if healed == "all":
        yield Step(name, "hp", refill, sheet.hp, "Long Rest")
    elif healed == "half":
        yield Step(name, "hp", heal_half, sheet.hp).on("house_rule")
    yield Step(name, "temp hp", end_temp_hp, sheet.temp_hp)
    yield Step(name, "exhaustion", ease_exhaustion, sheet.exhaustion, bool(rest.plan.characters[name].fed))
    yield from hit_dice.regaining(rest, name)
    for level, slots in sheet.slots.items():
        yield Step(name, f"slots.{level}", refill, slots, "Long Rest")
    if sheet.pact_slots:
        yield Step(name, "pact slots", refill, sheet.pact_slots, "Long Rest")
    yield from refill_uses(rest, name)
