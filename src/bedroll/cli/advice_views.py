"""Odds and suggestions as a terminal shows them."""

import math
from collections.abc import Iterable

from bedroll.analysis.odds import Odds
from bedroll.analysis.spreads import Spread
from bedroll.analysis.stakes import Highlight, percent
from bedroll.analysis.suggestions import Suggestions
from bedroll.cli import views
from bedroll.cli.terminal import grid, say, show, styled
from bedroll.engine.lines import in_words
from bedroll.engine.ruleset import AnyRuleset
from bedroll.engine.summary import choices_in
from bedroll.schema.names import spoken

BLOCKS = "▁▂▃▄▅▆▇█"
COLUMNS, BAR = 24, 20


def show_odds(odds: Odds, change: str, everything: bool) -> None:
    sampled = max((each for each in (odds, odds.vs) if each), key=lambda each: each.error)
    method = "exact odds"
    if sampled.runs:
        method = f"sampled from {sampled.runs:,} runs, so chances are within ±{sampled.error:.1%}"
    say((odds.kind.title, "bold"), f": {method}")
    if odds.vs:
        say(f"Changed: {change}")
    say()
    _highlights(odds)
    for spread in odds.values.values() if everything else ():
        if len(spread.chances) > 1:
            _histogram(spread)
    say()
    views.warnings(odds.warnings)
    say(("Assumed", "bold"))
    for sentence in dict.fromkeys((*odds.assumes, *(odds.vs.assumes if odds.vs else ()))):
        say(f"- {sentence}", indent=2)


def _highlights(odds: Odds) -> None:
    sides = [{each.subject: each for each in side.highlights} for side in (odds, odds.vs) if side]
    figures = {subject: each for side in sides for subject, each in side.items()}
    table = grid("", "", "Now", "After", "Changed" if odds.vs else "Spread")
    for column in table.columns[2 : 4 + bool(odds.vs)]:
        column.justify = "right"
    for who in dict.fromkeys(who for who, _ in figures):
        for row, each in enumerate(each for each in figures.values() if each.who == who):
            after = [side[each.subject].value if each.subject in side else each.now for side in sides]
            cells = ["" if each.is_chance else each.in_words(each.now), *map(each.in_words, after)]
            last = _sparkline(each) if odds.vs is None else (cells.pop(), _verdict(each, *after))
            name = "" if row else who or "The party"
            table.add_row(styled((name, "bold")), styled(each.text), *map(styled, cells), styled(last))
    show(table)


def _verdict(highlight: Highlight, before: float, after: float) -> str:
    if highlight.in_words(before) == highlight.in_words(after):
        return "dim"
    gain = (after - before) * highlight.stake.worth
    return "green" if gain > 0 else "red" if gain < 0 else ""


def _sparkline(highlight: Highlight) -> tuple[str, str]:
    """A histogram on one line, from the lowest result to the highest."""
    chances = highlight.chances
    if len(chances) < 3:
        return "", ""
    low, high = int(min(chances)), int(max(chances))
    width = math.ceil((high - low + 1) / COLUMNS)
    bins = [0.0] * ((high - low) // width + 1)
    for value, chance in chances.items():
        bins[(int(value) - low) // width] += chance
    bars = "".join(BLOCKS[math.ceil(each / max(bins) * len(BLOCKS)) - 1] if each else " " for each in bins)
    return f"{low:>2} {bars} {high}", "cyan"


def _histogram(spread: Spread) -> None:
    say()
    say((spread.label, "bold"), (f"  {spread.path}", "dim"))
    table, most = grid("", "", ""), max(spread.chances.values())
    for value, chance in spread.chances.items():
        bar = "█" * math.ceil(chance / most * BAR)
        table.add_row(styled(f"  {in_words(value)}"), styled((bar, "cyan")), styled(percent(float(chance))))
    show(table)


def show_suggestions(ruleset: AnyRuleset, found: Suggestions) -> None:
    searched = (
        "every plan was tried" if found.search == "exhaustive" else "there are too many plans to try them all"
    )
    say((found.kind.title, "bold"), f", goal: {spoken(found.goal)} ({searched})")
    best = found.plans[0].plan.get("characters", {})
    for number, each in enumerate(found.plans, start=1):
        say()
        say(
            (f"Plan {number}", "bold cyan"), f"  score {each.score:.1f}", ", which differs in:" * (number > 1)
        )
        table = grid("", "")
        for name, part in each.plan.get("characters", {}).items():
            if number == 1 or part != best.get(name):
                words = " · ".join(map(str, choices_in(ruleset.part_shape, part))) or "as usual"
                table.add_row(styled((f"  {name}", "bold")), styled(words))
        show(table)
        _bullets("Why", each.why)
        _bullets(
            "What each gives up", (f"{who}: {what}" for who, what in each.gives_up.items() if number == 1)
        )
    say()
    _bullets("Not scored", found.unscored)
    _bullets("Assumed", found.assumes)
    say("To play the first, give `bedroll rest --suggested` the same choices.")


def _bullets(title: str, texts: Iterable[str]) -> None:
    for number, text in enumerate(texts):
        if not number:
            say((title, "dim"), indent=2)
        say(f"- {text}", indent=2)
