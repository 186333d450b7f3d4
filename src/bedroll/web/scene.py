"""The campaign at one moment, as one audience may see it. Each part is read once, for all who ask."""

from functools import cached_property

from bedroll.campaign import links, recaps, shared_plan
from bedroll.campaign.campaign import Campaign
from bedroll.campaign.reports import Report
from bedroll.campaign.working_copy import WorkingCopy
from bedroll.web.cards import Card, cards


class Scene:
    """Use it inside one of the campaign's transactions."""

    def __init__(self, campaign: Campaign, work: WorkingCopy, report: Report, *, is_gm: bool = True) -> None:
        self.campaign, self.work, self.report, self.is_gm = campaign, work, report, is_gm
        self.ruleset, self.party = work.ruleset, work.party

    @classmethod
    def of(cls, campaign: Campaign) -> "Scene":
        return cls(campaign, campaign.working_copy(), campaign.status())

    def seen_by(self, player: str | None) -> "Scene":
        return self if player is None else self._for_players

    @cached_property
    def _for_players(self) -> "Scene":
        scene = Scene(self.campaign, self.work, self.report.for_players(), is_gm=False)
        scene.cards = self.cards  # sheets hold no secrets
        return scene

    @cached_property
    def cards(self) -> dict[str, Card]:
        return cards(self.ruleset, self.party)

    @cached_property
    def links(self) -> dict[str, links.Link]:
        return {
            name: link for name, link in links.kept(self.campaign).items() if name in self.party.characters
        }

    @cached_property
    def shared(self) -> shared_plan.SharedPlan:
        shared = shared_plan.recall(self.campaign, self.work)
        return shared if self.is_gm else shared.for_players(self.ruleset)

    @cached_property
    def outlook(self) -> shared_plan.CheckedPlan:
        if self.report.rest and self.is_gm:
            return shared_plan.under_way(self.campaign, self.work)
        return shared_plan.outlook(self.campaign, self.work, self.shared)

    @cached_property
    def news(self) -> recaps.Recap | None:
        """The rest that is open, or that was the last thing to happen."""
        return self.last_rest(within=1)

    def last_rest(self, within: int = recaps.FURTHEST) -> recaps.Recap | None:
        recap = recaps.last_rest(self.campaign, within=within)
        return recap.for_players() if recap and not self.is_gm else recap
