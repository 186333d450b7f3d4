"""Playing a rest."""

import json

from starlette.responses import Response

from bedroll.campaign import shared_plan
from bedroll.campaign.reports import Report
from bedroll.engine.kernel.questions import Prompt
from bedroll.schema.assignments import Assignment
from bedroll.schema.errors import Invalid, Stale
from bedroll.schema.names import fold
from bedroll.web.access import forbidden
from bedroll.web.posts import Post
from bedroll.web.replies import done

OVER = "that rest is over, so nothing was changed"


def begin(post: Post) -> Response:
    with post.command() as campaign, shared_plan.changing(campaign, post.stamp("night")) as (work, shared):
        at = shared_plan.outlook(campaign, work, shared).at
        campaign.rest(plan=shared.given, at=at, override=shared.override)
    return done()


def answer(post: Post) -> Response:
    with post.access.open() as campaign, campaign.journal.writing(), campaign.command(by=post.player):
        prompt = _open_prompt(post, campaign.status())
        report = campaign.answer(prompt.key, _typed(post, prompt), player=post.player)
    return _told(report if post.player is None else report.for_players())


def roll_all(post: Post) -> Response:
    with post.access.open() as campaign:
        return _told(campaign.roll_all(rest=post.stamp("rest")))


def go_on(post: Post) -> Response:
    """After a threat: take the damage, then wait, resume or abandon. It is all done, or none of it."""
    with post.command() as campaign:
        names = campaign.working_copy().party.characters
        report = campaign.damage({name: text for name in names if (text := post.text(f"damage.{name}"))})
        with campaign.command():  # a step of its own, so that undo can keep the damage
            if post.text("then") == "resume":
                leaving = (Assignment(("sit_out",), [name], "+") for name in post.texts("sit_out"))
                report = campaign.resume(*leaving, override=bool(post.text("override")))
            elif post.text("then") == "abandon":
                report = campaign.abandon(auto=False)
    return _told(report)


def replan(post: Post) -> Response:
    """One change to the plan of the rest that is under way."""
    with post.command() as campaign:
        work = campaign.working_copy()
        if work.state.rest is None or work.state.rests_begun != post.stamp("night"):
            raise Stale.because(OVER)
        seen = shared_plan.under_way(campaign, work)
        route = shared_plan.route_for(work, seen, post.text("path"), None)
        assignment = post.assignment(work.ruleset.plan_shape, seen.shown, route)
        assignments = shared_plan.spelled_out(seen, seen.shared.given, assignment)
        report = shared_plan.change_under_way(campaign, assignments)
    return done(report.warnings, revision=report.revision.fingerprint)


def abandon(post: Post) -> Response:
    with post.command() as campaign:
        return _told(campaign.abandon(auto=False))


def _open_prompt(post: Post, status: Report) -> Prompt:
    """To a player, the GM's own prompts are as if they were not there."""
    if status.rest is None or status.rest.id != post.stamp("rest"):
        raise Stale.because(OVER)
    prompts = status.prompts if post.player is None else status.for_players().prompts
    prompt = next((each for each in prompts if each.key == post.text("key")), None)
    if prompt is None or prompt.kind in ("threat", "resume"):
        raise Stale.because("that is not waiting for an answer; it may have had one already")
    if post.player not in (None, prompt.who):
        raise forbidden(f"this link answers only for {post.player}")
    return prompt


def _typed(post: Post, prompt: Prompt) -> str | None:
    """A button's answer, or else what is in the boxes. None has Bedroll roll, or take the default."""
    if "auto" in post.form:
        return None
    typed = post.text("pick") or (post.value(prompt.shape) if prompt.shape else post.text("value"))
    typed = typed if isinstance(typed, str) else json.dumps(typed, ensure_ascii=False)
    if not typed:
        raise Invalid.because("type what the dice show" if prompt.dice else "fill this in first", "value")
    if post.player is not None and prompt.dice and fold(typed) in ("pass", "fail"):
        raise forbidden("only the GM can declare how a test went; type what the dice show")
    return typed


def _told(report: Report) -> Response:
    return done(report.warnings)
