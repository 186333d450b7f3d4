"""Passing time between rests, as steps that a campaign and a journey both play."""

from bedroll.engine.kernel.cells import Cell, Count
from bedroll.engine.kernel.clock import Time
from bedroll.engine.kernel.steps import Step
from bedroll.engine.kernel.table import Table
from bedroll.engine.party.effects import Passage, run_out
from bedroll.engine.party.sheets import AnyParty
from bedroll.engine.rests.lifecycle import time_passes
from bedroll.engine.rests.ruleset import AnyRuleset


def wait_until(ruleset: AnyRuleset, party: AnyParty, then: Time) -> list[Step]:
    """Move the clock and start a new scene. What happens by the clock is in `time_passes`, as for a rest."""
    clock = Step(None, "time", _move_clock, party.time, party.scene, then)
    passage = Passage(party.now, then, True, ruleset.moments)
    endings = (
        Step(name, "effects run out", run_out, sheet.effects, passage)
        for name, sheet in party.characters.items()
        if sheet.effects
    )
    return [clock, *endings, *time_passes(ruleset, party, party.now, then)]


def _move_clock(table: Table, time: Cell[Time], scene: Count, then: Time) -> None:
    time.value = then
    scene.gain(1)
    table.say("a new scene begins", about=time)
