"""Single values, read from the ways that people and spreadsheets write them."""

import re

from bedroll.schema import limits
from bedroll.schema.errors import Invalid
from bedroll.schema.names import fold, quoted

_DASHES = str.maketrans("\u2212\u2013\u2014\u2010\u2011", "-----")
_WHOLE = re.compile(r"([+-]?)\s*([0-9]+)(?:[.,]0+)?")
_MAYBE_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_FLAGS = dict.fromkeys(("true", "yes", "y", "on", "1"), True) | dict.fromkeys(
    ("false", "no", "n", "off", "0"), False
)


def plain_signs(text: str) -> str:
    """Undo a word processor's minus signs."""
    return text.translate(_DASHES).strip()


def read_text(value: object, letters: int = limits.NOTE_LETTERS) -> str:
    if not isinstance(value, str | int | float):
        raise Invalid.because("a single value belongs here, not a list, a mapping or nothing")
    text = str(value).lower() if isinstance(value, bool) else str(value).strip()
    if len(text) > letters:
        raise limits.exceeded(f"{letters:,} letters")
    return text


def read_name(value: object) -> str:
    name = read_text(value, limits.NAME_LETTERS)
    if not name:
        raise Invalid.because("a name cannot be empty")
    if "=" in name:
        raise Invalid.because(f'{quoted(name)} cannot be a name: in a path, "=" starts the value')
    return name


def read_number(value: object) -> int:
    text = plain_signs(read_text(value))
    if _MAYBE_THOUSANDS.fullmatch(text):
        raise Invalid.because(f"{quoted(text)} could be thousands or a decimal; write it with digits alone")
    match = _WHOLE.fullmatch(text)
    if not match:
        raise Invalid.because(f"{quoted(text)} is not a whole number")
    digits = match[2].lstrip("0") or "0"
    if len(digits) > 9 or int(digits) > limits.NUMBER:
        raise limits.exceeded(f"{limits.NUMBER:,} for a number")
    return int(match[1] + digits)


def read_flag(value: object) -> bool:
    text = read_text(value)
    if fold(text) not in _FLAGS:
        raise Invalid.because(f"{quoted(text)} is neither yes nor no")
    return _FLAGS[fold(text)]


def is_none(value: object) -> bool:
    return isinstance(value, str) and fold(value) in ("none", "")
