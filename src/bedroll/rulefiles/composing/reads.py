"""What a game with rule files reads outside its steps, which follows from the names in its formulas.

Building a file's steps reads only the clock. Before any dice, its conditions and defaults are judged, its
sure lacks are warned of, and the game may ask what to expect of an amount.
"""

from collections.abc import Iterable, Iterator
from functools import partial

from bedroll.engine.rests.reads import Apart, Declaration, Reads
from bedroll.engine.rests.ruleset import AnyRest, AnyRuleset
from bedroll.rulefiles.composing.checking import CheckedFiles
from bedroll.rulefiles.language import tree
from bedroll.rulefiles.language.tree import Node
from bedroll.schema.names import fold


def reads_with_files(game: AnyRuleset | None, checked: CheckedFiles) -> Reads | None:
    """None if the game declares nothing, or if its own menu gains activities that it did not foresee."""
    own = game.reads if game else Reads()
    if own is None or (game and game.menu and checked.activities):
        return None
    amounts = [node for script in checked.amounts for node in script.nodes]
    conditions = [
        *checked.rest_conditions,
        *(it for deed in checked.activities.values() for it in deed.needs),
    ]
    judged = [node for it in conditions for node in (it.formula, it.reason) if node]
    judged += [deed.default for deed in checked.activities.values() if deed.default]

    judged += [checked.full_health] if checked.full_health else []  # `hp.missing` goes by it

    def checking(rest: AnyRest) -> Iterator[object]:
        nodes = [*amounts, *tree.walk(*judged)]
        yield from _with_named(own.checking, nodes, rest)
        if any(isinstance(it, tree.Field) and it.home in ("hours", "days") for it in nodes):
            yield from _with_named(own.building, (), rest)  # which has what the rest's length reads
        groups = [group for deed in checked.activities.values() for group in deed.groups.values()]
        yield [getattr(sheet, group) for sheet in rest.resting.values() for group in groups]
        if _spends(checked, rest):
            yield _stocks(rest)

    replaced = {fold(rule.definition.name) for rule in checked.rules}
    scripts = (*checked.scripts, *checked.amounts)
    reads_parts = any(
        isinstance(it, tree.Field) and it.home == "part" for each in scripts for it in each.nodes
    )
    apart = {
        name: Apart(partial(_apart, each.reads, amounts), () if reads_parts else each.fields)
        for name, each in own.apart.items()
        if fold(name) not in replaced
    }
    return Reads(checking, partial(_with_named, own.building, amounts), apart)


def _spends(checked: CheckedFiles, rest: AnyRest) -> bool:
    playing = {rule.name for rule in rest.ruleset.rules if rule.plays_in(rest.kind)}
    rules = (rule.script for rule in checked.rules if rule.script.name in playing)
    return any(
        tree.Spend in it.kinds for it in (*rules, *(deed.script for deed in checked.activities.values()))
    )


def _apart(own: Declaration, amounts: list[Node], rest: AnyRest) -> Iterator[object]:
    yield from _with_named(own, amounts, rest)
    if amounts:
        yield rest.party.time


def _with_named(own: Declaration, nodes: Iterable[Node], rest: AnyRest) -> Iterator[object]:
    """The game's own, and each field that is named, on every sheet. The game never sees an added rest."""
    yield from () if rest.kind.is_added else own(rest)
    sheets = rest.party.characters.values()
    for node in nodes:
        match node:
            case tree.Field(part="max"):
                pass
            case tree.Field(home="sheet", route=(tree.Constant(value=str(name)), *_)):
                if slot := rest.ruleset.sheet_shape.fields.get(name):  # the players' sheets lack secret ones
                    yield [getattr(sheet, slot.attribute) for sheet in sheets]
            case tree.Field(home="effect"):
                yield [sheet.effects for sheet in sheets]
            case tree.Field(home="supplies" | "at_hand"):
                yield _stocks(rest)
            case tree.Field(home="day" | "hours" | "days"):
                yield rest.party.time
            case tree.Field(home="party"):
                yield vars(rest.party)["party"]
            case tree.Field(home="sheet"):
                yield list(sheets)


def _stocks(rest: AnyRest) -> list[object]:
    return [rest.party.supplies, *(sheet.pack for sheet in rest.party.characters.values())]
