"""What a party can choose to do in a rest."""

from bedroll import engine
from bedroll.engine import When, field
from bedroll.rulesets.srd5.sheet import Party, SlotLevel

LONG = When(rest="long")
SHORT = When(rest="short")


class Part(engine.Part):
    recover_slots: tuple[SlotLevel, ...] | None = field(
        None,
        "The level of each slot that Arcane Recovery returns; `none` saves it for later. Default: the "
        "highest that make the most of it, once its whole allowance of levels has been spent.",
        SHORT,
    )
    fed: bool | None = field(None, "They have had food and drink. Default: as the party has.", LONG)


class Plan(engine.Plan[Part]):
    fed: bool = field(True, "The party has had food and drink, without which Exhaustion stays.", LONG)
    threat_at: int | None = field(
        None,
        "A threat comes this many minutes into the rest.",
        secret=True,
        least=0,
    )


Rest = engine.Rest[Party, Plan]
Draft = engine.Draft[Party, Plan]
