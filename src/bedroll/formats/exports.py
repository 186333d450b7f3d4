"""The formats that a party can be written in."""

from bedroll.engine.ruleset import AnyParty
from bedroll.formats.party_files import as_json, as_yaml
from bedroll.schema.names import pick

WRITERS = {"yaml": as_yaml, "json": as_json}


def exported(party: AnyParty, format: str) -> str:
    return WRITERS[pick(format, WRITERS, "a format to export")](party)
