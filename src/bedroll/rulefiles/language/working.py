"""How a value was reached, in the file's own names: `d6 (5) + grit 1`."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from bedroll.engine.kernel.dice import Amount
from bedroll.rulefiles.language import tree
from bedroll.rulefiles.language.tree import Node

_SIGNS = {"*": "×", "==": "=", "!=": "≠", "<=": "≤", ">=": "≥"}


def shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Fraction):
        return f"{float(value):.2f}".rstrip("0").rstrip(".")
    return str(value)


@dataclass
class Working:
    """It is put into words only if a line needs it, which odds and simulations never do."""

    node: Node
    values: Mapping[int, Any]  # of the nodes that were worked out, by their id
    throws: Mapping[int, list[Amount]]
    before: str = ""
    after: str = ""

    def __str__(self) -> str:
        return f"{self.before}{self.of(self.node)}{self.after}"

    def of(self, node: Node) -> str:
        value = self.values.get(id(node))
        match node:
            case tree.Constant(named=False):
                return shown(node.value)
            case tree.Throw():
                thrown = (str(each) for each in self.throws.get(id(node), ()))
                return self._sum(node.modifiers, " + ".join(thrown))
            case tree.Usual():
                usual = self.throws[id(node)][0]
                return f"usual ({usual})" if len(usual.terms) > 1 or usual.notes else str(usual)
            case tree.Sum():
                return self._sum(node.terms)
            case tree.Negative():
                return f"−{self._bracketed(node.operand)}"
            case tree.Product():
                return (
                    f"{self._bracketed(node.left)} {_SIGNS.get(node.sign, '/')} {self._bracketed(node.right)}"
                )
            case tree.Comparison():
                return f"{self.of(node.left)} {_SIGNS.get(node.sign, node.sign)} {self.of(node.right)}"
            case tree.Logic():
                return f" {node.word} ".join(map(self._bracketed, self._reached(node.operands)))
            case tree.Not():
                return f"not {self._bracketed(node.operand)}"
            case tree.Conditional():
                taken = self.of(node.then if self.values[id(node.condition)] else node.otherwise)
                return f"{taken} (on {self.of(node.condition)})" if self._rolled(node.condition) else taken
            case tree.Arithmetic():
                return f"{node.function}({', '.join(map(self.of, node.arguments))})"
            case tree.Faces() if self._rolled(node):
                return f"{node.spot.text} {value} (of {self.of(node.throw)})"
        inside = [self.of(each) for each in self._reached(tree.children(node)) if self._rolled(each)]
        return f"{node.spot.text} {shown(value)}" + (f" ({', '.join(inside)})" if inside else "")

    def _sum(self, terms: Iterable[Node], so_far: str = "") -> str:
        """A term that is 0 goes unmentioned, unless it was rolled."""
        for term in terms:
            if self.values[id(term)] or self._rolled(term):
                sign, term = ("−", term.operand) if isinstance(term, tree.Negative) else ("+", term)
                text = self._bracketed(term) if sign == "−" else self.of(term)
                so_far = f"{so_far} {sign} {text}" if so_far else text if sign == "+" else f"−{text}"
        return so_far or "0"

    def _bracketed(self, node: Node) -> str:
        text = self.of(node)
        is_loose = isinstance(node, tree.Sum | tree.Throw | tree.Conditional | tree.Logic)
        return (
            f"({text})"
            if is_loose and any(sign in text for sign in (" + ", " − ", " and ", " or "))
            else text
        )

    def _reached(self, nodes: Iterable[Node]) -> list[Node]:
        return [each for each in nodes if id(each) in self.values]

    def _rolled(self, node: Node) -> bool:
        return any(id(each) in self.throws for each in tree.walk(node))
