"""Actions on a character's health, as steps that a campaign and a journey both play."""

from collections.abc import Mapping

from bedroll.engine.kernel.cells import Count, Pool
from bedroll.engine.kernel.dice import Dice
from bedroll.engine.kernel.steps import Step
from bedroll.engine.kernel.table import Table
from bedroll.engine.party.sheets import AnyParty, Who
from bedroll.engine.rests.ruleset import AnyRuleset
from bedroll.schema.forms import Natural
from bedroll.schema.reading import tidy
from bedroll.schema.shapes import shape_of


def read_amounts(ruleset: AnyRuleset, party: AnyParty, amounts: Mapping[str, object]) -> dict[str, Dice]:
    """Names and amounts as someone typed them."""
    given = tidy(shape_of(dict[Who, Natural]), amounts, menus=ruleset.menus(party))
    return {name: Dice(plus=amount) for name, amount in given.items()}


def damage(ruleset: AnyRuleset, party: AnyParty, name: str, amount: Dice) -> Step:
    sheet = party.characters[name]
    temporary = getattr(sheet, ruleset.temporary_health) if ruleset.temporary_health else None
    return Step(name, "damage", _take_damage, ruleset.health_of(sheet), temporary, amount)


def _take_damage(table: Table, health: Pool, temporary: Count | None, amount: Dice) -> None:
    """Damage takes temporary health first, and stops at 0."""
    total = max(0, table.roll("damage", "Damage", amount).total)
    absorbed = min(total, temporary.value) if temporary else 0
    changes = absorbed or min(total, health.value)
    if temporary:
        temporary.lose(absorbed)
    health.lose(total - absorbed)
    table.say(f"{total} damage" if changes else f"{total} damage changes nothing")
