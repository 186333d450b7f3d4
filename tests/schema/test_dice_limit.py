"""Dice that a rule builds obey the limit on dice that are typed."""

import pytest

from bedroll.engine import Dice
from bedroll.schema.errors import Invalid


@pytest.mark.parametrize(
    "build",
    [lambda: Dice.read("d8") * 10**12, lambda: Dice.read("51d6").keeping("lower"), lambda: Dice((1001,))],
)
def test_too_many_or_too_large(build):
    with pytest.raises(Invalid, match="100 dice of 1,000 sides"):
        build()


def test_up_to_the_limit():
    assert Dice.read("2d8") * 50 == Dice.read("100d8")
