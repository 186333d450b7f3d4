"""A campaign played with scripted dice, in the words of the command line."""

import shlex

import pytest
from support import campaign, values

from bedroll.schema.errors import BedrollError


class Game:
    """`game.rest("long Ana=lookout", "Ana.lookout=12")` plays; `game["Ana.hp"]` reads the sheet.

    Bedroll rolls whatever is not scripted. An answer that no prompt takes fails the test.
    """

    def __init__(self, ruleset, characters, **party):
        self.campaign = campaign(ruleset, characters, **party)
        self.report = self.campaign.status()

    def __getitem__(self, paths):
        return values(self.campaign, *((paths,) if isinstance(paths, str) else paths))

    def rest(self, plan="", answers="", auto=True, **options):
        words = shlex.split(plan) or [None]
        return self._played(self.campaign.rest(*words, answers=_pairs(answers), auto=auto, **options))

    def resume(self, changes="", answers="", auto=True, **options):
        words = shlex.split(changes)
        return self._played(self.campaign.resume(*words, answers=_pairs(answers), auto=auto, **options))

    def abandon(self, answers=""):
        return self._played(self.campaign.abandon(answers=_pairs(answers)))

    def set(self, edits):
        return self._played(self.campaign.set(*shlex.split(edits)))

    def refusal(self, plan, answers="", **options):
        """Why a rest is refused. It must have changed nothing."""
        before = self.campaign.status().json()
        with pytest.raises(BedrollError) as refused:
            self.rest(plan, answers, **options)
        assert self.campaign.status().json() == before
        return str(refused.value)

    def preview(self, plan="", **options):
        preview = self.campaign.preview(*shlex.split(plan), **options)
        assert not preview.problems
        return preview

    def parts(self, plan, field, **options):
        """One field of everyone's part, with its default filled in."""
        return {name: part[field] for name, part in self.preview(plan, **options).plan["characters"].items()}

    def warning(self, plan, code):
        return "\n".join(each.advice for each in self.preview(plan).warnings if each.code == code)

    @property
    def told(self):
        """What the last command reported, with each line's marks."""
        return "\n".join(map(str, self.report.lines))

    @property
    def prompts(self):
        return {prompt.key: prompt for prompt in self.campaign.status().prompts}

    @property
    def players_view(self):
        seen = self.report.for_players().json()
        return seen, [each.json() for each in self.campaign.log(None, players=True)]

    def _played(self, report):
        self.report = report
        assert not [each for each in report.warnings if each.code == "unused_answer"]
        return self


def _pairs(answers):
    return dict(each.split("=", 1) for each in shlex.split(answers))
