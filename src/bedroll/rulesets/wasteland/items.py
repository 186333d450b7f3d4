"""What items do."""

from typing import ClassVar, Literal

from bedroll.engine import Dice, Form, Name, When, field, fold, required

Kind = Literal["food", "drink", "medical", "book", "other"]
Quality = Literal["proper", "adequate", "improvised"]

REPAIR_KIT_CHARGE = "Repair Kit charge"
TOOLKIT_CHARGE = "Toolkit charge"
FIRST_AID_KIT = "First Aid Kit"
DOCTORS_BAG = "Doctor's Bag"
SURGICAL_JOURNAL = "Massachusetts Surgical Journal"

_EATEN = When(kind=("food", "drink"))


class Definition(Form):
    shorthand: ClassVar[str] = "kind"
    kind: Kind = required("What sort of item it is.")
    hp: Dice = field(Dice(), "What it heals: a number or dice.", _EATEN, When(kind="medical"), title="HP")
    buff: Name = field("", "An effect that it gives until the next Long Rest.", _EATEN)
    side_effect: Name = field("", "An effect that it gives until the GM removes it.", _EATEN)
    improved: bool = field(False, "Only a Wasteland Survivor can craft it.", _EATEN)
    quality: Quality = field("proper", "How well it suits a treatment.", When(kind="medical"))


def _plainly(kind: Kind) -> Definition:
    return Definition.model_construct(kind=kind)


OTHER = _plainly("other")
KNOWN = {
    fold("Food"): _plainly("food"),
    fold("Water"): _plainly("drink"),
    fold(SURGICAL_JOURNAL): _plainly("book"),
    **{
        fold(item): OTHER for item in ("Scrap", REPAIR_KIT_CHARGE, TOOLKIT_CHARGE, FIRST_AID_KIT, DOCTORS_BAG)
    },
}
