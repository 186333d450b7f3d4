import pytest
from support import campaign, values

USES = (
    "Ana.uses.Plain=0/2",
    "Ana.uses.Quick={current: 0, max: 2, resets: short}",
    "Ana.uses.Once={current: 0, max: 2, resets: never}",
    "Ana.uses.Slow={current: 0, max: 2, partly: {short: 1}}",
)
CHARM = "Ana.uses.Lucky Charm={current: 1, max: 4, resets: short, regain: 1d4}"


@pytest.mark.parametrize(("kind", "left"), [("short", (0, 2, 0, 1)), ("long", (2, 2, 0, 2))])
def test_a_use_comes_back_with_its_rest_or_a_longer_one(camp, kind, left):
    camp.set(*USES)
    report = camp.rest(kind, auto=True)
    assert values(report, *(f"Ana.uses.{use}" for use in ("Plain", "Quick", "Once", "Slow"))) == left


@pytest.mark.parametrize(("shown", "left"), [(2, 3), (4, 4)])
def test_regain_is_rolled_and_stops_at_the_maximum(camp, shown, left):
    camp.set(CHARM)
    [prompt] = camp.rest("short").prompts
    assert (prompt.key, prompt.dice) == ("Ana.uses.Lucky Charm", "d4")
    assert values(camp.answer("ana.uses.lucky_charm", shown), "Ana.uses.Lucky Charm") == left


def test_a_full_use_is_no_reason_to_roll(camp):
    camp.set(CHARM, "Ana.uses.Lucky Charm=4")
    assert camp.rest("short").rest is None


def test_whoever_sits_out_keeps_their_effects_and_gets_nothing_back(camp):
    camp.set(*USES, "Ana.effects.Brave={until: short}")
    report = camp.rest("long", "sit_out=Ana", auto=True)
    assert values(report, "Ana.uses.Quick", "Ana.effects.Brave.until") == (0, "short")


@pytest.mark.parametrize(("kind", "left"), [("short", ["Fed", "Cursed"]), ("long", ["Cursed"])])
def test_an_effect_ends_when_its_rest_or_a_longer_one_is_finished(camp, kind, left):
    camp.set(CHARM, "Ana.effects={Brave: {until: short}, Fed: {until: long}, Cursed: no end in sight}")
    assert len(values(camp.rest(kind), "Ana.effects")) == 3
    assert list(values(camp.roll_all(), "Ana.effects")) == left


def test_an_effect_that_the_gm_gives_in_mid_rest_ends_with_that_rest(camp):
    camp.rest()
    camp.set("Ana.effects.Fed={until: long}")
    assert values(camp.resume(auto=True), "Ana.effects.Fed") is None


def test_a_use_spent_in_mid_rest_comes_back_at_its_end(camp):
    camp.set("Ana.uses.Rage=2/2")
    camp.rest("threat_dc=10", auto=True)
    camp.set("Ana.uses.Rage-=1")
    assert values(camp.resume(auto=True), "Ana.uses.Rage") == 2


def test_a_use_that_is_rolled_for_at_a_rest_and_at_dawn_gets_two_rolls():
    wand = {"current": 0, "max": 9, "resets": "dawn", "regain": "1d4", "partly": {"short": "1d4"}}
    table = campaign("srd5", {"Ana": {"hp": 9, "uses": {"Wand": wand}}}, time="23:00")
    report = table.rest(answers={"Ana.uses.Wand": 1, "Ana.uses.Wand.dawn": 4})
    assert values(report, "Ana.uses.Wand") == 5


def test_a_long_wait_counts_a_year_of_dawns_and_says_so():
    well = {"current": 0, "max": 1_000_000, "resets": "dawn", "regain": 1}
    report = campaign("srd5", {"Ana": {"hp": 9, "uses": {"Well": well}}}).time("day 900000 08:00")
    assert values(report, "Ana.uses.Well") == 365
    assert "only the first 365 days" in report.lines[-1].text
