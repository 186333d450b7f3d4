"""Building and playing a rest's steps, in runs whose plans have been settled."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from bedroll.analysis.simulation.layouts import Layout
from bedroll.analysis.simulation.lockstep import Runs, Script
from bedroll.engine.kernel.cells import Cell
from bedroll.engine.kernel.steps import Reach, Step, cells_in
from bedroll.engine.kernel.table import Table
from bedroll.engine.party.sheets import AnyParty, AnyPlan
from bedroll.engine.rests.lifecycle import all_steps, conclude
from bedroll.engine.rests.reads import View
from bedroll.engine.rests.ruleset import AnyRest, AnyRule, AnyRuleset, Rest

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Resolved:
    """A resolved plan, compared by identity. Its `outline` lacks what only the rules built apart read."""

    plan: AnyPlan
    outline: "Resolved | None" = None


@dataclass(frozen=True, eq=False)
class _Outline:
    """A rest's steps, in sections between which come the rules that are built apart."""

    sections: list[Script]
    between: list[AnyRule]


class RestPlayer:
    """`as_given` makes the rest that the game's declarations are asked about."""

    def __init__(self, ruleset: AnyRuleset, as_given: Callable[[AnyParty], AnyRest]) -> None:
        self._ruleset, self._as_given = ruleset, as_given
        self._apart = ruleset.reads.apart if ruleset.reads else {}
        self._stand_ins: dict[Step, AnyRule] = {}
        rules = (self._stand_in(rule) if rule.name in self._apart else rule for rule in ruleset.rules)
        self._outlined = replace(ruleset, rules=tuple(rules))
        self._plans: WeakValueDictionary[str, Resolved] = WeakValueDictionary()

    def _stand_in(self, rule: AnyRule) -> AnyRule:
        step = Step(None, rule.name, _mark_the_place)
        self._stand_ins[step] = rule
        return replace(rule, steps=lambda rest: [step])

    def resolved(self, plan: AnyPlan) -> Resolved:
        """The same object for equal plans."""
        text = plan.model_dump_json()
        if known := self._plans.get(text):
            return known
        outline = outline_of(self._ruleset, plan)
        return self._plans.setdefault(
            text, Resolved(plan, None if outline == plan else self.resolved(outline))
        )

    def building_reads(self, party: AnyParty) -> list[object]:
        """All that the steps depend on besides the plan, but for those of the rules that are built apart."""
        reads = self._ruleset.reads
        return [party] if reads is None else [party.time, *reads.building(self._as_given(party))]

    def play(self, runs: Runs, plans: Sequence[Resolved]) -> None:
        """Every step is built before any is played, since building reads the party as the rest finds it."""
        reads, build = partial(self.building_reads, runs.party), partial(self._outline, runs)
        outlines = runs.recall(self, reads, build, [each.outline or each for each in plans])
        between = outlines[0].between  # which rules play depends on the kind of rest alone
        apart = [self._built_apart(runs, place, rule, plans) for place, rule in enumerate(between)]
        for place, scripts in enumerate(apart):
            runs.play([outline.sections[place] for outline in outlines])
            runs.play(scripts)
        runs.play([outline.sections[-1] for outline in outlines])

    def _outline(self, runs: Runs, resolved: Resolved) -> _Outline:
        rest = _SharingRest(runs.layout, self._outlined, resolved.plan)
        sections, between = [list[Step]()], []
        for step in all_steps(rest):
            if step in self._stand_ins:
                between.append(self._stand_ins[step])
                sections.append([])
            else:
                sections[-1].append(step)
        scripts = [runs.script(steps) for steps in sections]
        scripts[-1] += (runs.layout.transition(lambda table: conclude(rest), ending_reach(rest)),)
        return _Outline(scripts, between)

    def _built_apart(self, runs: Runs, place: int, rule: AnyRule, plans: Sequence[Resolved]) -> list[Script]:
        apart = self._apart[rule.name]

        def build(resolved: Resolved) -> Script:
            return runs.script(rule.steps(_SharingRest(runs.layout, self._ruleset, resolved.plan)))

        plans = plans if apart.fields else [each.outline or each for each in plans]
        return runs.recall((self, place), lambda: apart.reads(self._as_given(runs.party)), build, plans)


def outline_of(ruleset: AnyRuleset, plan: AnyPlan) -> AnyPlan:
    """A plan with the fields that only rules built apart read set back to their defaults."""
    apart = ruleset.reads.apart.values() if ruleset.reads else ()
    slots = [ruleset.part_shape.fields[name] for each in apart for name in each.fields]
    blank = {slot.attribute: slot.default for slot in slots}
    return (
        plan.but(characters={n: part.but(**blank) for n, part in plan.characters.items()}) if blank else plan
    )


def ending_reach(rest: AnyRest) -> Reach:
    """The cells that `conclude` touches, which include whatever the game's `length` and `counts` read."""
    party, reads = rest.party, rest.ruleset.reads
    writes = party.time, party.scene, *(sheet.last_rests for sheet in rest.resting.values())
    declared = [party, rest.scratches] if reads is None else list(reads.building(rest))
    read = cells_in([rest.delay, *(each.subject if isinstance(each, View) else each for each in declared)])
    return Reach(tuple(cell for cell in read if cell not in writes), writes)


class _SharingRest(Rest[Any, Any]):
    """A rest whose scratch cells are the layout's, so that its steps equal those of other nights."""

    def __init__(self, layout: Layout, ruleset: AnyRuleset, plan: AnyPlan) -> None:
        super().__init__(ruleset, layout.party, plan)
        self._layout = layout

    def scratch(self, key: str, value: T) -> Cell[T]:
        if key not in self.scratches:
            self.scratches[key] = self._layout.scratch(key, value)
        return self.scratches[key]


def _mark_the_place(table: Table) -> None:
    """It is never played."""
