"""Health, energy and Resolve, regained block by block."""

from collections.abc import Iterator
from typing import NamedTuple, get_args

from bedroll.engine import Amount, Basis, Cell, Dice, Pool, Seen, Step, Table, bonus
from bedroll.rulesets.intervals import effort, kinds
from bedroll.rulesets.intervals.effort import Overwork
from bedroll.rulesets.intervals.plan import Draft, PoolName, Rest
from bedroll.rulesets.intervals.sheet import Settings, Sheet

POOLS: tuple[PoolName, ...] = get_args(PoolName)
LUCK_ALONE = Dice()


class Rate(NamedTuple):
    """What one block gives to one pool."""

    dice: Dice
    luck: Amount
    why: str = ""
    basis: Basis = "book"

    def restore(self, table: Table, pool: Pool, key: str, text: str) -> None:
        table.heal(pool, table.roll(key, text, self.dice, self.luck), self.why, self.basis)


def short_block(
    table: Table,
    block: int,
    pools: dict[PoolName, Pool],
    rates: dict[PoolName, Rate],
    into: PoolName | None,
    overwork: Seen[Overwork | None],
    gained: Cell[bool],
) -> None:
    """Each half hour restores health or energy, chosen before the roll."""
    if not any(pool.missing for pool in pools.values()) or _is_forfeit(table, block, overwork):
        return
    if into is None or into not in pools:
        into = _choose(table, block, pools, rates)
    if pools[into].missing:
        rates[into].restore(table, pools[into], f"block.{block}", f"{into} for block {block}")
        gained.value = True
    else:
        table.say("already full", about=pools[into])


def long_block(
    table: Table, block: int, what: str, pool: Pool, rate: Rate, overwork: Seen[Overwork | None]
) -> None:
    """Each interval restores health, energy and Resolve, each on its own."""
    if pool.missing and not _is_forfeit(table, block, overwork, pool):
        rate.restore(table, pool, f"{what}.{block}", f"{what} for block {block}")


def _choose(table: Table, block: int, pools: dict[PoolName, Pool], rates: dict[PoolName, Rate]) -> PoolName:
    """The default is health until it is full, then energy."""
    if "energy" not in pools:
        return "health"
    little = "" if rates["energy"].dice else ", Luck alone"
    text = f"block {block} into health ({pools['health']}) or energy ({pools['energy']}{little})?"
    return table.choose(f"into.{block}", text, POOLS, "health" if pools["health"].missing else "energy")


def _is_forfeit(table: Table, block: int, overwork: Overwork | None, pool: Pool | None = None) -> bool:
    if forfeit := effort.forfeits(overwork):
        table.say(f"block {block} is forfeited by working for more than half of the rest", about=pool)
    return forfeit


def steps(rest: Rest, block: int) -> Iterator[tuple[Step, bool]]:
    """One block's steps, each with whether it may need an answer."""
    settings, short = rest.party.house_rules, rest.kind.name == "short"
    night = settings.is_night(rest.start + (block - 1) * kinds.block_length(rest))
    basis: Basis = "reading" if rest.kind.name == "extended" else "book"
    for name, sheet, part in rest.parts():
        overwork, rates = effort.overwork(rest, name), _rates(settings, sheet, short, night)
        pools: dict[PoolName, Pool] = {what: pool for what in POOLS if (pool := getattr(sheet, what))}
        if short:
            gained = kinds.gained_from(rest, name, block)
            step = Step(name, f"block.{block}", short_block, block, pools, rates, part.into, overwork, gained)
            yield step.standing(), True
            continue
        gains: list[tuple[str, Pool, Rate]] = [(what, pool, rates[what]) for what, pool in pools.items()]
        if sheet.resolve:
            gains.append(("resolve", sheet.resolve, Rate(LUCK_ALONE, bonus("Luck", sheet.luck_mod))))
        for what, pool, rate in gains:
            step = Step(name, f"{what}.{block}", long_block, block, what, pool, rate, overwork)
            yield step.on(basis).standing(), bool(rate.dice.sides)


def _rates(settings: Settings, sheet: Sheet, short: bool, night: bool) -> dict[PoolName, Rate]:
    """The rest's dice plus Luck, except that at night a mage regains only Luck as energy."""
    luck, die = bonus("Luck", sheet.luck_mod), "short_die" if short else "long_die"
    health = energy = Rate(getattr(settings, die), luck, basis=settings.basis(die))
    if sheet.mage and night:
        energy = Rate(LUCK_ALONE, luck, "a mage at night", settings.basis("dawn", "dusk"))
    elif sheet.mage:
        energy = energy._replace(why="a mage in the morning", basis=settings.basis(die, "dawn", "dusk"))
    if sheet.mage and not short and settings.mage_long_rest_health:
        health = health._replace(basis=settings.basis(die, otherwise="reading"))
    elif sheet.mage and not short:
        health = Rate(LUCK_ALONE, Amount(), "a mage regains none on this rest", "house_rule")
    return {"health": health, "energy": energy}


def check_choice(draft: Draft, name: str, sheet: Sheet, into: PoolName | None) -> None:
    if into is None or draft.kind.name != "short":
        return
    chosen, other = (sheet.health, sheet.energy) if into == "health" else (sheet.energy, sheet.health)
    path = f"{name}.into"
    if chosen is None:
        draft.refuse(path, f"{name}'s energy is not tracked. Set it first, such as {name}.energy=8/20")
    elif not chosen.missing and other and other.missing:
        instead = "energy" if into == "health" else "health"
        draft.warn("wasted", path, f"{name}'s {into} is full, so the rest is wasted. Try {path}={instead}")
