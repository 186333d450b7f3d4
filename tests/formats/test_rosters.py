"""Rosters as people save or type them."""

import datetime
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import campaign, values

from bedroll import Invalid

CLEAN = "Name,HP,Max HP,END mod,Left leg injury\nZoë,12,30,2,major\nDr. Li,3,12,-1,\n"
ROWS = [
    ["Name", "HP", "Max HP", "END mod", "Left leg injury"],
    ["Zoë", 12, 30.0, 2, "major"],
    ["Dr. Li", 3, "12", -1],
]
SHEETS = {
    "Zoë": {"hp": "12/30", "end_mod": 2, "limbs": {"left_leg": "major"}},
    "Dr. Li": {"hp": "3/12", "end_mod": -1},
}


def imported(content, name="roster.csv", game="wasteland", sheets=None):
    content = content.encode() if isinstance(content, str) else content
    return campaign(game, sheets or {}).import_((name, content))


def is_the_party(report):
    return report.json()["party"] == campaign("wasteland", SHEETS).status().json()["party"]


def refusal(content, name="roster.csv"):
    with pytest.raises(Invalid) as error:
        imported(content, name)
    return str(error.value)


SAVED = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";").replace("30", "30,0"),
    "tabs": CLEAN.replace(",", "\t"),
    "Excel's separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "a byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "other case": CLEAN.replace("Name,HP,Max HP", "NAME,hp,max_hp").replace("major", "MAJOR"),
    "stray spaces": CLEAN.replace(",", " , ").replace("\n", " \n").replace("Zoë", '"Zoë"'),
    "no-break spaces": CLEAN.replace(" ", "\xa0").replace(",", ",\xa0"),
    "empty rows and columns": CLEAN.replace("\n", ",\n\n,,,\n"),
    "a title": "Our party; spring, 2 of us\nName,The Salt Road\n\n" + CLEAN,
    "a title in quotes": '"The Salt Road" party\n' + CLEAN,
    "a comment and a fence": f"```csv\n{CLEAN}# as of Friday\n```\n",
    "the header again": CLEAN + CLEAN.partition("\n")[0],
    "other numbers": CLEAN.replace("12,30,2", "12.0,30,+2").replace("-1", "−1"),
    "paths": "name,hp.current,hp.max,end_mod,limbs.left_leg.injury\n" + CLEAN.partition("\n")[2],
    "other words": "Character,Hit Points,HP (maximum),EndModifier,Left Leg\n" + CLEAN.partition("\n")[2],
    "HP as the maximum": CLEAN.replace("HP,Max HP", "Current HP,HP"),
    "pools in one cell": "END mod,HP,Name,Left leg\n2,12/30,Zoë,major\n-1,'3/12,Dr. Li",
    "a pool and its maximum": CLEAN.replace("12,30", "12/30,30"),
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_saved_roster_gives_the_same_party(content):
    report = imported(content)
    assert is_the_party(report)
    is_legacy = content == CLEAN.encode("cp1252")
    assert [each.code for each in report.warnings] == (["encoding"] if is_legacy else [])


def test_columns_that_are_ignored_are_reported():
    report = imported("Friend,Name,HP,Exaustion,HP %,\nSam,Ana,5,1,100,x\n")
    assert values(report, "Ana.hp", "Ana.exhaustion") == (5, 0)
    assert report.ignored == ["Friend", "Exaustion", "HP %", "column F"]
    assert str(report.warnings[1]).startswith("roster.csv, column D: ignored")
    assert "Did you mean Exhaustion?" in report.warnings[1].message


