"""The day's ration and the Rest action: Rations restore HP, and Alcohol restores Motivation."""

from collections.abc import Callable, Iterator

from bedroll.engine import Cell, Pool, Seen, Source, Step, Table, fold, listed
from bedroll.engine.stock import SHARED
from bedroll.rulesets.contractors.foraging import foraged_too
from bedroll.rulesets.contractors.plan import Action, Draft, Part, Parts, Rest
from bedroll.rulesets.contractors.sheet import ALCOHOL, FULL_MOTIVATION, RATION, Sheet


def eat_on_the_road(table: Table, name: str, rations: Source, fed: Cell[bool]) -> None:
    """A day at normal pace burns a Ration, and whoever ate it is fed for that night's Camp."""
    fed.value = rations.take()
    table.say(f"eaten by {name} on the road" if fed.value else "had no Ration on the road, and is not fed")


def live_off_the_land(table: Table, fed: Cell[bool]) -> None:
    """Slow Pace burns no Ration, and still counts as fed."""
    fed.value = True


def eat(table: Table, name: str, hp: Pool, fed: Seen[Cell[bool]], rations: Source | None) -> None:
    """Being fed, or eating a Ration, fills HP."""
    if not hp.missing:
        return
    if fed.value:
        hp.fill()
        table.say("Rest, fed by the day's travel")
    elif rations and rations.take():
        table.say(f"eaten by {name}")
        hp.fill()
        table.say("Rest, with a Ration")
    else:
        table.say("there is no Ration to eat" if rations else "declines a Ration", about=hp)


def drink(table: Table, name: str, motivation: Pool, alcohol: Source | None) -> None:
    """One Alcohol raises Motivation to 50, or to its maximum if that is lower."""
    if not (lack := _below_full(motivation)):
        return
    if alcohol and alcohol.take():
        table.say(f"drunk by {name}")
        motivation.gain(lack)
        table.say("Rest, with Alcohol")
    else:
        table.say("there is no Alcohol to drink" if alcohol else "declines Alcohol", about=motivation)


def _below_full(motivation: Pool | None) -> int:
    return max(0, min(FULL_MOTIVATION, motivation.max) - motivation.value) if motivation else 0


LACK: dict[str, Callable[[Sheet], int]] = {
    RATION: lambda sheet: sheet.hp.missing,
    ALCOHOL: lambda sheet: _below_full(sheet.motivation),
}


def travel_day(rest: Rest) -> Iterator[Step]:
    if rest.plan.travel == "slow":
        for name in rest.resting:
            yield Step(name, "travel", live_off_the_land, _fed(rest, name))
    elif rest.plan.travel == "normal":
        for name in sorted(rest.resting, key=lambda name: _standing(rest, name, RATION)[0]):
            yield Step(
                name, "travel", eat_on_the_road, name, rest.source(name, SHARED + RATION), _fed(rest, name)
            )


def steps(rest: Rest) -> Iterator[Step]:
    for name, part in _queue(rest, RATION):
        rations = _share(rest, name, part, RATION)
        yield Step(name, "ration", eat, name, rest.resting[name].hp, _fed(rest, name), rations)
    for name, part in _queue(rest, ALCOHOL):
        if motivation := rest.resting[name].motivation:
            yield Step(name, "alcohol", drink, name, motivation, _share(rest, name, part, ALCOHOL))


def _fed(rest: Rest, name: str) -> Cell[bool]:
    return rest.scratch(f"{name}.fed", False)


def _share(rest: Rest, name: str, part: Part, item: str) -> Source | None:
    return foraged_too(rest, name, SHARED + item) if _accepts(part, item) else None


def _accepts(part: Part, item: str) -> bool:
    return any(
        each.action == "rest" and (each.ration if item == RATION else each.alcohol) for each in part.do
    )


def _queue(rest: Rest, item: str) -> list[tuple[str, Part]]:
    """Those who Rest, in the order that the shared supplies reach them."""
    order = sorted(rest.resting, key=lambda name: _standing(rest, name, item))
    return [(name, rest.plan.characters[name]) for name in order if rest.plan.characters[name].does("rest")]


def _standing(rest: Rest, name: str, item: str) -> tuple[bool, int]:
    """Whoever lacks most comes first, but those who carry their own come last, which serves the most people.

    A scratch cell keeps this as it was when the rest began.
    """
    sheet, actions = rest.resting[name], rest.plan.characters[name].do
    has_own = sheet.pack.count(item) > sum(_spent(action, item) for action in actions)
    return rest.scratch(f"{name}.standing for {item}", (has_own, -LACK[item](sheet))).value


def _spent(action: Action, item: str) -> int:
    return sum(count for each, count in action.spend.items() if fold(each) == fold(item))


def warn(draft: Draft, parts: Parts) -> None:
    """Say who will go without, as the stock now stands."""
    hope = " unless foraging finds some" if any(part.does("forage") for part in parts.values()) else ""
    healed = {name for name, part in parts.items() if part.does("clinic")}
    if draft.plan.travel == "slow" or (draft.kind.name == "town" and draft.plan.lodging):
        healed = set(parts)
    wanting = {
        item: [
            n for n in sorted(parts, key=lambda n: _standing(draft, n, item)) if _wants(draft, parts, n, item)
        ]
        for item in LACK
    }
    eaters = [name for name in wanting[RATION] if name not in healed]
    if draft.plan.travel == "normal":
        eaters = sorted(parts, key=lambda name: _standing(draft, name, RATION)[0])
    for item, names, pool in ((RATION, eaters, "HP"), (ALCOHOL, wanting[ALCOHOL], "Motivation")):
        if without := _left_without(draft, parts, names, item):
            message = f"There is no {item} for {listed(without)}, who will recover no {pool}{hope}"
            fix = f"Stock up: set supplies.{item}+={len(without)}"
            draft.warn("hungry" if item == RATION else "no_alcohol", f"supplies.{item}", f"{message}. {fix}")


def _wants(draft: Draft, parts: Parts, name: str, item: str) -> bool:
    return _accepts(parts[name], item) and LACK[item](draft.resting[name]) > 0


def _left_without(draft: Draft, parts: Parts, names: list[str], item: str) -> list[str]:
    shared = draft.unclaimed(draft.party.supplies, item) + draft._expected.get(fold(item), 0)
    return [name for name in names[shared:] if not draft.unclaimed(draft.resting[name].pack, item)]
