"""A field that holds one number or several."""

import re
from typing import ClassVar, Self

from bedroll.schema.forms import Notation
from bedroll.schema.scalars import read_number, read_text

_MAY_BE_THOUSANDS = re.compile(r"[0-9],[0-9]{3}")


class Numbers(Notation, tuple[int, ...]):
    """Written as `90`, `90,300` or a list. `+=` and `-=` move them all."""

    noun: ClassVar[str] = "numbers"
    example: ClassVar[str] = "30,75"

    @classmethod
    def read(cls, written: object) -> Self:
        if isinstance(written, list | tuple) and written:
            return cls(map(read_number, written))
        text = read_text(written)
        return cls(map(read_number, [text] if _MAY_BE_THOUSANDS.fullmatch(text) else text.split(",")))

    def write(self) -> int | str:
        text = ",".join(map(str, self))
        if _MAY_BE_THOUSANDS.fullmatch(text):
            return text.replace(",", ", ")
        return self[0] if len(self) == 1 else text
