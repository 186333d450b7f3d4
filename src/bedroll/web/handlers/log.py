"""Going back and forth by whole rests."""

from starlette.responses import Response

from bedroll.web.posts import Post
from bedroll.web.replies import done


def undo_rest(post: Post) -> Response:
    with post.command(despite_players=False) as campaign:
        return done(line.text for line in campaign.undo(whole_rests=True).lines)


def redo_rest(post: Post) -> Response:
    with post.command(despite_players=False) as campaign:
        return done(line.text for line in campaign.redo(entry=post.stamp("entry"), whole_rests=True).lines)
