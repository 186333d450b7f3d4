"""What the pages show, apart from a rest."""

from dataclasses import dataclass
from typing import Any

from bedroll.analysis.simulation.simulate import example
from bedroll.campaign import exporting
from bedroll.engine.party.sheets import Party
from bedroll.formats.exports import WRITERS
from bedroll.formats.text import markdown_section
from bedroll.schema.errors import Unavailable
from bedroll.schema.names import find
from bedroll.web.access import Access, PageRequest
from bedroll.web.fields import Fields
from bedroll.web.forecasts import Forecasts
from bedroll.web.scene import Scene

LOG_PAGE = 25
_SKIES = ((5, "night"), (8, "dawn"), (18, "day"), (21, "dusk"), (24, "night"))


@dataclass(frozen=True)
class PageContext:
    access: Access
    scene: Scene
    asked: PageRequest
    forecasts: Forecasts


def frame(context: PageContext) -> dict[str, Any]:
    """What every page has around it. Revisions count secret changes too, so players are not told them."""
    scene, journal = context.scene, context.scene.campaign.journal
    hour = scene.party.now.of_day // 60
    return {
        "page": context.asked.page,
        "me": context.asked.player,
        "gm": scene.is_gm,
        "ruleset": scene.ruleset,
        "party": scene.party,
        "report": scene.report,
        "cards": scene.cards,
        "sky": next(sky for until, sky in _SKIES if hour < until),
        "night": scene.work.state.rests_begun,
        "undo": journal.to_undo() if scene.is_gm else None,
        "redo": journal.to_redo() if scene.is_gm else None,
    }


def party_fields(scene: Scene) -> Fields:
    return Fields(scene.ruleset.party_shape, scene.work.state.party, scene.ruleset.menus())


def usual_rest(scene: Scene) -> str:
    """The kind of rest that the GM is likeliest to call for."""
    ruleset = scene.ruleset
    plan = ruleset.plan.model_validate(scene.shared.given)
    kind: str = plan.rest or ruleset.usual_rest(plan) or ruleset.main_rest
    return kind


def party(context: PageContext) -> dict[str, Any]:
    return {
        "supplies": party_fields(context.scene).at(("supplies",), "Supplies"),
        "usual": usual_rest(context.scene),
    }


def sheet(context: PageContext) -> dict[str, Any]:
    ruleset = context.scene.ruleset
    name = find(context.asked.query.get("who", ""), context.scene.party.characters)
    fields = party_fields(context.scene).of(("characters", name)) if name else []
    order = [f"{name}.{key}" for key, _ in ruleset.sheet_shape.in_written_order]
    return {"name": name, "fields": sorted(fields, key=lambda field: order.index(field.path))}


def setup(context: PageContext) -> dict[str, Any]:
    fields, ruleset = party_fields(context.scene), context.scene.ruleset
    return {
        "basics": [each for each in fields.of((), ["characters"]) if each.path in ("name", "time")],
        "house_rules": fields.of(("house_rules",)),
        "extras": fields.of((), without=Party.model_fields),
        "formats": list(WRITERS),
        "left_out": exporting.left_out(context.scene.work, "yaml"),
        "importers": [importer.title for importer in ruleset.importers],
    }


def log(context: PageContext) -> dict[str, Any]:
    text = context.asked.query.get("before", "")
    before = int(text) if text.isascii() and text.isdecimal() and len(text) < 15 else None
    newest = context.scene.campaign.log(LOG_PAGE + 1, before=before, players=not context.scene.is_gm)[::-1]
    shown = newest[:LOG_PAGE]
    public = [each for each in (each.for_players() for each in reversed(shown)) if each.lines]
    return {
        "happenings": shown,
        "older": shown[-1].revision if len(newest) > LOG_PAGE else None,
        "is_newest": before is None,
        "markdown": "\n".join(markdown_section(f"{each.title}, {each.time}", each.lines) for each in public),
    }


def journey(context: PageContext) -> dict[str, Any]:
    ruleset = context.scene.ruleset
    try:
        text = example(ruleset)
    except Unavailable:
        text = f"days: 7\neach_day:\n  - damage: {{everyone: 1d6}}\n  - rest: {ruleset.main_rest}\n"
    item = next(iter(context.scene.party.supplies), None)
    change = f"supplies.{item}=20" if item else "house_rules.SETTING=VALUE"
    return {"journey": text, "example": change, "usual": usual_rest(context.scene)}


def players(context: PageContext) -> dict[str, Any]:
    access, wanted = context.access, context.asked.query.get("address")
    address = wanted if wanted in access.lan else next(iter(access.lan), "127.0.0.1")
    origin = f"http://{address}:{access.port}"
    seats = [(name, f"{origin}/{link.token}/", link) for name, link in context.scene.links.items()]
    return {"seats": seats, "address": address, "addresses": access.lan}
