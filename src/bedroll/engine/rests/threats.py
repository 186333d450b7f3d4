"""What every game's watch has in common: raising the alarm, and stopping the rest for a threat."""

from bedroll.engine.kernel.cells import Cell
from bedroll.engine.kernel.steps import Seen
from bedroll.engine.kernel.table import Table


def raise_alarm(table: Table, alert: Seen[Cell[bool]], warned: Cell[bool]) -> None:
    """One watcher who is alert warns the whole party."""
    warned.value = warned.value or alert.value


def threat_arrives(table: Table, warned: Seen[Cell[bool]], if_warned: str, otherwise: str) -> None:
    """The rest stops, whether or not anyone saw the danger coming."""
    table.halt(if_warned if warned.value else otherwise)
