"""Starting a campaign, restoring one, and switching between those in the folder."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from starlette.responses import HTMLResponse, Response

from bedroll import rulesets
from bedroll.campaign.campaign import Campaign
from bedroll.campaign.folder import SUFFIX
from bedroll.formats.files import parse_document
from bedroll.formats.party_files import party_in, sample_party, warnings_about
from bedroll.schema.documents.document import Document
from bedroll.schema.errors import Invalid, Problem, Stale
from bedroll.schema.forms import plain
from bedroll.schema.names import find
from bedroll.web.actions.files import import_dialog
from bedroll.web.posts import Post
from bedroll.web.replies import done
from bedroll.web.templating import render


def start(post: Post) -> Response:
    match post.text("from"):
        case "files":
            return _from_files(post)
        case "names" | "nobody":
            _from_names(post)
        case _:
            _create(post, plain(sample_party(rulesets.load(_game(post)))))
    return done(go_to="./" if post.text("beside") else None)


def switch(post: Post) -> Response:
    post.access.switch_to(post.access.folder.path_of(post.text("file")))
    return done(go_to="./")


def _create(post: Post, party: dict[str, Any]) -> None:
    with post.access.switching:
        beside = _beside(post)
        path = (
            post.access.folder.free_path(party.get("name") or party["ruleset"])
            if beside
            else post.access.path
        )
        Campaign.new(party, path).close()
        post.access.switch_to(path)


def _beside(post: Post) -> Path | None:
    """The campaign that was open when the form was shown. A second tap must not start a second one."""
    if post.text("beside") not in ("", post.access.path.name.strip()):
        raise Stale.because("another campaign has just been opened; look again, then repeat it")
    return post.access.path if post.text("beside") else None


def _game(post: Post) -> str:
    if not post.text("ruleset"):
        raise Invalid.because("pick a game first", "ruleset", code="missing")
    return post.text("ruleset")


def _from_names(post: Post) -> None:
    ruleset, rows = rulesets.load(_game(post)), post.rows()
    if not rows and post.text("from") == "names":
        raise Invalid.because("type at least one name, and their health", "row.1", code="missing")
    characters = {name: {ruleset.health: health} for name, health in rows.items()}
    try:
        _create(post, {"ruleset": ruleset.name, "name": post.text("title"), "characters": characters})
    except Invalid as error:
        raise Invalid(*(_at_its_row(each, post.texts("entry")) for each in error.problems)) from None


def _at_its_row(problem: Problem, names: list[str]) -> Problem:
    fitting = [name for name in names if name and f"{problem.path}.".startswith(f"{name}.")]
    return replace(problem, path=f"row.{names.index(max(fitting, key=len)) + 1}") if fitting else problem


def _from_files(post: Post) -> Response:
    """A backup or a party file names its own game. Anything else is imported into the picked game."""
    files = post.files()
    name, content = files[0]
    if len(files) == 1 and (name.lower().endswith(SUFFIX) or content.startswith(b"SQLite format 3\0")):
        with post.access.switching:
            post.access.switch_to(post.access.folder.restore(content, beside=_beside(post)))
        return done(go_to="./")
    if len(files) == 1 and (document := _party_file(name, content)):
        party = party_in(document)
        _create(post, plain(party))
        if warnings := warnings_about(party, document):
            return HTMLResponse(render("parts/started.html", warnings=warnings))
        return done(go_to="./")
    with Campaign.new({"ruleset": _game(post)}) as trial:
        report = trial.import_(*files)
    _create(post, plain(report.party))
    return import_dialog(report, starts=True)


def _party_file(name: str, content: bytes) -> Document | None:
    if not name.lower().endswith((".yaml", ".yml", ".json")):
        return None
    document = parse_document(content, name)
    return document if isinstance(document.data, dict) and find("ruleset", document.data) else None
