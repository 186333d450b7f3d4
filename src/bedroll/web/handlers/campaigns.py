"""Starting a campaign, restoring one, and switching between those in the folder."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from starlette.datastructures import UploadFile
from starlette.responses import HTMLResponse, JSONResponse, Response

from bedroll import rulesets
from bedroll.campaign.campaign import Campaign
from bedroll.campaign.files.folder import SUFFIX
from bedroll.campaign.rules.packs import packs_for
from bedroll.engine.actions.edits import read_party
from bedroll.engine.game.ruleset import AnyRuleset
from bedroll.engine.party.sheets import AnyParty
from bedroll.formats.files import parse_document
from bedroll.formats.party_files import party_in, sample_party, warnings_about
from bedroll.formats.rule_files import for_export, with_added
from bedroll.schema.documents.document import Document
from bedroll.schema.errors import Invalid, Problem, Stale
from bedroll.schema.forms import plain
from bedroll.schema.names import find
from bedroll.web.handlers.files import import_dialog
from bedroll.web.handlers.rules import uploaded
from bedroll.web.posts import Post
from bedroll.web.replies import done
from bedroll.web.rules_page import packs
from bedroll.web.templating import render

OWN_GAME = "(file)"
SAMPLE_DAYS = 4


def start(post: Post) -> Response:
    match post.text("from"):
        case "files":
            return _from_files(post)
        case "names" | "nobody":
            _from_names(post)
        case _:
            _create(post, _sample(_with_packs(post, _game(post))))
    return done(go_to="./" if post.text("beside") else None)


def switch(post: Post) -> Response:
    post.access.switch_to(post.access.folder.path_of(post.text("file")))
    return done(go_to="./")


def fit_packs(post: Post, progress: Callable[[int], None]) -> Response:
    """Why each pack does not fit a game, or nothing if it does."""
    game = rulesets.load(post.text("ruleset"))
    return JSONResponse({pack.name: pack.refusal for pack in packs(game)})


def _create(post: Post, party: AnyParty) -> None:
    with post.access.switching:
        beside = _beside(post)
        path = post.access.folder.free_path(party.name or party.ruleset) if beside else post.access.path
        Campaign.new(plain(party) | for_export(party), path).close()
        post.access.switch_to(path)


def _beside(post: Post) -> Path | None:
    """The campaign that was open when the form was shown. A second tap must not start a second one."""
    if post.text("beside") not in ("", post.access.path.name.strip()):
        raise Stale.because("another campaign has just been opened; look again, then repeat it")
    return post.access.path if post.text("beside") else None


def _game(post: Post) -> AnyRuleset:
    if post.text("ruleset") == OWN_GAME:
        upload = post.form.get("game")
        if not (isinstance(upload, UploadFile) and upload.filename):
            raise Invalid.because("choose your game's file first, under Pick a game", code="missing")
        return rulesets.composed(None, (uploaded(upload.filename, upload.file.read()),))
    if not post.text("ruleset"):
        raise Invalid.because("pick a game first", "ruleset", code="missing")
    return rulesets.load(post.text("ruleset"))


def _with_packs(post: Post, game: AnyRuleset) -> AnyRuleset:
    """The game with those of the ticked packs that fit it."""
    ticked = post.texts("packs")
    offered = packs_for(game) if ticked else []
    names = (pack.name for pack in offered if pack.name in ticked and not (pack.is_on or pack.refusal))
    texts = list(filter(None, map(rulesets.shipped, names)))
    return with_added(game, texts) if texts else game


def _party(ruleset: AnyRuleset, **data: object) -> AnyParty:
    return read_party(ruleset, {"ruleset": ruleset.name, **data})


def _sample(ruleset: AnyRuleset) -> AnyParty:
    """The game's sample party, with a few days of whatever a pack uses up daily and it has none of."""
    party = sample_party(ruleset)
    lacking = {
        each.item: SAMPLE_DAYS * sum(it.a_day for it in each.consumers)
        for each in ruleset.displays.provisions(party)
        if not each.shared and any(it.carried < it.a_day for it in each.consumers)
    }
    return read_party(ruleset, plain(party) | {"supplies": party.supplies.write() | lacking})


def _from_names(post: Post) -> None:
    ruleset, rows = _with_packs(post, _game(post)), post.rows()
    if not rows and post.text("from") == "names":
        raise Invalid.because("type at least one name, and their health", "row.1", code="missing")
    characters = {name: {ruleset.health: health} for name, health in rows.items()}
    try:
        _create(post, _party(ruleset, name=post.text("title"), characters=characters))
    except Invalid as error:
        raise Invalid(*(_at_its_row(each, post.texts("entry")) for each in error.problems)) from None


def _at_its_row(problem: Problem, names: list[str]) -> Problem:
    fitting = [name for name in names if name and f"{problem.path}.".startswith(f"{name}.")]
    return replace(problem, path=f"row.{names.index(max(fitting, key=len)) + 1}") if fitting else problem


def _from_files(post: Post) -> Response:
    """A backup, a party file or a rule file names its game. The rest is imported into the picked one."""
    files = post.files()
    name, content = files[0]
    if len(files) == 1 and (name.lower().endswith(SUFFIX) or content.startswith(b"SQLite format 3\0")):
        with post.access.switching:
            post.access.switch_to(post.access.folder.restore(content, beside=_beside(post)))
        return done(go_to="./")
    if len(files) == 1 and (document := _file_with("ruleset", name, content)):
        party = party_in(document)
        _create(post, read_party(_with_packs(post, rulesets.of(party)), plain(party)))
        if warnings := warnings_about(party, document):
            return HTMLResponse(render("parts/started.html", warnings=warnings))
        return done(go_to="./")
    own = next((each for each in files if _file_with("game", *each)), None)
    nobody = _party(_with_packs(post, rulesets.composed(None, (uploaded(*own),)) if own else _game(post)))
    if files == [own]:
        _create(post, nobody)
        return done(go_to="./")
    with Campaign.new(plain(nobody) | for_export(nobody)) as trial:
        report = trial.import_(*(each for each in files if each != own))
    _create(post, report.party)
    return import_dialog(report, starts=True)


def _file_with(key: str, name: str, content: bytes) -> Document | None:
    if not name.lower().endswith((".yaml", ".yml", ".json")):
        return None
    document = parse_document(content, name)
    return document if isinstance(document.data, dict) and find(key, document.data) else None
