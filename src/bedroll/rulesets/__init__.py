"""Finds rulesets through the `bedroll.rulesets` entry point, the built-in ones too."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from bedroll.engine.ruleset import AnyRuleset, Ruleset
from bedroll.schema.errors import Unavailable
from bedroll.schema.names import find, hint, quoted

SHOWCASE = "wasteland"
"""The game that `bedroll demo` plays when none is named."""


def names() -> list[str]:
    return sorted(_installed())


@cache
def load(name: str) -> AnyRuleset:
    """A name selects among installed packages only: no file can make Bedroll load code from a path."""
    known = find(name, _installed())
    if known is None:
        message = f"no ruleset named {quoted(name)} is installed. {hint(name, names())}"
        raise Unavailable.because(message, "ruleset", code="unknown")
    entry = _installed()[known]
    try:
        ruleset = entry.load()
        if not isinstance(ruleset, Ruleset) or ruleset.name != known:
            raise TypeError(f"{entry.value} is not a Ruleset named {known}")
    except (Exception, SystemExit) as error:  # someone else's code can fail in any way
        message = f"the ruleset {known} is installed, but broken ({type(error).__name__}: {error})"
        raise Unavailable.because(message, "ruleset", code="broken") from error
    return ruleset


def available() -> tuple[list[AnyRuleset], list[Unavailable]]:
    """The rulesets that work, and why the others do not."""
    working, broken = [], []
    for name in names():
        try:
            working.append(load(name))
        except Unavailable as error:
            broken.append(error)
    return working, broken


@cache
def _installed() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group="bedroll.rulesets")}
