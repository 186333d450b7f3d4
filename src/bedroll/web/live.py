"""Keeping every open screen up to date, whoever or whatever changed the campaign."""

import asyncio
import logging
from collections.abc import AsyncIterator
from dataclasses import dataclass, field

from starlette.concurrency import run_in_threadpool

from bedroll.schema.errors import Unavailable
from bedroll.web.access import Access, PageRequest
from bedroll.web.forecasts import Forecasts
from bedroll.web.priority import RightOfWay
from bedroll.web.screens import draw

POLL_SECONDS = 0.05
"""How often the file is checked for changes made from the command line."""


@dataclass(eq=False)
class _Screen:
    asked: PageRequest
    view: str | None = ""  # None once its link no longer works
    changed: asyncio.Event = field(default_factory=asyncio.Event)


class Live:
    def __init__(self, access: Access) -> None:
        self.access = access
        self.forecasts = Forecasts()
        self.right_of_way = RightOfWay()
        self._screens: set[_Screen] = set()
        self._drawing = asyncio.Lock()
        self._outdated = False
        self._drawn_at: object = None

    async def views(self, asked: PageRequest) -> AsyncIterator[str]:
        """The whole view at once, then again whenever it differs. A secret alone sends a player nothing."""
        screen = _Screen(asked)
        self._screens.add(screen)
        try:
            await self.refresh()
            while await screen.changed.wait() and screen.view is not None:
                screen.changed.clear()
                yield screen.view
        finally:
            self._screens.discard(screen)

    async def refresh(self) -> None:
        """Return once every screen has been given what is now true. Calls that queue share one drawing."""
        self._outdated = True
        with self.right_of_way.taken():
            await asyncio.shield(self._redraw())  # the others still need it if this caller hangs up

    async def watch_the_file(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            if self._screens and await run_in_threadpool(self._version) != self._drawn_at:
                await self.refresh()

    async def work_out_odds(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            if self.forecasts.are_wanted:
                await run_in_threadpool(self.forecasts.work_out_one)
                await self.refresh()

    async def _redraw(self) -> None:
        async with self._drawing:
            screens = list(self._screens)
            if not (self._outdated and screens):
                return
            self._outdated = False
            try:
                views = await run_in_threadpool(self._draw, [screen.asked for screen in screens])
            except Exception:  # a fault in someone's ruleset must not stop the updates for good
                logging.getLogger("uvicorn.error").exception("The screens could not be drawn")
                return
            for screen, view in zip(screens, views, strict=True):
                if view != screen.view:
                    screen.view = view
                    screen.changed.set()

    def _draw(self, requests: list[PageRequest]) -> list[str | None]:
        self._drawn_at = self._version()
        return draw(self.access, self.forecasts, requests)

    def _version(self) -> object:
        """Something that differs after any command, undo or redo, and in another copy of the file."""
        try:
            with self.access.open() as campaign:
                return campaign.version(), self.access.path.stat().st_mtime_ns
        except (Unavailable, OSError) as error:
            return str(error)
