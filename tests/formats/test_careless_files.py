"""Rosters in everyday words, legacy code pages, and exports that lose nothing."""

import locale

import pytest
from support import campaign, values

from bedroll import Campaign, Invalid, rulesets
from bedroll.formats.files import parse_document
from bedroll.schema import limits

GAMES = ["wasteland", "intervals", "flex", "contractors", "srd5"]
IVAN = "Иван"


def imported(party, text, encoding="utf-8"):
    return party.import_(("roster.csv", text.encode(encoding)))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    "header", ["health,max_health", "HP,Max HP", "Current Hit Points,Hit Points", "Life,Life max"]
)
def test_any_word_for_health_does_in_any_game(game, header):
    health = rulesets.load(game).health
    report = imported(campaign(game, {}), f"name,{header}\nBo,1.2E+01,30\n")
    assert values(report, f"Bo.{health}", f"Bo.{health}.max") == (12, 30)


@pytest.mark.parametrize(
    ("cell", "dice"),
    [("5d8", {"d8": "3/5"}), ("4D8 + 2d6", {"d8": "2/4", "d6": "2/2"}), ("4/5 d8", {"d8": "4/5"})],
)
def test_hit_dice_as_players_write_them_keep_what_was_spent(cell, dice):
    party = campaign("srd5", {"Bo": {"hp": 9, "hit_dice": "2/4d8"}})
    sheet = imported(party, f"Name,Hit Dice\nBo,{cell}\n").party.characters["Bo"]
    assert {size: str(pool) for size, pool in sheet.hit_dice.items()} == dice


def test_a_number_in_scientific_notation_must_still_be_whole():
    with pytest.raises(Invalid, match="not a whole number"):
        imported(campaign("srd5", {}), "Name,CON mod,HP\nBo,1.25E+01,5\n")


def test_a_missing_column_is_reported_once():
    with pytest.raises(Invalid) as refusal:
        imported(campaign("srd5", {}), "Name,Vigour\n" + "".join(f"C{n},5\n" for n in range(30)))
    assert str(refusal.value) == (
        "roster.csv: there is no column for HP, which is needed to add C0, C1, C2, C3, C4 and 25 more. "
        "(Ignored: Vigour.)"
    )


def test_a_roster_lowers_a_maximum_and_may_exceed_one():
    party = campaign("srd5", {"Al": {"hp": 30}, "Bo": {"hp": 30}})
    report = imported(party, "Name,HP,Max HP\nAl,,20\nBo,25,20\n")
    assert values(report, "Al.hp", "Bo.hp") == (20, 25)
    assert [(each.code, each.path) for each in report.warnings] == [("over_maximum", "Bo.hp")]


@pytest.mark.parametrize(("own", "name", "read_as"), [("cp1251", IVAN, "1251"), ("UTF-8", "Èâàí", "1252")])
def test_a_legacy_file_says_how_its_new_names_were_read(monkeypatch, own, name, read_as):
    monkeypatch.setattr(locale, "getencoding", lambda: own)
    party = campaign("srd5", {})
    report = imported(party, f"Name,HP\n{IVAN},5\n", "cp1251")
    assert report.added == [name]
    assert f"read as Windows-{read_as}, which gives {name}." in report.warnings[0].message
    assert not imported(party, f"Name,HP\n{IVAN},4\n", "cp1251").warnings


def test_a_stray_byte_in_a_party_file_is_not_silent(shell):
    text = "ruleset: srd5\ncharacters: {Zoë: {hp: 5}}\n# ".encode() + b"\xe9\n"
    (shell.folder / "party.yaml").write_bytes(text)
    assert "UTF-8" in shell(f"new {shell.folder / 'party.yaml'}").output


@pytest.mark.parametrize("command", ["export", "simulate --runs 2 --jobs 1 -o"])
def test_only_an_unchanged_export_is_replaced(shell, command):
    shell("new --sample srd5")
    file = shell.folder / "out.csv"
    shell(f"{command} {file}")
    first = file.read_bytes()
    shell("set characters.Newcomer.hp=5")
    shell(f"{command} {file}")
    assert file.read_bytes() != first
    file.write_text("three pages of backstory")
    assert "--force" in shell(f"{command} {file}", status=1).output
    assert file.read_text() == "three pages of backstory"
    shell(f"{command} {file} --force")
    assert "Newcomer" in file.read_text(encoding="utf-8")


def test_an_export_in_mid_rest_says_what_it_leaves_out(shell):
    shell.start({"ruleset": "srd5", "characters": {"Ana": {"hp": "5/20"}}})
    with Campaign.open(shell.file) as opened:
        opened.rest("long", "threat_at=90", auto=True)
    assert "a rest is open" in shell("export").stderr
    assert [each["code"] for each in shell.json(f"export {shell.folder / 'a.yaml'}")["warnings"]] == [
        "rest_open"
    ]


@pytest.mark.parametrize("format", ["yaml", "json"])
def test_whatever_is_exported_can_be_read(monkeypatch, format):
    uses = {f"Use, no {n}": "1/2" for n in range(200)} | {"Odd": {"max": 1, "resets": "short"}}
    party = campaign("srd5", {"Ana": {"hp": 5, "uses": uses}})
    monkeypatch.setattr(limits, "VALUES", 300)
    again = Campaign.new(parse_document(party.export(format).encode(), f"party.{format}"))
    assert again.status().json()["party"] == party.status().json()["party"]
    monkeypatch.setattr(limits, "VALUES", 200)
    with pytest.raises(Invalid, match="could not be read back"):
        party.export(format)


def test_a_roster_with_a_very_long_cell_reads_back():
    party = campaign("srd5", {"Ana": {"hp": 5, "effects": {f"E{n}": "x" * 9000 for n in range(20)}}})
    assert imported(party, party.export("csv")).unchanged == ["Ana"]
