"""The best plans for a goal, with the reasons in the players' words."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from bedroll.analysis.odds.highlights import Highlight
from bedroll.analysis.planner.search import Candidate, Planner
from bedroll.engine.kernel.lines import Notice
from bedroll.engine.rests.advice import Goal
from bedroll.engine.rests.draft import propose
from bedroll.engine.rests.plans import as_given, read_plan
from bedroll.engine.rests.ruleset import AnyParty, AnyPlan, AnyRuleset, RestKind
from bedroll.formats.party_files import brief
from bedroll.schema.errors import Illegal
from bedroll.schema.forms import plain
from bedroll.schema.names import listed, pick
from bedroll.views.summary import choices_in

SHOWN, REASONS = 3, 4
NOTICEABLE = 0.05


@dataclass(frozen=True)
class Suggestion:
    plan: dict[str, Any]  # a valid plan file
    score: float
    why: list[str]
    gives_up: dict[str, str]  # by character
    highlights: list[Highlight]


@dataclass(frozen=True)
class Suggestions:
    kind: RestKind
    goal: str
    search: Literal["exhaustive", "local"]
    plans: list[Suggestion]  # the best first
    unscored: list[str]
    assumes: list[str]
    warnings: list[Notice]

    def json(self) -> dict[str, Any]:
        plans = [
            {key: getattr(each, key) for key in ("plan", "score", "why", "gives_up")} for each in self.plans
        ]
        about = {key: getattr(self, key) for key in ("goal", "search", "unscored", "assumes")}
        return about | {"plans": plans}


def suggest(
    ruleset: AnyRuleset,
    party: AnyParty,
    pinned: AnyPlan,
    goal: str,
    answers: Mapping[str, str] | None = None,
    override: bool = False,
    progress: Callable[[int], None] | None = None,
) -> Suggestions:
    """The players will see the plan, so the search knows nothing of the secrets that it must keep."""
    goal = pick(goal, ruleset.goals, "a goal")
    given = as_given(pinned)
    secrets = {key: each for key, each in given.items() if ruleset.plan_shape.fields[key].marks.secret}
    public = ruleset.plan.model_validate({key: each for key, each in given.items() if key not in secrets})
    planner = Planner(ruleset, party, public, ruleset.goals[goal], answers, override, progress)
    search: Literal["exhaustive", "local"] = "exhaustive" if planner.search() else "local"
    ranked = planner.ranked()
    if not ranked:
        raise Illegal(*(planner.usual.proposal.problems or planner.unscored))
    best = _distinct(ranked)
    plans = []
    for candidate in best:
        why = _why(candidate, planner.usual, best, ruleset.goals[goal])
        plan = brief(ruleset.plan_shape, plain(candidate.rest.plan) | secrets)
        costs = dict(_gives_up(candidate, ranked, ruleset.goals[goal]))
        plans.append(Suggestion(plan, round(candidate.score, 6), why, costs, candidate.highlights))
    assumes = list(best[0].proposal.assumes)
    if secrets:
        propose(ruleset, party, read_plan(ruleset, party, plans[0].plan), override, any_time=True).legal()
        assumes.append("The plans are made as for a quiet night, so that they give no secret away.")
    if planner.sampled:
        assumes.append("Some scores are sampled, so close plans may be out of order.")
    unscored = list(_unscored(ruleset, planner))
    return Suggestions(best[0].rest.kind, goal, search, plans, unscored, assumes, planner.unused_answers())


def _distinct(ranked: list[Candidate]) -> list[Candidate]:
    """Plans that come to the same in every figure count as one."""
    best: dict[frozenset[Any], Candidate] = {}
    for candidate in ranked:
        figures = frozenset((h.subject, round(h.value, 9)) for h in candidate.highlights if h.value != h.now)
        best.setdefault(figures, candidate)
        if len(best) == SHOWN:
            break
    return list(best.values())


def _why(candidate: Candidate, usual: Candidate, best: list[Candidate], goal: Goal) -> list[str]:
    """What the best plan does better than the usual one, and how the others differ from the best."""
    if candidate is not best[0]:
        gains, losses = _compared(candidate, best[0], goal, 1), _compared(candidate, best[0], goal, -1)
        differences = [f"{each} in the best plan" for each in (*gains[:2], *losses[:2])]
        return differences or ["It comes to nearly the same"]
    if reasons := _compared(candidate, usual, goal, 1) if usual.highlights else []:
        return [f"{each} in the usual plan" for each in reasons[:REASONS]]
    most = sorted(candidate.highlights, key=lambda each: -each.score(goal))
    told = [f"{_subject(each)} {each.in_words()}" for each in most[:REASONS] if each.score(goal) > 0]
    return ["No change to the usual plan does better", *told]


def _compared(candidate: Candidate, other: Candidate, goal: Goal, sign: int) -> list[str]:
    mine = {each.subject: each for each in candidate.highlights}
    theirs = {each.subject: each for each in other.highlights}
    found = []
    for subject, each in (theirs | mine).items():
        ours, rival = (side[subject].value if subject in side else each.now for side in (mine, theirs))
        gain = sign * (each.score(goal, ours) - each.score(goal, rival))
        if gain > 0 and each.in_words(ours) != each.in_words(rival):
            found.append((gain, f"{_subject(each)} {each.in_words(ours)}, against {each.in_words(rival)}"))
    return [text for _, text in sorted(found, reverse=True)]


def _gives_up(candidate: Candidate, ranked: list[Candidate], goal: Goal) -> Iterator[tuple[str, str]]:
    """For each character, what the plan that is best for them alone would add."""
    for name in candidate.rest.resting:
        theirs = {each.subject: each for each in _own(max(ranked, key=lambda c: _worth(c, name, goal)), name)}
        losses = [
            f"{each.text} {each.in_words()} instead of {other.in_words()}"
            for each in _own(candidate, name)
            if (other := theirs.get(each.subject))
            and other.score(goal) - each.score(goal) > NOTICEABLE
            and each.in_words() != other.in_words()
        ]
        if losses:
            yield name, listed(losses)


def _own(candidate: Candidate, name: str) -> Iterator[Highlight]:
    return (each for each in candidate.highlights if each.who == name and each.stake.aim != "supplies")


def _worth(candidate: Candidate, name: str, goal: Goal) -> float:
    return sum(each.score(goal) for each in _own(candidate, name))


def _subject(highlight: Highlight) -> str:
    return f"{highlight.who or 'The party'}: {highlight.text}"


def _unscored(ruleset: AnyRuleset, planner: Planner) -> Iterator[str]:
    for problem, changes in planner.unscored.items():
        option = "The usual plan"
        if changes:
            who, fields = changes[0]
            option = f"{who}: {', '.join(map(str, choices_in(ruleset.part_shape, plain(fields))))}"
        yield f"{option} ({problem.message})"
