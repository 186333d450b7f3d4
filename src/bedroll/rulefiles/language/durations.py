"""Lengths of time, such as `8h` or `1h 30m`."""

from typing import ClassVar, Self

from bedroll.engine.kernel.clock import DAY, HOUR, Time, later
from bedroll.schema.errors import Invalid
from bedroll.schema.forms import Notation
from bedroll.schema.names import quoted
from bedroll.schema.scalars import read_text


class Duration(Notation, int):
    """A number of minutes."""

    noun: ClassVar[str] = "a length of time"
    example: ClassVar[str] = "8h"

    @classmethod
    def read(cls, written: object) -> Self:
        text = read_text(written)
        try:
            return cls(later(Time(0), f"+{text.removeprefix('+')}"))
        except Invalid:
            message = f"{quoted(text)} is not a length of time; write it like 30m, 8h or 7d"
            raise Invalid.because(message) from None

    def write(self) -> str:
        parts = {"d": self // DAY, "h": self % DAY // HOUR, "m": self % HOUR}
        return " ".join(f"{count}{unit}" for unit, count in parts.items() if count) or "0m"

    def __str__(self) -> str:
        return self.write()
