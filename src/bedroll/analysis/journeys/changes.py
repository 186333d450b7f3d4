"""The second version of a journey, which `--vs` makes."""

from collections.abc import Sequence
from dataclasses import replace

from bedroll.analysis.journeys.files import read_journey
from bedroll.analysis.journeys.journey import Journey
from bedroll.analysis.journeys.nights import Night
from bedroll.analysis.journeys.trip import for_each
from bedroll.engine.edits import edit
from bedroll.engine.ruleset import AnyParty, AnyRuleset
from bedroll.schema.assignments import split
from bedroll.schema.documents import Document
from bedroll.schema.errors import Invalid
from bedroll.schema.names import find
from bedroll.schema.paths import route_to


def read_changed(ruleset: AnyRuleset, party: AnyParty, document: Document, vs: Sequence[str]) -> Journey:
    """An assignment changes the journey's rests if a plan has that path, and otherwise the party."""
    to_plans = [each for each in vs if _is_about_a_plan(ruleset, party, each)]
    edits = [one for each in vs if each not in to_plans for one in for_each(each, party.present)]
    journey = read_journey(ruleset, edit(ruleset, party, edits), document)
    for assignment in to_plans:
        journey = _with_plans_changed(journey, assignment)
    return journey


def _is_about_a_plan(ruleset: AnyRuleset, party: AnyParty, assignment: str) -> bool:
    path, _, _ = split(for_each(assignment, party.characters)[0])
    in_plan, in_party = (
        find(path.split(".")[0], each.fields) for each in (ruleset.plan_shape, ruleset.party_shape)
    )
    if in_plan != in_party:
        return bool(in_plan)
    problems = {}
    for noun, shape in (("plan", ruleset.plan_shape), ("party", ruleset.party_shape)):
        try:
            route = route_to(path, shape, {}, party.characters)
        except Invalid as error:
            problems[noun] = error.problems[0]
        else:
            if noun == "party" or route[1] in party.characters:  # `characters.Al.hp=20` adds Al
                return noun == "plan"
    if len(set(problems.values())) == 1:
        raise Invalid(problems["party"])
    raise Invalid(
        *(replace(each, message=f"in the {noun}, {each.message}") for noun, each in problems.items())
    )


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
