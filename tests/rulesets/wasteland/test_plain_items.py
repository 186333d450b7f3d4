"""Items that say only what every game's items do."""

from rulesets.scripted import Game


def test_an_item_with_no_kind_can_be_used_and_is_never_eaten():
    items = {"Stimpak": {"hp": 10}, "Locket": {"keep": True}}
    game = Game("wasteland", {"Ana": {"hp": "5/40"}}, items=items, supplies={"Stimpak": 2, "Locket": 1})
    assert game.campaign.use("Ana", "Stimpak").party.characters["Ana"].hp.value == 15
    assert game.campaign.rest("long", auto=True).party.supplies.write() == {"Stimpak": 1, "Locket": 1}


def test_an_item_that_the_game_knows_keeps_its_kind():
    game = Game("wasteland", {"Ana": {"hp": "5/40"}}, supplies={"Water": 1})
    assert game.campaign.set("items.Water.keep=yes").party.item("Water").kind == "drink"
