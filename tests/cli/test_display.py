"""Colour, width, and text that must stay text."""

import re
import subprocess

import pytest
from processes import BEDROLL, PATIENCE

from bedroll import rulesets
from bedroll.cli.views import health_bar
from bedroll.engine.kernel.cells import Pool

COLOUR = re.compile(r"\x1b\[(?:\d+;)*(?:3[0-8]|9[0-7])[;m]")


def words(text):
    return sorted(re.findall(r"\w+", text))


def test_colour_is_for_terminals_that_want_it(table, terminal):
    assert COLOUR.search(terminal("status").raw)
    assert not COLOUR.search(terminal("status", NO_COLOR="1").raw)
    assert "\x1b" not in terminal("status", TERM="dumb").raw
    assert "\x1b" not in table("status").stdout


@pytest.mark.parametrize("columns", [80, 40])
@pytest.mark.parametrize("ruleset", rulesets.names())
def test_a_whole_night_fits_the_terminal_and_loses_no_word(shell, terminal, ruleset, columns):
    screen = terminal(f"demo {ruleset}", columns=columns).screen
    assert max(map(len, screen.splitlines())) <= columns
    headings = {"Name", "Condition", "HP", "health", "life"}  # a narrow terminal has no table to head
    wide = shell(f"demo {ruleset}").stdout
    assert [w for w in words(screen) if w not in headings] == [w for w in words(wide) if w not in headings]


def test_a_narrow_terminal_lists_conditions_under_the_name(table, terminal):
    table("set Ana.exhaustion=2 Bo.status=away")
    screen = terminal("status", columns=40).screen
    assert "█░░░░░░░░░ Ana 5/40\n  Exhaustion 2\n██░░░░░░░░ Bo 10/40\n  away\n" in screen


@pytest.mark.parametrize(("current", "filled"), [(0, 0), (1, 1), (50, 5), (99, 9), (100, 10), (130, 10)])
def test_a_health_bar_is_full_or_empty_only_when_health_is(current, filled):
    (full, _), (empty, _) = health_bar(Pool(current, 100))
    assert (len(full), len(empty)) == (filled, 10 - filled)


def test_names_are_never_markup_or_control_codes(shell, terminal):
    name = "[red]Ana[/red] :smile:"
    sheet = {"hp": "5/9", "effects": {"Odd": {"note": "a\x1b[2Jb"}}}
    shell.start({"ruleset": "wasteland", "characters": {name: sheet}})
    for command in ("status", "rest --auto", "log"):
        gm = terminal(command, columns=200)
        assert gm.shows("[red]Ana[/red]")
        assert gm.shows(":smile:")
        assert "\x1b[2J" not in gm.raw


def test_a_pipe_gets_utf8_whatever_the_locale(table):
    environment = {"PYTHONIOENCODING": "cp1252"}
    result = subprocess.run([BEDROLL, "status"], capture_output=True, env=environment, timeout=PATIENCE)
    assert "█░░░" in result.stdout.decode()


@pytest.mark.parametrize("command", ["log", "log --json"])
def test_a_reader_that_stops_early_causes_no_traceback(table, command):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([BEDROLL, *command.split()], **pipes) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
