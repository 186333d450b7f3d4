"""Help texts and shell completion."""

import inspect
import re
import shlex

import pytest
from click.testing import CliRunner

from bedroll.cli.commands import bedroll

PLACEHOLDERS = {"RULESET": "wasteland", "KEY": "Ana.recovery"}
BEFORE = {  # what an example takes for granted
    "undo": ["time +1h"] * 3,
    "redo": ["time +1h", "undo"],
    "resume": ["rest"],
    "abandon": ["rest"],
    "rest": ["rest --auto", "time +2d"],
    "set": ["set 'Ana.effects.Well Fed=full'"],
}
RUN_AS_THEY_STAND = ("demo", "rules", "new", "status", "damage", "time", "log", *BEFORE)


def examples(command):
    return re.findall(r"^ +bedroll (.*?)(?:  .*)?$", inspect.cleandoc(command.help), re.MULTILINE)


@pytest.mark.parametrize("name", bedroll.loaded())
def test_every_command_has_examples_whose_options_exist(shell, name):
    assert name in shell("--help").stdout
    assert examples(bedroll.loaded()[name])
    for example in examples(bedroll.loaded()[name]):
        assert f"bedroll {example}" in shell(f"{name} -h").stdout
        used, *words = shlex.split(example)
        options = {option for parameter in bedroll.loaded()[used].params for option in parameter.opts}
        assert {word for word in words if word.startswith("-")} <= options


@pytest.mark.parametrize(
    "example", [example for name in RUN_AS_THEY_STAND for example in examples(bedroll.loaded()[name])]
)
def test_examples_work(table, example):
    name = example.split()[0]
    table("export party.yaml")
    (table.folder / "tonight.yaml").write_text("place: town\n")
    (table.folder / "our-table.yaml").write_text("sheet: {cook: yes/no}\n")
    (table.folder / "ruins.txt").write_text("1-3 Rats\n4-6 A cold draught\n")
    if name == "new":
        table.file.unlink()
    typed = re.sub("|".join(PLACEHOLDERS), lambda match: PLACEHOLDERS[match[0]], example)
    for command in (*BEFORE.get(name, ()), typed):
        waits = command.startswith(("rest", "resume")) and not re.search("--auto|short", command)
        table(command, 3 if waits else 0)


def test_version(shell):
    assert re.search(r"version \d+\.\d+", shell("--version").stdout)


def completions(line):
    words = f"bedroll {line}"
    variables = {
        "_BEDROLL_COMPLETE": "bash_complete",
        "COMP_WORDS": words,
        "COMP_CWORD": str(words.count(" ")),
    }
    result = CliRunner().invoke(bedroll, env=variables, catch_exceptions=False)
    return [row.removeprefix("plain,") for row in result.stdout.splitlines() if row]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("res", ["rest", "resume"]),
        ("rest --ag", ["--again"]),
        ("demo wa", ["wasteland"]),
        ("new --sample wa", ["wasteland"]),
        ("rest lo", ["long"]),
        ("rest long thr", ["threat_dc="]),
        ("resume ana.fo", ["Ana.food="]),
        ("damage ", ["Ana=", "Bo="]),
        ("set Bo.h", ["Bo.hp="]),
        ("set supplies.", ["supplies.Food=", "supplies.Water="]),
        ("set house_rules.hu", ["house_rules.hunger="]),
        ("-c missing damage ", []),
        ("damage -c missing ", []),
    ],
)
def test_completion(table, line, expected):
    assert completions(line) == expected


@pytest.mark.parametrize("name", ["bash", "zsh", "fish"])
def test_each_shell_gets_a_completion_script(name):
    result = CliRunner().invoke(bedroll, env={"_BEDROLL_COMPLETE": f"{name}_source"})
    assert f"_BEDROLL_COMPLETE={name}_complete" in result.stdout
