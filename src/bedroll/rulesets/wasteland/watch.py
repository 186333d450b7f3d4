"""Lookouts, and the ambush."""

from collections.abc import Iterator

from bedroll.engine import Cell, Fix, Step, Table, barrier, listed, raise_alarm, threat_arrives
from bedroll.rulesets.wasteland.exhaustion import Tester, perception_survival
from bedroll.rulesets.wasteland.plan import Draft, Parts, Rest

QUIET_NIGHT = 10
WARNED = "Ambush! The party is warned in time to arm itself and take positions."
ASLEEP = "Asleep, so Prone, with empty Weapon and Quick Slots but armor on"
SURPRISED = "Ambush! Everyone is Surprised, and the enemy gets a surprise round."


def keep_watch(table: Table, tester: Tester, difficulty: int, alert: Cell[bool]) -> None:
    """A Lookout tests PER + Survival, on a quiet night too, so that being asked gives nothing away."""
    verdict = table.test("lookout", "keeping watch", tester.against(difficulty, secret=True))
    alert.value = verdict.passed
    table.say(verdict.roll)
    table.whisper(f"the watch {'succeeds' if verdict else 'fails'} against {difficulty}")


def steps(rest: Rest) -> Iterator[Step]:
    """Any Lookout's success warns the party. Otherwise it is Surprised, and its sleepers are unarmed."""
    warned, threat = rest.warned, next(iter(rest.plan.threats), None)
    difficulty = QUIET_NIGHT if threat is None or threat.difficulty is None else threat.difficulty
    for name, sheet, part in rest.parts():
        if part.do == "lookout":
            alert = rest.scratch(f"{name}.lookout", False)
            yield Step(name, "lookout", keep_watch, perception_survival(sheet), difficulty, alert)
            yield Step(name, "alarm", raise_alarm, alert, warned)
    yield barrier("watch")
    if threat:
        sleepers = listed(name for name, _, part in rest.parts() if part.do == "sleep")
        asleep = sleepers and f" {ASLEEP}: {sleepers}."
        yield Step(None, "ambush", threat_arrives, warned, WARNED, SURPRISED + asleep)


def warn(draft: Draft, parts: Parts) -> None:
    """A robot makes the best Lookout, since it gives up no sleep."""
    if draft.plan.place == "wilderness" and all(part.do != "lookout" for part in parts.values()):
        sheets = draft.resting
        ablest = sorted(
            parts, key=lambda n: (not sheets[n].is_robot, -sheets[n].per_mod - sheets[n].survival)
        )
        fixes = [Fix.plan(f"Put {n} on lookout", n, "lookout") for n in ablest if not sheets[n].hp.is_empty]
        draft.warn("no_watch", "", "Nobody keeps watch, so any ambush is a surprise.", fixes=fixes[:1])
