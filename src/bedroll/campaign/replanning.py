"""Changing the plan of a rest that is under way."""

from collections.abc import Iterator, Sequence
from typing import Any

from bedroll.campaign.game import Game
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


def replan(game: Game, assignments: Sequence[str], override: bool) -> None:
    """Apply assignments to what has not been played.

    The old and the new plan are both resolved on the sheets as they are now. Only where the two differ
    does the rest's own plan change, so no other default picks a new target.
    """
    saved, resting = game.open, game.rest().resting
    parts = {name: part for name, part in saved.given.get("characters", {}).items() if name in resting}
    given: dict[str, Any] = saved.given | {"rest": saved.plan["rest"], "characters": parts, "sit_out": []}
    changed = as_given(read_plan(game.ruleset, game.party, given, assignments))
    if changed.get("rest") != given["rest"] or saved.abandoned:
        raise Illegal.because("a rest keeps its kind; abandon it, or undo it, to take another", "rest")
    old, new = _resolved(game, given, override), _resolved(game, changed, override)
    if problems := [each for each in new.problems if each not in old.problems]:
        raise Illegal(*problems)

    before, after, plan = plain(old.plan), plain(new.plan), plain(game.rest().plan)
    plan["characters"] = {
        n: part for n, part in plan["characters"].items() if n not in changed.get("sit_out", ())
    }
    lines = []
    for route in _fields(after):
        value = value_at(after, route)
        moved = value != value_at(before, route) or value_at(changed, route) != value_at(given, route)
        if moved and value != value_at(plan, route):
            value_at(plan, route[:-1])[route[-1]] = value
            secret = game.ruleset.plan_shape.at(route[:-1]).fields[str(route[-1])].marks.secret
            why = f"The plan changes: {dotted(route)} is now {in_words(value)}"
            lines.append(Line(why, audience="gm" if secret else "table"))
    played = list(_already_played(game, plan))
    if played and not override:
        raise Illegal(*played)
    game.lines += lines + overrides(
        [*played, *(each for each in new.overridden if each not in old.overridden)]
    )
    game.warnings += [each for each in new.warnings if each not in old.warnings]
    saved.given, saved.plan = changed, plan


def _resolved(game: Game, given: dict[str, Any], override: bool) -> Proposal:
    resting = game.rest().resting
    plan = game.ruleset.plan.model_validate(given)
    out = tuple(name for name in game.party.characters if name not in resting or name in plan.sit_out)
    return propose(game.ruleset, game.party, plan.but(sit_out=out), override, Time(game.open.start))


def _fields(plan: dict[str, Any]) -> Iterator[Route]:
    yield from ((key,) for key in plan if key not in ("characters", "sit_out"))
    yield from (("characters", name, key) for name, part in plan["characters"].items() for key in part)


def _already_played(game: Game, plan: dict[str, Any]) -> Iterator[Notice]:
    old, new, progress = game.rest(), game.rest(plan), game.open.progress
    new.scratches = old.scratches  # so that the same step has the same arguments in both
    before, after = all_steps(old), all_steps(new)
    by_key = {step.key: step for step in after}
    for step in before:
        stands = not step.reach.writes or (step.who is not None and step.who not in new.resting)
        same = step.key in by_key and step.same_as(by_key[step.key])
        if step.key in progress.finished and not (stands or same):
            yield Notice("played", step.key, "this has already been played; undo to change it")
            return
    was, now = unplayed(before, progress), unplayed(after, progress)
    unchanged = len(was) == len(now) and all(a.same_as(b) for a, b in zip(was, now, strict=True))
    if unchanged and old.end == new.end and old.plan != new.plan:
        yield Notice("played", "", "nothing that is still to be played depends on this change")
