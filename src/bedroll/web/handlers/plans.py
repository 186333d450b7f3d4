"""Making the plan for the next rest."""

from collections.abc import Callable

from starlette.responses import Response

from bedroll.campaign.seats import shared_plan
from bedroll.schema.errors import Stale
from bedroll.schema.names import pick
from bedroll.schema.scalars import read_flag
from bedroll.web.posts import Post
from bedroll.web.replies import done


def choose(post: Post) -> Response:
    with post.seat() as seat:
        plan = seat.plan(night=post.stamp("night"))
        seat.choose(post.assignment(plan.shape, plan.shown, seat.route(plan, post.text("path"))))
    return done()


def call(post: Post) -> Response:
    """Choose the kind of rest, and go to its plan."""
    choose(post)
    return done(go_to="rest")


def ready(post: Post) -> Response:
    with post.seat() as seat:
        seat.ready(read_flag(post.text("value")), night=post.stamp("night"))
    return done()


def arrange(post: Post) -> Response:
    """What only the GM settles: calling it, when to begin, who sits out, overriding, and starting afresh."""
    with (
        post.access.open() as campaign,
        shared_plan.changing(campaign, post.stamp("night")) as (work, shared),
    ):
        value = post.text("value")
        settings = "called", "at", "override", "sit_out", "join", "again", "afresh"
        match pick(post.text("path"), settings, "a setting"):
            case "called":
                shared.called = read_flag(value)
            case "at":
                shared_plan.begin_at(work, shared, value)
            case "override":
                shared.override = read_flag(value)
            case "sit_out" | "join" as wish:
                shared_plan.set_resting(
                    shared, pick(value, work.party.present, "a character"), rests=wish == "join"
                )
            case "again" | "afresh" as wish:
                kind = shared_plan.check(work, shared).preview.kind.name
                shared_plan.start_over(work, shared, kind, again=wish == "again")
    return done()


def suggest(post: Post, progress: Callable[[int], None]) -> Response:
    """The players will see the suggestion, so it is made without the secrets. The search holds no lock."""
    with post.access.open() as campaign:
        with shared_plan.changing(campaign, post.stamp("night")) as (work, shared):
            public = shared.for_players(work.ruleset)
            at = shared_plan.check(work, public).at
        found = campaign.suggest(
            plan=public.chosen,
            goal=post.text("goal"),
            at=at,
            override=shared.override,
            progress=progress,
            secret_rules=False,
        )
        with shared_plan.changing(campaign, post.stamp("night")) as (work, shared):
            if shared.for_players(work.ruleset).chosen != public.chosen:
                raise Stale.because("someone chose while the search ran; ask again to keep their choice")
            shared_plan.take_suggestion(work, shared, found.plans[0].plan, found.plans[0].why)
    return done()
