"""Finding the item that a default takes: the plainest that does the job, and never one that is kept."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import islice

from bedroll.engine import Fix, Stock, hint, item_name, listed
from bedroll.rulesets.wasteland.items import Shelved, Use
from bedroll.rulesets.wasteland.plan import Draft

NOUNS = {"drink": "a drink", "medical": "a medical item", "book": "a book"}
MOST_NAMED = 12


def stocks_of(draft: Draft, name: str) -> tuple[Stock, Stock]:
    return draft.party.supplies, draft.resting[name].pack


def to_hand(draft: Draft, stock: Stock, use: Use) -> Iterator[Shelved]:
    """What a default may take from a stock, from the plainest."""
    return _unclaimed(draft, stock, draft.party.shelf(stock, use))


def best_fit(draft: Draft, name: str, use: Use, wanted_hp: float = 0) -> Shelved | None:
    """Of the best grade to hand, the item that heals nearest to `wanted_hp`. The supplies win a tie."""
    offers = (each for stock in stocks_of(draft, name) for each in _nearest(draft, stock, use, wanted_hp))
    return min(offers, key=lambda each: (each.grade, abs(each.hp - wanted_hp), each.hp), default=None)


def _nearest(draft: Draft, stock: Stock, use: Use, wanted_hp: float) -> Iterator[Shelved]:
    """A stock's items on either side of `wanted_hp`."""
    shelf = draft.party.shelf(stock, use)
    plainest = next(_unclaimed(draft, stock, shelf), None)
    if plainest and plainest.hp < wanted_hp:
        place = bisect_left(shelf, (plainest.grade, wanted_hp))
        below = next(_unclaimed(draft, stock, reversed(shelf[:place])))
        for start in (bisect_left(shelf, (below.grade, below.hp)), place):  # the first by name of its like
            yield from islice(_unclaimed(draft, stock, shelf[start:]), 1)
    elif plainest:
        yield plainest


def _unclaimed(draft: Draft, stock: Stock, items: Iterable[Shelved]) -> Iterator[Shelved]:
    return (each for each in items if draft.unclaimed(stock, each.name))


def check_kind(draft: Draft, name: str, item: str, use: Use, path: str) -> None:
    if not draft.party.item(item).serves_as(use):
        others = (each.name for stock in stocks_of(draft, name) for each in to_hand(draft, stock, use))
        item, noun = item_name(item), NOUNS.get(use, use)
        if draft.party.defines(item):
            draft.refuse(path, f"{item} is not {noun}. {hint('', others)}".strip())
        else:
            draft.refuse(path, f"{item} is not {noun}, as far as Bedroll knows", fixes=[_define(item, use)])


def _define(item: str, use: Use) -> Fix:
    return Fix.edit(f"{item} is {NOUNS.get(use, use)}", f"items.{item}.kind", use)


def passed_over(draft: Draft, stock: Stock, use: Use) -> tuple[str, list[Fix]]:
    """Sentences on what a stock holds that might have served and why no default took it, with fixes."""
    party = draft.party
    there = [item for item in sorted(stock.listed) if draft.unclaimed(stock, item)]
    kept = [item for item in there if party.item(item).keep and party.item(item).serves_as(use)]
    unknown = [item for item in there if not party.defines(item)]
    said = f" Marked keep, so taken only when named: {_some(kept)}." if kept else ""
    if unknown:
        said += f" Stocked but not defined: {_some(unknown)}."
    return said, [_define(item, use) for item in unknown[:MOST_NAMED]]


def _some(items: list[str]) -> str:
    more = len(items) - MOST_NAMED
    return listed([*items[:MOST_NAMED], f"{more:,} more"] if more > 0 else items)
