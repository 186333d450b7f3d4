"""Commands for finding out what Bedroll does."""

import click

from bedroll import rulesets
from bedroll.campaign.campaign import Campaign
from bedroll.cli import views
from bedroll.cli.options import command, complete_rulesets, echo_json
from bedroll.cli.terminal import grid, say, show, styled
from bedroll.engine.rests.ruleset import AnyRuleset
from bedroll.views.reference import Section, json_schema, sections

ruleset_argument = click.argument(
    "name", required=False, metavar="[RULESET]", shell_complete=complete_rulesets
)


@command("demo")
@ruleset_argument
@click.option("--seed", type=int, default=1, help="Try another number for other dice.")
def demo(name: str | None, seed: int, as_json: bool) -> None:
    """Take a sample party through one night. Writes no file.

    \b
    Examples:
      bedroll demo
      bedroll demo RULESET --seed 7
    """
    ruleset = rulesets.load(name or rulesets.SHOWCASE)
    with Campaign.sample(ruleset.name, seed=seed) as campaign:
        before, preview = campaign.status(), campaign.preview(None, *ruleset.demo)
        night, after = campaign.rest(None, *ruleset.demo, auto=True), campaign.status()
    if as_json:
        echo_json(night.json())
        return
    views.status(before)
    say()
    views.plan(ruleset, preview)
    say()
    views.lines(night.lines)
    say()
    views.status(after)
    say()
    say(f"To play this party yourself: `bedroll new --sample {ruleset.name}`, then `bedroll rest`.")


@command("rules")
@ruleset_argument
@click.option("--schema", type=click.Choice(["party", "plan"]), help="Print that file's JSON Schema.")
def rules(name: str | None, schema: str | None, as_json: bool) -> None:
    """List the games, or show one: rests, fields, settings and readings.

    \b
    Examples:
      bedroll rules
      bedroll rules RULESET
    """
    if name is None:
        if schema:
            raise click.UsageError("--schema needs a ruleset")
        _list_rulesets(as_json)
        return
    ruleset = rulesets.load(name)
    if schema:
        click.echo(json_schema(ruleset.party_shape if schema == "party" else ruleset.plan_shape))
    elif as_json:
        echo_json(
            _about(ruleset) | {"sections": [each._asdict() for each in sections(ruleset)], "warnings": []}
        )
    else:
        say((ruleset.title, "bold"))
        say(ruleset.credit)
        for section in sections(ruleset):
            _show_section(section)


def _list_rulesets(as_json: bool) -> None:
    working, broken = rulesets.available()
    problems = [problem for error in broken for problem in error.problems]
    if as_json:
        echo_json({"rulesets": list(map(_about, working)), "warnings": [each.json() for each in problems]})
        return
    table = grid("Ruleset", "Game", "Rests")
    for each in working:
        table.add_row(styled((each.name, "bold")), styled(each.title), styled(", ".join(each.kinds)))
    show(table)
    views.warnings(problems)


def _about(ruleset: AnyRuleset) -> dict[str, object]:
    return {
        "name": ruleset.name,
        "title": ruleset.title,
        "credit": ruleset.credit,
        "rests": list(ruleset.kinds),
    }


def _show_section(section: Section) -> None:
    say()
    say((section.title, "bold cyan"))
    for first, *others in section.rows:
        if not others:
            say(f"- {first}", indent=2)
            continue
        *facts, meaning = others
        if "Default" in section.columns and facts[1] not in ("", "required"):
            facts[1] = f"default {facts[1]}"
        aside = "; ".join(filter(None, facts))
        say((first, "bold"), (f" ({aside})" if aside else "", "dim"), f"  {meaning}".rstrip(), indent=2)
