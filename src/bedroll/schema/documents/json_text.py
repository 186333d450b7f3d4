"""Reading JSON. Numbers stay text until their field reads them."""

import json
import re
from typing import Any

from bedroll.schema import limits
from bedroll.schema.documents.outlines import Outline, place
from bedroll.schema.errors import Invalid
from bedroll.schema.names import quoted

_TOKEN = re.compile(r'(?P<text>"(?:[^"\\]++|\\.)*+")(?P<colon>\s*+:)?|[\[\]{}]|[^\s\[\]{},:]++')
_LAST_COMMA = re.compile(r",\s*([]}])")  # Python 3.13 points at the comma, and earlier ones past it
_CAUSES = {
    "“”‘’'": 'JSON takes only straight double quotes (")',
    "/#": "JSON has no comments",
}


def read_json(text: str, source: str) -> tuple[Any, Outline]:
    try:
        data = json.loads(text, parse_int=str, parse_float=str, parse_constant=str, strict=False)
    except json.JSONDecodeError as error:
        raise _unreadable(error, source) from None
    except RecursionError:
        raise limits.too_deep(source) from None
    return data, _outline(text, source)


def _unreadable(error: json.JSONDecodeError, source: str) -> Invalid:
    before, here, line = error.doc[: error.pos].rstrip(), error.doc[error.pos : error.pos + 1], error.lineno
    cause = next((cause for marks, cause in _CAUSES.items() if here in marks), error.msg.removesuffix(" at"))
    if not here:
        cause = "it ends too soon; a bracket is not closed, or the file is cut short"
    elif stray := _LAST_COMMA.match(error.doc, len(before) - 1 if before.endswith(",") else error.pos):
        cause, line = f"remove the comma before {stray[1]}", error.doc.count("\n", 0, stray.start()) + 1
    return Invalid.because(f"this is not JSON: {cause}", place=place(source, line))


def _outline(text: str, source: str) -> Outline:
    """Walk valid JSON for what the library does not tell: lines, depth, and keys that are given twice."""
    top = Outline()
    around: list[Outline] = []
    keyed: Outline | None = top  # where the next value belongs, unless it is in a list
    line, counted, values = 1, 0, 0
    for token in _TOKEN.finditer(text):
        line, counted = line + text.count("\n", counted, token.start()), token.start()
        if token["colon"]:
            key = json.loads(token["text"], strict=False)
            if key in around[-1].inside:
                raise Invalid.because(
                    f"{quoted(key)} is given twice", code="duplicate", place=place(source, line)
                )
            keyed = around[-1].add(key, line)
        elif token[0] in "]}":
            around.pop()
        else:
            outline, keyed = keyed or around[-1].add(str(len(around[-1].inside) + 1), line), None
            values += 1
            if token[0] in "[{":
                around.append(outline)
            if len(around) > limits.NESTING:
                raise limits.too_deep(place(source, line))
            if values > limits.VALUES:
                raise limits.too_many_values(place(source, line))
    return top
