"""Reading a file's `show`."""

from collections.abc import Sequence
from typing import TypeVar

from bedroll.rulefiles.format import keys
from bedroll.rulefiles.format.definitions import ShiftDefinition, ShowDefinition, WatchDefinition, Word
from bedroll.rulefiles.format.entries import YamlEntry
from bedroll.rulefiles.language.parsing import parse_formula
from bedroll.rulefiles.language.tree import Node
from bedroll.rulefiles.mistakes import Mistake

T = TypeVar("T")
MOST = 24
"""Of shifts, and of supplies. They are worked out each time that a screen is drawn."""


def read_show(entry: YamlEntry) -> ShowDefinition:
    record = entry.record(keys.SHOW)
    items = _few(entry, list(record["supplies"].entries())) if "supplies" in record else ()
    return ShowDefinition(
        sky=_words(record.get("sky")),
        progress=_words(record.get("progress")),
        supplies=tuple((Word(it.spot, it.name()), a_day) for it in items if (a_day := _formula(it))),
        watch=_watch(record["watch"]) if "watch" in record else None,
    )


def _watch(entry: YamlEntry) -> WatchDefinition:
    record = entry.record(keys.WATCH)
    if "shifts" not in record:
        raise Mistake(entry.spot, 'a watch needs its shifts, such as shifts: [{awake: does("watch")}]')
    shifts = filter(None, map(_shift, _few(entry, record["shifts"].items())))
    return WatchDefinition(_words(record.get("in")), _formula(record.get("if")), tuple(shifts))


def _shift(entry: YamlEntry) -> ShiftDefinition | None:
    record = entry.record(keys.SHIFT)
    if "awake" not in record:
        raise Mistake(entry.spot, "a shift needs awake, a formula for who stands it")
    awake = _formula(record["awake"])
    return ShiftDefinition(awake, _formula(record.get("hours"))) if awake else None


def _few(entry: YamlEntry, items: Sequence[T]) -> Sequence[T]:
    if len(items) > MOST:
        raise Mistake(entry.spot, f"at most {MOST} can be shown")
    return items


def _words(entry: YamlEntry | None) -> tuple[Word, ...]:
    return entry.words() if entry else ()


def _formula(entry: YamlEntry | None) -> Node | None:
    return parse_formula(entry.code(), entry.mistakes) if entry else None
