"""Life, power and boost dice."""

from collections.abc import Iterator

from bedroll.engine import Count, Pool, Step, Table, bonus, refill_uses
from bedroll.rulesets.flex.plan import Rest
from bedroll.rulesets.flex.sheet import Sheet
from bedroll.rulesets.flex.strength import Strength


def regain_life(table: Table, life: Pool, physical: Strength, base: int) -> None:
    """The hurt regain their Physical Strength die plus 5, whatever deficiencies they have."""
    if life.missing:
        table.heal(life, physical.roll(table, "life", "to regain life", bonus("base", base)))


def replenish_power(table: Table, power: Pool) -> None:
    """Power returns to its maximum."""
    if power.missing:
        power.fill()
        table.say("replenished")


def reset_boosts(table: Table, boosts: Count, base: int) -> None:
    """Boost dice rise to the base number, and anyone above it keeps what they hold."""
    if boosts.value < base:
        boosts.value = base
        table.say("back to the base number")
    elif boosts.value > base:
        table.say(f"those above the base of {base} are kept", about=boosts)


def life(rest: Rest, name: str, sheet: Sheet) -> Iterator[Step]:
    settings = rest.party.house_rules
    step = Step(name, "life", regain_life, sheet.life, Strength.of(sheet, "ps_die"), settings.base_life)
    yield step.on(settings.basis("base_life"))


def power(rest: Rest, name: str, sheet: Sheet) -> Iterator[Step]:
    if sheet.power:
        yield Step(name, "power", replenish_power, sheet.power)


def uses(rest: Rest, name: str, sheet: Sheet) -> Iterator[Step]:
    return refill_uses(rest, name)


def boosts(rest: Rest, name: str, sheet: Sheet) -> Iterator[Step]:
    yield Step(name, "boosts", reset_boosts, sheet.boosts, sheet.base_boosts)
