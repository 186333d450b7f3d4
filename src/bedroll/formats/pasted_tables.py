"""From a random table as people paste it, such as `1-3 Wolves`, to a rule file that holds only that table."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bedroll.engine.party.sheets import RuleText
from bedroll.formats.yaml_writing import yaml_text
from bedroll.schema.errors import Invalid, Problem
from bedroll.schema.names import quoted
from bedroll.schema.scalars import plain_spaces, read_name

_NUMBERED = re.compile(r"([0-9]{1,4})(?: ?(?:[-\u2010-\u2015\u2212]|to) ?([0-9]{1,4})|\+)?[.:)]?[\s|]+(.+)")
_DICE = re.compile(r"\b([0-9]{0,2})[dD]([0-9]{1,4})\b")
_BORDER = " \t|"
_RULING = re.compile(r"[-:=| ]*")
_LEADER = re.compile(r"^[-*\u2022\u2013\u2014:] +")


class _Row(NamedTuple):
    line: int
    lowest: int
    highest: int
    text: str


def file_name(table: str) -> str:
    return f"table {table}"


def pasted_table(name: str, pasted: str) -> RuleText:
    """A row that ends in ! is a threat. Any other is told to the GM alone, as it may give things away."""
    name, lines = read_name(name), list(_lines(pasted))
    numbered = [number for number, line in lines if _NUMBERED.fullmatch(line)]
    if not lines:
        raise Invalid.because("this table has no rows; write one on each line, such as 1-3 Wolves")
    heading = lines.pop(0)[1] if numbered and lines[0][0] != numbered[0] else ""
    if numbered:
        rows = _numbered_rows(lines)
    else:
        rows = [_Row(number, place, place, line) for place, (number, line) in enumerate(lines, start=1)]
    table = {"about": heading} if heading else {}
    entries = {"roll": _dice(heading, rows), "rows": dict(map(_entry, rows))}
    return RuleText(file_name(name), yaml_text({"name": file_name(name), "tables": {name: table | entries}}))


def _lines(pasted: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(plain_spaces(pasted.removeprefix("\ufeff")).splitlines(), start=1):
        if not _RULING.fullmatch(line := line.strip(_BORDER)):
            yield number, line


def _numbered_rows(lines: list[tuple[int, str]]) -> list[_Row]:
    """A line without a number goes on from the one above, as when a page of a book is copied."""
    rows: list[_Row] = []
    for number, line in lines:
        if match := _NUMBERED.fullmatch(line):
            lowest, highest = (
                100 if each == "00" else int(each) for each in (match[1], match[2] or match[1])
            )
            wanted = rows[-1].highest + 1 if rows else lowest
            if lowest != wanted or highest < lowest:
                raise _mistake(number, f"{quoted(line)} should start at {wanted}, and count upwards")
            rows.append(_Row(number, lowest, highest, match[3]))
        elif rows:
            rows[-1] = rows[-1]._replace(text=f"{rows[-1].text} {line}")
        else:
            raise _mistake(number, f"{quoted(line)} has no number, and later rows do; number all or none")
    return rows


def _dice(heading: str, rows: list[_Row]) -> str:
    """Those that the heading names, or else those that give just these results, such as 2d6 for 2 to 12."""
    lowest, highest = rows[0].lowest, rows[-1].highest
    if named := _DICE.search(heading):
        count, sides = int(named[1] or 1), int(named[2])
        if (count, count * sides) != (lowest, highest):
            raise _mistake(rows[-1].line, f"the rows run from {lowest} to {highest}, and {named[0]} does not")
    elif not lowest or highest % lowest or lowest == highest > 1:
        raise _mistake(rows[0].line, f"no dice give {lowest} to {highest}; number the rows from 1")
    return f"{lowest}d{highest // lowest}"


def _entry(row: _Row) -> tuple[str, dict[str, str]]:
    text = " ".join(_LEADER.sub("", row.text).split()).replace("{", "{{").replace("}", "}}")
    results = f"{row.lowest}-{row.highest}" if row.highest > row.lowest else str(row.lowest)
    return results, {"threat" if text.endswith("!") else "whisper": text}


def _mistake(line: int, message: str) -> Invalid:
    return Invalid(Problem("invalid", "", message, place=f"line {line}"))
