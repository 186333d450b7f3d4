"""Keeping users' text as text, in a terminal and in Markdown."""

import re
from collections.abc import Iterable

from bedroll.engine.lines import Line

# Control codes, marks that reorder text, and halves of surrogate pairs.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_MARKUP = re.compile(r"[\\`*_~|<>\[\]#&$]|^[-+=]|:(?=//|\w+:)")


def printable(text: object) -> str:
    """Text with its control codes spelled out."""
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], str(text))


def markdown(text: object) -> str:
    """Text that neither formats nor, in a chat, mentions anyone."""
    escaped = _MARKUP.sub(lambda match: "\\" + match[0], printable(text))
    return re.sub(r"^([0-9]+)([.)] )", r"\1\\\2", escaped).replace("@", "@\u200b")


def markdown_section(title: str, lines: Iterable[Line]) -> str:
    items = (
        f"- {markdown(line.text)}" + "".join(f" *({mark})*" for mark in line.marks) + "\n" for line in lines
    )
    return f"**{markdown(title)}**\n\n{''.join(items)}"
