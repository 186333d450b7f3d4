"""The sizes past which input is refused."""

from bedroll.schema.errors import Invalid

PARTY = 200
FILE_BYTES = 20_000_000
NESTING = 32
NAME_LETTERS = 200
NOTE_LETTERS = 10_000
DICE = 100
SIDES = 1_000
NUMBER = 1_000_000
DAYS = 365
SIMULATED = 100_000_000  # runs × days × characters


def exceeded(limit: str, path: str = "", place: str = "") -> Invalid:
    return Invalid.because(f"this is past the limit of {limit}", path, code="limit", place=place)
