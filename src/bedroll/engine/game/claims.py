"""Counting the stock that a plan will spend, so that no item is promised twice."""

from bedroll.engine.party.sheets import AnyParty
from bedroll.engine.party.stock import SHARED, Stock, in_taking_order, item_key, item_name
from bedroll.schema.errors import Problem
from bedroll.schema.names import hint, listed


class Claims:
    def __init__(self, party: AnyParty, problems: list[Problem]) -> None:
        self._party, self.problems = party, problems
        self._claimed: dict[tuple[Stock, str], int] = {}
        self._expected: dict[str, int] = {}

    def unclaimed(self, stock: Stock, item: str) -> int:
        return stock.count(item) - self._claimed.get((stock, stock.key(item)), 0)

    def at_hand(self, who: str, item: str) -> int:
        """How many of an item the plan has not yet claimed, in someone's pack and the supplies."""
        return sum(self.unclaimed(stock, item_name(item)) for stock in self._stocks(who, item))

    def claim(self, who: str, item: str, path: str, count: int = 1) -> bool:
        """Set aside what the plan will spend; it is refused if that is not there."""
        name = item_name(item)
        gained = min(count, self.expected(name))
        if gained + self.at_hand(who, item) < count:
            self.problems.append(Problem("shortage", path, self._shortage(who, name, count), lacks=[name]))
            return False
        self.expect(name, -gained)
        self._reserve(who, item, count - gained)
        return True

    def claim_by_default(self, who: str, item: str) -> str:
        """Claim one that is at hand, supplies first, and return how the plan must name it."""
        in_both = self._party.characters[who].pack.count(item) and self.unclaimed(self._party.supplies, item)
        reference = SHARED + item if in_both else item
        self._reserve(who, reference, 1)
        return reference

    def expect(self, item: str, count: int) -> None:
        """Let later claims count on a gain. Defaults never do."""
        self._expected[item_key(item)] = self.expected(item) + count

    def expected(self, item: str) -> int:
        """How many of an item the plan gains, and has not yet claimed."""
        return self._expected.get(item_key(item), 0)

    def _reserve(self, who: str, item: str, count: int) -> None:
        name = item_name(item)
        for stock in self._stocks(who, item):
            if taken := count and min(count, self.unclaimed(stock, name)):
                key = stock, stock.key(name)
                self._claimed[key] = self._claimed.get(key, 0) + taken
                count -= taken

    def _stocks(self, who: str, item: str) -> tuple[Stock, Stock]:
        return in_taking_order(item, self._party.characters[who].pack, self._party.supplies)

    def _shortage(self, who: str, item: str, count: int) -> str:
        pack, supplies = self._stocks(who, item)
        message = f"{who} needs {count} {item}, and can get {self.at_hand(who, item) or 'none'}"
        if holders := [
            n for n, sheet in self._party.characters.items() if n != who and sheet.pack.count(item)
        ]:
            return f"{message}; {listed(holders)} could hand some over, but nothing comes from another's pack"
        if pack.count(item) or supplies.count(item):
            return f"{message}, with what the rest of the plan takes"
        if pack.get(item) is None and supplies.get(item) is None:
            return f"{message}. {hint(item, dict.fromkeys((*pack, *supplies)))}".strip()
        return message
