"""Rewrites the generated parts of the docs: all pages, or those named."""

import re
import sys
from pathlib import Path

import click

from bedroll import rulesets
from bedroll.cli.commands import bedroll
from bedroll.views.reference import Section, sections

ROOT = Path(__file__).parent.parent
GENERATED = re.compile(r"(<!-- reference: (\S+) -->\n).*?(<!-- /reference -->)", re.DOTALL)
SHARED_OPTION = re.compile(r"\n  (--json|-c,|-h,) .*(\n {4,}\S.*)*")  # the page tells these once


def regenerated(page: str) -> str:
    return GENERATED.sub(lambda match: f"{match[1]}\n{reference(match[2])}\n{match[3]}", page)


def reference(name: str) -> str:
    if name == "commands":
        return "\n".join(map(command_help, bedroll.loaded().values()))
    return "\n".join(map(markdown, sections(rulesets.load(name))))


def command_help(command: click.Command) -> str:
    group = click.Context(bedroll, info_name="bedroll", terminal_width=100, **bedroll.context_settings)
    context = click.Context(command, group, command.name)
    text = SHARED_OPTION.sub("", command.get_help(context)).removesuffix("\n\nOptions:")
    return f"### {command.name}\n\n```text\n{text}\n```\n"


def markdown(section: Section) -> str:
    if not section.columns:
        rows = [f"- {text}" for (text,) in section.rows]
    else:
        cells = [section.columns, ["---"] * len(section.columns)]
        cells += [(f"`{first}`", *others) for first, *others in section.rows]
        rows = ["| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in cells]
    return "\n".join((f"## {section.title}", "", *rows, ""))


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:] or ROOT.glob("docs/**/*.md")):
        path.write_text(regenerated(path.read_text(encoding="utf-8")), encoding="utf-8")
