"""Repairing robots."""

from collections.abc import Iterator

from bedroll.engine import Amount, Cell, Pool, Source, Step, Table, spoken
from bedroll.rulesets.wasteland.exhaustion import D20, Tester, intelligence_repair
from bedroll.rulesets.wasteland.items import REPAIR_KIT_CHARGE, TOOLKIT_CHARGE
from bedroll.rulesets.wasteland.plan import Draft, Part, Parts, Rest, RobotRepair
from bedroll.rulesets.wasteland.recovery import mend
from bedroll.rulesets.wasteland.sheet import Limb

ITEMS_A_REST = 5


def restore(table: Table, robot: str, hp: Pool, plus: Amount, charge: Source) -> None:
    """A Repair Kit charge restores d20 + INT + Repair."""
    if hp.missing and _spend(table, charge, robot):
        table.heal(hp, table.roll(f"repair.{robot}", f"repairing {robot}", D20, plus), "repaired")


def mend_limb(
    table: Table, robot: str, name: str, limb: Limb, mechanic: Tester, charge: Source, paid: Cell[bool]
) -> None:
    """One Toolkit charge covers all of a robot's limbs, each mended on INT + Repair."""
    if limb.crippled:
        paid.value = paid.value or _spend(table, charge, robot)
        if paid.value:
            mend(table, f"mend.{robot}.{name}", f"mending {robot}'s {spoken(name)}", limb, mechanic)


def _spend(table: Table, charge: Source, robot: str) -> bool:
    spent = charge.take()
    table.say(f"spent on {robot}" if spent else f"there is no {charge.item} left for {robot}")
    return spent


def steps(rest: Rest, name: str, part: Part) -> Iterator[Step]:
    for job in part.robots or ():
        if job.who not in rest.resting:
            continue
        robot, mechanic = rest.resting[job.who], intelligence_repair(rest.resting[name])
        if job.hp:
            charge = rest.source(name, REPAIR_KIT_CHARGE)
            yield Step(name, f"repair.{job.who}", restore, job.who, robot.hp, mechanic.plus, charge)
        for limb_name, limb in robot.limbs.crippled.items() if job.limbs else ():
            charge, paid = rest.source(name, TOOLKIT_CHARGE), rest.scratch(f"{name}.toolkit.{job.who}", False)
            yield Step(
                name,
                f"mend.{job.who}.{limb_name}",
                mend_limb,
                job.who,
                limb_name,
                limb,
                mechanic,
                charge,
                paid,
            )


def plan(draft: Draft, parts: Parts) -> None:
    """Check the robots that are named. Repairers without a list then take the damaged ones left."""
    repairers: dict[str, str] = {}
    for name, part in parts.items():
        for job in part.robots or ():
            _check(draft, name, part, job, repairers)
    for name, part in parts.items():
        if part.do == "repair" and part.robots is None:
            parts[name] = part.but(robots=tuple(_choose(draft, name, part, repairers)))


def _check(draft: Draft, name: str, part: Part, job: RobotRepair, repairers: dict[str, str]) -> None:
    path = f"{name}.robots"
    if not draft.takes_part(job.who, path):
        return
    robot = draft.resting[job.who]
    if not robot.is_robot:
        draft.refuse(path, f"{job.who} is not a robot; the care activity treats the living")
        return
    if job.who in repairers:
        reject = draft.refuse if repairers[job.who] == name else draft.forbid
        reject(path, f"a robot is repaired once a rest, and {repairers[job.who]} already repairs {job.who}")
    if job.who == name and (_has_other_work(part) or len(part.robots or ()) > 1):
        draft.forbid(path, f"repairing itself takes a robot's whole activity; leave out {name}'s other work")
    repairers[job.who] = name
    if job.hp and robot.hp.missing:
        draft.claim(name, REPAIR_KIT_CHARGE, path)
    if job.limbs and robot.limbs.crippled:
        draft.claim(name, TOOLKIT_CHARGE, path)


def _choose(draft: Draft, name: str, part: Part, repairers: dict[str, str]) -> Iterator[RobotRepair]:
    room = ITEMS_A_REST - len(part.items)
    for who in sorted(draft.resting, key=lambda who: who != name):
        robot = draft.resting[who]
        if room <= 0 or not robot.is_robot or who in repairers or (who == name and _has_other_work(part)):
            continue
        hp = bool(robot.hp.missing) and _claim_if_there(draft, name, REPAIR_KIT_CHARGE)
        limbs = bool(robot.limbs.crippled) and _claim_if_there(draft, name, TOOLKIT_CHARGE)
        if hp or limbs:
            repairers[who], room = name, 0 if who == name else room - 1
            yield RobotRepair.model_construct(who=who, hp=hp, limbs=limbs)


def _claim_if_there(draft: Draft, name: str, charge: str) -> bool:
    return bool(draft.at_hand(name, charge)) and draft.claim(name, charge, name)


def _has_other_work(part: Part) -> bool:
    return bool(part.items) or any(part.jobs.values())
