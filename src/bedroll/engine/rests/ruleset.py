"""What a game must provide."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from importlib import resources
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from bedroll.engine.kernel.cells import Pool
from bedroll.engine.kernel.clock import Time, TimeOfDay
from bedroll.engine.kernel.steps import Step
from bedroll.engine.party.sheets import Party, Plan, Scope, Sheet
from bedroll.engine.rests.advice import GOALS, Decision, Goal, Stake
from bedroll.schema.forms import Menu
from bedroll.schema.names import Route
from bedroll.schema.reading import Menus
from bedroll.schema.shapes import Shape, shape_of

if TYPE_CHECKING:
    from bedroll.engine.rests.draft import Draft
    from bedroll.engine.rests.rest import Rest

PartyT = TypeVar("PartyT", bound=Party[Any, Any])
PlanT = TypeVar("PlanT", bound=Plan[Any])


@dataclass(frozen=True)
class RestKind:
    name: str
    title: str
    about: str
    minutes: int  # unless the ruleset's `length` says otherwise
    ends_scene: bool = True


class Wait(NamedTuple):
    """Why someone cannot take a rest yet, and when they can: a time, or words such as "next scene"."""

    rule: str
    until: Time | str


class Imported(NamedTuple):
    """A character read from another program's file."""

    name: str
    sheet: dict[str, Any]  # as in a party file; only the fields that the file tells
    unknown: list[str]  # what could not be worked out, by name
    unsure: tuple[Route, ...] = ()  # places on the sheet at which a value that is already there stays
    settings: Mapping[str, str] = {}  # the house rules that the character was made for


class Importer(NamedTuple):
    """Reads another program's characters from JSON or YAML data, in which every number is still text."""

    title: str
    recognises: Callable[[Mapping[str, Any]], bool]
    read: Callable[[Mapping[str, Any]], Imported]


def _as_given(draft: "Draft[PartyT, PlanT]", so_far: "Rest[PartyT, PlanT]") -> PlanT:
    return draft.plan


@dataclass(frozen=True, eq=False)
class Ruleset(Generic[PartyT, PlanT]):
    """One game. Its package also holds `sample.yaml`, a party that shows it off, and a `journey.yaml`."""

    name: str
    title: str
    credit: str
    package: str
    party: type[PartyT]
    plan: type[PlanT]
    rests: tuple[RestKind, ...]
    """From the shortest to the longest."""
    main_rest: str
    health: str
    """The pool on every sheet that damage comes off."""
    steps: "Callable[[Rest[PartyT, PlanT]], Iterable[Step]]"
    """A rest's steps, from the sheets and the resolved plan."""

    resolve: "Callable[[Draft[PartyT, PlanT]], PlanT]" = attrgetter("plan")
    """Check a plan, warn about it, and return it with every default filled in."""
    amend: "Callable[[Draft[PartyT, PlanT], Rest[PartyT, PlanT]], PlanT]" = _as_given
    """Fit a changed plan, before it is resolved, to what has happened in the rest so far."""
    abandoned: "Callable[[Rest[PartyT, PlanT]], Iterable[Step]]" = lambda rest: ()
    """What still happens when a rest is given up. Steps that have been played are not repeated."""
    length: "Callable[[Rest[PartyT, PlanT]], int]" = attrgetter("kind.minutes")
    counts: "Callable[[Rest[PartyT, PlanT]], bool]" = attrgetter("completed")
    """Whether a rest that has ended goes into `last_rests`."""
    wait: Callable[[PartyT, str, str], Wait | None] = lambda party, name, kind: None
    """The limit, if any, that keeps a character from a kind of rest right now."""
    usual_rest: Callable[[PlanT], str | None] = lambda plan: None
    """The rest to take when none is named, where that is not the main one."""
    reminders: Callable[[PartyT, Time], Iterable[tuple[str, str]]] = lambda party, began: ()
    """Paths and messages that `status` shows to the GM, given the time at which the campaign began."""

    injuries: Callable[[Any], int] = lambda sheet: 0
    """How many injuries, wounds or the like a sheet has, for following a journey."""
    stakes: "Callable[[Rest[PartyT, PlanT]], Iterable[Stake]]" = lambda rest: ()
    """What matters in a rest besides health and supplies."""
    decisions: "Callable[[Rest[PartyT, PlanT]], Iterable[Decision]] | None" = None
    """What the planner may change. By default, every field of a part that has fixed choices."""
    goals: Mapping[str, Goal] = field(default_factory=GOALS.copy)

    temporary_health: str | None = None
    health_limit: Callable[[PartyT, Any], int] | None = None
    """The most health that the main rest leaves on a sheet, in a game in which it takes away any more."""
    moments: Mapping[str, TimeOfDay] = field(default_factory=dict)
    """Times of day, such as dawn, at which uses may reset."""
    results: Mapping[str, str] = field(default_factory=dict)
    """The party-wide results of a rest, each with its title."""
    readings: tuple[str, ...] = ()
    """The choices made where the book is silent or unclear."""
    prompts: Mapping[str, str] = field(default_factory=dict)
    """The keys that `-a` can answer, such as `NAME.recovery`, and what each asks."""
    importers: tuple[Importer, ...] = ()
    demo: tuple[str, ...] = ()
    """Assignments that make the sample party's rest worth watching."""

    def __post_init__(self) -> None:
        if self.main_rest not in self.kinds:
            raise ValueError(f"the main rest, {self.main_rest}, is not among the rests")
        health = self.sheet_shape.fields.get(self.health)
        if not (health and health.shape.is_pool):
            raise ValueError(f"the sheet has no pool named {self.health}")

    @cached_property
    def kinds(self) -> dict[str, RestKind]:
        return {kind.name: kind for kind in self.rests}

    @cached_property
    def party_shape(self) -> Shape:
        return shape_of(self.party)

    @cached_property
    def plan_shape(self) -> Shape:
        return shape_of(self.plan)

    @property
    def sheet_shape(self) -> Shape:
        return self.party_shape.fields["characters"].shape.item

    @property
    def part_shape(self) -> Shape:
        return self.plan_shape.fields["characters"].shape.item

    def covered_by(self, kind: str) -> tuple[str, ...]:
        """A kind of rest and every shorter one, from the shortest."""
        kinds = tuple(self.kinds)
        return kinds[: kinds.index(kind) + 1]

    def health_of(self, sheet: Sheet) -> Pool:
        pool: Pool = getattr(sheet, self.health)
        return pool

    def file(self, name: str) -> str:
        """The text of a file in the ruleset's package."""
        return resources.files(self.package).joinpath(name).read_text(encoding="utf-8")

    def menus(self, party: PartyT | None = None) -> Menus:
        """The options of each menu in a plan for this party or, without one, in a party file."""

        def options(menu: Menu, route: Route) -> Iterable[str]:
            who = str(route[1]) if len(route) > 1 and route[0] == "characters" else None
            return dict.fromkeys(menu.options(Scope(tuple(self.kinds), tuple(self.moments), party, who)))

        return options


AnyRuleset = Ruleset[Any, Any]
AnyParty = Party[Any, Any]
AnyPlan = Plan[Any]
