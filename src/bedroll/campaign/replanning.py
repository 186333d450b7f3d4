"""Changing the plan of a rest that is under way."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from bedroll.campaign.game import Game, has_left
from bedroll.campaign.resting import overrides
from bedroll.engine.kernel.clock import Time
from bedroll.engine.kernel.lines import Line, Notice
from bedroll.engine.rests.draft import Proposal, propose
from bedroll.engine.rests.lifecycle import all_steps
from bedroll.engine.rests.plans import as_given, field_routes, read_plan
from bedroll.engine.rests.play import Progress, unplayed
from bedroll.engine.rests.rest import AnyRest
from bedroll.schema.errors import Illegal
from bedroll.schema.forms import plain
from bedroll.schema.names import Route, dotted
from bedroll.schema.paths import value_at
from bedroll.views.summary import words_for

PlanData = dict[str, Any]


class _Change(NamedTuple):
    """A plan before and after some assignments: as it was given, and with its defaults filled in."""

    old_given: PlanData
    new_given: PlanData
    old_resolved: PlanData
    new_resolved: PlanData

    def moves(self, route: Route) -> bool:
        old_given, new_given, old_resolved, new_resolved = (value_at(plan, route) for plan in self)
        return (old_given, old_resolved) != (new_given, new_resolved)

    def merged(self, plan: PlanData, route: Route) -> Any:
        """The value that the rest's own plan should now have. A list keeps the items that are as given."""
        own, new = value_at(plan, route), value_at(self.new_resolved, route)
        if not self.moves(route):
            return own
        if not (isinstance(own, list) and isinstance(new, list)):
            return new
        given = value_at(self.new_given, route) or ()
        return [
            own[place] if place < min(len(own), len(given)) and not self.moves((*route, place)) else item
            for place, item in enumerate(new)
        ]


def replan(game: Game, assignments: Sequence[str], override: bool) -> None:
    """Apply assignments to what has not been played.

    The old and the new plan are both resolved on the sheets as they are now. Only where the two differ
    does the rest's own plan change, so no other default picks a new target.
    """
    saved = game.open
    if saved.abandoned:
        raise Illegal.because("this rest is being abandoned, so its plan cannot change")
    _take_out(game, _changed(game, assignments).get("sit_out", []))
    given, changed = _changed(game, ()), _changed(game, assignments)
    if changed.get("rest") != given["rest"]:
        raise Illegal.because("a rest keeps its kind; abandon it, or undo it, to take another", "rest")
    old, new = _resolved(game, given, override), _resolved(game, changed, override)
    if problems := [each for each in new.problems if each not in old.problems]:
        raise Illegal(*problems)

    change, plan = _Change(given, changed, plain(old.plan), plain(new.plan)), plain(game.rest().plan)
    for route in field_routes(change.new_resolved):
        if route != ("sit_out",) and (value := change.merged(plan, route)) != value_at(plan, route):
            value_at(plan, route[:-1])[route[-1]] = value
            game.lines.append(_announced(game, route, value))
    before, after = game.rest(), game.rest(plan)
    after.scratches = before.scratches  # so that the same step has the same arguments in both
    played = list(_already_played(before, after, saved.progress))
    if played and not override:
        raise Illegal(*played)
    game.lines += overrides([*played, *(each for each in new.overridden if each not in old.overridden)])
    game.lines += _too_late(before, after, saved.progress)
    game.warnings += [each for each in new.warnings if each not in old.warnings]
    saved.given, saved.plan = changed, plan


def _changed(game: Game, assignments: Sequence[str]) -> PlanData:
    """What was said for those who still rest, with the assignments on top."""
    saved, resting = game.open, game.rest().resting
    parts = {name: part for name, part in saved.given.get("characters", {}).items() if name in resting}
    given: PlanData = saved.given | {"rest": saved.plan["rest"], "characters": parts, "sit_out": []}
    return as_given(read_plan(game.ruleset, game.party, given, assignments))


def _take_out(game: Game, names: list[str]) -> None:
    """Leaving disturbs nothing that was played and nobody's defaults, just as dying would not."""
    plan = game.open.plan
    leaving = [name for name in plan["characters"] if name in names]
    staying = {name: part for name, part in plan["characters"].items() if name not in leaving}
    game.open.plan = plan | {"characters": staying, "sit_out": [*plan["sit_out"], *leaving]}
    game.lines += map(has_left, leaving)


def _resolved(game: Game, given: PlanData, override: bool) -> Proposal:
    resting = game.rest().resting
    plan = game.ruleset.plan.model_validate(given)
    out = tuple(name for name in game.party.characters if name not in resting)
    return propose(game.ruleset, game.party, plan.but(sit_out=out), override, Time(game.open.start))


def _announced(game: Game, route: Route, value: Any) -> Line:
    slot = game.ruleset.plan_shape.at(route[:-1]).fields[str(route[-1])]
    why = f"The plan changes: {dotted(route)} is now {words_for(slot.shape, value)}"
    return Line(why, audience="gm" if slot.marks.secret else "table")


def _already_played(old: AnyRest, new: AnyRest, progress: Progress) -> Iterator[Notice]:
    before, after = all_steps(old), all_steps(new)
    by_key = {step.key: step for step in after}
    for step in before:
        same = step.key in by_key and (step.stands or step.same_as(by_key[step.key]))
        if step.key in progress.finished and step.reach.writes and not same:
            yield Notice("played", step.key, "this has already been played; undo to change it")
            return
    was, now = unplayed(before, progress), unplayed(after, progress)
    unchanged = len(was) == len(now) and all(a.same_as(b) for a, b in zip(was, now, strict=True))
    if unchanged and old.end == new.end and old.plan != new.plan:
        yield Notice("played", "", "nothing that is still to be played depends on this change")


def _too_late(old: AnyRest, new: AnyRest, progress: Progress) -> Iterator[Line]:
    """Tell the GM about steps that the change adds to a part of the rest that is over."""
    steps = all_steps(new)
    accounted_for = {step.key for step in (*all_steps(old), *unplayed(steps, progress))}
    missed = (step for step in steps if step.key not in accounted_for and not step.is_barrier)
    for who, phase in dict.fromkeys((step.who, step.phase) for step in missed):
        yield Line(
            f"what the change adds to {phase or 'the rest'} is skipped, as its moment has passed", who=who
        )
