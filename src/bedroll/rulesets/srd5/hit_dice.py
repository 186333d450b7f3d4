"""Spending Hit Dice, the Song of Rest, and getting Hit Dice back."""

from collections.abc import Iterator
from typing import NamedTuple, get_args

from bedroll.engine import Cell, Dice, Pool, Seen, Step, Table, bonus
from bedroll.rulesets.srd5.plan import Rest
from bedroll.rulesets.srd5.sheet import HitDie, Sheet

DICE: dict[str, Dice] = {size: Dice.read(size) for size in reversed(get_args(HitDie))}
AVERAGE = {size: die.mean for size, die in DICE.items()}
LEAST_HEALING = {"2014": 0, "2024": 1}
MOST_IN_ONE_REST = 100
STOP = "stop"

HitDice = dict[str, Pool]
"""By size, the largest first."""


class Healing(NamedTuple):
    """What goes into a character's Hit Die besides the roll."""

    con_mod: int
    least: int
    to_come: int  # HP that the rest will heal anyway

    def average(self, size: str) -> float:
        return max(self.least, AVERAGE[size] + self.con_mod)


def spend(table: Table, number: int, spent: Cell[int], hp: Pool, hit_dice: HitDice, healing: Healing) -> None:
    """A Hit Die heals its roll plus Constitution. Whether to spend another is decided after each roll."""
    left = [size for size, pool in hit_dice.items() if pool.value]
    if spent.value != number - 1 or not left or not hp.missing:
        return
    advice = left[0] if 0 < healing.average(left[0]) <= hp.missing - healing.to_come else STOP
    dice_left = " + ".join(f"{hit_dice[size].value}{size}" for size in left)
    to_come = f" with {healing.to_come} to come" if healing.to_come else ""
    question = f"Spend a Hit Die? HP {hp}{to_come}, {dice_left} left"
    size = table.choose(f"spend.{number}", question, (*left, STOP), advice)
    if size == STOP:
        table.say(f"keeps {dice_left}, at {hp} HP")
        return
    amount = table.roll(f"hit_die.{number}", "Hit Die", DICE[size], bonus("CON", healing.con_mod))
    spent.value = number
    hit_dice[size].lose(1)
    table.say("spent")
    table.heal(hp, amount.at_least(healing.least))


def hear_song(table: Table, spent: Seen[Cell[int]], hp: Pool, die: Dice, bard: str) -> None:
    """Whoever spent any Hit Dice heals one Song of Rest die more."""
    if spent.value and hp.missing:
        table.heal(hp, table.roll("song", "Song of Rest", die), f"{bard}'s Song of Rest")


def regain_all(table: Table, hit_dice: HitDice) -> None:
    """In 2024, a Long Rest returns every Hit Die."""
    if any(pool.missing for pool in hit_dice.values()):
        for pool in hit_dice.values():
            pool.fill()
        table.say("Long Rest")


def regain_half(table: Table, hit_dice: HitDice) -> None:
    """In 2014, a Long Rest returns half of one's total, rounded down but at least one, the largest first."""
    total = sum(pool.max for pool in hit_dice.values())
    due = left = max(1, total // 2)
    for pool in hit_dice.values():
        back = min(left, pool.missing)
        pool.gain(back)
        left -= back
    if left < due:
        table.say(f"Long Rest, up to {due} of {total}")


def largest_first(sheet: Sheet) -> HitDice:
    return dict(sorted(sheet.hit_dice.items(), key=lambda each: -AVERAGE[each[0]]))


def spending(rest: Rest, name: str, to_come: int = 0) -> Iterator[Step]:
    sheet, spent = rest.resting[name], rest.scratch(f"{name}.hit dice spent", 0)
    healing = Healing(sheet.con_mod, LEAST_HEALING[rest.party.house_rules.edition], to_come)
    hit_dice = largest_first(sheet)
    at_the_start = spent.value + sum(pool.value for pool in hit_dice.values())
    for number in range(1, min(at_the_start, MOST_IN_ONE_REST) + 1):
        yield Step(name, f"spend.{number}", spend, number, spent, sheet.hp, hit_dice, healing)
    songs = [(each.song_of_rest, bard) for bard, each in rest.resting.items() if each.song_of_rest]
    if songs and at_the_start:
        die, bard = max(songs, key=lambda song: song[0].mean)
        yield Step(name, "song", hear_song, spent, sheet.hp, die, bard)


def regaining(rest: Rest, name: str) -> Iterator[Step]:
    regain = regain_half if rest.party.house_rules.edition == "2014" else regain_all
    if hit_dice := largest_first(rest.resting[name]):
        yield Step(name, "hit dice", regain, hit_dice)
