"""What happens between rests: the actions of a campaign, played for a journey."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, ClassVar, NamedTuple

from bedroll.analysis.simulation.run import Run
from bedroll.engine.actions.edits import edit
from bedroll.engine.actions.giving import Gift, give
from bedroll.engine.actions.targets import FoundPool
from bedroll.engine.actions.using import Usage, unmet, use
from bedroll.engine.actions.waiting import clock_set
from bedroll.engine.kernel.cells import Cell, Count, Entries, Pool
from bedroll.engine.kernel.clock import Time, later
from bedroll.engine.kernel.dice import Dice
from bedroll.engine.kernel.steps import Step
from bedroll.engine.party.sheets import AnyParty
from bedroll.engine.party.stock import Stock
from bedroll.engine.rests.ruleset import AnyRuleset
from bedroll.schema.assignments import Assignment
from bedroll.schema.errors import Illegal, Invalid, Problem
from bedroll.schema.forms import Form
from bedroll.schema.names import Route, dotted, find

REMEMBERED = 4096


class PoolChange(NamedTuple):
    target: str | None  # a name, `someone` or `everyone`; None for a pool of the party's
    route: Route
    amount: Dice


@dataclass(frozen=True)
class HealthEvent:
    may_use_supplies: ClassVar[bool] = False
    action: Callable[[AnyRuleset, AnyParty, FoundPool, Dice, Count], Step]  # damage or heal
    changes: tuple[PoolChange, ...]
    """A later one takes the place of an earlier for the same pool."""

    def play(self, run: Run) -> None:
        each: dict[FoundPool, Dice] = {}
        for target, inner, amount in self.changes:
            names = [name for name in run.whom(target) if name in run.present] if target else []
            for route in [("characters", name, *inner) for name in names] if target else [inner]:
                if isinstance(pool := cell_at(run.party, route)[0], Pool):
                    each[FoundPool(route, pool)] = amount
        run.table.play(self.action(run.ruleset, run.party, pool, each[pool], Count(0)) for pool in each)


@dataclass(frozen=True)
class UseEvent:
    may_use_supplies: ClassVar[bool] = True
    user: str  # a name, `someone`, `everyone` or `party`
    usages: Mapping[str | None, Usage]  # for each who could

    def play(self, run: Run) -> None:
        for name in [None] if None in self.usages else run.whom(self.user):
            if name in self.usages and (name is None or name in run.present):
                with _skipped_if_refused(run):
                    if needs := unmet(run.party, self.usages[name]):
                        raise Illegal(*needs)
                    run.table.play(use(run.ruleset, run.party, self.usages[name]))


@dataclass(frozen=True)
class GiveEvent:
    may_use_supplies: ClassVar[bool] = False
    gift: Gift

    def play(self, run: Run) -> None:
        with _skipped_if_refused(run):
            run.table.play(give(run.party, self.gift))


@contextmanager
def _skipped_if_refused(run: Run) -> Iterator[None]:
    try:
        yield
    except Illegal as error:
        problem = error.problems[0]
        if problem.code in ("no_default", "no_chances"):  # no run could answer it
            raise
        if problem.lacks:
            run.note("warning", "shortage", problem.message, problem.lacks[0])
        else:
            run.note("dropped", "action", problem.message)


@dataclass(frozen=True)
class TimeEvent:
    may_use_supplies: ClassVar[bool] = False
    until: str

    def play(self, run: Run) -> None:
        run.wait_until(_no_earlier(run.party.now, self.until))


@lru_cache(maxsize=REMEMBERED)
def _no_earlier(now: Time, until: str) -> Time:
    try:
        return later(now, until)
    except Illegal:  # a date that has passed leaves the clock where it is
        return now


class SetValue:
    """One assignment of a `set`. With a `target`, its route starts at that character's sheet.

    It is applied by `edit`, as a campaign's is. That reads the whole party afresh, which is too slow for
    every day of every run, so its result is cached wherever the assignment changes one cell.
    """

    def __init__(self, target: str | None, route: Route, sign: str, value: str | Dice) -> None:
        self.target, self.route, self.sign, self.value = target, route, sign, value
        self._results: dict[Hashable, Any] = {}
        self._path = dotted(route)
        self.spared: set[str | None] = set()  # those whose sheets do not track it

    def play(self, run: Run) -> None:
        for name in run.whom(self.target) if self.target else [None]:
            if name in self.spared:
                continue
            value = self.value
            amount = (
                run.table.throw(name, self._path, value) + value.plus if isinstance(value, Dice) else value
            )
            try:
                self._apply(run, name, amount)
            except Invalid as error:
                self._refused(run, self.route_for(name), error.problems[0])

    def route_for(self, name: str | None) -> Route:
        return ("characters", name, *self.route) if name else self.route

    def assignment(self, name: str | None, value: object) -> Assignment:
        return Assignment(self.route_for(name), value, self.sign)

    def _apply(self, run: Run, name: str | None, value: str | int) -> None:
        route = self.route_for(name)
        cell, inside = cell_at(run.party, route)
        moves_clock = cell is run.party.time or cell is run.party.scene  # which may end anyone's effects
        if (
            cell is None
            or moves_clock
            or (isinstance(cell, Count | Pool) and (inside or isinstance(value, str)))
        ):
            before = run.party.now
            run.replace_party(edit(run.ruleset, run.party, [self.assignment(name, value)]))
            run.table.play(clock_set(run.ruleset, run.party, before))
            return
        order = tuple(cell) if isinstance(cell, Entries) else ()
        now = run.party.now if "effects" in route else None  # for an end such as +8h
        key = name, value, now, cell.value, order, cell.max if isinstance(cell, Pool) else None
        if key not in self._results:
            if len(self._results) > REMEMBERED:
                self._results.clear()
            edited, _ = cell_at(edit_one(run.ruleset, run.party, name, self.assignment(name, value)), route)
            self._results[key] = cell.value if edited is None else edited.value
        cell.value = self._results[key]

    def _refused(self, run: Run, route: Route, problem: Problem) -> None:
        """A journey takes what there is of a stock that is short, and skips any other edit that fails."""
        cell, _ = cell_at(run.party, route)
        if problem.code == "shortage" and cell:
            cell.value = 0
            run.note("warning", "shortage", problem.message, str(route[-1]))
        else:
            run.note("dropped", "edit", str(problem))


@dataclass(frozen=True)
class SetEvent:
    may_use_supplies: ClassVar[bool] = True
    changes: tuple[SetValue, ...]

    def play(self, run: Run) -> None:
        for change in self.changes:
            change.play(run)


def edit_one(ruleset: AnyRuleset, party: AnyParty, name: str | None, assignment: Assignment) -> AnyParty:
    """An edited party with that one character at most, so that the cost does not grow with the party."""
    alone = {name: party.characters[name]} if name in party.characters else {}
    return edit(ruleset, party.but(characters=alone), [assignment])


def cell_at(party: AnyParty, route: Route) -> tuple[Cell[Any] | None, Route]:
    """The cell that a route leads to or into, and what is left of the route."""
    node: Any = party
    for depth, part in enumerate(route, start=1):
        node = _child(node, part)
        if isinstance(node, Cell):
            return node, route[depth:]
    return None, ()


def _child(node: Any, part: str | int) -> Any:
    if isinstance(node, Stock):
        return node.cell(str(part))
    if isinstance(node, Form):
        return getattr(node, str(part))
    return node.get(part if part in node else find(str(part), node)) if isinstance(node, dict) else None
