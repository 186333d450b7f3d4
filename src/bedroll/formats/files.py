"""Reading and writing whole files."""

import os
import secrets
from pathlib import Path

from bedroll.schema import limits
from bedroll.schema.documents import Document, parse_json, parse_yaml
from bedroll.schema.errors import Invalid, Unavailable


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise Unavailable.because(f"it cannot be read: {error.strerror}", place=str(path)) from None


def decode(content: bytes, source: str) -> str:
    from charset_normalizer import from_bytes  # slow to import, and most commands read no file

    if len(content) > limits.FILE_BYTES:
        raise limits.exceeded("20 MB for a file", place=source)
    # With its defaults, the library misreads most short Windows-1252 files.
    text = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0).best()
    if text is None:
        raise Invalid.because("this is not a text file", place=source)
    return str(text)


def parse_document(content: bytes, source: str) -> Document:
    """YAML or, if the name says so, JSON."""
    parse = parse_json if source.lower().endswith(".json") else parse_yaml
    return parse(decode(content, source), source)


def read_document(path: Path) -> Document:
    return parse_document(read_bytes(path), str(path))


def write_text(path: Path, text: str) -> None:
    """Replace a file whole, or leave it as it was."""
    draft = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with draft.open("x", encoding="utf-8", newline="") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise Unavailable.because(f"it cannot be written: {error.strerror}", place=str(path)) from None
    finally:
        draft.unlink(missing_ok=True)
