"""Books, their perks, and Comprehension."""

import pytest
from rulesets.wasteland.wastes import PLAIN_FARE, TOWN, party

JOURNAL = "Massachusetts Surgical Journal"
USED = {"ready": False, "used_before": True}
SLOTTED = USED | {"slotted": True}


def reader(rank=0, **perks):
    return party(PLAIN_FARE | {"Grognak": 1}, Ana={"book_perks": perks, "perks": {"Comprehension": rank}})


def perk(game, title="Grognak"):
    found = game[f"Ana.book_perks.{title}"]
    return found and {flag for flag, is_set in found.items() if is_set}


@pytest.mark.parametrize("plan", ["Ana=read", "Ana=read Ana.book=grognak"])
def test_reading_readies_the_perk_and_keeps_the_book(plan):
    game = reader().rest(f"{TOWN} {plan}")
    assert (perk(game), game["supplies.Grognak"]) == ({"ready"}, 1)


def test_a_perk_never_used_survives_a_short_rest_and_is_forgotten_at_the_next_long_one():
    game = reader().rest(f"{TOWN} Ana=read").rest("short")
    assert perk(game) == {"ready"}
    assert perk(game.rest(TOWN, at="08:00")) is None


@pytest.mark.parametrize("before", [USED, {"ready": True, "used_before": True}, {"ready": False}])
def test_one_used_before_stays_unready_until_it_is_read_again(before):
    assert perk(reader(Grognak=before).rest(TOWN)) == {"used_before"}
    assert perk(reader(Grognak=before).rest(f"{TOWN} Ana=read")) == {"ready", "used_before"}


def test_the_reader_or_the_party_must_hold_the_book():
    game = party(Ana={}, Bo={"pack": {"Grognak": 1}})
    assert "hold a book" in game.refusal(f"{TOWN} Ana=read", override=True)
    assert "hold Grognak" in game.refusal(f"{TOWN} Ana=read Ana.book=Grognak")
    assert "Food is not a book" in game.refusal(f"{TOWN} Ana=read Ana.book=Food")
    assert game.rest(f"{TOWN} Bo=read")["Bo.book_perks.Grognak.ready"]


def test_the_default_book_is_one_whose_perk_is_not_slotted():
    game = reader(1, Grognak=SLOTTED).set(f"'supplies.{JOURNAL}=1'")
    assert game.parts(f"{TOWN} Ana=read", "book") == {"Ana": JOURNAL}


def test_the_surgical_journal_is_the_only_way_to_do_two_things():
    game = party(Ana={"medicine": 3, "pack": {JOURNAL: 1, "Grognak": 1}}, Bo={})
    assert JOURNAL in game.refusal(f"{TOWN} Ana=care Ana.book=Grognak")
    assert "do is read or care" in game.refusal(f"{TOWN} Ana=lookout 'Ana.book={JOURNAL}'")
    game.rest(f"{TOWN} Ana=care 'Ana.book={JOURNAL}'", "Bo.recovery=1")
    assert (perk(game, JOURNAL), game["Bo.hp"]) == ({"ready"}, 14)


class TestComprehension:
    def test_a_slotted_perk_is_ready_after_each_long_rest_and_no_other(self):
        game = reader(1, Grognak=SLOTTED)
        assert "ready" not in perk(game.rest("short"))
        assert "ready" not in perk(game.rest(f"{TOWN} threat_dc=9").abandon())
        assert perk(game.rest(TOWN)) == {"ready", "used_before", "slotted"}

    def test_slots_can_be_reassigned(self):
        game = reader(1, Grognak=SLOTTED | {"ready": True}, Tesla=USED).rest(f"{TOWN} Ana.slots=tesla")
        assert (perk(game), perk(game, "Tesla")) == ({"used_before"}, {"ready", "used_before", "slotted"})

    def test_a_perk_taken_out_of_its_slot_is_still_ready_if_it_was_just_read(self):
        assert perk(reader(1, Grognak=SLOTTED).rest(f"{TOWN} Ana=read Ana.slots=none")) == {
            "ready",
            "used_before",
        }

    @pytest.mark.parametrize(
        ("rank", "slots", "why"),
        [
            (0, "Tesla", "which makes 0"),
            (1, "Tesla,Guns", "which makes 1"),
            (2, "Tesla,tesla", "name each once"),
            (2, "Grognak", "has used"),
            (2, "Tesler", "Did you mean Tesla"),
        ],
    )
    def test_it_takes_one_used_perk_a_rank(self, rank, slots, why):
        assert why in reader(rank, Grognak={}, Tesla=USED, Guns=USED).refusal(f"{TOWN} Ana.slots={slots}")

    def test_the_gm_can_slot_a_perk_that_was_never_used(self):
        assert perk(reader(Grognak={}).rest(f"{TOWN} Ana.slots=Grognak", override=True)) == {
            "ready",
            "slotted",
        }
