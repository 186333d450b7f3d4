"""Travel that rolls the routine dice by itself, and stops only when something happens."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from bedroll.campaign.travel.accounts import TravelReport
from bedroll.campaign.travel.verbs import Travel
from bedroll.engine.kernel.questions import Prompt
from bedroll.views.camp import days_of_supply


def travel_until_news(
    campaign: Travel,
    *assignments: str,
    days: int | None = None,
    use: Sequence[str] = (),
    answers: Mapping[str, str | None] | None = None,
    expects: int | None = None,
    progress: Callable[[int], None] = lambda day: None,
) -> TravelReport:
    """Set out, or without `days` carry on. Each day is one transaction, and one step of undo.

    It stops at a threat or a question for the GM, and after a day with an event or a new trouble.
    `progress` is told each day that is over, and may raise to stop there.
    """
    begin = partial(campaign.travel_day, None, *assignments, days=days, use=use, answers=answers)
    while True:
        with campaign.command(expects=expects), campaign.writing():
            troubles, told = _troubles(campaign), begin()
            lines = list(told.lines)
            while routine := [each.key for each in told.prompts if _is_routine(each)]:
                told = campaign.travel_day(answers=dict.fromkeys(routine))
                lines += told.lines
            is_news = any(line.is_event for line in lines) or _troubles(campaign) - troubles
        if is_news or told.prompts or not told.journey:
            return told
        progress(told.journey.day)
        begin, expects = partial(campaign.travel_day), told.revision.fingerprint


def _is_routine(prompt: Prompt) -> bool:
    return prompt.automatic and not prompt.for_gm and prompt.kind not in ("threat", "resume")


def _troubles(campaign: Travel) -> set[tuple[str, str]]:
    """Who is down, and what there is not enough of for another day."""
    work = campaign.working_copy()
    ruleset, party = work.ruleset, work.party
    down = {("down", name) for name, sheet in party.present.items() if ruleset.health_of(sheet).is_empty}
    return down | {("short", each.item) for each in days_of_supply(ruleset, party) if not each.days}
