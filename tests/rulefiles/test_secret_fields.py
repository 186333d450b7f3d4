"""Players see nothing of a secret field, wherever it is kept."""

import pytest
from rule_file_support import mistakes, playing

from bedroll.campaign.seats.seat import Seat
from bedroll.schema.errors import BedrollError

FILE = """
    sheet:
      curse: {type: count, secret: yes}
      sanity: {type: pool, secret: yes, default: 5/9}
    party: {doom: {type: count, secret: yes}}
    settings: {cruelty: {type: number, secret: yes}}
    plan: {each: {haunted: {type: yes/no, secret: yes}}}
    rules:
      sleep: {do: hp += d4}
      creeping: {secret: yes, do: curse += d6 + cruelty + haunted}
      fading: {do: sanity -= 1}
      dread: {for: party, do: party.doom += total(curse)}
"""
WORDS = ("curse", "sanity", "doom", "cruelty", "creeping", "fading", "dread")


def seen_by_ana(campaign):
    seat = campaign.seat("Ana")
    log = [each.json() for each in seat.log()]
    return repr((seat.status().json(), log, seat.recap(), seat.view().party_data, seat.odds().json()))


def test_two_campaigns_that_differ_in_secrets_look_the_same():
    plain, cursed = playing(FILE), playing(FILE)
    cursed.set("Ana.curse=3", "party.doom=2", "house_rules.cruelty=4")
    Seat(cursed, None).choose("Ana.haunted=yes")
    assert seen_by_ana(plain) == seen_by_ana(cursed)
    for campaign, secret, plan in ((plain, 1, ()), (cursed, 2, ("Ana.haunted=yes",))):
        campaign.set("Ana.luck=1", f"Ana.curse+={secret}")
        campaign.damage({"Ana": 1, "Ana.sanity": secret})
        campaign.rest("night", *plan, answers={"Ana.sleep": 2, "Ana.creeping": secret})
    assert seen_by_ana(plain) == seen_by_ana(cursed)
    assert [word for word in WORDS if word in seen_by_ana(cursed)] == []
    party = cursed.status().json()["party"]
    assert (party["characters"]["Ana"]["curse"], party["party"]["doom"]) == (12, 14)


def test_dropping_the_file_does_not_tell_what_it_held():
    campaign = playing(FILE.replace("sheet:", "name: ours\n    sheet:"))
    campaign.set("Ana.curse=3", "party.doom=2", "house_rules.cruelty=4")
    campaign.remove_rules("ours", override=True)
    assert [word for word in WORDS if word in seen_by_ana(campaign)] == []


def test_the_gm_has_their_odds_and_lines():
    campaign = playing(FILE)
    assert campaign.odds().chance("Ana.curse", 6) * 6 == 1
    assert "Ana sanity 5 → 4: fading [house rule] [GM only]" in map(str, campaign.rest(auto=True).lines)


def test_the_players_odds_count_a_secret_as_nothing():
    campaign = playing(
        "sheet: {boon: {type: number, secret: yes, default: 5}}\nrules: {sleep: {do: hp += 1 + boon}}"
    )
    assert campaign.odds().chance("Ana.hp", 10) == campaign.seat("Ana").odds().chance("Ana.hp", 5) == 1


@pytest.mark.parametrize(
    "attempt",
    [
        lambda seat, name: seat.set(f"Ana.{name}=1"),
        lambda seat, name: seat.heal({f"Ana.{name}": 1}),
        lambda seat, name: seat.use("Ana", name),
    ],
)
@pytest.mark.parametrize("name", ["sanity", "sanit"])
def test_a_player_who_guesses_is_refused_as_if_there_were_no_such_field(attempt, name):
    refusals = []
    for campaign in (playing(FILE), playing("about: nothing")):
        with pytest.raises(BedrollError) as raised:
            attempt(campaign.seat("Ana"), name)
        refusals.append(str(raised.value))
    assert refusals[0] == refusals[1]


def test_health_cannot_be_secret():
    game = "game: g\nsheet: {hp: {type: pool, secret: yes}}\nrests: {night: {takes: 8h}}\n"
    assert "cannot be secret" in mistakes("about: nothing", game)[0].message
