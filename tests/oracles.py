"""A Wasteland night modelled by hand in icepool, sharing no code with Bedroll. The benchmark times it too."""

from icepool import Die, d, d8, d20
from icepool import map as combine

TIERS = ("none", "minor", "major", "incapacitation")
PLAN = ("Marrow=care", "Wren=repair")


def passes(bonus, difficulty):
    return d20.map(lambda face: face == 20 or (face != 1 and face + bonus >= difficulty))


def mend(tier, bonus, harder_by=0):
    return tier - passes(bonus, 5 + 5 * tier + harder_by) if tier else Die([0])


def heal(current, maximum, *amounts):
    return (current + sum(amounts, Die([0]))).clip(None, maximum)


def camp(leader, others):
    def result(face, successes):
        successes += face == 20 or (face != 1 and face + leader >= 10)
        return "failed" if 2 * successes < len(others) + 1 else "good" if face == 20 else "normal"

    return combine(result, d20, sum((passes(bonus, 10) for bonus in others), Die([0])))


def sample_night():
    """The sample party, with Marrow caring (Medicine 4, a First Aid Kit) and Wren repairing Cogs."""
    site = camp(leader=6, others=[5, 0, -1, 5, 0])
    gecko, water, beans, care, medic = d(6) + 2, 2, 4, 4, 7
    dutch = gecko + water + (d20 + 2 + care + d8)
    leg_after_sleep, arm_after_sleep = mend(2, 5), mend(1, 5)
    leg = leg_after_sleep.map(lambda tier: mend(tier, medic, -2))
    bandaged = arm_after_sleep.map(lambda tier: passes(medic, 10 + 6 - 2) if tier else False)
    arm = arm_after_sleep.map(lambda tier: mend(tier, medic, 6 - 2))
    cogs_arm = mend(1, 7)
    odds = {
        "camp": site,
        "warned": passes(2, 10),
        "Dutch.hp": heal(15, 34, dutch),
        "Dutch.limbs.torso.threshold": heal(6, 12, dutch // 6),
        "Marrow.hp": heal(22, 26, beans, water, d8),
        "Marrow.pack.Splint": 1 - (leg_after_sleep > 0),
        "Marrow.pack.Rag Bandage": 2 - (arm_after_sleep > 0),
        "Wren.hp": heal(19, 24, beans, water, d8 - 1),
        "Brick.hp": heal(20, 52, gecko, water, d20 + 4 + care, bandaged.if_else(d(4), 0)),
        "Juniper.hp": heal(24, 28, beans, d20 + 1 + care),
        "Cogs.hp": heal(14, 36, d20 + 7),
    }
    for limb, tiers in (
        ("Dutch.limbs.left_leg", leg),
        ("Brick.limbs.right_arm", arm),
        ("Cogs.limbs.left_arm", cogs_arm),
    ):
        odds[f"{limb}.injury"] = tiers.map(lambda tier: TIERS[tier], star=False)
        odds[f"{limb}.threshold"] = (tiers == 0).if_else(1, 0)
    for name in ("Dutch", "Marrow", "Wren", "Brick", "Juniper", "Cogs"):
        odds[f"{name}.temp_hp"] = (site == "good").if_else(5, 0)
    return {path: dict(zip(die.outcomes(), die.probabilities(), strict=True)) for path, die in odds.items()}
