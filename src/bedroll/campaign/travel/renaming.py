"""Carrying a rename through the journey under way, whose entries have every name spelled out."""

from typing import Any

from bedroll.campaign.storage.state import OpenJourney
from bedroll.engine.actions.renaming import Rename
from bedroll.schema.assignments import split
from bedroll.schema.shapes import Shape


def follow_in_journey(journey: OpenJourney, rename: Rename, plan_shape: Shape) -> None:
    journey.entries = [entry | _renamed(entry, rename, plan_shape) for entry in journey.entries]
    journey.answers = {rename.in_key(key): text for key, text in journey.answers.items()}


def _renamed(entry: dict[str, Any], rename: Rename, plan_shape: Shape) -> dict[str, Any]:
    def person(name: str | None) -> str | None:
        return rename.new if rename.kind == "characters" and name == rename.old else name

    def thing(owner: str, name: str) -> str:
        return name if rename.kind == "characters" else rename.in_key(f"{owner}.{name}")[len(owner) + 1 :]

    def assignment(text: str) -> str:
        path, sign, value = split(text)
        return f"{rename.in_key(path)}{sign}={person(value)}"

    match entry:
        case {"rest": _}:
            plan = {key: value for key, value in entry.items() if key in plan_shape.fields}
            return dict(rename.in_data(plan_shape, plan))
        case {"use": use}:
            what, details = thing(use["who"], use["what"]), list(map(assignment, use["with"]))
            return {
                "use": {"who": person(use["who"]), "what": what, "on": person(use["on"]), "with": details}
            }
        case {"give": gift}:
            items = {thing("supplies", item): count for item, count in gift["items"].items()}
            return {"give": {"from": person(gift["from"]), "to": person(gift["to"]), "items": items}}
        case {"set": assignments}:
            return {"set": list(map(assignment, assignments))}
    pools = entry.keys() & {"damage", "heal"}
    return {verb: {rename.in_key(path): dice for path, dice in entry[verb].items()} for verb in pools}
