"""YAML and JSON text as plain data that remembers its lines."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from bedroll.schema import limits
from bedroll.schema.errors import BedrollError, Invalid, Problem
from bedroll.schema.names import Route, dotted, fold, quoted

_NULLS = ("", "~", "null", "Null", "NULL")
_NODE_BYTES = 100  # about what a value costs in memory, so that many tiny ones count too


@dataclass(frozen=True)
class Document:
    data: Any
    source: str = ""
    lines: dict[str, int] = field(default_factory=dict)  # by folded path

    @contextmanager
    def locating(self) -> Iterator[None]:
        """Add the file and line to problems that are found in this document's data."""
        try:
            yield
        except BedrollError as error:
            raise type(error)(*map(self._locate, error.problems)) from None

    def _locate(self, problem: Problem) -> Problem:
        path = fold(problem.path)
        while path and path not in self.lines:
            path = path.rpartition(".")[0]
        return replace(problem, place=problem.place or _place(self.source, self.lines.get(path)))


def parse_json(text: str, source: str = "") -> Document:
    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for key, value in pairs:
            if key in mapping:
                raise Invalid.because(f"{quoted(key)} is given twice", code="duplicate", place=source)
            mapping[key] = value
        return mapping

    try:
        data = json.loads(text, object_pairs_hook=unique, parse_int=str, parse_float=str, parse_constant=str)
        if _depth(data) > limits.NESTING:
            raise RecursionError
    except json.JSONDecodeError as error:
        raise Invalid.because(f"this is not JSON: {error.msg}", place=_place(source, error.lineno)) from None
    except RecursionError:
        raise limits.exceeded(f"{limits.NESTING} levels of nesting", place=source) from None
    return Document(data, source)


def parse_yaml(text: str, source: str = "") -> Document:
    """Every scalar stays text until its field reads it, so `007` and `No` can be names."""
    from ruamel.yaml import YAML  # slow to import, and most commands never need it
    from ruamel.yaml.error import YAMLError

    try:
        builder = _Builder(YAML(typ="base").parse(text), source)
        return Document(builder.document(), source, builder.lines)
    except YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", None) or str(error).splitlines()[0]
        place = _place(source, mark.line + 1 if mark else None)
        raise Invalid.because(f"this is not valid YAML: {cause}", place=place) from None


class _Builder:
    """Builds data from YAML events, counting its size as if every alias were written out."""

    def __init__(self, events: Iterator[Any], source: str) -> None:
        self.events = events
        self.source = source
        self.lines: dict[str, int] = {}
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.size = 0

    def document(self) -> Any:
        found = []
        for event in self.events:
            if _kind(event) == "DocumentStart" and (data := self._node(next(self.events), ())) is not None:
                found.append(data)
                if len(found) > 1:
                    raise self._refusal(event, "a second document starts here; a file holds one")
        return found[0] if found else None

    def _node(self, event: Any, route: Route) -> Any:
        before = self.size
        value: Any
        match _kind(event):
            case "Alias":
                if event.anchor not in self.anchors:
                    raise self._refusal(
                        event, f"*{event.anchor} names no anchor; quote text that starts with *"
                    )
                value, size = self.anchors[event.anchor]
                self._grow(size, event)
                return value
            case "Scalar":
                self._grow(len(event.value) + _NODE_BYTES, event)
                value = None if not event.style and event.value in _NULLS else event.value
            case kind:
                self._grow(_NODE_BYTES, event)
                if len(route) >= limits.NESTING:
                    raise limits.exceeded(f"{limits.NESTING} levels of nesting", place=self._place(event))
                value = self._list(route) if kind == "SequenceStart" else self._mapping(route)
        if event.anchor:
            self.anchors[event.anchor] = value, self.size - before
        return value

    def _list(self, route: Route) -> list[Any]:
        items: list[Any] = []
        while _kind(event := next(self.events)) != "SequenceEnd":
            items.append(self._located(event, event, (*route, len(items))))
        return items

    def _mapping(self, route: Route) -> dict[str, Any]:
        own: dict[str, Any] = {}
        while _kind(key := next(self.events)) != "MappingEnd":
            if _kind(key) != "Scalar":
                raise self._refusal(key, "a key must be plain text")
            if key.value in own:
                raise self._refusal(key, f"{quoted(key.value)} is given twice")
            own[key.value] = self._located(key, next(self.events), (*route, key.value))
        merged = own.pop("<<", [])
        for base in merged if isinstance(merged, list) else [merged]:
            if not isinstance(base, dict):
                raise self._refusal(key, "<< merges mappings only")
            own = base | own
        return own

    def _located(self, start: Any, event: Any, route: Route) -> Any:
        self.lines[fold(dotted(route))] = start.start_mark.line + 1
        return self._node(event, route)

    def _grow(self, size: int, event: Any) -> None:
        self.size += size
        if self.size > limits.FILE_BYTES:
            raise limits.exceeded("20 MB for a file, with its aliases expanded", place=self._place(event))

    def _refusal(self, event: Any, message: str) -> Invalid:
        return Invalid.because(message, place=self._place(event))

    def _place(self, event: Any) -> str:
        return _place(self.source, event.start_mark.line + 1)


def _kind(event: object) -> str:
    return type(event).__name__.removesuffix("Event")


def _depth(data: Any) -> int:
    if not isinstance(data, dict | list):
        return 0
    return 1 + max(map(_depth, data.values() if isinstance(data, dict) else data), default=0)


def _place(source: str, line: int | None) -> str:
    return f"{source}, line {line}" if source and line else source
