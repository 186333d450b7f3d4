"""Books, their perks, and Comprehension."""

from collections.abc import Iterator

from bedroll.engine import Entries, Step, Table, find, fold, hint, item_name
from bedroll.rulesets.wasteland.items import SURGICAL_JOURNAL
from bedroll.rulesets.wasteland.pantry import check_kind
from bedroll.rulesets.wasteland.plan import Draft, Part, Parts, Rest
from bedroll.rulesets.wasteland.sheet import BookPerk


def expire(table: Table, perks: Entries[BookPerk], just_read: str | None) -> None:
    """Outside a slot, a perk expires: one never used is forgotten, and any other waits to be read again."""
    for title, perk in perks.items():
        if perk.slotted or fold(title) == fold(just_read or ""):
            continue
        if not perk.known:
            perks.remove(title)
            table.say("it expired unused")
        elif perk.ready or not perk.used_before:
            perks.put(title, perk.but(ready=False, used_before=True))
            table.say("it expired" if perk.ready else "it has been used")


def read(table: Table, title: str, perks: Entries[BookPerk]) -> None:
    """Reading a book readies its perk, for one use before the next Long Rest."""
    perk = perks.get(title)
    perks.put(title, perk.but(ready=True, used_before=perk.known) if perk else BookPerk())
    table.say(f"read {title}")


def reset(
    table: Table, perks: Entries[BookPerk], slots: tuple[str, ...] | None, just_read: str | None
) -> None:
    """The perks in Comprehension's slots are ready again, and may be swapped."""
    slotted = tuple(title for title, perk in perks.items() if perk.slotted)
    for title in dict.fromkeys((*slotted, *(slots or ()))):
        perk = perks.get(title) or BookPerk()
        if slots is None or find(title, slots):
            after = perk.but(ready=True, slotted=True, used_before=perk.known)
        else:
            after = perk.but(ready=fold(title) == fold(just_read or ""), slotted=False, used_before=True)
        if after != perk:
            perks.put(title, after)
            table.say("Comprehension", "book" if slots is None else "reading")


def reading(rest: Rest) -> Iterator[Step]:
    for name, sheet, part in rest.parts():
        if part.book:
            yield Step(name, "read", read, part.book, sheet.book_perks)


def resets(rest: Rest) -> Iterator[Step]:
    for name, sheet, part in rest.parts():
        if sheet.book_perks or part.slots:
            yield Step(name, "slots", reset, sheet.book_perks, part.slots, part.book)


def check(draft: Draft, parts: Parts) -> None:
    for name, part in parts.items():
        if part.do == "read" or (part.do == "care" and part.book):
            parts[name] = part.but(book=_book(draft, name, part))
        if part.slots:
            _check_slots(draft, name, part.slots)


def _book(draft: Draft, name: str, part: Part) -> str | None:
    path, sheet = f"{name}.book", draft.resting[name]
    shelf = [  # reading uses nothing up, so a book that is kept will do
        item
        for stock in (sheet.pack, draft.party.supplies)
        for item in sorted(stock.listed)
        if draft.party.item(item).serves_as("book") and draft.unclaimed(stock, item)
    ]
    if part.book is None:
        if not shelf:
            draft.refuse(path, f"neither {name} nor the supplies hold a book", "shortage")
        slotted = [title for title, perk in sheet.book_perks.items() if perk.slotted]
        return min(shelf, key=lambda book: find(book, slotted) is not None, default=None)
    book = item_name(part.book)
    if not draft.at_hand(name, book):
        message = f"neither {name} nor the supplies hold {book}. {hint(book, shelf)}"
        draft.refuse(path, message.strip(), "shortage")
    elif draft.party.defines(book):
        check_kind(draft, name, book, "book", path)
    if part.do == "care" and fold(book) != fold(SURGICAL_JOURNAL):
        draft.forbid(path, f"the only book that a carer can read is the {SURGICAL_JOURNAL}")
    return find(book, (*sheet.pack, *draft.party.supplies)) or book


def _check_slots(draft: Draft, name: str, slots: tuple[str, ...]) -> None:
    path, sheet = f"{name}.slots", draft.resting[name]
    used = [title for title, perk in sheet.book_perks.items() if perk.known or perk.slotted]
    if len(set(map(fold, slots))) < len(slots):
        draft.refuse(path, "a perk takes one slot; name each once")
    if len(slots) > (rank := sheet.rank("Comprehension")):
        draft.forbid(path, f"{name} has one slot for each rank of Comprehension, which makes {rank}")
    for title in slots:
        if not find(title, used):
            reject = draft.forbid if title in sheet.book_perks else draft.refuse
            reject(path, f"only a Book Perk that {name} has used can be slotted. {hint(title, used)}".strip())
