"""An actor's spell slots, and the two class features that act in a rest."""

import math
from bisect import bisect_right

from bedroll.rulesets.srd5.foundry.actor import Actor, Class
from bedroll.rulesets.srd5.foundry.nodes import Node
from bedroll.schema.names import quoted

SLOTS_GAINED = {
    1: (1, 1, 2, 3),
    2: (3, 3, 4),
    3: (5, 5, 6),
    4: (7, 8, 9),
    5: (9, 10, 18),
    6: (11, 19),
    7: (13, 20),
    8: (15,),
    9: (17,),
}
"""For each level of slot, the caster levels at which one more is gained."""

PACT_SLOTS_GAINED = (1, 2, 11, 17)
LEVELS_PER_CASTER_LEVEL = {"full": 1, "half": 2, "artificer": 2, "third": 3}


def slots(actor: Actor) -> dict[str, dict[str, int]]:
    level = _caster_level(actor)
    pools = {
        str(n): _pool(actor, f"spell{n}", bisect_right(gained, level)) for n, gained in SLOTS_GAINED.items()
    }
    return {name: pool for name, pool in pools.items() if pool}


def pact_slots(actor: Actor) -> dict[str, int] | None:
    levels = sum(each.levels for each in actor.classes if _progression(each) == "pact")
    return _pool(actor, "pact", bisect_right(PACT_SLOTS_GAINED, levels))


def song_of_rest(actor: Actor) -> str | None:
    for each in actor.classes:
        scale = actor.scale(each.item, "song-of-rest") or Node(None)
        if faces := scale["faces"].number:
            return f"{scale['number'].number or 1}d{faces}"
    if actor.has("song-of-rest"):
        actor.unknown.append("Song of Rest is left out: no class gives its die")
    return None


def arcane_recovery(actor: Actor) -> int:
    """Every wizard has it."""
    level = actor.levels_in("wizard")
    if actor.has("arcane-recovery") and not level:
        actor.unknown.append("Arcane Recovery returns no slots: no class has the identifier wizard")
    return level


def _caster_level(actor: Actor) -> int:
    """Casting classes add up their shares. One alone rounds up, once it casts at all."""
    casters = []
    for each in actor.classes:
        if (progression := _progression(each)) in LEVELS_PER_CASTER_LEVEL:
            casters.append(each)
        elif progression not in ("none", "pact"):
            actor.unknown.append(
                f"{each.name}'s slots are left out: {quoted(progression)} is no known progression"
            )
    shares = [
        (each.levels / LEVELS_PER_CASTER_LEVEL[_progression(each)], _rounds_up(each)) for each in casters
    ]
    return sum(
        math.ceil(share) if up or (len(casters) == 1 and share >= 1) else int(share) for share, up in shares
    )


def _rounds_up(each: Class) -> bool:
    """Artificers always do, and so do the half casters of 2024."""
    is_2024 = each.item["system.source.rules"].text == "2024"
    return _progression(each) == "artificer" or (_progression(each) == "half" and is_2024)


def _progression(each: Class) -> str:
    """A subclass that casts, such as a fighter's, speaks for its class."""
    given = (item["system.spellcasting.progression"].text for item in (each.subclass, each.item))
    return next((progression for progression in given if progression not in ("", "none")), "none")


def _pool(actor: Actor, key: str, by_level: int) -> dict[str, int] | None:
    stored = actor.system[f"spells.{key}"]
    override, left = stored["override"].number, max(0, stored["value"].number or 0)
    maximum = actor.changed(f"spells.{key}.override", by_level if override is None else override)
    if maximum >= 1:
        return {"current": left, "max": math.floor(maximum)}
    if left and override is None:
        actor.unknown.append(f"the slots in spells.{key} are left out: no class gives any")
    return None