@pytest.mark.parametrize(
    ("old", "new", "place", "cause"),
    [
        ("-1,\n", "-1,\nTotal,15,42,1,\n", "row 4, column A (Name)", "row of totals"),
        ("-1,\n", "-1,\nParty totals:,15,42,1,\n", "row 4, column A (Name)", "row of totals"),
        ("-1,\n", "-1,\n,15,42,1,\n", "row 4, column A (Name)", "no name"),
        ("-1,\n", "-1,\nzoë,1,2,1,\n", "row 4, column A (Name)", "also in row 2"),
        *[
            ("3,12", f"{date},", "row 3, column B (HP)", "a date")
            for date in ("12-Mar", "Mar-12", "3/12/2026", "2026-03-12", "03. Dez", "46093")
        ],
        ("30,2", "30,n/a", "row 2, column D (END mod)", '"n/a" is not a whole number'),
        ("12,30", "n/a,30", "row 2, column B (HP)", '"n/a" is not a pool'),
        ("12,30", "12,n/a", "row 2, column C (Max HP)", '"n/a" is not a whole number'),
        ("12,30", '12,"1,000"', "row 2, column C (Max HP)", "thousands"),
        ("12,30", "12,#REF!", "row 2, column C (Max HP)", "the error #REF!"),
        ("12,30", "12/20,30", "row 2, column C (Max HP)", "30 disagrees with column B (HP), which has 20"),
        ("12,30", "none,30", "row 2, column B (HP)", "says none"),
        ("12,30", ",", "row 2", "Zoë.hp: this is required"),
        ("major", "majr", "row 2, column E (Left leg injury)", "Did you mean major?"),
        ("Zoë", "Supplies", "row 2", "Bedroll already uses"),
        ("Zoë", "Zoë, the Bold", "row 2", "more cells than the header"),
        ("Zoë", '"Zoë', "row 2", "must close"),
        ("END mod", "hp max", "row 1, column D", 'means the same as "Max HP" in column C'),
    ],
)
def test_what_is_ambiguous_is_told_with_its_place(old, new, place, cause):
    (problem,) = refusal(CLEAN.replace(old, new)).splitlines()
    assert problem.startswith(f"roster.csv, {place}: ")
    assert cause in problem


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("Ana,12\n", "Name, HP and Max HP"),
        ("Name,HP\n", "no characters"),
        (b"\x89PNG\0", "not plain text"),
    ],
)
def test_what_is_no_roster(content, cause):
    assert cause in refusal(content)


def test_a_missing_value_points_to_the_columns_that_were_ignored():
    assert "(Ignored: Vigour.)" in refusal("Name,Vigour\nAna,5\n")


def test_a_row_that_adds_up_the_others_is_doubted_whatever_it_is_called():
    (warning,) = imported(CLEAN + "Summe,15,42,1,\n").warnings
    assert (warning.code, warning.place) == ("total", "roster.csv, row 4")


def test_a_known_name_is_updated_and_empty_cells_keep_their_values():
    sheets = {"Ana": {"hp": "5/30", "end_mod": 2, "pack": {"Rope": 1, "Cram": 2}, "uses": {"Rage": "0/2"}}}
    report = imported("Name,HP,Max HP,END mod,pack.cram,Uses: rage\nANA,20,,,5,1\n", sheets=sheets)
    assert [line.text for line in report.lines] == [
        "Ana pack Cram 2 → 5: imported",
        "Ana Rage 0 → 1: imported",
        "Ana HP 5 → 20: imported",
    ]
    assert report.warnings == []


def test_half_a_new_pool_is_taken_as_full_with_a_warning():
    report = imported("Name,HP,Max HP\nAna,20,\nBo,,9\n")
    assert values(report, "Ana.hp.max", "Bo.hp") == (20, 9)
    assert [(each.code, each.place) for each in report.warnings] == [
        ("taken_as_full", "roster.csv, row 2, column B (HP)"),
        ("taken_as_full", "roster.csv, row 3, column C (Max HP)"),
    ]


def test_lists_and_mappings_in_one_cell():
    report = imported('Name,HP,Pack,Damaged gear,Effects\nAna,5,"Cram: 2; Rope: 1","Axe, Bow",Well Fed\n')
    assert values(report, "Ana.pack", "Ana.damaged") == ({"Cram": 2, "Rope": 1}, ["Axe", "Bow"])
    assert list(values(report, "Ana.effects")) == ["Well Fed"]


