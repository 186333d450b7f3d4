"""Runs the examples in the docs, each page in order in its own folder.

A block whose first line is `# NAME.ext` is saved as that file. Other Python blocks are executed. In a console
block, each `$ bedroll` line must print what follows it, where `...` skips lines; `# exit 3` gives its status.
"""

import re
import runpy
import sys
from pathlib import Path
from types import ModuleType

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
COMMAND = re.compile(r"^\$ bedroll (.*?)(?: +# exit (\d))?\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


def pages(having=""):
    chosen = [page for page in PAGES if re.search(having, page.read_text(encoding="utf-8"))]
    return pytest.mark.parametrize("page", chosen, ids=lambda page: str(page.relative_to(ROOT)))


@pages(having="```(console|python)")
def test_examples_do_what_the_page_says(page, shell, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setitem(sys.modules, "example", module := ModuleType("example"))
    for language, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        if named := re.match(r"# (\S+\.\w+)\n", text):
            file = shell.folder / named[1]
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text[named.end() :] if language in ("csv", "json") else text, encoding="utf-8")
        elif language == "python":
            exec(text, vars(module))
        elif language == "console":
            commands = COMMAND.findall(text)
            assert len(commands) == len(re.findall(r"^\$ ", text, re.MULTILINE)) > 0
            for command, status, expected in commands:
                output = shell(command, int(status or 0)).output
                assert matches(expected, output), f"$ bedroll {command}\n{output}"


def matches(expected, output):
    pattern = (
        r"(?:.*\n)*?" if line.strip() == "..." else re.escape(line) + r"\n" for line in lines(expected)
    )
    return not expected.strip() or re.fullmatch("".join(pattern), "\n".join([*lines(output), ""]))


def lines(text):
    return [line.rstrip() for line in text.strip("\n").splitlines()]


@pages(having="<!-- reference")
def test_generated_reference_is_current(page):
    regenerated = runpy.run_path(ROOT / "tools/reference.py")["regenerated"]
    text = page.read_text(encoding="utf-8")
    assert text == regenerated(text), "run `make docs`"


@pages()
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page))
    targets = [(page.parent / (file or page.name), anchor) for file, anchor in links]
    assert [file for file, _ in targets if not file.exists()] == []
    assert [(file.name, anchor) for file, anchor in targets if anchor and anchor not in anchors(file)] == []


def prose(page):
    return BLOCK.sub("", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}
