"""House rules."""

from bedroll import engine
from bedroll.engine import field


class Settings(engine.Settings):
    rest_costs_action: bool = field(True, "With `no`, Rest is free and does not count among the actions.")
    shard_spent_on_success: bool = field(True, "With `no`, only a failed treatment uses up its shard.")
    push_cost: int = field(0, "The Motivation that a Push costs; the rule is in another chapter.", least=0)
    simple_wound_days: int = field(3, "Days of Town Leave that heal a simple wound.", least=1)
    severe_wound_days: int = field(14, "Days of Town Leave that heal a severe wound.", least=1)
