"""Rest, recovery and downtime for tabletop RPG parties."""

from bedroll.campaign.campaign import Campaign
from bedroll.campaign.reports import Happening, Preview, Report
from bedroll.campaign.seat import Seat
from bedroll.engine.kernel.lines import Line, Notice
from bedroll.engine.kernel.questions import Prompt
from bedroll.engine.party.sheets import RuleText
from bedroll.schema.errors import BedrollError, Fix, Illegal, Invalid, Problem, Stale, Unavailable

__all__ = [
    "BedrollError",
    "Campaign",
    "Fix",
    "Happening",
    "Illegal",
    "Invalid",
    "Line",
    "Notice",
    "Preview",
    "Problem",
    "Prompt",
    "Report",
    "RuleText",
    "Seat",
    "Stale",
    "Unavailable",
]
