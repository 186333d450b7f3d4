"""What the screens show of a rest: its plan, then its prompts, then its recap."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from bedroll.campaign.recaps import Recap
from bedroll.engine.kernel.questions import Prompt
from bedroll.formats.text import markdown_section
from bedroll.views.summary import choices_in
from bedroll.web import notes
from bedroll.web.cards import cards, changes
from bedroll.web.fields import Field, Fields, blanks
from bedroll.web.forecasts import Forecast
from bedroll.web.pages import PageContext, usual_rest
from bedroll.web.scene import Scene


@dataclass(frozen=True)
class Ask:
    """A prompt with the inputs for its answer."""

    prompt: Prompt
    inputs: list[Field]
    takes_rows: bool
    takes_none: bool


def rest(context: PageContext) -> dict[str, Any]:
    scene = context.scene
    if scene.report.rest:
        return _playing(context)
    if scene.news and not scene.shared.given:
        return _recap(scene, scene.news)
    return _planning(context)


def last_rest(context: PageContext) -> dict[str, Any]:
    recap = context.scene.last_rest()
    return _recap(context.scene, recap) if recap else {"recap": None}


def plan_fields(scene: Scene) -> Fields:
    shape, menus, outlook = scene.ruleset.plan_shape, scene.ruleset.menus(scene.party), scene.outlook
    return Fields(
        shape, outlook.shown, menus, in_plan=True, secrets=scene.is_gm, resolved=outlook.preview.plan
    )


def _controls(scene: Scene, names: Iterable[str]) -> dict[str, Any]:
    fields = plan_fields(scene)
    return {
        "general": fields.of((), without=("rest", "sit_out", "characters")) if scene.is_gm else [],
        "parts": {name: fields.of(("characters", name)) for name in names},
    }


def _planning(context: PageContext) -> dict[str, Any]:
    scene, me = context.scene, context.asked.player
    outlook, ruleset = scene.outlook, scene.ruleset
    preview, resting = outlook.preview, outlook.preview.plan["characters"]
    forecast, is_fresh = Forecast(), True
    if not preview.problems:
        forecast, is_fresh = context.forecasts.latest(scene.is_gm, scene.work.state.party, outlook)
    warnings = [each for each in preview.warnings if scene.is_gm or each.audience == "table"]
    seated = [name for name in resting if name in scene.links and scene.links[name].opened]
    return {
        "phase": "plan",
        "outlook": outlook,
        **_controls(scene, [name for name in resting if me in (None, name)]),
        "in_words": {name: list(choices_in(ruleset.part_shape, part)) for name, part in resting.items()},
        "setting": list(choices_in(ruleset.plan_shape, preview.plan)),
        "problems": notes.by_character(scene, preview.problems, me),
        "warnings": notes.by_character(scene, warnings, me),
        "deciding": [name for name in seated if name not in outlook.shared.ready],
        "can_repeat": preview.kind.name in scene.work.state.last_plans,
        "forecast": forecast,
        "is_fresh": is_fresh,
    }


def _playing(context: PageContext) -> dict[str, Any]:
    scene, me = context.scene, context.asked.player
    prompts = scene.report.prompts
    halt = next((prompt for prompt in prompts if prompt.kind in ("threat", "resume")), None)
    waiting = ("the GM" if each.for_gm or not each.who else each.who for each in prompts)
    return {
        "phase": "play",
        "halt": halt,
        **(_controls(scene, scene.work.rest().resting) if halt and scene.is_gm else {}),
        "asks": [_ask(each) for each in prompts if each is not halt and (me is None or each.who == me)],
        "waiting": list(dict.fromkeys(waiting)),
        "lines": scene.news.lines if scene.news else [],
    }


def _ask(prompt: Prompt) -> Ask:
    shape = prompt.shape
    if shape is None:
        return Ask(prompt, [], takes_rows=False, takes_none=False)
    inputs = [] if shape.kind == "map" else blanks(shape, (), Fields(shape, None), every=True)
    return Ask(prompt, inputs, shape.kind == "map", shape.optional or shape.kind in ("map", "list"))


def _recap(scene: Scene, recap: Recap) -> dict[str, Any]:
    ruleset = scene.ruleset
    before, after = (
        cards(ruleset, ruleset.party.model_validate(each)) for each in (recap.before, recap.after)
    )
    heading = f"{recap.title}, {recap.after['time']}"
    return {
        "phase": "recap",
        "recap": recap,
        "usual": usual_rest(scene),
        "before": before,
        "after": after,
        "changes": changes(ruleset, recap.before, recap.after),
        "markdown": markdown_section(heading, recap.for_players().lines),
    }
