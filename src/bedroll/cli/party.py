"""Commands that start, show and edit a party."""

from dataclasses import replace
from pathlib import Path

import click

from bedroll import rulesets
from bedroll.campaign.campaign import Campaign
from bedroll.cli import views
from bedroll.cli.options import (
    campaign_path,
    command,
    complete_names,
    complete_paths,
    complete_rulesets,
    echo_json,
    open_campaign,
    pairs,
)
from bedroll.cli.terminal import say
from bedroll.formats.files import read_document
from bedroll.formats.party_files import warnings_about
from bedroll.schema.documents.document import Document


@command("new")
@click.argument("words", nargs=-1, metavar="[FILE | NAME=HEALTH...]", type=click.Path(readable=False))
@click.option(
    "--sample", metavar="RULESET", shell_complete=complete_rulesets, help="Take a game's sample party."
)
@click.option(
    "--ruleset", metavar="RULESET", shell_complete=complete_rulesets, help="The game, for NAME=HEALTH."
)
@click.option("--seed", type=int, help="Make the campaign's dice repeatable.")
def new(
    words: tuple[str, ...], sample: str | None, ruleset: str | None, seed: int | None, as_json: bool
) -> None:
    """Start a campaign. An existing one is never overwritten.

    \b
    Examples:
      bedroll new party.yaml
      bedroll new --sample RULESET
      bedroll new --ruleset RULESET Ana=30 Bo=12/24
    """
    path, source = campaign_path(), Document(None)
    if sample and not words and not ruleset:
        campaign = Campaign.sample(sample, path, seed=seed)
    elif ruleset and not sample:
        health = rulesets.load(ruleset).health
        characters = {name: {health: value} for name, value in pairs(words, "NAME=HEALTH").items()}
        campaign = Campaign.new({"ruleset": ruleset, "characters": characters}, path, seed=seed)
    elif len(words) == 1 and not sample and ("=" not in words[0] or Path(words[0]).is_file()):
        source = read_document(Path(words[0]))
        campaign = Campaign.new(source, path, seed=seed)
    else:
        raise click.UsageError(
            "give one party file, or --sample RULESET, or --ruleset RULESET with NAME=HEALTH"
        )
    with campaign:
        report = campaign.status()
    doubts = warnings_about(report.party, source)
    if as_json:
        echo_json(replace(report, warnings=[*doubts, *report.warnings]).json())
    else:
        views.warnings(doubts)
        views.status(report)
        say()
        say(f"Saved as {path}. Next: `bedroll rest`.")


@command("status")
def status(as_json: bool) -> None:
    """Show the party, the clock and the next rests.

    \b
    Examples:
      bedroll status
      bedroll status --json
    """
    report = open_campaign().status()
    if as_json:
        echo_json(report.json())
    else:
        views.status(report)


@command("set")
@click.argument(
    "assignments", nargs=-1, required=True, metavar="PATH=VALUE...", shell_complete=complete_paths
)
def set_values(assignments: tuple[str, ...], as_json: bool) -> None:
    """Edit the party, all or none.

    A bare number sets a pool's current value. += and -= stop at its ends, but stock that is not there
    cannot be taken. PATH= removes an entry.

    \b
    Examples:
      bedroll set Ana.hp=20 supplies.Water+=3
      bedroll set characters.Al.hp=20/20
      bedroll set Bo.status=away "Ana.effects.Well Fed="
    """
    views.changes(open_campaign().set(*assignments), as_json)


@command("damage")
@click.argument("amounts", nargs=-1, required=True, metavar="NAME=N...", shell_complete=complete_names)
def damage(amounts: tuple[str, ...], as_json: bool) -> None:
    """Deal damage: temporary health first, down to 0.

    \b
    Example:
      bedroll damage Ana=7 Bo=12
    """
    views.changes(open_campaign().damage(pairs(amounts, "NAME=N")), as_json)


@command("time")
@click.argument("when", nargs=-1, required=True)
def time(when: tuple[str, ...], as_json: bool) -> None:
    """Move the clock on, which starts a new scene.

    \b
    Examples:
      bedroll time +3h
      bedroll time 22:00
      bedroll time "day 3 06:00"
      bedroll time scene
    """
    views.changes(open_campaign().time(" ".join(when)), as_json)
