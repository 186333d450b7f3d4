"""The group that holds every command."""

import click

from bedroll.cli import (
    actions,
    advice,
    demo,
    history,
    journeys,
    party,
    rests,
    rules,
    serving,
    transfer,
    travel,
)
from bedroll.cli.options import campaign_option


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="bedroll")
@campaign_option
def bedroll() -> None:
    """Rest, recovery and downtime for tabletop RPG parties.

    \b
    Examples:
      bedroll demo              watch a sample party through one night
      bedroll new party.yaml    start a campaign
      bedroll rest              play tonight's rest
    """


for module in (demo, rules, party, actions, rests, travel, history, transfer, advice, journeys, serving):
    for each in vars(module).values():
        if isinstance(each, click.Command):
            bedroll.add_command(each)
