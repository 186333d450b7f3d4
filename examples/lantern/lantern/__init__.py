from collections.abc import Iterator
from typing import ClassVar, Literal

from bedroll import engine
from bedroll.engine import Dice, Fix, Pool, RestKind, Rule, Source, Step, Table, When, bonus, field, required


class Sheet(engine.Sheet):
    vigor: Pool = required("How much more a traveller can take.")
    grit: int = field(0, "Added to what sleep restores.")


class Settings(engine.Settings):
    sleep_die: Dice = field(Dice.read("1d6"), "What a night's sleep restores.")


class Part(engine.Part):
    shorthand: ClassVar[str] = "do"
    do: Literal["sleep", "watch"] = field("sleep", "How to spend the night.", When(rest="night"), again=True)


class Plan(engine.Plan[Part]):
    wolves: bool = field(False, "Wolves come tonight.", When(rest="night"), secret=True)


Party = engine.Party[Sheet, Settings]
Rest = engine.Rest[Party, Plan]


def eat(table: Table, bread: Source, vigor: Pool) -> None:
    """Whoever is hurt eats a Bread, if there is one, for 2 vigor."""
    if vigor.missing and bread.take():
        table.heal(vigor, bonus("Bread", 2))


def sleep(table: Table, vigor: Pool, die: Dice, grit: int) -> None:
    """A sleeper regains a die and their grit."""
    table.heal(vigor, table.roll("sleep", "Sleep", die, bonus("grit", grit)))


def wolves(table: Table, watched: bool) -> None:
    """Wolves surprise a camp where nobody keeps watch."""
    table.halt("Wolves! The watch wakes the camp." if watched else "Wolves! Everyone is surprised.")


def supper(rest: Rest) -> Iterator[Step]:
    for name, sheet in rest.resting.items():
        yield Step(name, "eat", eat, rest.source(name, "Bread"), sheet.vigor)


def watch(rest: Rest) -> Iterator[Step]:
    yield engine.barrier("dusk")
    if rest.plan.wolves:
        yield Step(None, "wolves", wolves, any(part.do == "watch" for _, _, part in rest.parts()))


def sleeping(rest: Rest) -> Iterator[Step]:
    rules = rest.party.house_rules
    for name, sheet, part in rest.parts():
        if part.do == "sleep":
            basis = rules.basis("sleep_die")
            yield Step(name, "sleep", sleep, sheet.vigor, rules.sleep_die, sheet.grit).on(basis)


RULES = (
    Rule("supper", supper, "The hurt eat a Bread."),
    Rule("watch", watch, "Wolves may come.", rests=("night",)),
    Rule("sleep", sleeping, "Sleepers regain vigor.", rests=("night",)),
    Rule("resets", engine.resets, "Uses come back."),
)


def resolve(draft: engine.Draft[Party, Plan]) -> Plan:
    if draft.kind.is_like("night") and all(part.do != "watch" for _, _, part in draft.parts()):
        first = next(iter(draft.resting))
        watch = Fix.plan(f"Put {first} on watch", first, "watch")
        draft.warn("no_watch", "", "Nobody keeps watch.", fixes=[watch])
    return draft.plan


RULESET = engine.Ruleset(
    name="lantern",
    title="Lantern Road",
    credit="A tiny game, made up for Bedroll's manual.",
    package=__name__,
    party=Party,
    plan=Plan,
    rests=(
        RestKind("halt", "Halt", "A bite.", 30),
        RestKind("night", "Night", "Supper and sleep.", 8 * 60, covers=("halt",)),
    ),
    main_rest="night",
    health="vigor",
    rules=RULES,
    resolve=resolve,
    prompts={"NAME.sleep": "The sleep die"},
)
