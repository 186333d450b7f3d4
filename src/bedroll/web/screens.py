"""Which page each link may see, and drawing it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from bedroll.campaign.campaign import Campaign
from bedroll.campaign.seats.seat import Seat
from bedroll.campaign.seats.view import View
from bedroll.schema.errors import BedrollError, Unavailable
from bedroll.web import home_page, journey_page, pages, rest_page, rules_page, travel_page
from bedroll.web.access import Access, PageRequest, is_unstarted
from bedroll.web.cards import Card, cards
from bedroll.web.forecasts import Forecasts
from bedroll.web.pages import PageContext
from bedroll.web.templating import render

Page = Callable[[PageContext], dict[str, Any]]
"""Gives a page's template its values."""

GM_PAGES: dict[str, tuple[str, Page]] = {
    "": ("party", pages.party),
    "sheet": ("sheet", pages.sheet),
    "rest": ("rest", rest_page.rest),
    "recap": ("recap", rest_page.last_rest),
    "log": ("log", pages.log),
    "journey": ("journey", journey_page.journey),
    "travel": ("travel", travel_page.travel),
    "players": ("players", pages.players),
    "setup": ("setup", rules_page.setup),
    "rules": ("rules", rules_page.editor),
    "campaigns": ("start", lambda context: pages.start(context.access)),
}
PLAYER_PAGES: dict[str, tuple[str, Page]] = {
    "": ("player", home_page.home),
    "me": ("player", home_page.character),
    "sheet": GM_PAGES["sheet"],
    "party": ("company", pages.party),
    "recap": GM_PAGES["recap"],
    "log": GM_PAGES["log"],
}


def pages_for(player: str | None) -> dict[str, tuple[str, Page]]:
    return GM_PAGES if player is None else PLAYER_PAGES


def draw(access: Access, forecasts: Forecasts, requests: Sequence[PageRequest]) -> list[str | None]:
    """Each request's HTML, all of the same moment. It is None if the request's link no longer works."""
    try:
        with access.open() as campaign:
            if any(asked.page == "players" for asked in requests):
                campaign.links.make_missing()
            with campaign.reading():
                contents = list(_contents(access, campaign, forecasts, requests))
    except BedrollError as error:
        return [_without_a_campaign(access, asked, error) for asked in requests]
    # Writers wait for a transaction, so the templates run after it.
    return [render(content[0], **content[1]) if content else None for content in contents]


def _contents(
    access: Access, campaign: Campaign, forecasts: Forecasts, requests: Sequence[PageRequest]
) -> Iterator[tuple[str, dict[str, Any]] | None]:
    """Each request's template and its values. All players share one view, and everyone the cards."""
    links, views = campaign.links.kept(), dict[bool, View]()
    shared_cards: dict[str, Card] = {}
    for asked in requests:
        seat, is_gm = Seat(campaign, asked.player), asked.player is None
        view = views[is_gm] = views.get(is_gm) or seat.view()
        shared_cards = shared_cards or cards(view.ruleset, view.party)
        current = {name: link for name, link in links.items() if name in view.party.characters}
        if asked.player is not None and not (
            asked.player in current and current[asked.player].token == asked.token
        ):
            yield None
            continue
        context = PageContext(access, seat, view, shared_cards, current if is_gm else {}, asked, forecasts)
        template, page = pages_for(asked.player)[asked.page]
        yield f"pages/{template}.html", pages.frame(context) | page(context)


def _without_a_campaign(access: Access, asked: PageRequest, error: BedrollError) -> str:
    if asked.player is not None:
        return render("pages/notice.html", title="One moment", text="The GM's campaign cannot be read.")
    is_missing = isinstance(error, Unavailable) and is_unstarted(error)
    return render(
        "pages/start.html",
        **pages.start(access, is_missing=is_missing),
        trouble=None if is_missing else error,
    )
