"""Commands that play a rest."""

from functools import partial
from pathlib import Path

import click

from bedroll.campaign.campaign import Campaign
from bedroll.campaign.reports import Preview, Report
from bedroll.cli import guided, views
from bedroll.cli.options import (
    WAITING,
    answers_option,
    command,
    echo_json,
    open_campaign,
    override_option,
    pairs,
    plan_arguments,
    plan_file_option,
)
from bedroll.cli.plan_menus import let_change
from bedroll.cli.terminal import is_interactive, say
from bedroll.schema.errors import Illegal

auto_option = click.option("--auto", is_flag=True, help="Roll, and take the defaults, for all the rest.")


@command("rest")
@plan_arguments
@plan_file_option
@click.option("--again", is_flag=True, help="Repeat the last rest's place and activities.")
@click.option("--at", metavar="TIME", help="Wait until then first.")
@answers_option
@auto_option
@override_option
def rest(
    words: tuple[str, ...],
    plan: Path | None,
    again: bool,
    at: str | None,
    answers: tuple[str, ...],
    auto: bool,
    override: bool,
    as_json: bool,
) -> None:
    """Play a rest. In a terminal, it shows the plan and asks for each roll.

    `bedroll rules RULESET` lists what a plan can say and the prompts' keys.
    Status 3 means that the rest is open and waiting.

    \b
    Examples:
      bedroll rest
      bedroll rest --auto
      bedroll rest short sit_out=Bo
      bedroll rest --again --at 22:00
      bedroll rest --plan tonight.yaml -a KEY=9
    """
    campaign, given = open_campaign(), pairs(answers, "KEY=VALUE")
    guide = is_interactive() and not (auto or as_json)
    if guide:
        preview = partial(
            campaign.preview, *(words or [None]), plan=plan, again=again, at=at, override=override
        )
        words += tuple(let_change(campaign, _legal(preview()), preview))
    with campaign.command():
        begin = partial(campaign.rest, *words, plan=plan, again=again, at=at, override=override)
        _go_on(campaign, begin(answers=given, auto=auto), guide, as_json)


@command("resume")
@click.argument("assignments", nargs=-1, metavar="[ASSIGN]...")
@answers_option
@auto_option
@override_option
def resume(
    assignments: tuple[str, ...], answers: tuple[str, ...], auto: bool, override: bool, as_json: bool
) -> None:
    """Carry an open rest on. Assignments change what has not been played.

    \b
    Examples:
      bedroll resume
      bedroll resume sit_out=Bo --auto
    """
    campaign, given = open_campaign(), pairs(answers, "KEY=VALUE")
    guide = is_interactive() and not (auto or as_json)
    if guide:
        preview = partial(campaign.preview_resume, *assignments, override=override)
        assignments += tuple(let_change(campaign, preview(), preview))
    with campaign.command():
        _go_on(
            campaign,
            campaign.resume(*assignments, override=override, answers=given, auto=auto),
            guide,
            as_json,
        )


@command("abandon")
@answers_option
def abandon(answers: tuple[str, ...], as_json: bool) -> None:
    """End an open rest, keeping what has already happened.

    \b
    Example:
      bedroll abandon
    """
    campaign, guide = open_campaign(), is_interactive() and not as_json
    with campaign.command():
        _go_on(
            campaign, campaign.abandon(answers=pairs(answers, "KEY=VALUE"), auto=not guide), guide, as_json
        )


def _legal(preview: Preview) -> Preview:
    if preview.problems:
        raise Illegal(*preview.problems)
    return preview


def _go_on(campaign: Campaign, report: Report, guide: bool, as_json: bool) -> None:
    if as_json:
        echo_json(report.json())
    else:
        if guide:
            report = guided.play(campaign, report)
        else:
            views.warnings(report.warnings)
            views.lines(report.lines)
        views.waiting(report)
        if report.rest is None:
            say()
            views.party_table(report)
    if report.rest:
        click.get_current_context().exit(WAITING)
