"""Playing a journey's entries on a working copy. They mean what they do in a simulation."""

from collections.abc import Iterable, Sequence
from functools import reduce
from random import Random
from typing import Any

from bedroll.analysis.simulation.events import (
    SOMEONE,
    GiveEvent,
    HealthEvent,
    SetEvent,
    SetValue,
    TimeEvent,
    UseEvent,
    use_steps,
)
from bedroll.analysis.simulation.files import read_journey, with_plans_changed
from bedroll.analysis.simulation.journey import Event
from bedroll.analysis.simulation.rests import RestEvent, Simplified
from bedroll.campaign.inputs import Answers
from bedroll.campaign.rests import resting
from bedroll.campaign.storage.state import OpenJourney
from bedroll.campaign.travel.accounts import MORNING, SETBACKS
from bedroll.campaign.travel.routes import WAIT_HOURS
from bedroll.campaign.working_copy import WorkingCopy
from bedroll.engine.actions.edits import EVERYONE, edit
from bedroll.engine.actions.giving import give
from bedroll.engine.actions.targets import in_full
from bedroll.engine.actions.waiting import wait_until
from bedroll.engine.kernel.cells import Cell
from bedroll.engine.kernel.clock import DAY, Time
from bedroll.engine.kernel.dice import Dice
from bedroll.engine.kernel.lines import Line, Notice, RollTold, unused_answer
from bedroll.engine.kernel.questions import Prompt
from bedroll.engine.kernel.steps import Step
from bedroll.engine.kernel.table import Table
from bedroll.engine.rests.plans import edit_plan, still_possible
from bedroll.engine.rests.play import Progress
from bedroll.schema.documents.document import Document
from bedroll.schema.errors import Fix, Illegal, Invalid, Problem
from bedroll.schema.names import dotted, find, fold

REFUSED, SKIP = "rest", "skip"
"""The key of the question about a rest that nobody may take, and its answer."""


def set_out(work: WorkingCopy, file: Document, assignments: Sequence[str]) -> None:
    if work.state.rest:
        raise Illegal.because("a rest is open; resume it or abandon it first", code="rest_open")
    if work.state.journey:
        fixes = [Fix.command("bedroll travel"), Fix.command("bedroll travel --give-up")]
        message = "a journey is already under way; carry it on, or give it up"
        raise Illegal.because(message, code="journey_open", fixes=fixes)
    if not work.party.present:
        raise Illegal.because("nobody is here to travel", "characters", code="absent")
    read = reduce(with_plans_changed, assignments, read_journey(work.ruleset, work.party, file))
    entries = [each.written() for each in read.entries]
    start = int(work.party.now)
    work.state.journey = OpenJourney(
        read.name, read.days, entries, read.keeps_time, read.wait_hours, start, next=len(entries)
    )


def under_way(work: WorkingCopy) -> OpenJourney:
    if work.state.journey is None:
        fixes = [Fix.command("bedroll travel FILE"), Fix.command("bedroll travel --days 7")]
        raise Illegal.because("no journey is under way", code="no_journey", fixes=fixes)
    return work.state.journey


