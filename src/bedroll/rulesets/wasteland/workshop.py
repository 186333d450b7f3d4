"""Repairing gear, crafting, refilling and dismantling."""

from collections.abc import Iterator

from bedroll.engine import Fix, Names, Step, Table, Trade, claim_trade, find, hint, span, trade
from bedroll.rulesets.wasteland import robots
from bedroll.rulesets.wasteland.plan import Draft, GearRepair, Job, Part, Parts, Rest
from bedroll.rulesets.wasteland.sheet import WASTELAND_SURVIVOR

DOING = {"dismantle": "dismantling", "refill": "refilling", "craft": "crafting"}


def repair_gear(table: Table, item: str, damaged: Names, cost: Trade) -> None:
    """Gear is repaired for the Scrap, charges or duplicate that the GM asks."""
    if item not in damaged:
        table.say(f"{item} no longer needs repair")
    elif cost.make(table, f"repairing {item}"):
        damaged.remove(item)
        table.say(f"{item} is repaired")


def steps(rest: Rest) -> Iterator[Step]:
    """Jobs come first, so that their Scrap and charges can go into the same night's repairs."""
    for name, _, part in rest.parts():
        for kind, jobs in part.jobs.items():
            for number, job in enumerate(jobs, start=1):
                what = DOING[kind] + (f" ({job.note})" if job.note else "")
                yield Step(name, f"{kind}.{number}", trade, Trade.of(rest, name, job.spend, job.gain), what)
    yield from robots.steps(rest)
    for name, _, part in rest.parts():
        for number, gear in enumerate(part.items, start=1):
            key, owner = f"items.{number}", gear.who or name
            if owner in rest.resting:
                cost = Trade.of(rest, name, gear.spend, {})
                yield Step(name, key, repair_gear, gear.item, rest.resting[owner].damaged, cost)


def check(draft: Draft, parts: Parts) -> None:
    for name, part in parts.items():
        for kind, jobs in part.jobs.items():
            for number, job in enumerate(jobs, start=1):
                _check_job(draft, name, f"{name}.{kind}.{number}", kind, job)
    repairers: dict[str, str] = {}
    damaged = {name: list(sheet.damaged.value) for name, sheet in draft.resting.items()}
    for name, part in parts.items():
        if part.do == "repair":
            _check_activity(draft, name, part)
            robots.check(draft, name, part, repairers)
            items = (
                _checked_gear(draft, name, n, gear, damaged) for n, gear in enumerate(part.items, start=1)
            )
            parts[name] = part.but(items=tuple(items))


def choose(draft: Draft, parts: Parts) -> None:
    robots.choose(draft, parts)
    for name, part in parts.items():
        if part.do == "repair" and not (part.items or part.robots or any(part.jobs.values())):
            message = f"{name} has no gear to repair, and no damaged robot that there is a charge for"
            craft = Fix.plan("Craft something", f"{name}.craft", "ITEM").as_example()
            draft.warn("idle", name, f"{message}. Name some work, or pick another activity", fixes=[craft])


def _check_activity(draft: Draft, name: str, part: Part) -> None:
    if draft.resting[name].repair < 1:
        able = [other for other, sheet in draft.resting.items() if sheet.repair >= 1]
        draft.forbid(name, f"this takes Repair 1 or more, which {name} lacks. {hint('', able)}".strip())
    count = len(part.items) + len(part.robots or ())
    if count > robots.ITEMS_A_REST:
        message = f"a rest covers {robots.ITEMS_A_REST} repairs, robots included, not {count}"
        draft.forbid(f"{name}.items", message)


def _check_job(draft: Draft, name: str, path: str, kind: str, job: Job) -> None:
    plan = draft.plan
    if draft.kind.is_like("long") and not (plan.workbench or (kind == "craft" and plan.workstation)):
        needs = "workstation" if kind == "craft" else "workbench"
        there_is = Fix.plan(f"There is a {needs}", needs, "yes")
        draft.forbid(path, f"{DOING[kind]} needs a {needs}", fixes=[there_is])
    if draft.kind.is_like("long") and job.minutes > draft.kind.minutes:
        message = (
            f"This takes longer than the rest's {span(draft.kind.minutes)}. Move the clock on afterwards"
        )
        draft.warn("overruns", path, message)
    for item in job.gain:
        if draft.party.item(item).improved and not draft.resting[name].is_survivor:
            draft.forbid(path, f"only a Wasteland Survivor (Survival {WASTELAND_SURVIVOR}) can make {item}")
    claim_trade(draft, name, path, job.spend, job.gain)


def _checked_gear(
    draft: Draft, name: str, number: int, gear: GearRepair, damaged: dict[str, list[str]]
) -> GearRepair:
    path, owner = f"{name}.items.{number}", gear.who or name
    if draft.takes_part(owner, path):
        if item := find(gear.item, damaged[owner]):
            damaged[owner].remove(item)
        else:
            others = [other for other, items in damaged.items() if find(gear.item, items)]
            fixes = [Fix.plan(f"Repair {other}'s", f"{path}.who", other) for other in others[:1]]
            close = "" if others else hint(gear.item, damaged[owner])
            draft.refuse(path, f"{owner} has no {gear.item} left to repair. {close}".strip(), fixes=fixes)
    if not gear.spend:
        message = f"{name} would repair {gear.item} for nothing. It takes Scrap, a charge or a duplicate."
        draft.warn(
            "free", f"{path}.spend", message, fixes=[Fix.plan("Spend 1 Scrap", f"{path}.spend.Scrap", 1)]
        )
    claim_trade(draft, name, path, gear.spend, {})
    return gear.but(who=owner)
