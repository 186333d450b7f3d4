from dataclasses import replace

import pytest

from bedroll import Campaign, Illegal, Invalid, rulesets
from bedroll.engine import Action, Dice, Form, Step, Who, field

PARTY = {
    "ruleset": "srd5",
    "time": "day 1 10:00",
    "items": {"Potion": {"hp": "2d4+2"}, "Elixir": {"hp": "1d1000"}},
    "supplies": {"Potion": 2, "Elixir": 9, "Gold": 50},
    "characters": {
        "Rosa Vega": {"hp": "10/30", "uses": {"Rage": "1/2", "Second Wind": 1}, "pack": {"Rope": 1}},
        "Odo": {"hp": "1/9000", "slots": {2: "1/3"}, "pack": {"Potion": 1}},
    },
}


@pytest.fixture
def table():
    with Campaign.new(PARTY, seed=1) as campaign:
        yield campaign


def sheet(campaign, name):
    return campaign.status().party.characters[name]


def gained(report):
    line = next(each for each in report.lines if each.path == "Odo.hp")
    return line.after - line.before


def test_undo_says_what_it_undid(table):
    deeds = {
        "Rosa Vega takes 9 damage": lambda: table.damage({"Rosa": 9}),
        "Rosa Vega regains 1 Rage": lambda: table.heal({"Rosa.Rage": 5}),
        "Odo uses Potion on Rosa Vega": lambda: table.use("Odo", "Potions", on="Vega"),
        "Rosa Vega uses Second Wind": lambda: table.use("Rosa", "wind"),
        "Odo takes 5 Gold from the supplies": lambda: table.give("supplies", "Odo", {"Gold": 5}),
        "Rosa Vega HP 10 → 4": lambda: table.set("Rosa.hp=4"),
        "A wait of 1 hour": lambda: table.time("+1h"),
    }
    for title, deed in deeds.items():
        deed()
        assert table.undo().lines[0].text == f"Undone: {title}"


def test_a_name_takes_the_place_of_everyone_and_a_path_skips_who_lacks_it(table):
    table.heal({"Rosa": 1, "everyone": 5, "everyone.slots.2": 1})
    rosa, odo = sheet(table, "Rosa Vega"), sheet(table, "Odo")
    assert (rosa.hp.value, odo.hp.value, odo.slots["2"].value) == (11, 6, 2)


def test_two_uses_roll_afresh_and_nothing_rerolls_one(table):
    first, second = (gained(table.use("Odo", "Elixir")) for _ in range(2))
    assert first != second
    table.undo(2)
    table.time("+1m")
    table.note("a trap", secret=True)
    table.damage({"Rosa": "1d4"})
    table.rename("supplies.Elixir", "Tonic")
    assert gained(table.use("Odo", "Tonic")) == first


def test_the_dice_are_known_before_anything_changes(table):
    before = table.status().revision
    [prompt] = table.preview_use("Odo", "Potion")
    assert (prompt.key, prompt.detail) == ("Odo.Potion", "2d4 + 2")
    assert table.preview_use("Odo", "Potion", answers={prompt.key: 5}) == []
    assert table.preview_use("Rosa", "Rage") == []
    assert table.status().revision == before


