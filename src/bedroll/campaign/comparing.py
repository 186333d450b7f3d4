"""Odds for a campaign's next rest."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bedroll.analysis.odds.report import Odds, odds_of
from bedroll.campaign.working_copy import WorkingCopy
from bedroll.engine.actions.edits import edit
from bedroll.engine.kernel.cells import cells_of
from bedroll.engine.party.sheets import AnyParty
from bedroll.engine.rests.plans import PlanData, edit_plan, is_about_the_plan
from bedroll.engine.rests.proposal import propose
from bedroll.engine.rests.ruleset import AnyRuleset, Rest


def odds(
    work: WorkingCopy, given: PlanData, vs: Sequence[str], answers: Mapping[str, str], override: bool
) -> Odds:
    ruleset = work.ruleset
    found = _odds(ruleset, work.party, given, answers, override)
    if not vs:
        return found
    edits = [each for each in vs if not is_about_the_plan(ruleset, work.party, each)]
    party = edit(ruleset, work.party, edits)
    changed = edit_plan(ruleset, party, given, [each for each in vs if each not in edits])
    other = _odds(ruleset, party, changed, answers, override)
    return replace(
        _with_untouched(found, work.party, other, party),
        vs=_with_untouched(other, party, found, work.party),
    )


def _with_untouched(found: Odds, party: AnyParty, other: Odds, other_party: AnyParty) -> Odds:
    """Add the figures that only the other side changes, as they stand in this side's party."""
    told = {each.subject for each in found.highlights}
    cells = dict(cells_of(party))
    routes = {cell: route for route, cell in cells_of(other_party)}
    untouched = []
    for each in other.highlights:
        route = routes.get(each.stake.cell)
        cell = each.stake.cell if route is None else cells.get(route)
        if each.subject not in told and cell is not None:
            untouched.append(each.unchanged(cell))
    return replace(found, highlights=found.highlights + untouched)


def _odds(
    ruleset: AnyRuleset, party: AnyParty, given: PlanData, answers: Mapping[str, str], override: bool
) -> Odds:
    proposal = propose(ruleset, party, ruleset.plan.model_validate(given), override, any_time=True).legal()
    found = odds_of(Rest(ruleset, party, proposal.plan), answers)
    return replace(
        found, assumes=found.assumes + proposal.assumes, warnings=proposal.warnings + found.warnings
    )
