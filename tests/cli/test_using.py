"""`use` in a real pseudo-terminal, and one whole sheet."""

from support import look


def stocked(table):
    table("set items.Stimpak.kind=medical items.Stimpak.hp=2d4 supplies.Stimpak=1 Ana.hp=1")


def test_a_terminal_asks_for_the_dice_until_they_are_possible(table, terminal):
    stocked(table)
    gm = terminal("use Ana Stimpak")
    assert gm.shows("Stimpak 2d4")
    assert gm.type("9").shows("2d4 cannot show")
    assert gm.type("3 4").status == 0
    assert look(table.json("status")["party"], "Ana.hp") == 8


def test_leaving_at_the_question_spends_nothing(table, terminal):
    stocked(table)
    terminal("use Ana Stimpak").ctrl_c()
    assert look(table.json("status")["party"], "supplies.Stimpak") == 1


def test_status_shows_one_whole_sheet(table):
    table("set Ana.player=Sam 'Ana.notes=Owes the guild'")
    words = " ".join(table("status ana").stdout.split())
    assert "Player Sam Notes Owes the guild" in words
    assert "Bo" not in words.split()


def test_a_terminal_asks_for_the_dice_of_damage_and_healing(table, terminal):
    table("set Ana.hp=20/20")
    gm = terminal("damage Ana=3d6")
    assert gm.shows("Damage 3d6")
    assert gm.type("6 6 5").status == 0
    assert look(table.json("heal Ana=1d8+1 -a Ana.heal=4")["party"], "Ana.hp") == 8


def test_a_rule_files_numbered_pools_are_worded_as_slots_are(shell):
    shell("new --sample pf2e")
    assert shell("use Isaude slots.1").stdout == "Isaude slots 1st 1 → 0: used\n"
