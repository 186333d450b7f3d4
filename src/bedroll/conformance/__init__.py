"""What must hold for every ruleset, tested on generated parties and plans. Needs `bedroll[conformance]`.

from bedroll.conformance import check

def test_my_game():
    check("my_game")
"""

from bedroll.conformance.findings import Findings
from bedroll.conformance.generating import nights
from bedroll.conformance.night import Night
from bedroll.conformance.suite import PROPERTIES, check, survey

__all__ = ["PROPERTIES", "Findings", "Night", "check", "nights", "survey"]
