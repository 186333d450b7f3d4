"""Which journey is meant: a file's, or days that are all like the last."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from bedroll.campaign.working_copy import WorkingCopy
from bedroll.engine.actions.edits import EVERYONE
from bedroll.engine.game.own_actions import PARTY
from bedroll.engine.kernel.clock import HOUR, TimeOfDay
from bedroll.engine.rests.plans import still_possible
from bedroll.schema import limits
from bedroll.schema.documents.document import Document
from bedroll.schema.errors import Invalid
from bedroll.schema.names import find

USUAL_BEDTIME = TimeOfDay(22 * HOUR)
WAIT_HOURS = 6
"""How long a party sits up for its main rest, as it must after a night that a threat has made longer."""


def chosen(work: WorkingCopy, file: Document | None, days: int | None, use: Sequence[str]) -> Document | None:
    """With a file, `days` takes the place of its own. Each of `use` is `THING` or `WHO=THING`."""
    if use and (file or days is None):
        message = "this goes with a number of days and no file; in a file, write a `use` entry"
        raise Invalid.because(message, "use")
    if days is None:
        return file
    if file is None:
        return _routine(work, days, [_use(work, each) for each in use])
    if not isinstance(file.data, Mapping):
        return file
    return replace(file, data={**file.data, find("days", map(str, file.data)) or "days": days})


def _use(work: WorkingCopy, text: str) -> dict[str, Any]:
    who, _, what = text.rpartition("=")
    is_shared = find(what, (each.name for each in work.ruleset.actions if each.for_party))
    return {"use": {"who": who or (PARTY if is_shared else EVERYONE), "what": what}}


def _bedtime(work: WorkingCopy) -> TimeOfDay:
    """A rest that only counts as the main one, such as a stay in town, does not begin at bedtime."""
    main, sheets = work.ruleset.main_rest, work.party.present.values()
    alike = [kind.name for kind in work.ruleset.rests if kind.name != main and kind.is_like(main)]
    others = {each.start for sheet in sheets for name in alike for each in sheet.last_rests.get(name) or ()}
    starts = {each.start for sheet in sheets for each in sheet.last_rests.get(main) or ()} - others
    return max(starts).of_day if starts else USUAL_BEDTIME


def _routine(work: WorkingCopy, days: int, uses: list[dict[str, Any]]) -> Document:
    """The last main rest again, at the same time of day. Before the first, it is the game's usual rest."""
    ruleset, plans = work.ruleset, work.state.last_plans
    kind = ruleset.main_rest if ruleset.main_rest in plans else ruleset.kind_of(ruleset.plan()).name
    # After a rest that was refused it is still bedtime, and no day would pass.
    later_days = list(range(2, min(days, limits.DAYS) + 1))
    leave = [{"time": "+1m", "on_days": later_days}] if later_days else []
    rest = still_possible(ruleset, work.party, plans.get(kind, {})) | {"rest": kind}
    return Document(
        {
            "days": days,
            "wait_hours": WAIT_HOURS,
            "each_day": [*leave, {"time": str(_bedtime(work))}, *uses, rest],
        }
    )
