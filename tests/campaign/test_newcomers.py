"""Time without rest counts from when someone joined the party."""

import pytest
from support import campaign


def overdue(table):
    return {each.path.split(".")[0] for each in table.status().warnings if "without rest" in each.message}


@pytest.mark.parametrize(("game", "health"), [("wasteland", "hp"), ("flex", "life")])
@pytest.mark.parametrize("way", ["set", "import", "return"])
def test_someone_who_arrives_is_not_overdue_until_a_day_later(game, health, way):
    away = {"Bo": {health: 9, "status": "away"}} if way == "return" else {}
    table = campaign(game, {"Ana": {health: 9}, **away})
    table.time("+43h")
    if way == "import":
        table.import_(("new.csv", f"name,{health}\nBo,9\n".encode()))
    else:
        table.set("Bo.status=present" if away else f"characters.Bo.{health}=9/9")
    assert overdue(table) == {"Ana"}
    table.time("+25h")
    assert overdue(table) == {"Ana", "Bo"}
