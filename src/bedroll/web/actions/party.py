"""The GM's changes to the party, the clock and the history."""

from starlette.responses import Response

from bedroll.campaign.reports import Report
from bedroll.schema.assignments import Assignment
from bedroll.schema.errors import Invalid
from bedroll.schema.paths import route_to, value_at
from bedroll.schema.scalars import plain_signs
from bedroll.schema.shapes import Shape
from bedroll.web.posts import Post
from bedroll.web.replies import done

MOST_SAID = 3


def edit(post: Post) -> Response:
    """Set a value. On one that cannot be negative, +4 and -19 change it; health goes as damage does."""
    with post.command() as campaign:
        work = campaign.working_copy()
        shape, data, typed = work.ruleset.party_shape, work.state.party, plain_signs(post.text("value"))
        route = route_to(post.text("path"), shape, data, work.party.characters)
        is_set = not post.text("do")
        if is_set and not typed and isinstance(value_at(data, route), int):
            raise Invalid.because("type a number", "value", code="missing")
        if not (is_set and typed.startswith(("+", "-")) and _is_counted(shape.at(route))):
            report = campaign.set(post.assignment(shape, data, route))
        elif typed.startswith("-") and route[::2] == ("characters", work.ruleset.health) and len(route) == 3:
            report = campaign.damage({str(route[1]): typed[1:]})
        else:
            report = campaign.set(Assignment(route, typed, "+"))
    is_gone = route[0] == "characters" and len(route) == 2 and route[1] not in report.party.characters
    return _told(report, go_to="./" if is_gone else None)


def time(post: Post) -> Response:
    with post.command() as campaign:
        return _told(campaign.time(post.text("when")))


def undo(post: Post) -> Response:
    with post.command() as campaign:
        return _told(campaign.undo())


def redo(post: Post) -> Response:
    with post.command() as campaign:
        return _told(campaign.redo(entry=post.stamp("entry") if post.text("entry") else 0))


def replace_link(post: Post) -> Response:
    with post.access.open() as campaign:
        name = campaign.links.replace(post.text("token"))
    return done([f"{name} has a new link. The old one no longer works."])


def _is_counted(shape: Shape) -> bool:
    return shape.is_pool or (shape.kind == "number" and shape.least is not None and shape.least >= 0)


def _told(report: Report, go_to: str | None = None) -> Response:
    said = [line.subject if line.basis == "ruling" and line.path else line.text for line in report.lines]
    return done([*said[:MOST_SAID], *report.warnings[:MOST_SAID]], go_to=go_to)
