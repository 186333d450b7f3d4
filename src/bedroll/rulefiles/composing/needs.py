"""What is judged before any dice: `needs`, `warn`, an activity's `default`, and certain lacks."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from bedroll.engine.kernel.cells import Count
from bedroll.engine.rests.ruleset import Draft
from bedroll.rulefiles.composing.scripts import Script
from bedroll.rulefiles.format.definitions import Condition
from bedroll.rulefiles.language import tree
from bedroll.rulefiles.language.binding import Binder, Gathering, in_place
from bedroll.rulefiles.language.evaluating import Evaluator, constant_value
from bedroll.rulefiles.language.fields import Occasion
from bedroll.rulefiles.language.places import Counted
from bedroll.rulefiles.language.tree import Block, Node
from bedroll.rulefiles.mistakes import Spot
from bedroll.schema.names import fold, listed


def value_now(formula: Node, occasion: Occasion, who: str | None, gathering: Gathering = in_place) -> Any:
    """The value of a checked formula without dice, on the sheets as they stand."""
    return Evaluator(who).value(Binder(occasion, who, gathering).formula(formula))


def reasons(
    conditions: Iterable[Condition],
    occasion: Occasion,
    who: str | None,
    when: bool = False,
    gathering: Gathering = in_place,
) -> Iterator[str]:
    """The reason of each condition that comes out as `when`."""
    for each in conditions:
        if bool(value_now(each.formula, occasion, who, gathering)) == when:
            plain = each.formula.spot.text if when else f"it needs {each.formula.spot.text}"
            yield value_now(each.reason, occasion, who, gathering) if each.reason else plain


def check_needs(conditions: tuple[Condition, ...], draft: Draft[Any, Any]) -> None:
    for reason, names in _by_reason(conditions, draft, when=False).items():
        whose = "the party" if len(names) == len(draft.resting) else listed(names)
        draft.forbid("rest", f"{whose} cannot take the {draft.kind.title}: {reason}")


def check_warnings(conditions: tuple[Condition, ...], draft: Draft[Any, Any]) -> None:
    first = 1 + sum(each.code.startswith("house_rule") for each in draft.warnings)
    for number, (reason, names) in enumerate(_by_reason(conditions, draft, when=True).items(), start=first):
        whose = "" if len(names) == len(draft.resting) or names[0] in reason else f"{listed(names)}: "
        draft.warn("house_rule" if number == 1 else f"house_rule_{number}", "rest", whose + reason)


def _by_reason(conditions: tuple[Condition, ...], draft: Draft[Any, Any], when: bool) -> dict[str, list[str]]:
    occasion, names = Occasion.of(draft), dict[str, list[str]]()
    gathered: dict[Spot, Node] = {}

    def once(node: tree.Gather, bound: Callable[[], tree.Gather]) -> Node:
        """`any(...)` and the like are the same for everyone."""
        if node.spot not in gathered:
            gathered[node.spot] = tree.Constant(node.spot, Evaluator(None).value(bound()), named=True)
        return gathered[node.spot]

    for who in draft.resting:
        for reason in reasons(conditions, occasion, who, when, once):
            names.setdefault(reason, []).append(who)
    return names


def check_picked_rows(draft: Draft[Any, Any], script: Script) -> None:
    """Refuse a plan that picks a row which its table does not have."""
    binder = Binder(Occasion.of(draft), next(iter(draft.resting), None))
    for call in (each for each in script.nodes if isinstance(each, tree.Switch)):
        for name, table in zip(call.names, call.options, strict=True):
            if not (isinstance(table, tree.RollOn) and isinstance(table.picked, tree.Field)):
                continue
            key, row = (constant_value(binder.formula(each)) for each in (call.key, table.picked))
            if key == name and row and not table.row_for(row):
                draft.refuse(table.picked.spot.text, f"the table {table.table} has no row {row}")


def warn_of_lacks(draft: Draft[Any, Any], turns: Iterable[tuple[Script, Occasion, str | None]]) -> None:
    """Warn of each `spend` that is sure to be reached and to find too little."""
    bodies = [(who, Binder(occasion, who).program(script.body)) for script, occasion, who in turns]
    targets = (
        each.target for _, body in bodies for each in tree.walk(*body) if isinstance(each, tree.Change)
    )
    may_grow = {cell for target in targets if (place := _counted(target)) for cell in place.source.places}
    taken, lacking = Counter[Count](), dict[str, list[str]]()
    for who, body in bodies:
        for spend in _sure_spends(body):
            place, count = _counted(spend.item), constant_value(spend.count)
            if place is None or count is None or not may_grow.isdisjoint(place.source.places):
                continue
            wanted, left = math.floor(count), {cell: cell.value - taken[cell] for cell in place.source.places}
            if sum(left.values()) < wanted:
                lacking.setdefault(place.source.item, []).append(who or "the party")
                continue
            for cell, there in left.items():
                taken[cell] += (share := max(0, min(wanted, there)))
                wanted -= share
    for item, names in lacking.items():
        message = f"there is not enough {item} for {listed(dict.fromkeys(names))}"
        draft.warn(f"lacks_{fold(item)}", f"supplies.{item}", message, lacks=[item])


def _counted(node: Node) -> Counted | None:
    return node.place if isinstance(node, tree.Read) and isinstance(node.place, Counted) else None


def _sure_spends(nodes: Block) -> Iterator[tree.Spend]:
    for node in nodes:
        match node:
            case tree.Spend():
                yield node
            case tree.If():
                yield from _sure_spends((node.branches[0].condition,))
            case tree.Logic():
                yield from _sure_spends(tuple(it for it in node.operands if constant_value(it) is None)[:1])
            case tree.Conditional(condition=inner) | tree.Not(operand=inner) | tree.Let(value=inner):
                yield from _sure_spends((inner,))
