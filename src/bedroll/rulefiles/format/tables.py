"""Reading a random table, and checking that its rows fit its dice."""

import math
import re
from collections.abc import Mapping
from itertools import pairwise

from bedroll.rulefiles.format import keys
from bedroll.rulefiles.format.entries import Entry
from bedroll.rulefiles.language import tree
from bedroll.rulefiles.language.parsing import parse_block, parse_formula
from bedroll.rulefiles.language.tree import Node, Row
from bedroll.rulefiles.language.vocabulary import RandomTable
from bedroll.rulefiles.mistakes import Mistake
from bedroll.schema.names import quoted, some_of
from bedroll.schema.scalars import plain_signs

_RESULTS = re.compile(r"(-?[0-9]{1,7}) ?(?:(\+)|(-) ?(-?[0-9]{1,7})?)?")


def read_table(entry: Entry) -> RandomTable:
    record, mistakes = entry.record(keys.TABLE), entry.mistakes
    roll, rows, before = None, list[Row](), len(mistakes)
    with mistakes.noting():
        if not ("roll" in record and "rows" in record):
            raise Mistake(entry.spot, "a table needs a roll, such as roll: d6, and its rows")
        roll = parse_formula(record["roll"].code(), mistakes)
    for row in record["rows"].entries() if "rows" in record else ():
        with mistakes.noting():
            rows.append(_row(row))
    if roll and len(mistakes) == before:
        with mistakes.noting():
            _check_rows(entry, roll, rows)
    return RandomTable(entry.spot, entry.name(), roll, tuple(rows))


def _row(entry: Entry) -> Row:
    match = _RESULTS.fullmatch(plain_signs(entry.key))
    if not match or (match[4] and int(match[4]) < int(match[1])):
        raise Mistake(entry.spot, f"{quoted(entry.key)} is not a result; write it like 3, 1-3, 6+ or 2-")
    number, or_more, dash, last = int(match[1]), match[2], match[3], match[4]
    lowest = None if dash and not last else number
    highest = None if or_more else int(last or number)
    record = entry.record(keys.ROW) if isinstance(entry.data, Mapping) else {"text": entry}
    text, spot = "", entry.spot
    if "text" in record and record["text"].data is not None:
        text = record["text"].text()
        spot = next(record["text"].located(text), spot)
    body = parse_block(record["do"].code(), entry.mistakes) if "do" in record else ()
    return Row(entry.spot, lowest, highest, tree.Constant(spot, text), body)


def _check_rows(entry: Entry, roll: Node, rows: list[Row]) -> None:
    """Where the roll has more than dice and numbers in it, only the gaps between rows can be told."""
    ends = {row: (_or(row.lowest, -math.inf), _or(row.highest, math.inf)) for row in rows}
    in_order = sorted(rows, key=ends.__getitem__)
    for one, next_one in pairwise(in_order):
        if ends[next_one][0] <= ends[one][1]:
            raise Mistake(next_one.spot, f"this row overlaps the one on line {one.spot.line}")
    if not rows:
        raise Mistake(entry.spot, "this table has no rows")
    lowest, highest = _range(roll) or (ends[in_order[0]][0], ends[in_order[-1]][1])
    bounds = [(-math.inf, lowest - 1), *(ends[row] for row in in_order), (highest + 1, math.inf)]
    gaps = [(max(one[1] + 1, lowest), min(other[0] - 1, highest)) for one, other in pairwise(bounds)]
    missing = [
        f"{a:.0f}" if a == b else f"{a:.0f}-{b:.0f}" for a, b in gaps if a <= b and math.isfinite(a + b)
    ]
    if missing:
        raise Mistake(entry.spot, f"{roll.spot.text} can come to {some_of(missing)}, and no row has that")


def _or(bound: int | None, otherwise: float) -> float:
    return otherwise if bound is None else bound


def _range(roll: Node) -> tuple[int, int] | None:
    """The least and the most that a sum of dice and whole numbers can come to."""
    match roll:
        case tree.Constant(value=int(number)):
            return number, number
        case tree.SomeDice(count=tree.Constant(value=int(count)), sides=tree.Constant(value=int(sides))):
            return count, count * sides
        case tree.Negative() if inner := _range(roll.operand):
            return -inner[1], -inner[0]
        case tree.Sum():
            terms = [ends for ends in map(_range, roll.terms) if ends]
            if len(terms) == len(roll.terms):
                return sum(least for least, _ in terms), sum(most for _, most in terms)
    return None
