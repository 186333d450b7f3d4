"""Users' text stays text."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bedroll.formats.text import from_spreadsheet_cell, markdown, printable, spreadsheet_cell

PIECES = [*"\\`*_~|<>[]()#&$-+=!:@'. \n\x1b\x9b\u202e", "a", "1", "&amp;", "<b>", "http://a.b", "---"]
texts = st.text() | st.lists(st.sampled_from(PIECES)).map("".join)
NAMES = ["[bold red]Al[/]", ":smile:", "\x1b]0;x\x07Bo", "**Cy**", "@everyone", "<@1>"]


@given(texts)
def test_a_terminal_gets_no_control_codes(text):
    assert not any(unicodedata.category(letter) == "Cc" or letter == "\u202e" for letter in printable(text))


@given(texts.map(str.strip).filter(bool))
def test_markdown_shows_the_text_and_nothing_else(text):
    blocks = MarkdownIt().enable("strikethrough").parse(markdown(text))
    assert [block.type for block in blocks] == ["paragraph_open", "inline", "paragraph_close"]
    (shown,) = blocks[1].children
    assert (shown.type, shown.content) == ("text", printable(text).replace("@", "@\u200b"))


@given(texts)
def test_a_cell_is_never_a_formula_and_reads_back(text):
    cell = spreadsheet_cell(text)
    assert not cell.startswith(("=", "+", "-", "@", "\t", "\r"))
    assert from_spreadsheet_cell(cell) == text


@pytest.mark.parametrize(("value", "cell"), [(-1, "-1"), ("-1", "'-1"), ("Ana 2", "Ana 2"), ("1d6", "1d6")])
def test_numbers_and_ordinary_text_need_no_apostrophe(value, cell):
    assert spreadsheet_cell(value) == cell


def test_names_stay_text_in_every_report(shell):
    shell.start({"ruleset": "wasteland", "characters": {name: {"hp": "1/9"} for name in NAMES}})
    for command in ("status", "rest --auto", "log"):
        output = shell(command).stdout
        assert all(printable(name) in output for name in NAMES)
    chat = shell("log --markdown").stdout
    assert all(markdown(name) in chat for name in NAMES)
    assert not any(raw in chat for raw in ("@everyone", "**Cy**", "<@1>", "\x1b"))
    assert "\x07" not in shell("set Nobody\x07.hp=1", 1).stderr
