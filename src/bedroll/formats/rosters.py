"""Rosters: a header, and below it one character a row."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from bedroll.formats.arrivals import Arrival, Delivery, Entry
from bedroll.formats.columns import NAME, Columns
from bedroll.formats.grids import Grid, Row, letters
from bedroll.formats.text import from_spreadsheet_cell
from bedroll.schema import limits
from bedroll.schema.errors import Invalid, Problem
from bedroll.schema.names import Route, dotted, fold, quoted
from bedroll.schema.scalars import is_none, read_name, read_number

HEADER_WITHIN = 50  # rows that are not empty

_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])\w*\.?"
_DATE = re.compile(rf"(?i)\d+([/.-])\d+\1\d+(?: [\d:]+)?|\d+\.?[ -]{_MONTH}(?:[ -]\d+)?|{_MONTH}[ -]\d+")
_DATE_SERIALS = range(43_831, 51_136)  # the years 2020 to 2039, as spreadsheets count days
_ERROR = re.compile(r"#N/A|#[A-Z/0]+[!?]|#{3,}|Err:\d+")
_TOTAL = re.compile(r"(?i)\W*(?:(?:grand|party|group|sub)\W?)?(?:totals?|sum|average|avg)(?: party)?[\W\d]*")


@dataclass(frozen=True)
class Header:
    grid: Grid
    row: Row
    routes: dict[int, Route]  # by column

    @property
    def is_bare(self) -> bool:
        """With only a name, it may as well be a title."""
        return len(self.routes) == 1


def headers_in(grids: Iterable[Grid], columns: Columns) -> list[Header]:
    """The header of each grid that has one; those that name more than the characters come first."""
    found = [header for grid in grids if (header := _header(grid, columns))]
    return [header for header in found if not header.is_bare] or found[:1]


def looks_like_a_total(name: str) -> bool:
    return bool(_TOTAL.fullmatch(name))


def read_roster(header: Header, columns: Columns) -> Delivery:
    grid = header.grid
    rows = [row for row in grid.rows if row.number > header.row.number and not _is_aside(row, header)]
    if grid.fault:
        raise Invalid(grid.fault)
    if problems := list(_repeated_columns(header)):
        raise Invalid(*problems)
    if len(rows) > limits.PARTY:
        raise limits.exceeded(f"{limits.PARTY} characters in a party", place=grid.place(rows[limits.PARTY]))
    if not rows:
        raise Invalid.because("there are no characters below this header", place=grid.place(header.row))
    roster = _Roster(header, columns)
    roster.note_ignored(rows)
    for row in rows:
        roster.read(row)
    return roster.delivery


def _header(grid: Grid, columns: Columns) -> Header | None:
    bare = None
    for row in grid.rows[:HEADER_WITHIN]:
        routes = {n: route for n, cell in enumerate(row.cells) if (route := columns.route(cell)) is not None}
        if NAME in routes.values():
            if len(routes) > 1:
                return Header(grid, row, routes)
            bare = bare or Header(grid, row, routes)
    return bare


def _is_aside(row: Row, header: Header) -> bool:
    """A comment, the header over again, or a row with nothing in any column that is read."""
    if row.cells[0].startswith(("# ", "```")) and not any(row.cells[1:]):
        return True
    return row.cells == header.row.cells or not any(_cell(row, column) for column in header.routes)


def _cell(row: Row, column: int) -> str:
    return row.cells[column] if column < len(row.cells) else ""


def _repeated_columns(header: Header) -> Iterator[Problem]:
    first: dict[str, int] = {}
    for column, route in header.routes.items():
        twin = first.setdefault(fold(dotted(route)), column)
        if twin != column:
            this, that = (quoted(header.row.cells[each]) for each in (column, twin))
            message = f"{this} means the same as {that} in column {letters(twin)}; rename or remove one"
            yield Problem("duplicate", "", message, header.grid.place(header.row, column))


class _Roster:
    def __init__(self, header: Header, columns: Columns) -> None:
        self.header = header
        self.grid = header.grid
        self.columns = columns
        self.delivery = Delivery(header.grid.source)
        self.rows_by_name: dict[str, int] = {}
        self.name_column = next(column for column, route in header.routes.items() if route == NAME)

    def note_ignored(self, rows: list[Row]) -> None:
        used = {column for row in (self.header.row, *rows) for column, cell in enumerate(row.cells) if cell}
        for column in sorted(used - self.header.routes.keys())[: limits.PROBLEMS]:
            heading = _cell(self.header.row, column)
            close = self.columns.nearest(heading)
            message = f"ignored, as {quoted(heading)} is not on this game's sheet." if heading else ""
            message = (message or "ignored, as it has no heading.") + f" Did you mean {close}?" * bool(close)
            place = f"{self.grid.source}, column {letters(column)}"
            self.delivery.ignored.append(heading or f"column {letters(column)}")
            self.delivery.warnings.append(Problem("ignored", "", message, place))

    def read(self, row: Row) -> None:
        try:
            self._check_length(row)
            name = self._name(row)
        except Invalid as error:
            self.delivery.problems += error.at(self._place(row, self.name_column)).problems
            return
        entries: dict[Route, Entry] = {}
        # A whole value goes before its parts, which then refine it.
        for column, route in sorted(self.header.routes.items(), key=lambda each: len(each[1])):
            if route != NAME and _cell(row, column):
                try:
                    self._add(entries, Entry(route, self._text(row, column), self._place(row, column)), row)
                except Invalid as error:
                    path, place = dotted((name, *route)), self._place(row, column)
                    self.delivery.problems += (
                        Problem(p.code, path, p.message, place) for p in error.problems
                    )
        self.delivery.arrivals.append(Arrival(name, self.grid.place(row), entries=tuple(entries.values())))

    def _check_length(self, row: Row) -> None:
        if self.grid.typed and any(row.cells[len(self.header.row.cells) :]):
            message = (
                'this row has more cells than the header; put "quotes" round text with a separator in it'
            )
            raise Invalid.because(message, place=self.grid.place(row))

    def _name(self, row: Row) -> str:
        cell = _cell(row, self.name_column)
        if not cell:
            raise Invalid.because("this row has no name; give it one or, if it holds totals, remove it")
        if looks_like_a_total(cell):
            raise Invalid.because(
                f"{quoted(cell)} looks like a row of totals; remove it or, for a character, write '{cell}",
                code="ambiguous",
            )
        is_marked = cell.startswith("'") and looks_like_a_total(cell[1:])
        name = read_name(cell[1:] if is_marked else self._text(row, self.name_column))
        first = self.rows_by_name.setdefault(fold(name), row.number)
        if first != row.number:
            raise Invalid.because(f"{quoted(name)} is also in row {first}", code="duplicate")
        return name

    def _text(self, row: Row, column: int) -> str:
        cell, shape = row.cells[column], self.columns.sheet.at(self.header.routes[column])
        if _ERROR.fullmatch(cell):
            raise Invalid.because(f"the spreadsheet shows the error {cell} here")
        if (shape.is_pool or shape.kind == "number") and _DATE.fullmatch(cell):
            raise _date(quoted(cell.removesuffix(" 00:00:00")) + " is a date")
        text = from_spreadsheet_cell(cell).strip()
        if shape.kind == "map" and not text.startswith("{") and not is_none(text):
            return "{" + re.sub(r"[;\r\n]+", ", ", text) + "}"
        return text

    def _add(self, entries: dict[Route, Entry], entry: Entry, row: Row) -> None:
        """Add what a cell says, unless it contradicts another in its row."""
        for part in self._pool_parts(entry, row) if self.columns.sheet.at(entry.route).is_pool else [entry]:
            other = entries.setdefault(part.route, part)
            if other is not part and read_number(other.text) != read_number(part.text):
                there = other.place.rpartition(", column ")[2]
                raise Invalid.because(f"{part.text} disagrees with column {there}, which has {other.text}")

    def _pool_parts(self, entry: Entry, row: Row) -> list[Entry]:
        """Beside `Max HP`, a number under `HP` is the current value; beside `Current HP`, the maximum."""
        beside = {r[-1]: _cell(row, n) for n, r in self.header.routes.items() if r and r[:-1] == entry.route}
        if is_none(entry.text) and (beside.get("max") or beside.get("current")):
            raise Invalid.because("this says none, but another column gives the pool a number")
        if is_none(entry.text) or entry.text.startswith("{"):
            return [entry]
        if "/" in entry.text:
            parts = self.columns.sheet.at(entry.route).form.expand(entry.text)
        elif beside.get("max") or "current" in beside:
            parts = {"current" if beside.get("max") else "max": entry.text}
        else:
            self._check_lone_number(entry, "max" in beside)
            return [entry]
        return [Entry((*entry.route, key), str(value), entry.place) for key, value in parts.items()]

    def _check_lone_number(self, entry: Entry, lacks_maximum: bool) -> None:
        number = None
        with suppress(Invalid):
            number = read_number(entry.text)
        if number in _DATE_SERIALS:
            raise _date(f"{number} may be the number of a date")
        if lacks_maximum:
            message = "the maximum is empty, so a pool that is new is taken to be full"
            self.delivery.warnings.append(Problem("no_maximum", "", message, entry.place))

    def _place(self, row: Row, column: int) -> str:
        return f"{self.grid.place(row, column)} ({self.header.row.cells[column]})"


def _date(what: str) -> Invalid:
    return Invalid.because(
        f"{what}, which a spreadsheet makes of a pool such as 3/12; give the maximum a column of its own",
        code="ambiguous",
    )
