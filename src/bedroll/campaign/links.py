"""The secret in each player's link. Links are kept beside the history, so undo never revives an old one."""

import secrets
from collections.abc import Set
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING

from bedroll.schema.names import pick

if TYPE_CHECKING:
    from bedroll.campaign.history import History


def new_token() -> str:
    return secrets.token_urlsafe(16)


def same_token(one: str, other: str) -> bool:
    return secrets.compare_digest(one.encode(errors="replace"), other.encode())


@dataclass
class Link:
    token: str = field(default_factory=new_token)
    opened: bool = False


def kept(campaign: "History") -> dict[str, Link]:
    """The links made so far, by character."""
    with campaign.journal.reading():
        return {name: Link(**link) for name, link in (campaign.journal.recall("links") or {}).items()}


def make_missing(campaign: "History") -> None:
    with campaign.journal.writing():
        links = kept(campaign)
        if missing := [name for name in campaign.working_copy().party.characters if name not in links]:
            _keep(campaign, links | {name: Link() for name in missing})


def replace(campaign: "History", name: str) -> None:
    """Give a character a new link. The old one stops working at once."""
    with campaign.journal.writing():
        name = pick(name, campaign.working_copy().party.characters, "a character")
        _keep(campaign, kept(campaign) | {name: Link()})


def forget(campaign: "History", newcomers: Set[str]) -> None:
    """End the links that earlier characters of these names had."""
    if newcomers and (links := kept(campaign)):
        _keep(campaign, {name: link for name, link in links.items() if name not in newcomers})


def mark_opened(campaign: "History", name: str) -> None:
    """Note that a player has this link, so that the GM knows whom to wait for."""
    if not kept(campaign)[name].opened:
        with campaign.journal.writing():
            links = kept(campaign)
            links[name].opened = True
            _keep(campaign, links)


def holder(links: dict[str, Link], token: str) -> str | None:
    return next((name for name, link in links.items() if same_token(token, link.token)), None)


def _keep(campaign: "History", links: dict[str, Link]) -> None:
    campaign.journal.remember("links", {name: asdict(link) for name, link in links.items()})
