"""The base class of immutable values."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, ClassVar, dataclass_transform


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Record:
    """Makes each subclass a dataclass that the type checker keeps frozen.

    It is compared by its fields or, if it or a base has `eq=False`, by identity.

    `dataclass(frozen=True)` would compile six methods for each class as every command starts. Records share
    all but `__init__`, which also runs faster.
    """

    _compared: ClassVar[Callable[[Any], object]]

    def __init_subclass__(cls, eq: bool = True) -> None:
        super().__init_subclass__()
        cls.__doc__ = cls.__doc__ or cls.__name__  # or `dataclass` takes as long again to write one
        kind: Any = dataclass(cls, eq=False, repr=False)
        names = [each.name for each in fields(kind) if each.compare]
        kind._compared = attrgetter(*names) if names else type
        if not eq:
            kind.__eq__, kind.__hash__ = object.__eq__, object.__hash__

    def __eq__(self, other: object) -> bool:
        kind = type(self)
        return type(other) is kind and kind._compared(self) == kind._compared(other)

    def __hash__(self) -> int:
        return hash(type(self)._compared(self))

    def __repr__(self) -> str:
        record: Any = self
        shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(record) if each.repr)
        return f"{type(self).__qualname__}({', '.join(shown)})"
