"""The second version of a journey, which `--vs` makes."""

from collections.abc import Sequence
from dataclasses import replace

from bedroll.analysis.simulation.files import read_journey
from bedroll.analysis.simulation.journey import Journey
from bedroll.analysis.simulation.nights import Night
from bedroll.analysis.simulation.run import for_each
from bedroll.engine.actions.edits import edit
from bedroll.engine.rests.plans import is_about_the_plan
from bedroll.engine.rests.ruleset import AnyParty, AnyRuleset
from bedroll.schema.documents.document import Document
from bedroll.schema.errors import Invalid


def read_changed(ruleset: AnyRuleset, party: AnyParty, document: Document, vs: Sequence[str]) -> Journey:
    """An assignment changes the journey's rests if a plan has that path, and otherwise the party."""
    to_plans = [each for each in vs if is_about_the_plan(ruleset, party, for_each(each, party.characters)[0])]
    edits = [one for each in vs if each not in to_plans for one in for_each(each, party.present)]
    journey = read_journey(ruleset, edit(ruleset, party, edits), document)
    for assignment in to_plans:
        journey = _with_plans_changed(journey, assignment)
    return journey


def _with_plans_changed(journey: Journey, assignment: str) -> Journey:
    """It changes every rest to which it applies, and there must be one."""
    entries, refusal = list(journey.entries), Invalid.because("the journey has no rest to change", assignment)
    for number, entry in enumerate(entries):
        if isinstance(entry.event, Night):
            try:
                entries[number] = replace(entry, event=entry.event.changed(assignment))
            except Invalid as error:
                refusal = error
    if tuple(entries) == journey.entries:
        raise refusal
    return replace(journey, entries=tuple(entries))
