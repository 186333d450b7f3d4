"""Playing a rest."""

import json

from starlette.responses import Response

from bedroll.campaign.reports import Report
from bedroll.campaign.seats import shared_plan
from bedroll.engine.kernel.questions import Prompt
from bedroll.schema.assignments import Assignment
from bedroll.schema.errors import Invalid, Stale
from bedroll.schema.paths import route_to
from bedroll.web.posts import Post
from bedroll.web.replies import done


def begin(post: Post) -> Response:
    with post.command() as campaign, shared_plan.changing(campaign, post.stamp("night")) as (work, shared):
        at = shared_plan.check(work, shared).at
        campaign.rest(plan=shared.given, at=at, override=shared.override)
    return done()


def until_healed(post: Post) -> Response:
    """The planner fills in each rest, around what people chose themselves."""
    with post.command() as campaign, shared_plan.changing(campaign, post.stamp("night")) as (work, shared):
        checked = shared_plan.check(work, shared)
        report = campaign.rest_until_healed(
            checked.preview.kind.name,
            plan=shared.chosen,
            goal=post.text("goal") or "balanced",
            at=checked.at,
            override=shared.override,
        )
    return _told(report)


def answer(post: Post) -> Response:
    with post.seat() as seat:
        key, rest, question = post.text("key"), post.stamp("rest"), post.stamp("question")
        prompt = next((each for each in seat.prompts() if each.key == key), None)
        value = _typed(post, prompt) if prompt else None  # the seat refuses any other key
        return _told(seat.answer(key, value, question=question, rest=rest))


def roll_all(post: Post) -> Response:
    with post.access.open() as campaign, campaign.writing():
        if campaign.working_copy().state.rest is None:  # the dice that were typed may have been the last
            return done()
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
            raise Stale.because("that rest is over, so nothing was changed")
        plan = shared_plan.under_way(work)
        route = route_to(post.text("path"), plan.shape, plan.shown, plan.names)
        assignments = plan.spelled_out(plan.shared.given, post.assignment(plan.shape, plan.shown, route))
        report = shared_plan.change_under_way(campaign, assignments)
    return _told(report)


def abandon(post: Post) -> Response:
    with post.command() as campaign:
        return _told(campaign.abandon(auto=False))


def _typed(post: Post, prompt: Prompt) -> str | None:
    """A button's answer, or else what is in the boxes. None has Bedroll roll, or take the default.

    Dice that were typed count even if Roll was pressed.
    """
    if "auto" in post.form and not (prompt.dice and post.text("value")):
        return None
    typed = post.text("pick") or (post.value(prompt.shape) if prompt.shape else post.text("value"))
    typed = typed if isinstance(typed, str) else json.dumps(typed, ensure_ascii=False)
    if not typed:
        raise Invalid.because("type what the dice show" if prompt.dice else "fill this in first", "value")
    return typed


def _told(report: Report) -> Response:
    return done(report.warnings)
