"""A screen says what is true, where it will be seen, and a plan keeps what was chosen."""

from playwright.sync_api import expect


def planned(table):
    with table.campaign() as campaign:
        name = next(iter(campaign.status().party.characters))
        return campaign.seat(name).plan()


def test_each_kind_of_rest_keeps_its_own_plan(table):
    for path, value in {"threat_dc": "15", "Bo.do": "lookout"}.items():
        table.gm.do("plan", path=path, value=value)
    for kind in ("short", "long"):
        table.gm.do("call", path="rest", value=kind)
    table.gm.do("begin")
    plan = table.status().rest.plan
    assert (plan["threat_dc"], plan["characters"]["Bo"]["do"]) == (15, "lookout")


def test_a_threat_does_not_move_to_another_kind_of_rest(empty):
    table = empty.start("srd5")
    for path, value in (("rest", "long"), ("threat_at", "30"), ("rest", "short")):
        table.gm.do("plan", path=path, value=value)
    table.gm.do("begin")
    table.gm.do("roll-all")
    assert table.status().rest is None


def test_sitting_out_and_joining_in_keeps_a_choice(table):
    table.gm.do("plan", path="Bo.do", value="lookout")
    for wish in ("sit_out", "join"):
        table.gm.do("arrange", path=wish, value="Bo")
        table.gm.do("plan", path="Ana.food", value="Cram")
    assert planned(table).preview.plan["characters"]["Bo"]["do"] == "lookout"


def test_the_watch_button_keeps_what_can_stay(empty, visit):
    table = empty.start({"ruleset": "contractors", "characters": {"Ana": {"hp": "9/9"}}})
    table.gm.do("plan", path="rest", value="camp")
    table.gm.do("plan", path="Ana.do", value="forage")
    gm = visit(f"{table.gm.link}rest")
    gm.get_by_role("button", name="Put Ana on watch").click()
    expect(gm.get_by_text("Nobody stands watch")).to_have_count(0)
    assert [each["action"] for each in planned(table).shown["characters"]["Ana"]["do"]] == ["forage", "watch"]


def test_a_player_is_no_longer_ready_once_their_part_changes(table, visit):
    table.gm.do("call", path="rest", value="long")
    ana = visit(table.player("Ana").link, phone=True)
    ana.click("#ready")
    table.gm.do("plan", path="threat_dc", value="15")
    table.gm.do("plan", path="Dr. Li.do", value="lookout")
    expect(ana.locator(".member", has_text="Dr. Li")).to_contain_text("Lookout")
    expect(ana.locator(".dock")).to_contain_text("Waiting for the GM")
    table.gm.do("plan", path="Dr. Li.food", value="Stew")
    expect(ana.locator(".dock")).to_contain_text("Your part has changed")
    assert "Still deciding: <b>Ana" in table.gm.view("rest")


def test_a_roll_and_a_threat_show_on_every_tab(table, visit):
    ana, gm = visit(f"{table.player('Ana').link}party", phone=True), visit(f"{table.gm.link}log")
    table.gm.do("plan", path="threat_dc", value="15")
    table.gm.do("begin")
    expect(ana.locator("#wanted")).to_contain_text("Your roll is wanted")
    expect(ana.get_by_text("Next Long Rest")).to_have_count(0)
    table.gm.do("roll-all")
    for page in (ana, gm):
        expect(page.locator("#wanted").get_by_text("Ambush!")).to_be_in_viewport()
    expect(ana.locator("#wanted")).to_contain_text("Waiting for the GM")


def test_a_threat_comes_into_view(table, visit):
    table.gm.do("plan", path="threat_dc", value="15")
    table.gm.do("begin")
    gm = visit(f"{table.gm.link}rest", phone=True)
    gm.locator("#abandon-form").scroll_into_view_if_needed()
    gm.click("#roll-all")
    expect(gm.locator(".threat h2")).to_be_in_viewport()


def test_an_abandoned_rest_says_so_and_what_it_counts_as(empty):
    table = empty.start("srd5")
    table.gm.do("plan", path="rest", value="long")
    table.gm.do("plan", path="threat_at", value="200")
    table.gm.do("begin")
    table.gm.do("go-on", then="abandon")
    player = table.player(table.status().prompts[0].who)
    for view in (table.gm.view("rest"), table.gm.view("log"), player.view(), player.view("party")):
        assert "abandoned, and counts as a Short Rest" in view
    table.gm.do("roll-all")
    assert "<h1>Long Rest, abandoned" in player.view()


def test_a_wait_is_announced_and_is_not_counted_as_rest(table):
    for action in ("begin", "roll-all"):
        table.gm.do(action)
    table.gm.do("call", path="rest", value="long")
    view = table.gm.view("rest")
    assert "18 hours will pass first" in view
    assert "All is in order" not in view
    for action in ("begin", "roll-all"):
        table.gm.do(action)
    assert "day 2 22:00 to day 3 04:00" in table.gm.view("rest")


def test_the_recap_is_not_skipped_after_an_undo(table):
    for action in ("begin", "roll-all"):
        table.gm.do(action)
    table.gm.do("call", path="rest", value="short")
    for action in ("undo", "roll-all"):
        table.gm.do(action)
    for view in (table.gm.view("rest"), table.player("Ana").view()):
        assert 'data-phase="recap"' in view


def test_one_chance_of_being_warned_is_shown(empty):
    table = empty.start("intervals")
    table.gm.do("plan", path="Pim.do", value="guard")
    with table.gm.watching("rest") as views:
        quiet = next(view for view in views if 'aria-busy="false"' in view)
        table.gm.do("plan", path="threat_at", value="10")
        threatened = next(view for view in views if "Warned of" in view)
    assert ("Warned of" in quiet, "threats spotted" in quiet) == (False, True)
    assert "threats spotted" not in threatened


def test_a_refusal_goes_once_things_move_on(table, visit):
    gm = visit(f"{table.gm.link}rest")
    gm.route("**/do/suggest", lambda route: route.abort())
    gm.get_by_role("button", name="Suggest").click()
    expect(gm.locator("#suggest-form .error")).to_be_visible()
    gm.get_by_role("button", name="Sit out").first.click()
    expect(gm.locator("#suggest-form .error")).to_be_hidden()


def test_a_link_that_the_gm_looks_at_is_not_waited_for(table, visit):
    look = visit(f"{table.gm.link}players").context.new_page()
    look.goto(table.player("Ana").link)
    look.wait_for_selector("body[data-live]")
    visit(table.player("Bo").link)
    assert "Still deciding: <b>Bo</b>" in table.gm.view("rest")
