"""A rest on a journey. Choices that can no longer be kept are dropped, and then those who cannot rest."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, ClassVar, NamedTuple, Self

from bedroll.analysis.simulation.run import SHORTAGES, Run, SetbackKey, for_each
from bedroll.engine.kernel.cells import Cell
from bedroll.engine.kernel.clock import Time
from bedroll.engine.kernel.steps import Step
from bedroll.engine.party.sheets import AnyParty, AnyPlan
from bedroll.engine.rests.lifecycle import all_steps, conclude
from bedroll.engine.rests.plans import PlanData, edit_plan
from bedroll.engine.rests.proposal import Proposal, propose
from bedroll.engine.rests.ruleset import AnyRest, AnyRuleset, Rest
from bedroll.schema.assignments import Assignment
from bedroll.schema.errors import Invalid, Problem
from bedroll.schema.names import Route
from bedroll.schema.paths import route_to, value_at

Values = list[tuple[Cell[Any], Any]]


class _Settled(NamedTuple):
    plan: AnyPlan | None  # none if the rest is refused
    written: str
    setbacks: dict[SetbackKey, Problem]


class _Built(NamedTuple):
    rest: AnyRest
    steps: list[Step]
    scratches: Values


class RestEvent:
    may_use_supplies: ClassVar[bool] = True

    def __init__(self, ruleset: AnyRuleset, party: AnyParty, given: PlanData) -> None:
        self.ruleset, self.party, self.given = ruleset, party, given
        self.plan: AnyPlan = ruleset.plan.model_validate(given)
        self._without = lru_cache(maxsize=256)(self._simpler)

    @classmethod
    def read(cls, ruleset: AnyRuleset, party: AnyParty, data: object, *assignments: str) -> Self:
        """Refuses only what no turn of the journey could put right."""
        night = cls(ruleset, party, edit_plan(ruleset, party, data, assignments))
        proposal = propose(ruleset, party, _without_the_absent(night.plan, party))
        if mistakes := [each for each in proposal.problems if each.code in ("inapplicable", "limit")]:
            raise Invalid(*mistakes)
        if not proposal.problems:
            all_steps(Rest(ruleset, party, proposal.plan))  # this lists the items that the rest gains
        return night

    def changed(self, assignment: str) -> Self:
        names = [name for name in self.party.characters if name not in self.plan.sit_out]
        return self.read(self.ruleset, self.party, self.given, *for_each(assignment, names))

    def play(self, run: Run) -> None:
        if run.waits_before is not None and (due := self._due(run, run.waits_before)):
            run.wait_until(due)
        plan, written, setbacks = run.recall((self, "plan"), None, lambda: self._settle(run.party))
        run.setbacks = setbacks | run.setbacks
        if plan is None:
            return
        rest, steps, scratches = run.recall((self, "steps"), written, lambda: self._build(run.party, plan))
        _restore(scratches)
        run.table.play(steps)
        ending = rest.kind.name, rest.start, rest.end, self.ruleset.counts(rest), *rest.resting
        _restore(run.recall("ending", ending, lambda: _concluded(rest)))

    def _due(self, run: Run, before: Time) -> Time | None:
        """The last moment before a time at which someone's wait for this rest ends."""
        kind = self.ruleset.kind_of(self.plan)
        waits = (
            self.ruleset.wait(run.party, name, kind) for name in run.present if name not in self.plan.sit_out
        )
        untils = (wait.until for wait in waits if wait)
        return max((each for each in untils if isinstance(each, Time) and each < before), default=None)

    def _settle(self, party: AnyParty) -> _Settled:
        """Drop the choices that cannot be kept, and then those who cannot rest, until the plan is legal."""
        event, barred = self, list[str]()
        setbacks: dict[SetbackKey, Problem] = {}
        while True:
            proposal = propose(
                self.ruleset, party, _without_the_absent(event.plan, party, barred), warn_of_down=False
            )
            plan, problems = proposal.plan, proposal.problems
            if not problems:
                return _Settled(
                    plan, plan.model_dump_json(), setbacks | _setbacks("warning", proposal.warnings)
                )
            if simpler := event._without(frozenset(each.path for each in problems)):
                event, setbacks = simpler, _setbacks("dropped", problems) | setbacks
                continue
            unable = [name for name in plan.characters if self._is_barred(party, name, proposal)]
            if not 0 < len(unable) < len(plan.characters):
                return _Settled(None, "", _setbacks("refused", problems))
            barred, setbacks = barred + unable, _setbacks("refused", problems) | setbacks

    def _is_barred(self, party: AnyParty, name: str, proposal: Proposal) -> bool:
        is_named = any(f"{each.path}.".startswith(f"{name}.") for each in proposal.problems)
        return is_named or self.ruleset.wait(party, name, self.ruleset.kind_of(proposal.plan)) is not None

    def _build(self, party: AnyParty, plan: AnyPlan) -> _Built:
        rest = Rest(self.ruleset, party, plan)
        steps = [step for step in all_steps(rest) if not step.is_barrier]
        return _Built(rest, steps, [(cell, cell.value) for cell in rest.scratches.values()])

    def _simpler(self, paths: frozenset[str]) -> "RestEvent | None":
        """The same rest with the choices at these paths left to their defaults, if the plan made any."""
        routes = {route for path in paths for route in self._choice_at(path, self.given)}
        outermost = (r for r in routes if not any(r[:depth] in routes for depth in range(len(r))))
        # From the end, so that taking an action out of a list does not move the others.
        removals = [Assignment(route) for route in sorted(outermost, reverse=True)]
        given = edit_plan(self.ruleset, self.party, self.given, removals)
        return None if given == self.given else RestEvent(self.ruleset, self.party, given)

    def _choice_at(self, path: str, data: dict[str, Any]) -> Iterator[Route]:
        """The least that must go for a problem at this path: one item of a list, a field, or a part."""
        shape, activity = self.ruleset.plan_shape, self.ruleset.part_shape.form.shorthand
        try:
            route = route_to(path, shape, data, self.party.characters)
        except Invalid:  # it is about a sheet, or about a default
            return
        if route[0] != "characters":
            # Someone named for a job may be replaced, but never the kind of rest or its circumstances.
            if shape.fields[str(route[0])].shape.menu and route[0] != "rest":
                yield route[:1]
        elif len(route) > 1:
            field = route[:3] if len(route) > 2 or not activity else (*route, activity)
            item = route[:4] if len(route) > 3 and isinstance(route[3], int) else field
            yield next((each for each in (item, field) if value_at(data, each) is not None), route[:2])


