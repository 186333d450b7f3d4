"""Playing a rest."""

from starlette.responses import Response

from bedroll.campaign import planning
from bedroll.campaign.reports import Report
from bedroll.engine.questions import Prompt
from bedroll.schema.errors import Invalid
from bedroll.web.posts import Post
from bedroll.web.replies import done


def begin(post: Post) -> Response:
    with post.command() as campaign, planning.changing(campaign, post.stamp("night")) as (game, shared):
        at = planning.outlook(campaign, game, shared).at
        campaign.rest(plan=shared.given, at=at, override=shared.override)
    return done()


def answer(post: Post) -> Response:
    with post.site.open() as campaign, campaign.journal.writing(), campaign.command(by=post.player):
        key, status = post.text("key"), campaign.status()
        status = status if post.player is None else status.for_players()
        prompt = next(
            (each for each in status.prompts if each.key == key and each.who == (post.player or each.who)),
            None,
        )
        if prompt and prompt.kind in ("threat", "resume"):
            raise Invalid.because("only the GM's Resume goes on from here")
        typed = _typed(post, prompt) if prompt else None
        report = campaign.answer(key, typed, player=post.player, rest=post.stamp("rest"))
    return _told(report if post.player is None else report.for_players())


def roll_all(post: Post) -> Response:
    with post.site.open() as campaign:
        return _told(campaign.roll_all(rest=post.stamp("rest")))


def go_on(post: Post) -> Response:
    """After a threat: take the damage, then wait, resume or abandon, as one step of undo."""
    with post.command() as campaign:
        names = campaign.game().party.characters
        report = campaign.damage({name: text for name in names if (text := post.text(f"damage.{name}"))})
        match post.text("then"):
            case "resume":
                out = post.texts("sit_out")
                report = campaign.resume(*(f"sit_out+={name}" for name in out))
            case "abandon":
                report = campaign.abandon(auto=False)
    return _told(report)


def abandon(post: Post) -> Response:
    with post.command() as campaign:
        return _told(campaign.abandon(auto=False))


def _typed(post: Post, prompt: Prompt) -> str | None:
    """A button's answer, or else what is in the boxes. None has Bedroll roll, or take the default."""
    if "auto" in post.form:
        return None
    typed = post.text("pick") or (post.value(prompt.shape) if prompt.shape else post.text("value"))
    if not typed:
        raise Invalid.because("type what the dice show" if prompt.dice else "fill this in first", "value")
    return typed


def _told(report: Report) -> Response:
    return done(report.warnings)
