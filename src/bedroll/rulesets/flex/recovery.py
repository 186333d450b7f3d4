"""Life, power and boost dice."""

from collections.abc import Iterator
from functools import partial

from bedroll.engine import Aside, Count, Figure, Pool, Step, Table, bonus, refill_uses
from bedroll.rulesets.flex.plan import Rest
from bedroll.rulesets.flex.sheet import Sheet
from bedroll.rulesets.flex.strength import Strength


def regain_life(table: Table, life: Pool, physical: Strength, base: int, regained: Figure) -> None:
    """The hurt regain their Physical Strength die plus 5, whatever deficiencies they have."""
    if life.missing:
        roll = partial(
            physical.roll, key="life", purpose="to regain life", plus=bonus("base", base), enough=life.missing
        )
        table.heal(life, regained.of(table, roll, "life"))


def replenish_power(table: Table, power: Pool, regained: Figure) -> None:
    """Power returns to its maximum."""
    if power.missing and regained:
        table.heal(power, regained.of(table, bonus("the maximum", power.max)), "replenished")
    elif power.missing:
        power.fill()
        table.say("replenished")


def reset_boosts(table: Table, boosts: Count, usual: int, number: Figure) -> None:
    """Boost dice rise to the base number, and anyone above it keeps what they hold."""
    base = number.number(table, usual)
    if boosts.value < base:
        boosts.value = base
        table.say("back to the base number")
    elif boosts.value > base:
        table.say(Aside(f"those above the base of {base} are kept"), about=boosts)


def life(rest: Rest, name: str, sheet: Sheet) -> Iterator[Step]:
    settings = rest.party.house_rules
    physical, regained = Strength.of(sheet, "ps_die"), rest.amount("life_regained", name)
    step = Step(name, "life", regain_life, sheet.life, physical, settings.base_life, regained)
    yield step.on(settings.basis("base_life"))


def power(rest: Rest, name: str, sheet: Sheet) -> Iterator[Step]:
    if sheet.power:
        yield Step(name, "power", replenish_power, sheet.power, rest.amount("power_regained", name))


def uses(rest: Rest, name: str, sheet: Sheet) -> Iterator[Step]:
    return refill_uses(rest, name)


def boosts(rest: Rest, name: str, sheet: Sheet) -> Iterator[Step]:
    yield Step(name, "boosts", reset_boosts, sheet.boosts, sheet.base_boosts, rest.amount("boost_dice", name))