def _without_the_absent(plan: AnyPlan, party: AnyParty, barred: Sequence[str] = ()) -> AnyPlan:
    """A journey's plan may have parts for those who are away today."""
    here = party.present.keys() - barred
    if plan.characters.keys() <= here and not barred:
        return plan
    parts = {name: part for name, part in plan.characters.items() if name in here}
    return plan.but(characters=parts, sit_out=(*plan.sit_out, *barred))


def _setbacks(kind: str, problems: Sequence[Problem]) -> dict[SetbackKey, Problem]:
    """The first problem for each code, and for each item that is lacking."""
    return {SetbackKey(kind, each.code, item): each for each in reversed(problems) for item in _lacks(each)}


def _lacks(problem: Problem) -> Sequence[str]:
    """A shortage that names no item goes by the last name in its path, as in `supplies.Ration`."""
    if problem.code not in SHORTAGES:
        return [""]
    return problem.lacks or [part for part in problem.path.split(".") if not part.isdecimal()][-1:]


def _concluded(rest: AnyRest) -> Values:
    """The clock and the records of rests, as this one leaves them."""
    conclude(rest)
    cells: list[Cell[Any]] = [
        rest.party.time,
        rest.party.scene,
        *(sheet.last_rests for sheet in rest.resting.values()),
    ]
    return [(cell, cell.value) for cell in cells]


def _restore(values: Values) -> None:
    for cell, value in values:
        cell.value = value
