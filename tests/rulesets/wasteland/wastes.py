"""A party for the Wasteland tests."""

from rulesets.scripted import Game

ITEMS = {
    "Cram": {"kind": "food", "hp": 4},
    "Gecko": {"kind": "food", "hp": "1d6+2"},
    "Stew": {"kind": "food", "hp": 6, "buff": "Warm", "improved": True},
    "Roach": {"kind": "food", "hp": 1, "side_effect": "Rads"},
    "Cola": {"kind": "drink", "hp": 2},
    "Sludge": {"kind": "drink", "side_effect": "Gut Rot"},
    "Splint": {"kind": "medical"},
    "Bandage": {"kind": "medical", "quality": "adequate", "hp": "1d4"},
    "Rag": {"kind": "medical", "quality": "improvised"},
    "Grognak": {"kind": "book"},
}
PLAIN_FARE = {"Food": 9, "Water": 9}  # keeps hunger away, and heals nothing
TOWN = "long place=town"


def party(supplies=PLAIN_FARE, house_rules=None, **sheets):
    """Each sheet has 10 of 60 HP unless it says otherwise. The clock stands at day 1 08:00."""
    characters = {name: {"hp": "10/60", **sheet} for name, sheet in sheets.items()}
    return Game("wasteland", characters, items=ITEMS, supplies=supplies, house_rules=house_rules or {})


def robot(**sheet):
    return {"species": "robot", **sheet}


def injured(**injuries):
    return {"limbs": {limb: {"injury": tier, "threshold": "0/8"} for limb, tier in injuries.items()}}
