"""Asking for a rest's rolls one by one. Each answer is saved as it is given."""

from bedroll.campaign.campaign import Campaign
from bedroll.campaign.reports import Report
from bedroll.cli import views
from bedroll.cli.terminal import ask, say
from bedroll.engine.questions import Prompt
from bedroll.schema.errors import Invalid, Stale

ROLL_THE_REST = "auto"


def play(campaign: Campaign, report: Report) -> Report:
    """Go on until the rest ends, a threat comes, or the user presses Ctrl-C."""
    phase, shown = "", report.rest.warnings if report.rest else []
    if report.prompts:
        say(
            (f"Type what the dice show. Enter rolls, `{ROLL_THE_REST}` rolls the rest, Ctrl-C pauses.", "dim")
        )
    try:
        while True:
            views.warnings(each for each in report.warnings if each not in shown)
            phase = views.lines(report.lines, phase)
            if report.rest is None or report.prompts[0].kind == "threat":
                return report
            report = _answered(campaign, report.prompts[0], report.rest.id)
    except KeyboardInterrupt:
        say()
        return campaign.status()


def _answered(campaign: Campaign, prompt: Prompt, rest: int) -> Report:
    say(*views.question(prompt))
    while True:
        typed = ask(f"{_what_enter_does(prompt)}> ")
        try:
            if typed.lower() == ROLL_THE_REST:
                return campaign.roll_all(rest=rest)
            return campaign.answer(prompt.key, typed or None, rest=rest)
        except Invalid as error:
            for problem in error.problems:
                say((str(problem).removeprefix(f"{prompt.key}: "), "red"))
        except Stale:
            say("That has been answered elsewhere.")
            return campaign.status()


def _what_enter_does(prompt: Prompt) -> str:
    if not prompt.automatic:
        return ""
    return "[roll] " if prompt.default is None else f"[{prompt.default or 'nothing'}] "
