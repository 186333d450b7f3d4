"""Checking a plan and filling in its defaults, before any die is rolled."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bedroll.engine.kernel.clock import DAY, Time
from bedroll.engine.kernel.lines import Audience, Notice
from bedroll.engine.party.stock import SHARED, Stock, in_taking_order, item_key, item_name
from bedroll.engine.rests.rest import PartyT_co, PlanT_co, Rest
from bedroll.engine.rests.ruleset import AnyParty, AnyPlan, AnyRuleset, Wait
from bedroll.schema import limits
from bedroll.schema.errors import Illegal, Problem
from bedroll.schema.forms import Form
from bedroll.schema.names import Route, dotted, hint, listed
from bedroll.schema.shapes import Shape, Slot


class Draft(Rest[PartyT_co, PlanT_co]):
    """A rest whose plan is being checked. The ruleset reports every problem here, and carries on."""

    def __init__(
        self, ruleset: AnyRuleset, party: PartyT_co, plan: PlanT_co, start: Time | None, override: bool
    ) -> None:
        super().__init__(ruleset, party, plan, start)
        self.override = override
        self.under_way = False  # the rest has begun, and its plan is being checked again
        self.problems: list[Problem] = []
        self.overridden: list[Notice] = []
        self.warnings: list[Notice] = []
        self._claimed: dict[tuple[Stock, str], int] = {}
        self._expected: dict[str, int] = {}

    def refuse(self, path: str, message: str, code: str = "illegal") -> None:
        """Something that cannot be done at all. Say the nearest thing that can."""
        self.problems.append(Problem(code, path, message))

    def forbid(self, path: str, message: str, code: str = "rule") -> None:
        """A limit or requirement of the game, which the GM may override."""
        if self.override:
            self.overridden.append(Notice(code, path, message, audience=self._audience(path)))
        else:
            self.refuse(path, message, code)

    def warn(self, code: str, path: str, message: str, lacks: Sequence[str] = ()) -> None:
        """Something legal that the table may not mean. Say how to fix it."""
        self.warnings.append(Notice(code, path, message, audience=self._audience(path), lacks=lacks))

    def takes_part(self, name: str, path: str) -> bool:
        """Whether someone whom the plan names is resting; it is refused if they are not."""
        if name not in self._resting:
            status = self.party.characters[name].status
            why = "sits this rest out" if status == "present" else f"is {status}"
            self.refuse(path, f"{name} {why}, and so takes no part", "absent")
        return name in self._resting

    def leave_out(self, name: str, why: str) -> None:
        """Keep someone out of the rest, and say so."""
        del self._resting[name]
        self.warn("left_out", name, why)

    def unclaimed(self, stock: Stock, item: str) -> int:
        return stock.count(item) - self._claimed.get((stock, stock.key(item)), 0)

    def at_hand(self, who: str, item: str) -> int:
        """How many of an item the plan has not yet claimed, in someone's pack and the supplies."""
        return sum(self.unclaimed(stock, item_name(item)) for stock in self._stocks(who, item))

    def claim(self, who: str, item: str, path: str, count: int = 1) -> bool:
        """Set aside what the plan will spend; it is refused if that is not there."""
        name = item_name(item)
        gained = min(count, self.expected(name))
        if gained + self.at_hand(who, item) < count:
            self.problems.append(Problem("shortage", path, self._shortage(who, name, count), lacks=[name]))
            return False
        self.expect(name, -gained)
        self._reserve(who, item, count - gained)
        return True

    def claim_by_default(self, who: str, item: str) -> str:
        """Claim one that is at hand, supplies first, and return how the plan must name it."""
        in_both = self.unclaimed(self.party.supplies, item) and self.party.characters[who].pack.count(item)
        reference = SHARED + item if in_both else item
        self._reserve(who, reference, 1)
        return reference

    def expect(self, item: str, count: int) -> None:
        """Let later claims count on a gain. Defaults never do."""
        self._expected[item_key(item)] = self.expected(item) + count

    def expected(self, item: str) -> int:
        """How many of an item the plan gains, and has not yet claimed."""
        return self._expected.get(item_key(item), 0)

    def _reserve(self, who: str, item: str, count: int) -> None:
        name = item_name(item)
        for stock in self._stocks(who, item):
            taken = min(count, self.unclaimed(stock, name))
            key = stock, stock.key(name)
            self._claimed[key] = self._claimed.get(key, 0) + taken
            count -= taken

    def _stocks(self, who: str, item: str) -> tuple[Stock, Stock]:
        return in_taking_order(item, self.party.characters[who].pack, self.party.supplies)

    def _shortage(self, who: str, item: str, count: int) -> str:
        pack, supplies = self._stocks(who, item)
        message = f"{who} needs {count} {item}, and can get {self.at_hand(who, item) or 'none'}"
        if holders := [
            n for n, sheet in self.party.characters.items() if n != who and sheet.pack.count(item)
        ]:
            return f"{message}; {listed(holders)} could hand some over, but nothing comes from another's pack"
        if pack.count(item) or supplies.count(item):
            return f"{message}, with what the rest of the plan takes"
        if pack.get(item) is None and supplies.get(item) is None:
            return f"{message}. {hint(item, dict.fromkeys((*pack, *supplies)))}".strip()
        return message

    def _audience(self, path: str) -> Audience:
        slot = self.ruleset.plan_shape.fields.get(path.partition(".")[0])
        return "gm" if slot and slot.marks.secret else "table"


