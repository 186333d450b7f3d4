"""What is exported imports to the same party, and harms no file."""

import csv
import io
import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import campaign

from bedroll import Campaign, Invalid, rulesets
from bedroll.formats.files import decode, parse_document

FORMATS = ("yaml", "json", "csv")
AWKWARD = [
    "007",
    "No",
    "null",
    "~",
    "Dr. Li",
    "none",
    "Li, Jr.",
    "a; b",
    'Al "Ace" Ng',
    "李雷",
    "Ж",
    "عمر",
    "🎲",
]
AWKWARD += ["+1", "-x", "@everyone", "'tis", "'+x", "3/12", "May 3", "1e3", "TRUE", "Total", "'Total", "#N/A"]
AWKWARD += [
    "“Doc”",
    "<<",
    "a: b",
    "a:",
    "? a",
    "[x]",
    "{x}",
    "# x",
    "*x",
    "!x",
    "a\nb",
    "c\td",
    "\x1b[1m",
    "x" * 200,
]


def whole(party):
    return party.status().json()["party"]


def awkward_party(names, note):
    def sheet(name):
        effects = {name: {"note": note}}
        return {"hp": "3/12", "pack": {name: 1}, "damaged": [name], "uses": {name: "0/1"}, "effects": effects}

    return campaign("wasteland", {name: sheet(name) for name in names})


def check_round_trip(party, format):
    file, empty = (f"party.{format}", party.export(format).encode()), campaign(whole(party)["ruleset"], {})
    assert empty.import_(file).ignored == []
    assert list(whole(empty)["characters"].items()) == list(whole(party)["characters"].items())
    if format != "csv":
        assert whole(empty) == whole(party)
        assert whole(Campaign.new(parse_document(file[1], file[0]))) == whole(party)


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("game", rulesets.names())
def test_each_game_round_trips_and_an_export_puts_sheets_back(game, format):
    party = Campaign.sample(game, seed=1)
    check_round_trip(party, format)
    before, saved = whole(party)["characters"], party.export(format).encode()
    party.rest(auto=True)
    check_round_trip(party, format)
    assert party.import_((f"party.{format}", saved)).updated
    assert whole(party)["characters"] == before


@pytest.mark.parametrize("format", FORMATS)
def test_awkward_names_round_trip(format):
    check_round_trip(awkward_party(AWKWARD, '=1+1, "b"\r\n\x85\u2028 c'), format)


@settings(max_examples=40)
@given(st.text(min_size=1), st.text())
def test_any_name_and_note_round_trip(name, note):
    try:
        party = awkward_party([name], note)
    except Invalid:
        return
    for format in FORMATS:
        check_round_trip(party, format)


@given(st.text(st.characters(codec="utf-8", min_codepoint=1)), st.sampled_from(["utf-8", "utf-16"]))
def test_unicode_is_never_mistaken_for_another_encoding(text, encoding):
    assert decode(f"Name\n{text}".encode(encoding), "file").text == f"Name\n{text}"


def test_a_spreadsheet_finds_no_formula_and_no_date_in_a_roster():
    names = ["+1", "-x", "@me", "3/12", "007", "May 3"]
    party = campaign("wasteland", {name: {"hp": "3/12", "end_mod": -1} for name in names})
    rows = list(csv.DictReader(io.StringIO(party.export("csv"))))
    assert [row["Name"] for row in rows] == [f"'{name}" for name in names]
    assert [rows[0][heading] for heading in ("HP", "Max HP", "END mod")] == ["3", "12", "-1"]


@pytest.fixture
def started(shell):
    shell.start({"ruleset": "wasteland", "characters": {"\x1b[1mZoë": {"hp": 5}}})
    (shell.folder / "good.yaml").write_text("good")
    return shell


def test_the_ending_or_the_option_picks_the_format(started):
    assert "supplies" in started("export roster.CSV").stdout
    assert (started.folder / "roster.CSV").read_bytes() == started("export --format csv").stdout_bytes
    assert started.json("import roster.CSV")["unchanged"] == ["\x1b[1mZoë"]
    assert started("export").stdout.startswith("format: 1\n")
    assert ".yaml, .json or .csv" in started("export party.xlsx", 1).stderr


def test_a_campaign_is_never_overwritten(started):
    before = started.file.read_bytes()
    (started.folder / "link.yaml").symlink_to(started.file)
    for name in ("campaign.bedroll --format yaml", "link.yaml"):
        assert "it is a campaign" in started(f"export {name}", 1).stderr
    assert started.file.read_bytes() == before


def test_a_write_that_fails_half_way_leaves_the_old_file(started):
    resource = pytest.importorskip("resource")
    before, usual = set(started.folder.iterdir()), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (50, usual[1]))
    try:
        result = started("export good.yaml --force", 1)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert "good.yaml: it cannot be written" in result.stderr
    assert (started.folder / "good.yaml").read_text() == "good"
    assert set(started.folder.iterdir()) == before


@pytest.mark.parametrize("name", ["lost/party.yaml", "good.yaml/party.yaml", ". --format csv"])
def test_a_place_that_cannot_hold_a_file(started, name):
    assert "it cannot be written" in started(f"export {name}", 1).stderr


@pytest.mark.skipif(os.name != "posix", reason="file modes")
def test_a_replaced_file_keeps_its_link_and_its_mode(started):
    good, link = started.folder / "good.yaml", started.folder / "link.yaml"
    good.chmod(0o600)
    link.symlink_to(good)
    started("export link.yaml --force")
    assert good.read_text(encoding="utf-8").startswith("format: 1")
    assert (link.is_symlink(), good.stat().st_mode & 0o777) == (True, 0o600)
