"""One rest, as a ruleset sees it while building its steps."""

from collections.abc import Iterator, Mapping
from typing import Any, Generic, TypeVar

from bedroll.engine.kernel.cells import Cell
from bedroll.engine.kernel.clock import Time
from bedroll.engine.party.sheets import Effects, PartT, Party, Plan, SheetT
from bedroll.engine.party.stock import Source, source
from bedroll.engine.rests.ruleset import AnyRuleset

T = TypeVar("T")
PartyT_co = TypeVar("PartyT_co", bound=Party[Any, Any], covariant=True)
PlanT_co = TypeVar("PlanT_co", bound=Plan[Any], covariant=True)


class Rest(Generic[PartyT_co, PlanT_co]):
    def __init__(
        self,
        ruleset: AnyRuleset,
        party: PartyT_co,
        plan: PlanT_co,
        start: Time | None = None,
        saved: Mapping[str, Any] | None = None,
    ) -> None:
        self.ruleset = ruleset
        self.party = party
        self.plan = plan
        self.kind = ruleset.kinds[plan.rest or ruleset.main_rest]
        self.start = party.now if start is None else start
        self.elapsed = 0  # the minutes that it is known to have run
        self.abandoned = False
        self.scratches: dict[str, Cell[Any]] = {}
        self._saved = saved or {}
        # The plan lists everyone who began the rest: newcomers do not join, and the dead drop out.
        self._resting = {name: sheet for name, sheet in party.present.items() if name in plan.characters}

    @property
    def resting(self: "Rest[Party[SheetT, Any], Any]") -> dict[str, SheetT]:
        """The sheets of those who take part, in the party's order."""
        return self._resting

    def parts(self: "Rest[Party[SheetT, Any], Plan[PartT]]") -> Iterator[tuple[str, SheetT, PartT]]:
        return ((name, sheet, self.plan.characters[name]) for name, sheet in self._resting.items())

    @property
    def completed(self) -> bool:
        return not self.abandoned

    @property
    def end(self) -> Time:
        return self.start + (self.elapsed if self.abandoned else self.ruleset.length(self))

    def source(self, who: str, item: str) -> Source:
        return source(item, self.party.characters[who].pack, self.party.supplies)

    def effects(self, who: str) -> Effects:
        return Effects(self.party.characters[who].effects, self.scratch(f"{who}.effects given", ()))

    def scratch(self, key: str, value: T) -> Cell[T]:
        """A cell that lasts for this rest. It holds numbers, text, flags, None, or tuples of them.

        One whose key is among the ruleset's `results` appears in the odds.
        """
        cell = self.scratches.get(key)
        if cell is None:
            cell = self.scratches[key] = Cell(_tuples(self._saved[key]) if key in self._saved else value)
        return cell


AnyRest = Rest[Any, Any]


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value
