"""What a party can choose to do in a rest period."""

from typing import Annotated

from bedroll import engine
from bedroll.engine import Menu, MenuScope, field
from bedroll.rulesets.flex.sheet import Party


def _eligible(scope: MenuScope) -> list[str]:
    return [name for name, each in scope.sheet.deficiencies.items() if each.eligible] if scope.sheet else []


Target = Annotated[str, Menu("a deficiency", _eligible, open=True)]


class Part(engine.Part):
    mitigate: tuple[Target, ...] | None = field(
        None,
        "Up to three different deficiencies to roll against. Default: those with the fewest points.",
        suits=lambda sheet: sheet.deficiencies.value,
    )
    haggle: bool = field(False, "The default answer when they are asked whether to haggle for more life.")


class Plan(engine.Plan[Part]):
    hours: int | None = field(None, "How long it lasts. Default: `rest_hours`.", again=True, least=1)


Rest = engine.Rest[Party, Plan]
Draft = engine.Draft[Party, Plan]
