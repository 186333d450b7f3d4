"""Rest, recovery and downtime for tabletop RPG parties."""

from bedroll.campaign.campaign import Campaign
from bedroll.campaign.reports import Happening, Preview, Report
from bedroll.campaign.seat import Seat
from bedroll.engine.kernel.lines import Line, Notice
from bedroll.engine.kernel.questions import Prompt
from bedroll.schema.errors import BedrollError, Illegal, Invalid, Problem, Stale, Unavailable

__all__ = [
    "BedrollError",
    "Campaign",
    "Happening",
    "Illegal",
    "Invalid",
    "Line",
    "Notice",
    "Preview",
    "Problem",
    "Prompt",
    "Report",
    "Seat",
    "Stale",
    "Unavailable",
]
