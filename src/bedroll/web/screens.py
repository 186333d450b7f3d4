"""Which page each link may see, and drawing it."""

from collections.abc import Callable, Sequence
from typing import Any

from bedroll import rulesets
from bedroll.campaign import links
from bedroll.schema.errors import BedrollError, Unavailable
from bedroll.web import pages, rest_page
from bedroll.web.forecasts import Forecasts
from bedroll.web.pages import Look
from bedroll.web.scene import Scene
from bedroll.web.site import Site, Visit, is_unstarted
from bedroll.web.templating import render

Page = Callable[[Look], dict[str, Any]]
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


def draw(site: Site, forecasts: Forecasts, visits: Sequence[Visit]) -> list[str | None]:
    """Each visit's view, all of the same moment. It is None if the visit's link no longer works."""
    try:
        with site.open() as campaign:
            if any(visit.page == "players" for visit in visits):
                links.make_missing(campaign)
            with campaign.journal.reading():
                scene = Scene.of(campaign)
                looks = [Look(site, scene.seen_by(visit.player), visit, forecasts) for visit in visits]
                contents = [_content(look) if _is_welcome(look) else None for look in looks]
    except BedrollError as error:
        return [_without_a_campaign(site, visit, error) for visit in visits]
    # Writers wait for a transaction, so the templates run after it.
    return [render(content[0], **content[1]) if content else None for content in contents]


def _is_welcome(look: Look) -> bool:
    visit = look.visit
    return visit.player is None or links.holder(look.scene.links, visit.token) == visit.player


def _content(look: Look) -> tuple[str, dict[str, Any]]:
    template, page = pages_for(look.visit.player)[look.visit.page]
    return f"pages/{template}.html", pages.frame(look) | page(look)


def _without_a_campaign(site: Site, visit: Visit, error: BedrollError) -> str:
    if visit.player is not None:
        return render("pages/notice.html", title="One moment", text="The GM's campaign cannot be read.")
    if isinstance(error, Unavailable) and is_unstarted(error):
        games, broken = rulesets.available()
        return render(
            "pages/start.html", games=games, broken=broken, showcase=rulesets.SHOWCASE, file=site.path
        )
    return render("pages/notice.html", title="The campaign cannot be read", text=str(error))