@dataclass(frozen=True)
class Proposal:
    """A plan with every default filled in. Its `characters` are exactly those who take part."""

    plan: AnyPlan
    problems: list[Problem]
    warnings: list[Notice]
    overridden: list[Notice]
    assumes: list[str]

    def legal(self) -> "Proposal":
        if self.problems:
            raise Illegal(*self.problems)
        return self


def propose(
    ruleset: AnyRuleset,
    party: AnyParty,
    given: AnyPlan,
    override: bool = False,
    start: Time | None = None,
    *,
    any_time: bool = False,
    warn_of_down: bool = True,
    elapsed: int | None = None,
) -> Proposal:
    """Check a plan against the party as it stands. With `any_time`, it need not be due yet.

    `elapsed` is how many minutes the rest has run, if it is under way.
    """
    blank = ruleset.part_shape.form()
    parts = {name: given.characters.get(name, blank) for name in party.present if name not in given.sit_out}
    kind = given.rest or ruleset.usual_rest(given) or ruleset.main_rest
    draft = Draft(ruleset, party, given.but(rest=kind, characters=parts), start, override)
    draft.under_way, draft.elapsed = elapsed is not None, elapsed or 0
    for name, part in given.characters.items():
        if part.model_fields_set:
            draft.takes_part(name, name)
    plan = ruleset.resolve(draft) if parts else draft.plan
    plan = plan.but(characters={name: plan.characters[name] for name in draft.resting})
    if warn_of_down:  # a journey counts that itself, and reuses a proposal until a cell that it read changes
        _warn_of_down(draft)
    _check_who_rests(draft)
    for route, slot in misfits(ruleset.plan_shape, given, plan):
        draft.refuse(dotted(route), f"this applies only when {conditions(slot)}", "inapplicable")
    if not draft.problems and ruleset.length(Rest(ruleset, party, plan)) > limits.DAYS * DAY:
        draft.problems += limits.exceeded(f"{limits.DAYS} days for a rest", "rest").problems
    early = [each for each in draft.problems if any_time and each.code == "too_soon"]
    problems = [each for each in dict.fromkeys(draft.problems) if each not in early]
    assumes = [f"The rest is taken as if it were due, though {each.message}." for each in early]
    return Proposal(plan, problems, draft.warnings, draft.overridden, assumes)


def _warn_of_down(draft: Draft[Any, Any]) -> None:
    for name, sheet in draft.resting.items():
        if not draft.ruleset.health_of(sheet).value:
            title = draft.ruleset.sheet_shape.fields[draft.ruleset.health].title
            message = f"{name} is at 0 {title}. The GM should rule on it, or use sit_out={name}."
            draft.warn("down", f"{name}.{draft.ruleset.health}", message)


def _check_who_rests(draft: Draft[Any, Any]) -> None:
    if not draft.resting:
        why = "".join(f" {warning.message}" for warning in draft.warnings if warning.code == "left_out")
        draft.refuse("characters", f"nobody is here to rest.{why}", "absent")
    waiting: dict[Wait, list[str]] = {}
    for name in draft.resting:
        if wait := draft.ruleset.wait(draft.party, name, draft.kind.name):
            waiting.setdefault(wait, []).append(name)
    for (rule, until), names in waiting.items():
        whose = "" if len(names) == len(draft.resting) else f" for {listed(names)}"
        draft.forbid("rest", f"{rule}; next {draft.kind.title}{whose}: {until}", "too_soon")


def misfits(
    shape: Shape, given: Any, resolved: Any, around: Mapping[str, Any] | None = None, route: Route = ()
) -> Iterator[tuple[Route, Slot]]:
    """The fields of a plan that were given, but do not apply beside the resolved values around them."""
    if shape.kind == "list":
        for index, item in enumerate(given):
            yield from misfits(shape.item, item, item, around, (*route, index))
    elif shape.kind == "map" and shape.item.kind == "record":
        for key, item in given.items():
            yield from misfits(shape.item, item, resolved.get(key, item), around, (*route, key))
    elif isinstance(given, Form):
        around = {**(around or {}), **vars(resolved)}
        for name, slot in shape.fields.items():
            value = getattr(given, slot.attribute)
            if slot.attribute not in given.model_fields_set or value in (None, (), {}, slot.default):
                continue
            if slot.applies(around):
                yield from misfits(
                    slot.shape, value, getattr(resolved, slot.attribute), around, (*route, name)
                )
            else:
                yield (*route, name), slot


def conditions(slot: Slot) -> str:
    """When a field applies, in words."""
    return ", or ".join(
        " and ".join(
            f"{key} is {listed((str(each).lower() for each in some), 'or')}"
            for key, some in when.values.items()
        )
        for when in slot.marks.when
    )
