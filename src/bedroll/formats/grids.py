"""Rows of text, as CSV files and workbooks both give them."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from bedroll.schema import limits
from bedroll.schema.errors import Invalid, Problem

SEPARATORS = ",;\t|"


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: list[str]


@dataclass(frozen=True)
class Grid:
    """The rows that are not empty. In a `typed` grid, a stray separator can shift a row's cells."""

    source: str
    rows: list[Row]
    typed: bool = False
    fault: Problem | None = None  # why the rows end early

    def place(self, row: Row, column: int | None = None) -> str:
        place = f"{self.source}, row {row.number}"
        return place if column is None else f"{place}, column {letters(column)}"


def letters(column: int) -> str:
    """A column as a spreadsheet names it: A for 0, AA for 26."""
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def too_many_cells(source: str) -> Invalid:
    return limits.exceeded(f"{limits.CELLS:,} cells, counted up to the last one that is used", place=source)


def text_grids(text: str, source: str) -> Iterator[Grid]:
    """The text as each separator divides it. The header shows which of them is meant."""
    for separator in SEPARATORS:
        if text.count(separator) + max(text.count("\n"), text.count("\r")) > limits.CELLS:
            raise too_many_cells(source)
        yield _divided(text, separator, source)


def _divided(text: str, separator: str, source: str) -> Grid:
    # Strict reading finds a quote that is never closed, but would also refuse a space after one that is.
    text = re.sub(rf'(?<!")((?:"")*+") ++(?=[{separator}\r\n]|\Z)', r"\1", text)
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    rows: list[Row] = []
    number = 0
    try:
        for number, cells in enumerate(reader, start=1):
            if "".join(cells).strip():
                rows.append(Row(number, [cell.strip() for cell in cells]))
    except csv.Error as error:
        place = f"{source}, row {number + 1}"
        if "limit" in str(error):
            refusal = limits.exceeded(f"{csv.field_size_limit():,} letters in a cell", place=place)
        else:
            message = 'a cell that opens with " must close with one; a quote inside it is written twice'
            refusal = Invalid.because(message, place=place)
        return Grid(source, rows, typed=True, fault=refusal.problems[0])
    return Grid(source, rows, typed=True)
