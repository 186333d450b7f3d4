"""Odds for a campaign's next rest."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bedroll.analysis.odds import Odds, odds_of
from bedroll.campaign.game import Game
from bedroll.engine.draft import propose
from bedroll.engine.edits import edit
from bedroll.engine.plans import as_given, is_about_the_plan, read_plan
from bedroll.engine.rest import Rest
from bedroll.engine.ruleset import AnyParty, AnyPlan, AnyRuleset


def odds(game: Game, given: AnyPlan, vs: Sequence[str], answers: Mapping[str, str], override: bool) -> Odds:
    ruleset = game.ruleset
    found = _odds(ruleset, game.party, given, answers, override)
    if not vs:
        return found
    edits = [each for each in vs if not is_about_the_plan(ruleset, game.party, each)]
    party = edit(ruleset, game.party, edits)
    changed = read_plan(ruleset, party, as_given(given), [each for each in vs if each not in edits])
    return replace(found, vs=_odds(ruleset, party, changed, answers, override))


def _odds(
    ruleset: AnyRuleset, party: AnyParty, given: AnyPlan, answers: Mapping[str, str], override: bool
) -> Odds:
    proposal = propose(ruleset, party, given, override, any_time=True).legal()
    found = odds_of(Rest(ruleset, party, proposal.plan), answers)
    return replace(
        found, assumes=found.assumes + proposal.assumes, warnings=proposal.warnings + found.warnings
    )
