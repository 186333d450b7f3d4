"""Using an item between rests."""

from collections.abc import Iterator

from bedroll.engine import Count, Dice, Effect, Entries, ItemUse, Pool, Seen, Step, Table
from bedroll.rulesets.wasteland.exhaustion import exhaustion_of, healing, to_fill
from bedroll.rulesets.wasteland.items import OTHER, Definition
from bedroll.rulesets.wasteland.meals import BUFF


def restore(table: Table, hp: Pool, dice: Dice, exhaustion: Seen[Count]) -> None:
    if hp.is_full:
        table.say(f"{table.key} has nothing to heal", about=hp)
    else:
        amount = table.roll_up_to(to_fill(hp, exhaustion), table.key, table.key, dice)
        table.heal(hp, healing(amount.called(table.key), exhaustion))


def take_effect(table: Table, name: str, item: Definition, effects: Entries[Effect]) -> None:
    if item.buff:
        effects.put(item.buff, BUFF)
        table.say(f"from {name}", "reading")
    if item.side_effect and item.side_effect not in effects:
        effects.put(item.side_effect, Effect.model_construct())
        table.say(f"a side effect of {name}", "reading")


def steps(used: ItemUse) -> Iterator[Step]:
    item, sheet = used.party.definition(used.item) or OTHER, used.party.characters[used.on]
    if item.hp:
        yield Step(used.who, used.item, restore, sheet.hp, item.hp, exhaustion_of(sheet))
    yield Step(used.who, f"{used.item}.effects", take_effect, used.item, item, sheet.effects)