@pytest.mark.parametrize(
    ("deed", "words"),
    [
        (lambda c: c.use("Odo", "Poton"), "Did you mean Potion?"),
        (lambda c: c.use("Odo", "Potion", answers={"Odo.Potion": 9}), "from 2 to 8"),
        (lambda c: c.use("Odo", "Potion", answers={"Odo.Poton": 4}), "Did you mean Odo.Potion?"),
        (lambda c: c.use("Odo", "slots.3"), "Did you mean Odo.slots.2?"),
        (lambda c: c.heal({"Rosa": 1, "Vega": 2}), "given twice"),
        (lambda c: c.heal({"Rosa": -1}), "too low"),
        (lambda c: c.damage({"characters.Rosa": 1}), "Did you mean Rosa Vega?"),
        (lambda c: c.damage({"Rosa.uses": 1}), "several pools"),
        (lambda c: c.give("Rosa", "Odo", {"Rope": 1, "Roap": 1}), "Did you mean Rope?"),
        (lambda c: c.rename("Rosa", "odo"), "only items merge"),
        (lambda c: c.rename("Rosa", "supplies"), "cannot be a character's name"),
        (lambda c: c.set("Odo.effects.Ward.until=dwan"), "Did you mean dawn?"),
        (lambda c: c.set("Odo.effects.Ward.until=day 1 09:00"), "already"),
        (lambda c: c.note(" "), "needs some text"),
    ],
)
def test_bad_input_names_the_nearest_choice_and_changes_nothing(table, deed, words):
    before = table.status().json()
    with pytest.raises((Invalid, Illegal)) as refusal:
        deed(table)
    assert words in str(refusal.value)
    assert table.status().json() == before


def test_a_secret_note_stays_secret_in_its_undo(table):
    seen = table.seat("Odo").status().json()
    assert table.note("the guide lies", secret=True, why="bribed").for_players().json() == seen | {
        "lines": []
    }
    assert table.log(players=True) == []
    assert table.undo().for_players().lines == []


@pytest.mark.parametrize(
    ("way", "left"),
    [
        (lambda c: c.time("scene"), {"Hour", "Dusk", "Dawn"}),
        (lambda c: c.time("18:00"), {"Dawn"}),
        (lambda c: c.set("time=day 2 06:00"), {"Scene"}),
        (lambda c: c.rest("long", auto=True), {"Dawn"}),
        (lambda c: c.rest("long", "sit_out=Odo", auto=True), {"Dawn"}),
    ],
)
def test_effects_end_however_the_clock_gets_there(table, way, left):
    ends = {"Hour": "+1h", "Dusk": "dusk", "Dawn": "dawn", "Scene": "scene"}
    table.set(*(f"Odo.effects.{name}.until={until}" for name, until in ends.items()))
    assert sheet(table, "Odo").effects.get("Hour").until == "day 1 11:00"
    way(table)
    assert set(sheet(table, "Odo").effects) == left


@pytest.mark.parametrize("game", ["wasteland", "srd5", "contractors", "intervals", "flex"])
def test_renaming_everyone_in_mid_rest_changes_no_result(game):
    def night(renames):
        campaign = Campaign.sample(game, seed=3)
        report = campaign.rest(None, *campaign.status().ruleset.demo)
        for _ in range(2):
            if prompt := next((each for each in report.prompts if each.automatic), None):
                report = campaign.answer(prompt.key)
        for name in report.party.characters if renames else ():
            campaign.rename(name, f"Sir {name}")
        return campaign.resume(auto=True).json() if report.rest else campaign.status().json()

    renamed, plain = night(True), night(False)
    assert str(renamed["party"]).replace("Sir ", "") == str(plain["party"])
    assert len(renamed["prompts"]) == len(plain["prompts"])


def test_links_and_plans_follow_a_rename_and_its_undo(table):
    table.links.make_missing()
    token = table.links.kept()["Odo"].token
    table.seat("Odo").choose("Odo.recover_slots=none")
    table.seat("Odo").ready()
    table.rename("Odo", "Otto")
    shared = table.seat("Otto").plan().shared
    assert (table.links.holder(token), shared.ready, list(shared.given["characters"])) == (
        "Otto",
        ["Otto"],
        ["Otto"],
    )
    table.seat("Otto").ready()
    table.undo()
    assert (table.links.holder(token), table.seat("Odo").plan().shared.ready) == ("Odo", ["Odo"])


def test_items_merge_in_every_stock(table):
    party = table.rename("supplies.Potion", "Elixir").party
    assert party.supplies.write() == {"Elixir": 11, "Gold": 50}
    assert party.characters["Odo"].pack.write() == {"Elixir": 1}
    assert {name: str(item.hp) for name, item in party.items.items()} == {"Elixir": "d1000"}