class TravelDay:
    """One command's share of a day. Nothing that happens on the road is an error."""

    def __init__(self, work: WorkingCopy, *, auto: bool = False, override: bool = False) -> None:
        self.work, self.journey = work, under_way(work)
        self.auto, self.override = auto, override

    def hold(self, answers: Answers) -> None:
        """Keep answers for whenever their prompts come. Each is taken once."""
        given = in_full(self.work.ruleset, self.work.party, answers)
        self._forget(given)
        self.journey.answers |= given

    def advance(self, revision: int) -> list[Prompt]:
        """Play a rest, or else all that comes before the next. Return what the journey then waits for.

        A rest has a journal entry to itself, so that the log and its recap can tell it from the day.
        """
        work, journey, prompts = self.work, self.journey, list[Prompt]()
        if work.state.rest:
            self._carry_on()
        elif journey.is_over:
            work.title = "The journey ends"
        elif journey.is_between_days:
            self._begin()
            prompts = self._actions()
        elif "rest" in journey.entries[journey.next]:
            prompts = self._rest(revision)
        else:
            prompts = self._actions()
        work.title = work.title or f"Travel, day {journey.day}"
        if journey.is_over and not work.state.rest:
            work.warnings += map(unused_answer, journey.answers)
            work.state.journey = None
        return prompts

    def waiting_for(self) -> list[Prompt]:
        """What the next entry asks, found by playing it on a copy."""
        journey = self.journey
        if self.work.state.rest or journey.is_between_days:
            return []
        if journey.entries[journey.next].keys().isdisjoint(("use", "rest")):
            return []
        trial = TravelDay(self.work.copy(), auto=self.auto)
        event = trial._read()
        if isinstance(event, RestEvent):
            return _refusal(trial._when_due(event))
        return trial._use(event) if isinstance(event, UseEvent) else []

    def _begin(self) -> None:
        journey = self.journey
        journey.day, journey.next = journey.day + 1, -1
        self._step_on()
        self.work.lines.append(Line(f"Day {journey.day} of the journey", audience="table", phase=MORNING))
        if not journey.keeps_time and self.work.party.now < self._morning:
            self._wait(self._morning)

    @property
    def _morning(self) -> Time:
        return Time(self.journey.start + (self.journey.day - 1) * DAY)

    def _step_on(self) -> None:
        """Go to the next entry that happens today."""
        journey = self.journey
        journey.next += 1
        while not journey.is_between_days and not self._happens(journey.entries[journey.next]):
            journey.next += 1

    def _happens(self, entry: dict[str, Any]) -> bool:
        is_today = self.journey.day in entry.get("on_days", [self.journey.day])
        return is_today and self._dice("chance").randrange(100) < int(entry["chance"])

    def _dice(self, key: str) -> Random:
        """The same for an entry on a day however often it is played, so undo cannot re-roll it."""
        journey = self.journey
        return Random(f"{self.work.seed}/journey/{journey.start}/{journey.day}/{journey.next}/{key}")

    def _whom(self, target: str | None) -> Sequence[str | None]:
        present = list(self.work.party.present)
        if target in self.work.party.characters or target not in (SOMEONE, EVERYONE):
            return [target]
        return [self._dice(SOMEONE).choice(present)] if target == SOMEONE and present else present

    def _read(self) -> Event | None:
        """The next entry, for the party as it now is. It is skipped if an edit has spoilt it."""
        work, entry = self.work, self.journey.entries[self.journey.next]
        what = {key: value for key, value in entry.items() if key not in ("chance", "on_days")}
        try:
            if "rest" in what:  # its plan is checked when it is due
                plan = still_possible(work.ruleset, work.party, what) | {"rest": what["rest"]}
                return RestEvent(work.ruleset, work.party, edit_plan(work.ruleset, work.party, plan, ()))
            file = Document({"days": 1, "each_day": [what]})
            return read_journey(work.ruleset, work.party, file).entries[0].event
        except (Invalid, Illegal) as error:
            self._setback("Skipped", error.problems)
            return None

    def _actions(self) -> list[Prompt]:
        journey = self.journey
        while not journey.is_between_days and "rest" not in journey.entries[journey.next]:
            if prompts := self.waiting_for():
                return prompts
            try:
                self._play(self._read())
            except Illegal as error:
                self._setback("Skipped", error.problems)
            self._step_on()
        return []

    def _play(self, event: Event | None) -> None:
        work = self.work
        match event:
            case HealthEvent():
                self._act(event.steps(work.ruleset, work.party, next(iter(self._whom(SOMEONE)), None)))
            case UseEvent():
                self._use(event)
            case GiveEvent():
                self._act(give(work.party, event.gift))
            case TimeEvent():
                self._wait(event.after(work.party.now))
            case SetEvent():
                for change in event.changes:
                    for name in self._whom(change.target):
                        if name not in change.spared:
                            self._set(change, name)

    def _use(self, event: UseEvent) -> list[Prompt]:
        work, prompts = self.work, list[Prompt]()
        for name in self._whom(None if None in event.usages else event.user):
            if name in event.usages and (name is None or name in work.party.present):
                usage = event.usages[name]
                try:
                    prompts += self._act(use_steps(work.ruleset, work.party, usage), auto=self.auto)
                except Illegal as error:
                    self._setback(f"Skipped, {usage.title}", error.problems)
        return prompts

    def _set(self, change: SetValue, name: str | None) -> None:
        """It takes what there is of a stock that is short."""
        work, value = self.work, change.value
        if isinstance(value, Dice):
            total = Cell(value.plus)
            if value.sides:
                self._act([Step(name, f"set.{dotted(change.route)}", _roll, value, total)])
        assignment = change.assignment(name, total.value if isinstance(value, Dice) else value)
        try:
            work.replace_party(edit(work.ruleset, work.party, [assignment]), "on the journey")
        except Invalid as error:
            is_short = error.problems[0].code == "shortage"
            self._setback(
                f"{'Short of' if is_short else 'Skipped'} {dotted(assignment.route)}", error.problems
            )
            if is_short:
                emptied = assignment._replace(value=0, sign="")
                work.replace_party(edit(work.ruleset, work.party, [emptied]), "on the journey")

    def _wait(self, until: Time) -> None:
        self._act(wait_until(self.work.ruleset, self.work.party, until))

    def _act(self, steps: list[Step], *, auto: bool = True) -> list[Prompt]:
        play = self.work.act(steps, self.journey.answers, auto)
        self._forget(_taken(play.progress))
        return play.prompts

    def _when_due(self, event: RestEvent) -> Simplified:
        """Wait for a rest, and say what can be kept of its plan."""
        work = self.work
        before = None if self.journey.keeps_time else self._morning + DAY
        hours = max(self.journey.wait_hours, WAIT_HOURS if self.journey.has_met_threat else 0)
        if due := event.due(work.party, before, hours):
            self._wait(due)
        return event.simplified(work.party, self.override)

    def _rest(self, revision: int) -> list[Prompt]:
        work, event = self.work, self._read()
        if not isinstance(event, RestEvent):
            self._step_on()
            return []
        simplified = self._when_due(event)
        if (prompts := _refusal(simplified)) and not self._is_told_to_skip():
            return prompts
        self._step_on()
        given, proposal, dropped, refused = simplified
        self._setback("Left to its default", dropped)
        self._setback("Left out" if proposal else f"No {work.ruleset.kind_of(event.plan).title}", refused)
        if proposal:
            resting.begin(work, still_possible(work.ruleset, work.party, given), proposal, revision)
            self._carry_on()
        return []

    def _is_told_to_skip(self) -> bool:
        answers = self.journey.answers
        key = find(REFUSED, answers)
        is_told = key is not None and fold(answers[key] or "") == SKIP
        self._forget([REFUSED])
        return is_told

    def _carry_on(self) -> None:
        """A rest that stays open keeps the answers. Only the GM goes on past a threat."""
        work, progress = self.work, self.work.open.progress
        resting.carry_on(work, self.journey.answers, self.auto)
        self._forget(list(self.journey.answers) if work.state.rest else _taken(progress))
        held = self.journey.answers
        work.warnings = [
            each for each in work.warnings if each.code != "unused_answer" or each.path not in held
        ]

    def _forget(self, keys: Iterable[str]) -> None:
        gone = set(map(fold, keys))
        self.journey.answers = {k: text for k, text in self.journey.answers.items() if fold(k) not in gone}

    def _setback(self, what: str, problems: Iterable[Problem]) -> None:
        for message, code in {each.message: each.code for each in problems}.items():
            self.work.warnings.append(Notice(code, "", f"{what}: {message}"))
            self.work.lines.append(Line(f"{what}: {message}", phase=SETBACKS))


def _refusal(rest: Simplified) -> list[Prompt]:
    """A rest that nobody may take waits for the GM, unless it is only not due yet."""
    reasons = dict.fromkeys(each.message for each in rest.refused if each.code != "too_soon")
    if rest.proposal or not reasons:
        return []
    text = f"Nobody can rest: {'; '.join(reasons)}. Put that right, or skip the rest."
    return [Prompt(REFUSED, "choice", None, text, for_gm=True, choices=(SKIP,))]


def _taken(progress: Progress) -> list[str]:
    return [each.key for each in progress.answers.values() if each.asked is not None]


def _roll(table: Table, dice: Dice, total: Cell[int]) -> None:
    rolled = table.roll(table.key, "Amount", dice)
    total.value = rolled.total
    table.whisper(RollTold(f"{dice} comes to {rolled.total}"))
