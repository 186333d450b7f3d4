"""A player's limits are the same in the library and on the page."""

import ast
from fractions import Fraction
from pathlib import Path

import pytest
from support import values

from bedroll import Campaign, Illegal, Invalid, Stale, web

RULINGS = [
    ("wasteland", {"place": "town", "A.do": "town", "A.service": "doctor"}, path, value)
    for path, value in [("heal", "30"), ("mend", "left_leg"), ("gain", "{Caps: 1000}"), ("spend.Caps", "1")]
] + [
    ("wasteland", {"A.do": "repair"}, "craft", "[{gain: {Caps: 1000}}]"),
    ("wasteland", {"A.do": "repair"}, "items", "[{item: Rifle, spend: {Scrap: 1}}]"),
    ("contractors", {"A.do": "forage"}, "do.1.learned", "yes"),
    ("contractors", {}, "do", "[{action: forage, learned: yes}]"),
    ("contractors", {"rest": "town", "A.do": "faction"}, "do.1.reputation", "3"),
    ("contractors", {"rest": "town", "A.do": "prosthetics"}, "do.1.grade", "basic"),
    ("contractors", {"rest": "town"}, "do", "[{action: odd_jobs, gain: {Scrip: 1000}}]"),
    ("intervals", {"A.do": "craft"}, "do.1.gain", "{Sword: 1}"),
    ("srd5", {"rest": "long"}, "fed", "yes"),
]


@pytest.mark.parametrize(("game", "plan", "path", "value"), RULINGS)
def test_a_player_cannot_set_what_the_gm_rules(empty, game, plan, path, value):
    table = empty.start(game)
    name = next(iter(table.status().party.characters))
    for key, each in plan.items():
        table.gm.do("plan", path=key.replace("A.", f"{name}."), value=each)
    path = f"{name}.{path}"
    assert "only the GM" in table.player(name).refused("plan", 403, path=path, value=value)
    with table.campaign() as campaign:
        seat = campaign.seat(name)
        before = seat.plan().shown
        with pytest.raises(Illegal, match="only the GM"):
            seat.choose(f"{path}={value}")
        assert seat.plan().shown == before
        table.gm.do("plan", path=path, value=value)
        assert seat.plan().shown != before or path.endswith(("grade", "fed"))  # these two are the defaults


def test_a_ruling_cannot_be_moved_or_repeated_but_can_be_given_up(empty):
    table = empty.start("contractors")
    table.gm.do("plan", path="rest", value="town")
    deal = "{action: market, spend: {Scrip: 1}, gain: {Rope: 1}}"
    table.gm.do("plan", path="Pell.do", value=f"[{deal}]")
    shown = table.player("Pell").view()
    assert "do.1.gain" not in shown
    assert "Rope" in shown.partition('id="agreed"')[2].partition("</p>")[0]
    with table.campaign() as campaign:
        pell = campaign.seat("Pell")
        for cheat in (f"Pell.do+=[{deal}]", "Pell.do.1=guild", "Pell.do=[{action: market, gain: {Rope: 1}}]"):
            with pytest.raises(Illegal, match="only the GM"):
                pell.choose(cheat)
        pell.choose("Pell.do+=tavern", "Pell.do.1=")
        assert pell.plan().shared.given["characters"]["Pell"] == {"do": [{"action": "tavern"}]}


@pytest.mark.parametrize("word", ["pass", "fail", "success", " Failure "])
def test_only_the_gm_declares_how_a_test_went(table, word):
    table.gm.do("begin")
    assert "only the GM" in table.player("Ana").refused("answer", 403, key="Ana.camp", value=word)
    with table.campaign() as campaign:
        with pytest.raises(Illegal, match="only the GM"):
            campaign.seat("Ana").answer("Ana.camp", word)
        with pytest.raises(Illegal, match="only the GM"):
            campaign.answer("Ana.camp", word, player="Ana")
        with campaign.command(by="Ana"), pytest.raises(Illegal, match="only the GM"):
            campaign.answer("Ana.camp", word)
        assert "declared" in campaign.answer("Ana.camp", word).lines[0].text


def test_an_answer_is_bound_to_the_question_that_was_shown(empty):
    table = empty.start("flex")
    phone = table.player("Kessa")
    with table.campaign() as campaign:
        kessa = campaign.seat("Kessa")
        campaign.set("Kessa.life=1/90")
        campaign.rest(None, "Kessa.haggle=yes", auto=True)
        campaign.answer("Kessa.offer", "{life: 9, deficiency: Limp}")
        [old], stamps, rest = kessa.prompts(), phone.stamps(), kessa.status().rest.id
        campaign.undo()
        revision = campaign.answer("Kessa.offer", "{life: 1, deficiency: Blind}").revision
        assert "has changed" in phone.refused("answer", 409, stamps=stamps, key=old.key, pick="yes")
        for late in (
            lambda: kessa.answer(old.key, "yes"),
            lambda: kessa.answer("Kessa.accept", "yes", question=old.fingerprint),
            lambda: campaign.answer(old.key, "yes", player="Kessa", rest=rest),
        ):
            with pytest.raises(Stale, match="has changed"):
                late()
        assert campaign.status().revision == revision
        phone.do("answer", key=old.key, pick="yes")
        assert "Blind" in campaign.status().party.characters["Kessa"].deficiencies


def test_a_bot_and_the_page_share_one_plan(table):
    table.gm.do("plan", path="threat_dc", value="17")
    with table.campaign() as campaign:
        ana = campaign.seat("ana")
        with pytest.raises(Illegal, match="only for Ana"):
            ana.choose("Ana.do=lookout", "Bo.do=lookout")
        assert ana.plan().shared.given == {}
        ana.choose("Ana.do=idle")
        ana.ready()
        assert 'chip good">ready' in table.gm.view("rest")
        table.gm.do("begin")
        assert campaign.status().rest.plan["characters"]["Ana"]["do"] == "idle"
        assert "threat_dc" not in ana.status().rest.plan
        with pytest.raises(Stale):
            ana.choose("Ana.do=sleep")
        ana.answer("Ana.camp", 9)
        assert ana.log(1)[0].actor == "Ana"
        assert values(ana.status(), "Ana.hp") == ana.recap().after["characters"]["Ana"]["hp"]["current"]


def test_a_seats_odds_are_of_the_shared_plan(empty):
    table = empty.start({"ruleset": "wasteland", "characters": {"Ana": {"hp": "25/30", "end_mod": 2}}})
    table.gm.do("plan", path="place", value="town")
    with table.campaign() as campaign:
        assert campaign.seat("Ana").odds().chance("Ana.hp", 30) == Fraction(9, 10)


def test_a_seat_needs_a_character():
    with pytest.raises(Invalid, match="Dutch"):
        Campaign.sample("wasteland").seat("Duch")


def test_the_page_never_touches_the_journal():
    for file in Path(web.__file__).parent.rglob("*.py"):
        nodes = ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        assert "journal" not in {node.attr for node in nodes if isinstance(node, ast.Attribute)}, file


def test_a_players_recap_leaves_out_the_clock_and_the_scene(table):
    table.gm.do("begin")
    table.gm.do("time", when="scene")
    table.gm.do("roll-all")
    listed = table.player("Ana").view("recap").partition("<h2>Supplies</h2>")[2].partition("</section>")[0]
    assert "Water" in listed
    assert "Scene" not in listed
    assert "Time" not in listed
