"""An evening of fifth edition on phones, in which the GM types nothing."""

import re

from playwright.sync_api import expect
from web.test_browser import check_access, tap
from web.test_keeping import COMPANY, now


def blow(phone, amount, button):
    phone.get_by_label("Amount for").fill(amount)
    tap(phone, button, "#own")


def health(phone):
    return phone.locator("#own .health b")


def pool(phone, path):
    return phone.locator(f'.pool[data-path="{path}"]')


def test_the_players_keep_their_own_characters_through_an_evening(empty, visit):
    table = empty.start(COMPANY)
    gm = visit(table.gm.link)
    hesper, odo = (visit(table.player(name).link, phone=True) for name in ("Hesper", "Odo"))

    # A fight, with spells.
    blow(hesper, "31", "Damage")
    blow(odo, "15", "Damage")
    expect(health(odo)).to_have_text("7")
    expect(gm.get_by_role("textbox", name="Hesper HP")).to_have_value("9")
    tap(hesper, "Spend Action Surge")
    for level, left in (("1", 3), ("2", 2), ("2", 1)):
        pool(odo, f"Odo.slots.{level}").locator("[name=spend]").last.tap()
        expect(pool(gm, f"Odo.slots.{level}").locator("[name=spend]")).to_have_count(left)
    tap(odo, "Give Odo an effect")
    odo.get_by_label("Name").fill("Mage Armor")
    odo.get_by_label("It lasts").select_option(label="8 hours")
    tap(odo, "Add", "dialog")
    expect(gm.get_by_role("article", name="Odo")).to_contain_text("Mage Armor (until day 2 02:00)")
    check_access(odo)

    # A potion for an ally, with real dice, and another handed over.
    tap(odo, "Potion of Healing")
    expect(odo.locator("dialog")).to_contain_text("2d4+2")
    check_access(odo)
    tap(odo, "Use it on Hesper")
    odo.get_by_placeholder("What your 2d4 shows").fill("7")
    check_access(odo)
    tap(odo, "Use my dice")
    expect(health(hesper)).to_have_text("18")
    tap(odo, "Potion of Healing")
    tap(odo, "To Hesper")
    expect(hesper.locator("#pack")).to_contain_text("Potion of Healing 1")

    # A Short Rest, which the phones show once it is called.
    tap(gm, "Short Rest")
    tap(hesper, "I’m ready")
    gm.click("#begin")
    for phone in (hesper, odo):
        phone.locator(".prompt").wait_for()
    while prompts := table.status().prompts:
        phone = {"Hesper": hesper, "Odo": odo}[prompts[0].who]
        prompt = phone.locator(f'[data-key="{prompts[0].key}"]')
        prompt.locator("[name=auto], .roll").first.tap()
        expect(prompt).to_have_count(0)
    expect(hesper.locator(".news")).to_contain_text("Short Rest")
    assert int(health(hesper).inner_text()) > 18
    expect(hesper.get_by_role("button", name="Spend Action Surge")).to_be_visible()
    expect(odo.locator("#own")).to_contain_text("Mage Armor")

    # A Long Rest, and a new level in the morning.
    tap(gm, "Long Rest")
    gm.click("#begin")
    expect(health(odo)).to_have_text("22")
    expect(pool(odo, "Odo.slots.2").locator("[name=spend]")).to_have_count(3)
    expect(odo.locator("#own")).not_to_contain_text("Mage Armor")
    odo.get_by_role("link", name="Sheet", exact=True).tap()
    odo.wait_for_selector("body[data-live]")
    odo.locator('[data-path="Odo.hp"] [name=value]').fill("27/27")
    odo.get_by_role("link", name="Me", exact=True).tap()
    expect(health(odo)).to_have_text("27")
    assert now(table, "Hesper.hp", "Odo.hp", "Odo.pack.Potion of Healing") == (40, 27, 1)


def test_a_careless_thumb_does_no_harm(empty, visit):
    table = empty.start(COMPANY)
    odo = visit(table.player("Odo").link, phone=True)
    box = odo.get_by_label("Amount for")
    box.fill("12")
    box.press("Enter")
    expect(odo.locator(".blows .error")).to_contain_text("two buttons")
    expect(box).to_have_value("12")
    odo.get_by_role("button", name="Damage").dblclick()
    expect(health(odo)).to_have_text("10")
    expect(box).to_have_value("")

    tap(odo, "Take back")
    expect(odo.locator("dialog")).to_contain_text("Odo takes 12 damage")
    tap(odo, "Take it back")
    expect(health(odo)).to_have_text("22")

    blow(odo, "5", "Damage")
    expect(health(odo)).to_have_text("17")
    tap(odo, "Take that back", "#toast")
    expect(health(odo)).to_have_text("22")

    pool(odo, "Odo.slots.1").locator("[name=spend]").last.dblclick(delay=100)
    odo.get_by_role("button", name="Spend Staff").click(click_count=3)
    expect(pool(odo, "Odo.uses.Staff")).to_contain_text(re.compile(r"17\s*/ 20"))
    assert now(table, "Odo.slots.1", "Odo.hp") == (3, 22)

    tap(odo, "Potion of Healing")
    tap(odo, "Use it on Hesper")  # who is unhurt, so nothing is rolled
    expect(odo.locator("#pack")).to_contain_text("Potion of Healing 2")
