"""Starting a campaign, and bringing characters in from files."""

from dataclasses import replace

from starlette.responses import HTMLResponse, Response

from bedroll import rulesets
from bedroll.campaign.campaign import Campaign
from bedroll.formats.files import parse_document
from bedroll.formats.party_files import warnings_about
from bedroll.schema.documents.document import Document
from bedroll.schema.errors import Invalid, Problem
from bedroll.schema.forms import plain
from bedroll.schema.names import find
from bedroll.schema.paths import owner_of
from bedroll.web.posts import Post
from bedroll.web.replies import done
from bedroll.web.templating import render


def start(post: Post) -> Response:
    match post.text("from"):
        case "files":
            return _from_files(post)
        case "names":
            _from_names(post).close()
        case _:
            Campaign.sample(_game(post), post.access.path).close()
    return done()


def import_(post: Post) -> Response:
    files = post.files()
    with post.access.open() as campaign, campaign.command(expects=post.stamp("revision")):
        report = campaign.import_(*files, dry_run="dry_run" in post.form)
    return HTMLResponse(render("parts/imported.html", report=report))


def _game(post: Post) -> str:
    if not post.text("ruleset"):
        raise Invalid.because("pick a game first", "ruleset", code="missing")
    return post.text("ruleset")


def _from_names(post: Post) -> Campaign:
    ruleset, rows = rulesets.load(_game(post)), post.rows()
    if not rows:
        raise Invalid.because("type at least one name, and their health", "row.1", code="missing")
    characters = {name: {ruleset.health: health} for name, health in rows.items()}
    party = {"ruleset": ruleset.name, "name": post.text("title"), "characters": characters}
    try:
        return Campaign.new(party, post.access.path)
    except Invalid as error:
        raise Invalid(*(_at_its_row(each, post.texts("entry")) for each in error.problems)) from None


def _at_its_row(problem: Problem, names: list[str]) -> Problem:
    who = owner_of(problem.path, names)
    return replace(problem, path=f"row.{names.index(who) + 1}") if who else problem


def _from_files(post: Post) -> Response:
    """A party file names its own game. Anything else is imported into the game that was picked."""
    files = post.files()
    if len(files) == 1 and (party := _party_file(*files[0])):
        with Campaign.new(party, post.access.path) as campaign:
            return done(warnings_about(campaign.working_copy().party, party))
    with Campaign.new({"ruleset": _game(post)}) as trial:
        report = trial.import_(*files)
    Campaign.new(plain(report.party), post.access.path).close()
    return HTMLResponse(render("parts/imported.html", report=report, closes=True))


def _party_file(name: str, content: bytes) -> Document | None:
    if not name.lower().endswith((".yaml", ".yml", ".json")):
        return None
    document = parse_document(content, name)
    return document if isinstance(document.data, dict) and find("ruleset", document.data) else None
