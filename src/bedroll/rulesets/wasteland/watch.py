"""Lookouts, and the ambush."""

from collections.abc import Iterator

from bedroll.engine import Cell, Seen, Step, Table, barrier, listed
from bedroll.rulesets.wasteland.exhaustion import Tester, perception_survival
from bedroll.rulesets.wasteland.plan import Draft, Parts, Rest

QUIET_NIGHT = 10


def keep_watch(table: Table, tester: Tester, difficulty: int, alert: Cell[bool]) -> None:
    """A Lookout tests PER + Survival, on a quiet night too, so that being asked gives nothing away."""
    verdict = table.test("lookout", "keeping watch", tester.against(difficulty, secret=True))
    alert.value = verdict.passed
    table.say(verdict.roll)
    table.whisper(f"the watch {'succeeds' if verdict else 'fails'} against {difficulty}")


def raise_alarm(table: Table, alert: Seen[Cell[bool]], warned: Cell[bool]) -> None:
    """Any success warns the party."""
    warned.value = warned.value or alert.value


def ambush(table: Table, warned: Seen[Cell[bool]], sleepers: tuple[str, ...]) -> None:
    """A warned party fights as usual. Any other is Surprised, and its sleepers are caught unarmed."""
    if warned.value:
        table.halt("Ambush! The party is warned in time to arm itself and take positions.")
    else:
        surprised = "Ambush! Everyone is Surprised, and the enemy gets a surprise round."
        asleep = f" Asleep, so Prone, with empty Weapon and Quick Slots but armor on: {listed(sleepers)}."
        table.halt(surprised + asleep if sleepers else surprised)


def steps(rest: Rest) -> Iterator[Step]:
    warned, threat = rest.scratch("warned", False), rest.plan.threat_dc
    for name, sheet, part in rest.parts():
        if part.do == "lookout":
            alert = rest.scratch(f"{name}.lookout", False)
            difficulty = QUIET_NIGHT if threat is None else threat
            yield Step(name, "lookout", keep_watch, perception_survival(sheet), difficulty, alert)
            yield Step(name, "alarm", raise_alarm, alert, warned)
    yield barrier("watch")
    if threat is not None:
        sleepers = tuple(name for name, _, part in rest.parts() if part.do == "sleep")
        yield Step(None, "ambush", ambush, warned, sleepers)


def warn(draft: Draft, parts: Parts) -> None:
    """A robot makes the best Lookout, since it gives up no sleep."""
    if draft.plan.place == "wilderness" and all(part.do != "lookout" for part in parts.values()):
        sheets = draft.resting
        ablest = sorted(
            parts, key=lambda n: (not sheets[n].is_robot, -sheets[n].per_mod - sheets[n].survival)
        )
        fix = next((f" Try {name}=lookout" for name in ablest if not sheets[name].hp.is_empty), "")
        draft.warn("no_watch", "", f"Nobody keeps watch, so any ambush is a surprise.{fix}")
