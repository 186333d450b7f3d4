"""The body of an entry: JSON, packed with zlib against the body of an earlier entry."""

import json
import zlib
from typing import Any

from bedroll.schema import limits

UNREADABLE = (zlib.error, TypeError, ValueError, KeyError)
"""What reading a row raises if it is missing, or is not what was written."""


def encoded(body: dict[str, Any]) -> bytes:
    return json.dumps(body, separators=(",", ":")).encode()


def packed(body: bytes, base: bytes) -> bytes:
    packer = zlib.compressobj(zdict=base)
    return packer.compress(body) + packer.flush()


def unpacked(stored: bytes, base: bytes) -> bytes:
    unpacker = zlib.decompressobj(zdict=base)
    body = unpacker.decompress(stored, limits.FILE_BYTES)
    if not unpacker.eof:  # the checksum is at the end
        raise zlib.error("the body is cut short, or too long")
    return body
