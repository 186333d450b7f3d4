"""YAML and JSON as people type them."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bedroll import Campaign, Invalid
from bedroll.formats.files import parse_document
from bedroll.schema.documents.document import parse_json, parse_yaml

CLEAN = """\
ruleset: wasteland
name: Café Row
characters:
  Zoë:
    hp: 15/34
    end_mod: -2
    effects:
      Chill: {note: "cold, wet", until: long}
"""


def party(text, name="party.yaml"):
    content = text.encode() if isinstance(text, str) else text
    return Campaign.new(parse_document(content, name)).export()


TYPED = {
    "a byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "tabs as indentation": CLEAN.replace("  ", "\t"),
    "tabs after colons": CLEAN.replace(": ", ":\t").replace("\n", "\t\n\t\n"),
    "no-break spaces": CLEAN.replace(" ", "\xa0"),
    "curly quotes": CLEAN.replace("Café Row", "“Café Row”").replace("15/34", "‘15/34’"),
    "accents apart": CLEAN.replace("ë", "e\u0308").replace("é", "e\u0301"),
    "other case": CLEAN.replace("end_mod", "END Mod").replace("long", "Long").replace("rules", "Rules"),
    "a typographic minus": CLEAN.replace("-2", "−2.0"),
    "a code fence": f"```yaml\n{CLEAN}```\n",
    "document markers": f"---\n{CLEAN}---\n",
}


@pytest.mark.parametrize("text", TYPED.values(), ids=TYPED)
def test_a_typed_file_gives_the_same_party(text):
    assert party(text) == party(CLEAN)


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("    end_mod", "\tend_mod", 6, "indented with a tab"),
        ("    end_mod", "     end_mod", 6, "indentation"),
        ("    end_mod", "   end_mod", 6, "indentation"),
        ("hp: 15", "hp:15", 5, "space after the colon"),
        ("end_mod: -2", "end_mod:-2", 6, "space after the colon"),
        ("until: long", "until:long", 8, "space after the colon"),
        ("end_mod", "end_mud", 6, "Did you mean end_mod?"),
        ("end_mod: -2", "hp: 2", 6, "given twice"),
        ("end_mod: -2", "HP: 2", 6, "given twice"),
        ("-2", "n/a", 6, "not a whole number"),
        ('"cold, wet"', "cold, wet", 8, "text with a comma"),
        ('Chill: {note: "cold, wet", until: long}', "{Chill: cold, wet}", 8, "text with a comma"),
        ('"cold, wet"', "“cold, wet”", 8, "straight quotes"),
        ("long}", "long", 8, "not closed"),
        ("Café Row", '"Café Row', 2, "not closed"),
        ("Café Row", "Part 2: Café Row", 2, 'put "quotes"'),
        ("Café Row", "!Café Row", 2, "not valid YAML"),
        ("Café Row", "!Cafe Row", 2, "starts with !"),
        ("Café Row", "*Row", 2, "starts with *"),
        ("Café Row", "&Row", 2, "starts with &"),
        ("Café Row", "@Row", 2, 'put "quotes"'),
        ("Café Row", "Row\x1b", 2, "not valid YAML"),
        ("Café Row", "Row\x00", 2, "NUL"),
        ("characters:", "---\ncharacters:", 3, "second document"),
    ],
)
def test_a_slip_is_told_with_its_line(old, new, line, cause):
    with pytest.raises(Invalid) as refusal:
        party(CLEAN.replace(old, new))
    assert refusal.value.problems[0].place == f"party.yaml, line {line}"
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ('"end_mod"', '"end_mud"', 7, "Did you mean end_mod?"),
        ('"-2"', "true", 7, "not a whole number"),
        ('"-2"', "NaN", 7, "not a whole number"),
        ('"end_mod"', '"hp"', 7, "given twice"),
        ('"end_mod"', "“end_mod”", 7, "straight double quotes"),
        ('"-2",', '"-2", // low', 7, "no comments"),
        ('"long"', '"long",', 11, "remove the comma"),
    ],
)
def test_a_slip_in_json_is_told_with_its_line(old, new, line, cause):
    text = json.dumps(parse_yaml(CLEAN).data, indent=2)
    assert party(text, "party.json") == party(CLEAN)
    with pytest.raises(Invalid) as refusal:
        party(text.replace(old, new), "party.json")
    assert refusal.value.problems[0].place == f"party.json, line {line}"
    assert cause in str(refusal.value)


def test_every_problem_is_listed_at_its_own_line():
    text = "ruleset: wasteland\ncharacters:\n  Dr: {hp: x}\n"
    text += "  Dr. Li:\n    hp: 1\n    damaged:\n    - a\n    - []\n"
    with pytest.raises(Invalid) as refusal:
        party(text)
    assert [(each.path, each.place) for each in refusal.value.problems] == [
        ("Dr.hp", "party.yaml, line 3"),
        ("Dr. Li.damaged.2", "party.yaml, line 8"),
    ]


def test_scalars_stay_text_and_anchors_are_shared():
    text = "007: &base {a: No, b: 1.0}\nnull: {<<: *base, b: ~}\nc: {Ana, Bo}"
    assert parse_yaml(text).data == {
        "007": {"a": "No", "b": "1.0"},
        "null": {"a": "No", "b": None},
        "c": {"Ana": None, "Bo": None},
    }


def test_a_plan_file_is_read_like_a_party_file(shell):
    shell.start(parse_yaml(CLEAN).data)
    plan = shell.folder / "plan.yaml"
    plan.write_text("Rest: Long\r\nCharacters:\r\n\tzoë:\xa0{Do: “Sleep”}\r\n", encoding="utf-16")
    assert shell.json("rest --plan plan.yaml", 3)["rest"]["plan"]["characters"]["Zoë"]["do"] == "sleep"
    shell("undo")
    plan.write_text("")
    assert "plan.yaml: this file is empty" in shell("rest --plan plan.yaml", 1).stderr


PIECES = [
    *"[]{},:#'\"\n\t -?|>\\%“”",
    "a",
    ": ",
    "- ",
    "&a ",
    "*a",
    "<<: ",
    "!!str ",
    "!",
    "\n  ",
    "---\n",
    "\\U",
    "1",
]
PIECES += ["%YAML 1.", "FFFFFFFF", "%TAG "]


@settings(max_examples=600)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_is_plain_data_or_refused(text):
    for parse in (parse_yaml, parse_json):
        with suppress(Invalid):
            data = parse(text).data
            assert json.loads(json.dumps(data)) == data


@given(
    st.recursive(
        st.none() | st.booleans() | st.text(),
        lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
        max_leaves=10,
    )
)
def test_any_json_is_read_as_the_standard_library_reads_it(data):
    assert parse_json(json.dumps(data, indent=1)).data == data
