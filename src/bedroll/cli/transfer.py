"""Commands that move a party in and out of files."""

from pathlib import Path

import click

from bedroll.cli.options import command, echo_json, open_campaign
from bedroll.cli.terminal import say
from bedroll.formats.files import write_text


@command("export")
@click.argument("file", required=False, type=click.Path(path_type=Path, readable=False))
def export(file: Path | None, as_json: bool) -> None:
    """Write the party as a party file. The file's ending picks YAML or JSON.

    \b
    Examples:
      bedroll export
      bedroll export party.json
    """
    campaign = open_campaign()
    ending = file.suffix.lower().removeprefix(".") if file else "json" if as_json else "yaml"
    text = campaign.export("yaml" if ending == "yml" else ending)
    if file is None:
        click.echo(text, nl=False)
        return
    write_text(file, text)
    if as_json:
        echo_json({"file": str(file), "warnings": []})
    else:
        say(f"Saved as {file}.")
