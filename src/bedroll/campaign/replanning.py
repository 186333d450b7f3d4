"""Changing the plan of a rest that is under way."""

from collections.abc import Iterator, Sequence
from typing import Any

from bedroll.campaign.game import Game, has_left
from bedroll.campaign.resting import overrides
from bedroll.engine.clock import Time
from bedroll.engine.draft import Proposal, propose
from bedroll.engine.lines import Line, Notice, in_words
from bedroll.engine.plans import as_given, read_plan
from bedroll.engine.play import unplayed
from bedroll.engine.upkeep import all_steps
from bedroll.schema.errors import Illegal
from bedroll.schema.forms import plain
from bedroll.schema.names import Route, dotted
from bedroll.schema.paths import value_at

PlanData = dict[str, Any]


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

    before, after, plan = plain(old.plan), plain(new.plan), plain(game.rest().plan)
    for route in _fields(after):
        value = value_at(after, route)
        moved = value != value_at(before, route) or value_at(changed, route) != value_at(given, route)
        if moved and value != value_at(plan, route):
            value_at(plan, route[:-1])[route[-1]] = value
            game.lines.append(_announced(game, route, value))
    played = list(_already_played(game, plan))
    if played and not override:
        raise Illegal(*played)
    game.lines += overrides([*played, *(each for each in new.overridden if each not in old.overridden)])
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


def _fields(plan: PlanData) -> Iterator[Route]:
    yield from ((key,) for key in plan if key not in ("characters", "sit_out"))
    yield from (("characters", name, key) for name, part in plan["characters"].items() for key in part)


def _announced(game: Game, route: Route, value: Any) -> Line:
    secret = game.ruleset.plan_shape.at(route[:-1]).fields[str(route[-1])].marks.secret
    why = f"The plan changes: {dotted(route)} is now {in_words(value)}"
    return Line(why, audience="gm" if secret else "table")


def _already_played(game: Game, plan: PlanData) -> Iterator[Notice]:
    old, new, progress = game.rest(), game.rest(plan), game.open.progress
    new.scratches = old.scratches  # so that the same step has the same arguments in both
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
