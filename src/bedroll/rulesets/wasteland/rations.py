"""Who eats what: checking the meals that a plan names, and choosing the others."""

from bedroll.engine import Stock, hint, item_name, listed
from bedroll.rulesets.wasteland.items import Kind
from bedroll.rulesets.wasteland.plan import Draft, Parts

COURSES: tuple[Kind, ...] = ("food", "drink")
NOUNS = {"drink": "a drink", "medical": "a medical item", "book": "a book"}


def claim_named(draft: Draft) -> None:
    for name, sheet, part in draft.parts():
        for course in COURSES:
            path, items = f"{name}.{course}", getattr(part, course) or ()
            if items and sheet.is_robot:
                draft.refuse(path, "robots do not eat or drink")
                continue
            for item in items:
                if draft.claim(name, item, path):
                    check_kind(draft, name, item, course, path)
            if extra := items[sheet.appetite :]:
                message = f"{listed(map(item_name, extra))} would be wasted; leave it out"
                draft.warn(
                    "wasted", path, f"{name} gains from {sheet.appetite} {course} a rest, so {message}"
                )


def check_kind(draft: Draft, name: str, item: str, kind: Kind, path: str) -> None:
    if draft.party.item(item).kind != kind:
        others = [
            *to_hand(draft, draft.party.supplies, kind),
            *to_hand(draft, draft.resting[name].pack, kind),
        ]
        item, noun = item_name(item), NOUNS.get(kind, kind)
        fix = hint("", others) if draft.party.defines(item) else f"If it is, set 'items.{item}.kind={kind}'"
        draft.refuse(path, f"{item} is not {noun}. {fix}".strip())


def to_hand(draft: Draft, stock: Stock, kind: Kind) -> list[str]:
    about = draft.party.item
    return [item for item in stock.listed if about(item).kind == kind and draft.unclaimed(stock, item)]


def choose(draft: Draft, parts: Parts) -> None:
    """One food and one drink each, feeding as many as can be fed; then seconds for a hurt Super Mutant."""
    eaters = _fullest_meals_first(draft, parts)
    menus = {c: {n: list[str]() for n in eaters if getattr(parts[n], c) is None} for c in COURSES}
    for course, menu in menus.items():
        for name in sorted(menu, key=lambda name: _fallback(draft, name, course)):
            menu[name] += _serve(draft, name, course)
        for name, items in menu.items():
            if items and draft.resting[name].appetite > 1 and not draft.resting[name].hp.is_full:
                items += _serve(draft, name, course, seconds=True)
    for name, part in parts.items():
        parts[name] = part.but(
            **{c: tuple(menus[c].get(name, ())) for c in COURSES if getattr(part, c) is None}
        )
    _warn(draft, parts)


def _fullest_meals_first(draft: Draft, parts: Parts) -> list[str]:
    """Those who want a meal. When stock is short, food and drink must go to the same people."""
    supplies = draft.party.supplies
    left = {c: sum(draft.unclaimed(supplies, item) for item in to_hand(draft, supplies, c)) for c in COURSES}
    needs = {
        name: [c for c in COURSES if getattr(parts[name], c) is None and not _fallback(draft, name, c)]
        for name, sheet in draft.resting.items()
        if not sheet.is_robot
        and (draft.kind.name == "long" or not sheet.hp.is_full or sheet.exhaustion.value)
    }
    fed = set()
    for name in sorted(needs, key=lambda name: len(needs[name])):
        if () not in (parts[name].food, parts[name].drink) and all(left[course] for course in needs[name]):
            fed.add(name)
            left |= {course: left[course] - 1 for course in needs[name]}
    return sorted(needs, key=lambda name: name not in fed)


def _fallback(draft: Draft, name: str, course: Kind) -> int:
    """What someone's own pack offers: 0 for nothing, 1 for something harmful, 2 for something harmless."""
    own = to_hand(draft, draft.resting[name].pack, course)
    return max((1 if draft.party.item(item).side_effect else 2 for item in own), default=0)


def _serve(draft: Draft, name: str, course: Kind, *, seconds: bool = False) -> list[str]:
    """Harmless before harmful, and shared before their own. Seconds do no harm, and heal if they can."""
    stocks, about = (draft.party.supplies, draft.resting[name].pack), draft.party.item
    items = [item for stock in stocks for item in to_hand(draft, stock, course)]
    harmless = [item for item in items if not about(item).side_effect]
    choices = sorted(harmless, key=lambda item: not about(item).hp) if seconds else harmless or items
    return [draft.claim_by_default(name, item) for item in choices[:1]]


def _warn(draft: Draft, parts: Parts) -> None:
    hunger_counts = draft.kind.name == "long" and draft.party.house_rules.hunger != "ignored"
    for name, sheet in draft.resting.items():
        missed = [course for course in COURSES if not getattr(parts[name], course)]
        if missed and hunger_counts and not sheet.is_robot:
            stock = "supplies.Food+=1" if missed[0] == "food" else "supplies.Water+=1"
            message = f"{name} has no {listed(missed, 'or')}, and will gain Exhaustion"
            fix = f"Name some with {name}.{missed[0]}=ITEM, or stock up: set {stock}"
            draft.warn("hungry", f"{name}.{missed[0]}", f"{message}. {fix}")
        for course in COURSES:
            for item in dict.fromkeys(getattr(parts[name], course)):
                if harm := draft.party.item(item).side_effect:
                    message = f"{item_name(item)} gives {name} {harm}. To go without: {name}.{course}=none"
                    draft.warn("side_effect", f"{name}.{course}", message)
