"""Foundry's formulas, such as `max(1, @abilities.cha.mod)`."""

import ast
import math
import operator
import re
from collections.abc import Callable

from simpleeval import InvalidExpression, SimpleEval  # type: ignore[import-untyped]

from bedroll.engine import Dice
from bedroll.schema import limits
from bedroll.schema.errors import Invalid
from bedroll.schema.names import quoted

Lookup = Callable[[str], float]
"""Gives the value of a reference, or raises Unknown."""

_REFERENCE = re.compile(r"@([\w.-]+)")
_LABEL = re.compile(r"\[[\w ]*\]")
_ARITHMETIC = re.compile(r"[0-9a-z .,()*/%+-]{1,500}")
_EVALUATOR = SimpleEval(
    operators={
        ast.Add: operator.add,
        ast.Sub: operator.sub,
        ast.Mult: operator.mul,
        ast.Div: operator.truediv,
        ast.Mod: math.fmod,
        ast.UAdd: operator.pos,
        ast.USub: operator.neg,
    },
    functions={
        "abs": abs,
        "ceil": math.ceil,
        "floor": math.floor,
        "max": lambda *numbers: max(numbers),
        "min": lambda *numbers: min(numbers),
        "round": lambda number: math.floor(number + 0.5),  # JavaScript rounds a half up
    },
    names={},
    allowed_attrs={},
)


class Unknown(Exception):
    """Something that cannot be worked out. It is reported, and the import goes on without it."""


def number(formula: str, lookup: Lookup) -> float:
    """What a formula without dice comes to. An empty one is 0."""
    arithmetic = _filled_in(formula, lookup) or "0"
    try:
        value = _EVALUATOR.eval(arithmetic) if _ARITHMETIC.fullmatch(arithmetic) else None
    except (InvalidExpression, SyntaxError, ArithmeticError, TypeError, ValueError, RecursionError):
        value = None
    if not isinstance(value, int | float) or not abs(value) <= limits.NUMBER:
        raise Unknown(f"{quoted(formula)} does not come to a number")
    return value


def dice(formula: str, lookup: Lookup) -> Dice:
    """A formula that is dice to roll, or comes to a number."""
    try:
        return Dice.read(_filled_in(formula, lookup))
    except Invalid:
        return Dice(plus=math.floor(number(formula, lookup)))


def _filled_in(formula: str, lookup: Lookup) -> str:
    filled = _REFERENCE.sub(lambda reference: f"{lookup(reference[1]):.10g}", _LABEL.sub("", formula))
    return " ".join(filled.split())
