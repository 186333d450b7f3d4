"""The page in Firefox, and in WebKit, which every browser on an iPhone is built on."""

import other_browsers
import pytest
from other_browsers import ENTER
from support import values

PROGRAMS = {"firefox": ["firefox-esr"], "webkit": ["WebKitWebDriver", "xvfb-run", "xauth"]}


@pytest.fixture(scope="module", params=PROGRAMS)
def window(request, tmp_path_factory, needs):
    needs.programs(*PROGRAMS[request.param])
    with getattr(other_browsers, request.param)(tmp_path_factory.mktemp(request.param)) as opened:
        yield opened


def test_a_rest_is_played_tapped_twice_and_copied(table, window):
    """One test for each browser, since starting it is most of the cost."""
    window.visit(table.gm.link)
    window.click('[data-path="Bo.hp"] [name=value]')
    window.type(f"-2{ENTER}-3")
    window.click(".calls .primary")
    window.wait_for("body[data-live] #begin")
    assert values(table.status(), "Bo.hp") == 7

    # As on iOS, no click says that it is a second one. "Roll the rest" takes the place of "Begin".
    window.run(
        """addEventListener("click", (event) => Object.defineProperty(event, "detail", {value: 1}), true)"""
    )
    window.click("#begin", again_after=250)
    window.click('[data-key="Ana.camp"] [name=value]')
    window.type(f"17{ENTER}")
    window.wait_for('main:not(:has([data-key="Ana.camp"]))')
    assert [prompt.who for prompt in table.status().prompts] == ["Bo", "Dr. Li"]

    window.click("#roll-all")
    window.click("[data-copy]")
    copied = window.pasted()
    assert copied.startswith("**Long Rest, day 2 04:00**\n\n- ")
    assert "d20 (17)" in copied
    window.leave()
