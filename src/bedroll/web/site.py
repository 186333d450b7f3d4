"""What is being served, and who is asking."""

import socket
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from bedroll.campaign import links
from bedroll.campaign.campaign import Campaign
from bedroll.schema.errors import Illegal, Unavailable


@dataclass
class Site:
    path: Path
    lan: list[str]  # the addresses at which phones can reach it
    port: int = 0
    gm_token: str = field(default_factory=links.new_token, repr=False)

    @property
    def hosts(self) -> list[str]:
        """The names that it answers to. Any other could be a stranger's page, pointed at this computer."""
        name = socket.gethostname().lower()  # as a browser sends it
        own = [*self.lan, name, f"{name.partition('.')[0]}.local"] if self.lan else []
        return ["127.0.0.1", "localhost", *own]

    def open(self) -> Campaign:
        return Campaign.open(self.path)

    def check(self) -> None:
        """Refuse a file that is there but cannot be used."""
        try:
            with self.open() as campaign:
                campaign.game()
        except Unavailable as error:
            if not is_unstarted(error):
                raise

    def player(self, token: str) -> str | None:
        """The character whose link this is, or None for the GM's. Any other token is refused."""
        if links.same_token(token, self.gm_token):
            return None
        try:
            with self.open() as campaign:
                name = links.holder(links.kept(campaign), token)
                if name in campaign.game().party.characters:
                    return name
        except Unavailable as error:
            if not is_unstarted(error):  # where the file is, and what ails it, is not for strangers
                raise Unavailable.because("the campaign cannot be read just now") from None
        raise forbidden("this link does not work, or has been replaced")


@dataclass(frozen=True)
class Visit:
    """One browser's look at one page."""

    token: str = field(repr=False)
    player: str | None
    page: str
    query: Mapping[str, str]


def forbidden(why: str) -> Illegal:
    return Illegal.because(why, code="forbidden")


def is_unstarted(error: Unavailable) -> bool:
    return error.problems[0].code in ("no_campaign", "empty")
