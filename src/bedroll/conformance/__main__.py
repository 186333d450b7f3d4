"""`python -m bedroll.conformance RULESET`"""

import click

from bedroll.conformance.suite import EXAMPLES, survey
from bedroll.schema.errors import BedrollError


@click.command()
@click.argument("ruleset")
@click.option(
    "--examples", type=click.IntRange(1), default=EXAMPLES, show_default=True, help="Rests to generate."
)
@click.option("--seed", default=0, show_default=True, help="Another number generates other rests.")
@click.option("--skip", multiple=True, metavar="PROPERTY", help="One that this game breaks on purpose.")
@click.option("--packs", is_flag=True, help="Play it with every pack that fits.")
def main(ruleset: str, examples: int, seed: int, skip: tuple[str, ...], packs: bool) -> None:
    """Test an installed ruleset on generated parties and plans."""
    try:
        findings = survey(ruleset, examples=examples, seed=seed, skip=skip, packs=packs)
    except BedrollError as error:
        raise click.ClickException(str(error)) from None
    click.echo(findings)
    raise SystemExit(1 if findings.failures else 0)


if __name__ == "__main__":
    main()
