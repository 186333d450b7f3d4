"""Characters as a file gives them, ready to join a party or to update it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bedroll.schema.assignments import Assignment, Editor
from bedroll.schema.errors import Invalid, Problem
from bedroll.schema.names import Route, dotted
from bedroll.schema.paths import value_at


class ImportedValue(NamedTuple):
    """What is typed in one cell."""

    route: Route
    text: str
    place: str
    doubt: str = ""  # worth a warning if the sheet has nothing there yet


class Outcome(NamedTuple):
    problems: list[Problem]
    warnings: list[Problem]


@dataclass(frozen=True)
class ImportedCharacter:
    """One character. Whatever the file does not give is left as it is."""

    name: str
    place: str
    fields: Mapping[Route, Any] = field(default_factory=dict)  # tidy values, each replacing what is there
    entries: tuple[ImportedValue, ...] = ()  # read as `set` reads them, so they depend on what is there
    unknown: tuple[str, ...] = ()  # what another program's file holds, but could not be worked out
    unsure: tuple[Route, ...] = ()  # places at which a value that is already there stays
    settings: Mapping[str, str] = field(default_factory=dict)  # the house rules that it was made for

    def update(self, editor: Editor, name: str) -> Outcome:
        """Change a party's plain data, in which this character goes by `name`."""
        party, outcome = editor.data, Outcome([], [])
        party["characters"][name] = party["characters"].get(name, {})
        unsure = (editor.spelled(("characters", name, *route)) for route in self.unsure)
        entered = {route: value for route in unsure if (value := value_at(party, route)) is not None}
        for route, value in self.fields.items():
            editor.put(editor.spelled(("characters", name, *route)), value)
        for route, value in entered.items():
            if value != value_at(party, route) and not _is_outgrown(party, route, value):
                editor.put(route, value)
                message = "the file does not settle this, so the sheet keeps its own"
                outcome.warnings.append(Problem("kept", dotted(route), message, self.place))
        for entry in self.entries:
            route = editor.spelled(("characters", name, *entry.route))
            if entry.doubt and value_at(party, route) is None:
                outcome.warnings.append(Problem("taken_as_full", dotted(route), entry.doubt, entry.place))
            try:
                editor.assign([Assignment(route, entry.text)])
            except Invalid as error:
                outcome.problems.extend(error.at(entry.place).problems)
        return outcome


def _is_outgrown(party: Mapping[str, Any], route: Route, value: Any) -> bool:
    """Whether this is an old maximum that is below both the file's maximum and its current value."""
    pool = value_at(party, route[:-1]) if route[-1] == "max" else None
    return pool is not None and value < min(pool["max"], pool["current"])


@dataclass
class ImportedFile:
    """All that one file holds."""

    source: str
    characters: list[ImportedCharacter] = field(default_factory=list)
    shared: dict[str, Any] = field(default_factory=dict)  # what a party file has besides its characters
    code_page: str = ""  # how it was read, if it is not Unicode
    columns: set[str | int] | None = None  # of a roster: the fields of a sheet that it has headings for
    ignored: list[str] = field(default_factory=list)  # headings
    warnings: list[Problem] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
