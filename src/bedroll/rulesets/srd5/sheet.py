"""A character's sheet, and the party."""

from typing import Annotated, Any, Literal

from pydantic import model_validator

from bedroll import engine
from bedroll.engine import Count, Dice, Ordinal, Pool, Use, field, find, required
from bedroll.rulesets.srd5.settings import Settings

HitDie = Literal["d4", "d6", "d8", "d10", "d12", "d20"]
SlotLevel = Literal["1", "2", "3", "4", "5", "6", "7", "8", "9"]
ARCANE_RECOVERY = "Arcane Recovery"
DEADLY = 6  # levels of Exhaustion


class Sheet(engine.Sheet):
    hp: Pool = required("Hit Points.", title="HP")
    temp_hp: Count = field(Count(0), "Lost before HP, and gone after a Long Rest.", title="Temp HP")
    con_mod: int = field(0, "The Constitution modifier, added to each Hit Die.", title="CON mod")
    exhaustion: Count = field(
        Count(0), "Levels of Exhaustion. Six are death.", title="Exhaustion", ceiling=DEADLY
    )
    hit_dice: dict[HitDie, Pool] = field({}, "By size, such as `{d10: 3/5, d6: 2}`.", title="Hit Dice")
    slots: dict[Annotated[SlotLevel, Ordinal("level")], Pool] = field(
        {}, "Spell slots by level, such as `{1: 2/4}`."
    )
    pact_slots: Pool | None = field(
        None, "A warlock's slots, which return on either rest.", title="Pact slots"
    )
    song_of_rest: Dice | None = field(None, "A bard's die, such as `d6`.", title="Song of Rest")
    arcane_recovery: int = field(
        0,
        "The wizard level. It adds a use of that name to the sheet.",
        title=ARCANE_RECOVERY,
        least=0,
        most=20,
    )

    @model_validator(mode="before")
    @classmethod
    def _count_arcane_recovery(cls, written: Any) -> Any:
        """Its "once per Long Rest" is an ordinary use, so it is shown, edited and refilled like one."""
        uses = written.get("uses", {})
        if written.get("arcane_recovery") and not find(ARCANE_RECOVERY, uses):
            return {**written, "uses": {**uses, ARCANE_RECOVERY: {"max": 1, "resets": "long"}}}
        return written

    @property
    def arcane_recovery_use(self) -> Use:
        return self.uses[find(ARCANE_RECOVERY, self.uses) or ARCANE_RECOVERY]


class Party(engine.Party[Sheet, Settings]):
    pass