@pytest.mark.parametrize(
    ("game", "roster", "expected"),
    [
        ("intervals", "Health,Max Energy,Mage,Gut chance\n3/9,4,Y,60%", {"energy": 4, "chances.gut": 60}),
        ("flex", "Life,Max Life,PS die,Deficiencies\n3,9,d8,Limp: 4", {"deficiencies.Limp.points": 4}),
        ("contractors", "HP,Motivation,Wounds\n9,20,Leg: severe", {"motivation": 20, "motivation.max": 50}),
        ("srd5", "HP,Hit Dice d10,Level 1 slots\n9,2/5,1/4", {"hit_dice.d10": 2, "slots.1.max": 4}),
    ],
)
def test_each_game_has_its_own_everyday_headings(game, roster, expected):
    report = imported("Name," + roster.replace("\n", "\nAna,"), game=game)
    assert {path: values(report, f"Ana.{path}") for path in expected} == expected
    assert report.ignored == []


def test_workbooks_give_the_same_party(xlsx, ods):
    offset = [["Our party"], [], *([None, *row] for row in ROWS)]
    assert is_the_party(imported(xlsx(Notes=[["Bring dice"]], Party=offset), "roster.XLSX"))
    # Spreadsheet programs fill an ods sheet with empty cells, to its very end.
    padded = [*ROWS, [{"numbercolumnsrepeated": 16_384}]]
    assert is_the_party(imported(ods(padded, repeats={3: 1_048_573}), "roster.ods"))


def test_only_the_first_roster_in_a_workbook_is_read(xlsx):
    report = imported(xlsx(Party=ROWS, Foes=[["Name", "HP"], ["Rat", 1]]), "roster.xlsx")
    assert is_the_party(report)
    assert [each.place for each in report.warnings] == ["roster.xlsx, sheet Foes"]


def test_merged_rows_are_pointed_out(xlsx):
    report = imported(xlsx(lambda sheet: sheet.merge_cells("D2:D3"), Party=ROWS), "roster.xlsx")
    assert [each.code for each in report.warnings] == ["merged"]


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        (datetime.date(2026, 3, 12), '"2026-03-12" is a date'),
        (0.25, "0.25"),
        (True, "not a pool"),
        ("#DIV/0!", "the error #DIV/0!"),
        ("=1+2", "no saved result"),
    ],
)
def test_what_is_ambiguous_in_a_workbook(xlsx, value, cause):
    message = refusal(xlsx(Party=[["Title"], ["Name", "HP"], ["Ana", value]]), "roster.xlsx")
    assert "row 3, column B" in message
    assert cause in message


def test_a_damaged_workbook_is_refused(xlsx):
    content = xlsx(Party=ROWS)
    assert "damaged" in refusal(content[: len(content) // 2], "roster.xlsx")
    assert "save it as plain xlsx" in refusal(b"\xd0\xcf\x11\xe0" + bytes(600), "roster.xls")


CELLS = [
    "",
    "none",
    "1",
    "-1",
    "3/5",
    "/",
    "x",
    "{",
    "{max: 1}",
    "{current: 1}",
    "[a]",
    "a: 1",
    '"',
    "'",
    "1=",
    "\n",
]
HEADINGS = [
    "HP",
    "Max HP",
    "hp.current",
    "Luck",
    "Max Luck",
    "Pack",
    "pack.a",
    "uses.a",
    "uses.a.max",
    "Uses",
]
HEADINGS += ["Limbs", "Head", "Head threshold", "Damaged", "damaged.1", "effects.a", "last_rests.long.1", ""]


@given(st.lists(st.tuples(st.sampled_from(HEADINGS), st.sampled_from(CELLS)), max_size=4), st.booleans())
def test_any_roster_gives_a_party_or_a_refusal(cells, is_known):
    text = "\n".join(",".join(row) for row in zip(("Name", "Ana"), *cells, strict=True))
    with suppress(Invalid):
        report = imported(text, sheets={"Ana": {"hp": 5}} if is_known else {})
        assert list(report.party.characters) == ["Ana"]


@pytest.mark.parametrize(("stored", "shown"), [(1, "100%"), (0.6, "60%")])
def test_a_chance_that_a_workbook_may_hold_as_a_fraction_is_refused(xlsx, stored, shown):
    def roster(chance):
        return "roster.xlsx", xlsx(Party=[["Name", "Health", "chances.gut"], ["Al", 9, chance]])

    table = campaign("intervals", {})
    with pytest.raises(Invalid, match=f"row 2, column C.*stores {shown}"):
        table.import_(roster(stored))
    assert values(table.import_(roster(shown)), "Al.chances.gut") == stored * 100
