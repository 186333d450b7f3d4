"""A simulated journey, as charts."""

from collections.abc import Callable, Iterator

from bedroll.analysis.simulation import Day, Estimate, Simulation, Spread
from bedroll.schema.documents import parse_yaml
from bedroll.schema.errors import BedrollError, Invalid, Problem
from bedroll.schema.scalars import read_number
from bedroll.web.charts import Course, Trend, trend
from bedroll.web.posts import Post
from bedroll.web.templating import render


def simulate(post: Post, check_wanted: Callable[[], None]) -> str:
    """It keeps to this process, so the page stays small. `check_wanted` raises once nobody is waiting."""
    try:
        runs = read_number(post.text("runs"))
    except BedrollError as error:
        raise Invalid(Problem("invalid", "runs", error.problems[0].message)) from None
    journey = parse_yaml(post.text("journey"), "the journey")
    vs = post.lines("vs")
    with post.site.open() as campaign:
        found = campaign.simulate(journey, runs=runs, vs=vs, jobs=1, progress=lambda done: check_wanted())
        party, ruleset = campaign.game().party, campaign.game().ruleset
    maxima = {name: ruleset.health_of(sheet).max for name, sheet in party.present.items()}
    return render("parts/simulation.html", found=found, groups=dict(_charts(found, maxima)))


def _charts(found: Simulation, maxima: dict[str, int]) -> Iterator[tuple[str, list[Trend]]]:
    versions, start = [each.days for each in (found.base, found.vs) if each], found.base.days[0]

    def amount(title: str, read: Callable[[Day], Spread | None], top: int = 0) -> Trend:
        courses = [[read(day) for day in days] for days in versions]
        return trend(title, [_course(spreads) for spreads in courses], top)

    def chance(title: str, read: Callable[[Day], Estimate]) -> Trend:
        courses = [
            zip(*((e.value, e.low, e.high) for e in map(read, days)), strict=True) for days in versions
        ]
        return trend(title, [Course(*course) for course in courses], is_chance=True)

    def member(name: str) -> Trend:
        return amount(
            name, lambda day: one.health if (one := day.characters.get(name)) else None, maxima.get(name, 0)
        )

    def supply(item: str) -> Trend:
        return amount(item, lambda day: one.left if (one := day.supplies.get(item)) else None)

    def total(field: str) -> Trend:
        return amount(found.titles[field], lambda day: day.totals.get(field))

    def moving(charts: Iterator[Trend]) -> list[Trend]:
        return [chart for chart in charts if chart.moves]

    health = found.titles["health"]
    yield (
        "The party",
        [
            amount(f"Total {health}", lambda day: day.health, found.base.full_health),
            chance("Someone has gone down", lambda day: day.down),
            chance("Something has run out", lambda day: day.ran_out),
            *moving(
                iter(
                    [
                        chance("A rest was refused", lambda day: day.refused),
                        amount("Injuries", lambda day: day.injuries),
                    ]
                )
            ),
            *moving(map(total, start.totals)),
        ],
    )
    yield f"Each character’s {health}", list(map(member, start.characters))
    yield "Supplies", moving(map(supply, start.supplies))


def _course(spreads: list[Spread | None]) -> Course:
    return Course(*zip(*((s.mean.value, s.p10, s.p90) if s else (0, 0, 0) for s in spreads), strict=True))
