"""A Contractor's sheet, and the party."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field, ValidationInfo, field_validator

from bedroll import engine
from bedroll.engine import Entries, Form, Menu, Names, Pool, PoolForm, When, field, find, hint, required
from bedroll.rulesets.contractors.settings import Settings

RATION = "Ration"
ALCOHOL = "Alcohol"
CRYSTAL_SHARD = "Crystal Shard"
REPAIR_SUPPLIES = "Repair Supplies"
SCRIP = "Scrip"

FULL_MOTIVATION = 50
VERBS = ("mend", "shape", "commune", "consume", "move", "conceal")
CHANCES = ("spirit", "dexterity", *VERBS, "critical_failure")

Severity = Literal["simple", "severe", "maimed"]
Grade = Literal["basic", "advanced", "coiltech"]
Verb = Annotated[str, Menu("a verb", lambda scope: VERBS, open=True)]
Skill = Annotated[str, Menu("a Stat or verb", lambda scope: CHANCES, open=True, of_keys=True)]
Percent = Annotated[int, Field(ge=0, le=100)]


class MotivationForm(PoolForm):
    max: int = field(FULL_MOTIVATION, "The maximum.", title="maximum", least=0)

    @classmethod
    def expand(cls, value: object) -> dict[str, Any]:
        """A bare number is the current value, out of 50."""
        return super().expand(value) | ({} if "/" in str(value) else {"max": FULL_MOTIVATION})


class Motivation(Pool):
    __slots__ = ()

    @classmethod
    def written_as(cls, *arguments: Any) -> Any:
        return MotivationForm


class Wound(Form):
    shorthand: ClassVar[str] = "severity"
    severity: Severity = required("Only a prosthetic or Coiltech restoration cures a Maimed wound.")
    days_left: int | None = field(
        None,
        "Days of Town Leave until it heals. Default: from the settings.",
        When(severity=("simple", "severe")),
        least=0,
    )

    @property
    def maimed(self) -> bool:
        return self.severity == "maimed"


class Sheet(engine.Sheet):
    hp: Pool = required("Hit points.", title="HP")
    motivation: Motivation | None = field(
        None, "A bare number is the current value, out of 50.", title="Motivation"
    )
    verbs: tuple[Verb, ...] = field((), f"Learned actions: {', '.join(VERBS)}, and any others.")
    wounds: Entries[Wound] = field(Entries(), "Each by name: simple, severe or maimed.", title="wound")
    broken: Names = field(Names(()), "Broken mundane gear.", title="broken gear")
    prosthetics: Entries[Grade] = field(Entries(), "By the wound that each cured.", title="prosthetic")
    reputation: Entries[int] = field(Entries(), "By faction.", title="reputation with")
    chances: dict[Skill, Percent] = field(
        {},
        "Percent chances of success with spirit, dexterity and each verb, and of a `critical_failure` (taken "
        "out of the failures; default 0). Without them, Bedroll asks how each check went.",
    )

    @field_validator("chances")
    @classmethod
    def _catch_misspellings(cls, chances: dict[str, int], sheet: ValidationInfo) -> dict[str, int]:
        known = dict.fromkeys((*CHANCES, *sheet.data.get("verbs", ())))
        for skill in chances:
            if not find(skill, known):
                raise ValueError(f'"{skill}" is not a Stat or one of their verbs. {hint(skill, known)}')
        return chances

    def knows(self, verb: str) -> bool:
        return verb in self.verbs


class Party(engine.Party[Sheet, Settings]):
    pass
