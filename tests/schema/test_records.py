import pickle
from dataclasses import field, replace

from bedroll.engine import Record


class Meal(Record):
    food: str
    portions: int = 1
    note: str = field(default="", compare=False)


class Snack(Meal):
    pass


class Plate(Record, eq=False):
    food: str


def test_records_with_equal_fields_are_equal_and_hash_alike():
    assert {Meal("Cram"): 1}[Meal("Cram", 1, note="cold")] == 1
    assert Meal("Cram") != Meal("Cram", 2)


def test_records_of_different_classes_differ():
    assert Meal("Cram") != Snack("Cram")
    assert Meal("Cram") != ("Cram", 1)


def test_a_record_may_be_compared_by_identity():
    plate = Plate("Cram")
    assert len({plate, plate, Plate("Cram")}) == 2


def test_a_record_is_copied_and_shown_as_a_dataclass_is():
    meal = pickle.loads(pickle.dumps(replace(Meal("Cram"), portions=2)))
    assert repr(meal) == "Meal(food='Cram', portions=2, note='')"


def test_a_record_may_have_no_fields():
    class Bare(Record):
        pass

    assert {Bare(), Bare()} == {Bare()}
