"""How a game reads another program's characters."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from bedroll.schema.names import Route


class Imported(NamedTuple):
    """A character read from another program's file."""

    name: str
    sheet: dict[str, Any]  # as in a party file; only the fields that the file tells
    unknown: list[str]  # what could not be worked out, by name
    unsure: tuple[Route, ...] = ()  # places on the sheet at which a value that is already there stays
    settings: Mapping[str, str] = {}  # the house rules that the character was made for
    extras: Mapping[str, Any] = {}  # values for fields that only a rule file adds
    stock: Mapping[str, int] = {}  # for the pack; a count is taken only when it is news


class Importer(NamedTuple):
    """Reads another program's characters from JSON or YAML data, in which every number is still text."""

    title: str
    recognises: Callable[[Mapping[str, Any]], bool]
    read: Callable[[Mapping[str, Any]], Imported]
