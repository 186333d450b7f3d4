"""Paths such as `Dr. Li.limbs.head.injury`, and what changed at them."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from bedroll.schema import limits
from bedroll.schema.errors import Invalid
from bedroll.schema.names import Route, find, nearest, pick, quoted
from bedroll.schema.scalars import read_name, read_number
from bedroll.schema.shapes import Shape

_PATH_LETTERS = 5 * limits.NAME_LETTERS
_LIKE_A_KEY = re.compile("[a-z][a-z_]{2,}")


def route_to(path: str, shape: Shape, data: Mapping[str, Any], names: Iterable[str]) -> Route:
    """Take a path apart. Names may hold dots, so the shape and the names decide where each ends."""
    names, parts = list(names), path.split(".")
    try:
        if len(parts) > limits.NAME_LETTERS:
            raise limits.too_deep()
        if len(path) > _PATH_LETTERS:
            raise limits.exceeded(f"{limits.NAME_LETTERS} letters for a name")
        if find(parts[0], shape.fields):
            return route_within(shape, {"characters": dict.fromkeys(names), **data}, parts)
        if not _known_start(parts, names):
            pick(parts[0], [*names, *shape.fields], "a character or a known key")
        characters = dict.fromkeys(names) | dict(data.get("characters", {}))
        return ("characters", *route_within(shape.fields["characters"].shape, characters, parts))
    except Invalid as error:
        raise Invalid.because(error.problems[0].message, path[:200], code=error.problems[0].code) from None


def owner_of(path: str, names: Iterable[str]) -> str | None:
    """The character that a path is about: the longest of the names that it starts with."""
    return max((name for name in names if f"{path}.".startswith(f"{name}.")), key=len, default=None)


def value_at(data: Any, route: Route) -> Any:
    """What plain data holds at a route, or None."""
    for part in route:
        if isinstance(data, Mapping):
            data = data.get(part)
        else:
            data = data[part] if data and isinstance(part, int) and part < len(data) else None
    return data


def differences(before: Any, after: Any, route: Route = ()) -> Iterator[tuple[Route, Any, Any]]:
    """Each place where two plain values differ, with both values. A pool's path stands for its current."""
    if isinstance(before, Mapping) and isinstance(after, Mapping):
        for key in {**before, **after}:
            inner = route if key == "current" and "max" in before else (*route, key)
            yield from differences(before.get(key), after.get(key), inner)
    elif before != after:
        yield route, before, after


def route_within(shape: Shape, data: Any, parts: list[str]) -> Route:
    """The route that the parts of a path take through some data."""
    if not parts:
        return ()
    key: str | int
    match shape.kind:
        case "record":
            key, used = pick(parts[0], shape.fields, "a known key here"), 1
        case "list":
            key, used = _position(parts[0], len(data or ())), 1
        case "map":
            key, used = _entry(shape, data or {}, parts)
        case _:
            raise Invalid.because(f"this is a single value, with no {quoted(parts[0])} inside it")
    return (key, *route_within(shape.at((key,)), value_at(data, (key,)), parts[used:]))


def _position(text: str, length: int) -> int:
    """A place in a list, counted from 1; the one after the last adds an item."""
    return int(pick(text, map(str, range(1, length + 2)), "a place in this list")) - 1


def _entry(shape: Shape, entries: Mapping[str, Any], parts: list[str]) -> tuple[str, int]:
    if shape.key.kind == "choice":
        return pick(parts[0], shape.key.choices, "a choice here"), 1
    if shape.key.kind == "number":
        return str(read_number(parts[0])), 1
    if shape.key.kind == "notation":
        return str(shape.key.notation.read(parts[0]).write()), 1
    # Where an entry has nothing inside it, "Mk" is not the start of "Mk.II".
    if (known := _known_start(parts, entries)) and (known[1] == len(parts) or _has_parts(shape.item)):
        return known
    inside = (used for used in range(1, len(parts)) if find(parts[used], shape.item.fields))
    used = next(inside, len(parts))
    if known or _has_parts(shape.item):
        # A mistyped key must not become the end of a new name, as in "Hex.untill".
        mistyped = (n for n in range(known[1] if known else 1, used) if _is_key(parts[n], shape.item))
        used = next(mistyped, used)
    return read_name(".".join(parts[:used])), used


def _is_key(part: str, shape: Shape) -> bool:
    """Whether what follows a dot was meant as a key, unlike the ends of "Mk.II" and "St. Elmo"."""
    return not part.startswith(" ") and bool(_LIKE_A_KEY.fullmatch(part) or nearest(part, shape.fields, 0.75))


def _has_parts(shape: Shape) -> bool:
    return shape.kind in ("record", "list", "map")


def _known_start(parts: list[str], names: Collection[str]) -> tuple[str, int] | None:
    """The longest known name that the parts start with. In "Dr. Li", the space shows that a name goes on."""
    for used in range(len(parts), 0, -1):
        name = find(".".join(parts[:used]), names)
        if name and not (used < len(parts) and parts[used].startswith(" ")):
            return name, used
    return None
