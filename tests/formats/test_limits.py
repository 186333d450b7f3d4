"""Each limit, at each kind of file. Without its guard, most of these would exhaust time or memory."""

import io
import json
import zipfile

import pytest
from support import campaign

from bedroll import Campaign, Invalid
from bedroll.formats.files import parse_document

ROWS = [["Name", "HP"], ["Ana", 5]]


def refused(name, content, limit):
    with pytest.raises(Invalid) as refusal:
        campaign("wasteland", {"Al": {"hp": 1}}).import_((name, content))
    (problem,) = refusal.value.problems
    return problem.code == "limit" and limit in problem.message and problem.place.startswith(name)


def aliases(first, copies, levels):
    lines = (f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * copies)}]" for n in range(levels))
    return f"a0: &a0 {first}\n" + "\n".join(lines)


def party_of(size):
    return json.dumps({"ruleset": "wasteland", "characters": {f"C{n}": {"hp": 5} for n in range(size)}})


def roster_of(size):
    return "Name,HP\n" + "".join(f"C{n},5\n" for n in range(size))


def repacked(content, name, change):
    stream = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(content)) as old,
        zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for each in old.namelist():
            new.writestr(each, change(old.read(each)) if each.endswith(name) else old.read(each))
    return stream.getvalue()


DOCUMENTS = {
    "large.yaml": (lambda: "#" * 20_000_001, "20 MB"),
    "laughs.yaml": (lambda: aliases("lol", 9, 12), "20 MB"),
    "long-laughs.yaml": (lambda: aliases("x" * 9000, 9, 4), "20 MB"),
    "tiny.yaml": (lambda: "[" + "0," * 300_000 + "]", "200,000 values"),
    "tiny.json": (lambda: "[" + "0," * 300_000 + "0]", "200,000 values"),
    "deep.yaml": (lambda: "[" * 100_000, "32 levels"),
    "deep-aliases.yaml": (lambda: aliases("x", 1, 40), "32 levels"),
    "deep.json": (lambda: "[" * 33 + "]" * 33, "32 levels"),
    "deeper.json": (lambda: "[" * 100_000, "32 levels"),
    "crowd.json": (lambda: party_of(201), "200 characters"),
    "name.json": (lambda: party_of(1).replace("C0", "x" * 201), "200 letters"),
    "number.json": (lambda: party_of(1).replace("5", "9" * 5000), "1,000,000"),
    "note.yaml": (
        lambda: party_of(1).replace("5", "5, effects: {a: " + "x" * 10_001 + "}"),
        "10,000 letters",
    ),
    "dice.yaml": (lambda: party_of(1).replace("5", "5, uses: {a: {max: 1, regain: 101d6}}"), "100 dice"),
}


@pytest.mark.parametrize("name", DOCUMENTS)
def test_documents(name):
    make, limit = DOCUMENTS[name]
    assert refused(name, make().encode(), limit)
    with pytest.raises(Invalid, match=limit):
        Campaign.new(parse_document(make().encode(), name))


ROSTERS = {
    "large.csv": (lambda: "x" * 20_000_001, "20 MB"),
    "crowd.csv": (lambda: roster_of(201), "200 characters"),
    "one-too-many.csv": (lambda: roster_of(200), "200 characters"),
    "wide.csv": (lambda: roster_of(1) + "," * 2_000_000, "1,000,000 cells"),
    "columns.csv": (lambda: "Name" + ",x" * 1000, "1,000 columns"),
    "cell.csv": (lambda: roster_of(1) + "x" * 200_000, "letters"),
    "name.csv": (lambda: roster_of(1).replace("C0", "x" * 201), "200 letters"),
    "number.csv": (lambda: roster_of(1).replace("5", "1000001"), "1,000,000"),
    "deep.csv": (lambda: "Name,Pack\nAl,a: " + "[" * 40, "32 levels"),
}


@pytest.mark.parametrize("name", ROSTERS)
def test_rosters(name):
    make, limit = ROSTERS[name]
    assert refused(name, make().encode(), limit)


def test_xlsx(xlsx):
    plain = xlsx(Party=ROWS)
    assert refused("zip.xlsx", repacked(plain, "sheet1.xml", lambda xml: xml + b" " * 20_000_000), "20 MB")
    assert refused("far.xlsx", xlsx(lambda sheet: sheet.cell(1_048_576, 16_384, "x"), Party=ROWS), "cells")
    assert refused("shared.xlsx", xlsx(Party=[["x" * 30_000] * 30] * 30), "20 MB")


def test_ods(ods):
    wide = {"valuetype": "float", "value": 1, "numbercolumnsrepeated": 16_384}
    assert refused("repeats.ods", ods([*ROWS, [wide]], repeats={2: 1_000_000}), "cells")
    assert refused("far.ods", ods([*ROWS, [{}], [1]], repeats={2: 10**9}), "cells")
    assert refused("rows.ods", ods(ROWS, repeats={1: 300}), "200 characters")
    assert refused("text.ods", ods([["x" * 30_000]], repeats={0: 900_000}), "20 MB")
    spaces = repacked(
        ods(ROWS), "content.xml", lambda xml: xml.replace(b"Ana", b'<text:s text:c="2000000000"/>')
    )
    assert refused("spaces.ods", spaces, "20 MB")


def test_a_full_party_is_within_the_limits():
    party = campaign("wasteland", {})
    assert len(party.import_(("roster.csv", roster_of(200).encode())).added) == 200
    assert len(party.import_(("party.yaml", party.export().encode())).unchanged) == 200


def test_a_flood_of_problems_is_cut_short():
    with pytest.raises(Invalid) as refusal:
        campaign("wasteland", {"Al": {f"key{n}": 1 for n in range(50_000)}})
    assert len(refusal.value.problems) == 100
