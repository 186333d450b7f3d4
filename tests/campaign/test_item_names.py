"""A singular and its plural name one item, in every game."""

import pytest
from rulesets.scripted import Game

from bedroll.engine import Stock, item_key


@pytest.mark.parametrize(
    "names",
    [
        "Ration/rations",
        "Torch/Torches",
        "Repair Supply/Repair Supplies",
        "Cookie/Cookies",
        "Knife/Knives",
        "Loaf/Loaves",
        "Axe/Axes",
        "Potato/Potatoes",
        "Compass/Compasses",
        "Can of Beans/Cans of Beans",
    ],
)
def test_one_item(names):
    one, many = names.split("/")
    assert Stock({many: 3}).count(one) == Stock({one: 3}).count(many) == 3


@pytest.mark.parametrize("names", ["Cap/Cape", "Pin/Pine", "Battery S/Battery", "Bras/Brass"])
def test_two_items(names):
    assert len(set(map(item_key, names.split("/")))) == 2


def test_rations_feed_contractors():
    game = Game("contractors", {"Il": {"hp": "3/14"}}, supplies={"Rations": 2}).rest("camp Il=rest,rest")
    assert game["Il.hp", "supplies"] == (14, {"Rations": 1})


def test_where_both_are_listed_the_named_one_goes_first_and_then_the_other():
    sheets = {"Il": {"hp": "3/14"}, "Jo": {"hp": "3/14"}}
    game = Game("contractors", sheets, supplies={"Rations": 4, "Ration": 1})
    assert game.rest("camp Il=rest,rest Jo=rest,rest")["supplies"] == {"Rations": 3, "Ration": 0}


def test_finds_join_what_is_there():
    stock = Stock({"Rations": 1})
    for item in ("Ration", "Torch", "Torches"):
        stock.add(item, 2)
    assert stock.write() == {"Rations": 3, "Torch": 4}
