"""House rules."""

from typing import Literal

from bedroll import engine
from bedroll.engine import Dice, field


class Settings(engine.Settings):
    sleep_die: Dice = field(Dice.read("1d20"), "A sleeper's Recovery die.")
    awake_die: Dice | None = field(Dice.read("1d8"), "Everyone else's. With `none`, only sleepers recover.")
    hunger: Literal["one_stack", "stack_each", "ignored"] = field(
        "one_stack",
        "What a missed meal costs: one Exhaustion, one each for food and drink, or nothing. "
        "When it is ignored, everyone counts as fed and still eats what there is.",
    )
    treatment_mends: Literal["one_tier", "fully"] = field("one_tier", "What a successful treatment does.")
    failed_camp_penalty: int = field(0, "Taken off Recovery after a Failed Camp.", least=0)
    hours_between_long_rests: int = field(24, "From the start of one to the start of the next.", least=0)
