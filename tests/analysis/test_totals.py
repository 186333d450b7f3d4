import pytest

from bedroll.analysis.odds.elimination import Calculator
from bedroll.engine import Cell, Dice, Step, Throw, bonus


def added_one_by_one(table, result, throws):
    result.value = sum(table.roll(each.key, each.text, each.dice, each.plus).total for each in throws)


def added_together(table, result, throws):
    result.value = table.total(*throws).total


def chances(rule, written, answers):
    throws = tuple(Throw(f"roll{n}", "", Dice.read(it), bonus("", n)) for n, it in enumerate(written))
    weights = Calculator(answers).marginals([Step(None, "sum", rule, result := Cell(0), throws)])[result]
    return {value: weight / sum(weights.values()) for value, weight in weights.items()}


@pytest.mark.parametrize(
    ("written", "answers"),
    [
        (["d20+2", "2d8-1"], {}),
        (["d20+2", "2d8-1"], {"roll1": "3,4"}),
        (["2d6 keep lower", "d4"], {}),
        (["3", "d4"], {}),
        (["3", "4"], {}),
        (["60d2", "60d2"], {}),  # more than one throw may hold
        ([], {}),
    ],
)
def test_a_total_has_the_odds_of_its_rolls_added_up(written, answers):
    assert chances(added_together, written, answers) == chances(added_one_by_one, written, answers)
