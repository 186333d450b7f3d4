"""What an action answers. The screens themselves change through their streams."""

import json
from collections.abc import Iterable

from starlette.responses import Response

from bedroll.campaign.reports import JSON_FORMAT, problem_json
from bedroll.schema.errors import BedrollError, Stale, Unavailable


def done(said: Iterable[object] = (), *, go_to: str | None = None, revision: int | None = None) -> Response:
    """Success, with anything worth a passing word the page to go on to, and a revision to follow on from."""
    response = _json({"said": [str(each) for each in said], "revision": revision}, 200)
    if go_to:
        response.headers["HX-Redirect"] = go_to
    return response


def refusal(error: BedrollError, status: int | None = None) -> Response:
    return _json({"errors": [problem_json(each) for each in error.problems]}, status or status_of(error))


def status_of(error: BedrollError) -> int:
    if error.problems[0].code == "forbidden":
        return 403
    return 409 if isinstance(error, Stale) else 503 if isinstance(error, Unavailable) else 422


def _json(data: dict[str, object], status: int) -> Response:
    return Response(json.dumps({"format": JSON_FORMAT, **data}), status, media_type="application/json")
