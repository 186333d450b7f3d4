"""Which page each link may see, and drawing it."""

from collections.abc import Callable, Sequence
from typing import Any

from bedroll import rulesets
from bedroll.campaign import links
from bedroll.schema.errors import BedrollError, Unavailable
from bedroll.web import pages, rest_page
from bedroll.web.access import Access, PageRequest, is_unstarted
from bedroll.web.forecasts import Forecasts
from bedroll.web.pages import PageContext
from bedroll.web.scene import Scene
from bedroll.web.templating import render

Page = Callable[[PageContext], dict[str, Any]]
"""Gives a page's template its values."""

GM_PAGES: dict[str, tuple[str, Page]] = {
    "": ("party", pages.party),
    "sheet": ("sheet", pages.sheet),
    "rest": ("rest", rest_page.rest),
    "recap": ("recap", rest_page.last_rest),
    "log": ("log", pages.log),
    "journey": ("journey", pages.journey),
    "players": ("players", pages.players),
    "setup": ("setup", pages.setup),
}
PLAYER_PAGES: dict[str, tuple[str, Page]] = {
    "": ("player", rest_page.rest),
    "party": ("company", pages.party),
    "recap": GM_PAGES["recap"],
    "log": GM_PAGES["log"],
}


def pages_for(player: str | None) -> dict[str, tuple[str, Page]]:
    return GM_PAGES if player is None else PLAYER_PAGES


def draw(access: Access, forecasts: Forecasts, requests: Sequence[PageRequest]) -> list[str | None]:
    """Each visit's view, all of the same moment. It is None if the visit's link no longer works."""
    try:
        with access.open() as campaign:
            if any(asked.page == "players" for asked in requests):
                links.make_missing(campaign)
            with campaign.journal.reading():
                scene = Scene.of(campaign)
                contexts = [
                    PageContext(access, scene.seen_by(asked.player), asked, forecasts) for asked in requests
                ]
                contents = [_content(context) if _is_welcome(context) else None for context in contexts]
    except BedrollError as error:
        return [_without_a_campaign(access, asked, error) for asked in requests]
    # Writers wait for a transaction, so the templates run after it.
    return [render(content[0], **content[1]) if content else None for content in contents]


def _is_welcome(context: PageContext) -> bool:
    asked = context.asked
    return asked.player is None or links.holder(context.scene.links, asked.token) == asked.player


def _content(context: PageContext) -> tuple[str, dict[str, Any]]:
    template, page = pages_for(context.asked.player)[context.asked.page]
    return f"pages/{template}.html", pages.frame(context) | page(context)


def _without_a_campaign(access: Access, asked: PageRequest, error: BedrollError) -> str:
    if asked.player is not None:
        return render("pages/notice.html", title="One moment", text="The GM's campaign cannot be read.")
    if isinstance(error, Unavailable) and is_unstarted(error):
        games, broken = rulesets.available()
        return render(
            "pages/start.html", games=games, broken=broken, showcase=rulesets.SHOWCASE, file=access.path
        )
    return render("pages/notice.html", title="The campaign cannot be read", text=str(error))