def test_short_names_serve_in_plans_and_answers():
    characters = {"Rosa Vega": {"hp": "1/30"}, "Dr. Li": {"hp": 9}}
    campaign = Campaign.new({"ruleset": "wasteland", "characters": characters})
    campaign.set("Li.right_leg=major")
    report = campaign.rest("long", "place=town", "Rosa=sleep", "sit_out=Li", answers={"Rosa.recovery": 4})
    assert report.party.characters["Rosa Vega"].hp.value == 5
    assert report.party.characters["Dr. Li"].limbs.right_leg.injury.value == "major"


@pytest.mark.parametrize("name", ["items", "party", "Rules"])
def test_a_character_may_share_a_name_with_a_newer_word(name):
    campaign = Campaign.new({"ruleset": "srd5", "characters": {name: {"hp": 9, "pack": {"Potion": 1}}}})
    campaign.set(f"{name}.hp=5", "items.Potion.hp=3")
    campaign.damage({name: 1})
    assert campaign.use(name, "Potion").party.characters[name].hp.value == 7


def test_a_kept_ration_is_not_eaten_by_default():
    party = {"ruleset": "contractors", "supplies": {"Ration": 1}, "characters": {"Ana": {"hp": "1/9"}}}
    campaign = Campaign.new(party | {"items": {"Ration": {"keep": True}}})
    assert campaign.preview("town").plan["characters"]["Ana"]["do"][0]["ration"] is False


def test_a_journey_heals_uses_and_gives(table):
    day = [
        {"heal": {"Rosa": 3}},
        {"give": {"from": "supplies", "to": "Rosa", "items": {"Potion": 1}}},
        {"use": {"who": "Rosa", "what": "Potion"}},
    ]
    found = table.simulate({"days": 1, "each_day": day}, runs=2, answers={"Rosa.Potion": 2})
    assert [day.health.median.value for day in found.base.days] == [11, 18]


class Tending(Form):
    who: Who | None = field(None, "The patient.")
    herbs: int = field(1, "How many.")


def test_use_serves_a_games_own_actions(monkeypatch):
    def tend(table, doing_keys, hp, herbs):
        for key in doing_keys:
            table.heal(hp, table.roll(key, "Tending", Dice.read("d4") * herbs))

    def steps(doing):
        hp = doing.party.characters[doing.details.who].hp
        yield Step(doing.who, "tend", tend, (doing.key(1), doing.key(2)), hp, doing.details.herbs)

    action = Action("tend", steps, for_party=True, details=Tending, unmet=lambda doing: ["it is raining"])
    game = replace(rulesets.load("srd5"), actions=(action,))
    monkeypatch.setattr(rulesets, "load", lambda name: game)
    campaign = Campaign.new(PARTY)
    with pytest.raises(Illegal, match="raining"):
        campaign.use("party", "tend", on="Odo")
    answers = {"party.tend": "1,2", "party.tend.2": 8}
    report = campaign.use("party", "tend", "herbs=2", on="Odo", answers=answers, override=True)
    assert report.party.characters["Odo"].hp.value == 12


def test_renaming_every_item_in_mid_rest_changes_no_result():
    def night(renames):
        campaign = Campaign.sample("wasteland", seed=3)
        campaign.rest("long")
        for item in ("Tinned Beans", "Roast Gecko", "Clean Water", "Ditch Water") if renames else ():
            campaign.rename(f"items.{item}", f"Old {item}")
        report = campaign.resume(auto=True)
        return [line.text.replace("Old ", "") for line in report.lines], report.warnings

    assert night(True) == night(False)


def test_a_renamed_use_keeps_its_dice_and_is_refilled_once():
    def night(new):
        uses = {"Luck": {"current": 0, "max": 999, "regain": "1d100"}}
        party = {"ruleset": "srd5", "characters": {"Ana": {"hp": 5, "uses": uses}}}
        campaign = Campaign.new(party, seed=1)
        campaign.rest("long")
        campaign.rename("Ana.Luck", new)
        return campaign.resume(auto=True).party.characters["Ana"].uses[new].value

    assert night("Fate") == night("Luck") > 0
