"""Feeds random text to the rule-file reader and checker: `python tools/fuzz.py SECONDS [FIRST_SEED]`.

Any text must give a ruleset or one of Bedroll's own errors, and a ruleset must play or be refused likewise.
Each input comes from its seed alone, so `fuzz.text(seed)` gives a failing one again.
"""

import itertools
import re
import sys
import time
import traceback
from collections import Counter
from functools import cache
from pathlib import Path
from random import Random

from bedroll import Campaign, rulesets
from bedroll.engine.party.sheets import RuleText
from bedroll.rulefiles.format.reading import is_whole_game
from bedroll.schema.errors import BedrollError

ROOT = Path(__file__).parent.parent
SLOW = 2  # seconds of CPU for one input
TOKEN = re.compile(r"\w+|\s+|.")
ODD = (
    *"()[]{}:,.|>-+*/=<!&#%@?'\"\\`\t\n\r\0\ufeff\u2028\ud800é²٣İ🎲",
    *("", ": ", "- ", "\n  ", "---", "&a ", "*a", "<<", "!!set ", "~", "null", "[]", "{}", '""', "{{", "**"),
    *("0", "-1", "0.5", "1e999", "1j", "0x10", "1_0", "9" * 30, "1000000", "d0", "0d6", "101d6", "366d"),
    *("None", "lambda", "for", "while", "import", "pass", "...", "b''", "f'{hp}'", "__class__", "model_x"),
    *("everyone", "someone", "me", "usual", "party", "supplies", "rest", "main", "off", "each", "copy"),
)

GAME = """\
game: trial
temporary_health: guard
sheet: {hp: pool, guard: count, luck: number, cook: yes/no}
party: {fear: count}
rests: {night: {takes: 8h, activities: 1}}
"""
PARTY = {
    "time": "day 1 22:00",
    "supplies": {"Ration": 1},
    "characters": {"Ana": {"hp": "2/6", "cook": True}, "Bo": {"hp": "4/5", "luck": 1, "guard": 1}},
}


class Writer:
    """Writes small rule files for `GAME`. They have few enough dice to try every throw."""

    def __init__(self, random, dice=4):
        self.random, self.dice = random, dice
        self.is_personal, self.names = True, []

    def one(self, *options):
        option = self.random.choice(options)
        return option() if callable(option) else option

    def die(self):
        self.dice -= 2 if self.is_personal else 1
        return self.one("d2", "d3", "highest(2d2)", "faces(2d2, 1)", "dice(1, 2)") if self.dice >= 0 else "2"

    def number(self, depth=2):
        own = ("hp", "hp.missing", "luck", "guard", "at_start(hp)", "bonus") if self.is_personal else ()
        shared = ("1", "3", "party.fear", "supplies.Ration", "total(luck)", "best(hp)", "count(hp.missing)")
        if not depth or self.random.random() < 0.5:
            return self.one(*own, *shared, *self.names * 3, *[self.die] * 6)
        a, b = self.number(depth - 1), self.number(depth - 1)
        forms = (f"({a} + {b})", f"({a} - {b})", f"{a} * {b}", f"({a} / 2 + {b})", f"min({a}, {b})")
        return self.one(*forms, lambda: f"({a} if {self.condition()} else {b})")

    def condition(self):
        def compared():
            return f"{self.number(1)} {self.one('<', '>=', '==', '!=')} {self.number(0)}"

        own = ("cook", 'has("Cold")', 'spend("Ration", 1)', 'does("tend")') if self.is_personal else ()
        return self.one(*own, "any(hp < 3)", lambda: f"not {compared()} or {compared()}", *[compared] * 6)

    def change(self):
        whose = self.one("everyone.", "someone.", *[""] * 4 * self.is_personal)
        target = self.one("party.fear", *(whose + each for each in ("hp", "hp", "luck", "guard")))
        self.dice -= 2 * bool(whose)
        return f"{target} {self.one('+=', '+=', '-=', '=')} {self.number()}"

    def block(self, depth=2):
        lines, outer = [], list(self.names)
        for _ in range(self.random.randint(1, 2)):
            kind = self.random.random()
            if kind < 0.25:
                name = f"n{len(self.names)}"
                lines.append(f"{name} = {self.one(self.die, self.number)}")
                self.names.append(name)
                lines.append(f"if {name} > 1: {self.change()}")
            elif kind < 0.5 and depth:
                for head in (f"if {self.condition()}:", "else:")[: self.random.randint(1, 2)]:
                    lines += [head, *(f"  {line}" for line in self.block(depth - 1))]
            else:
                others = ('everyone.add("Cold")', 'gain("Ration", 1)', 'roll_on("omen")')
                lines.append(self.one(*others, *[self.change] * 9))
        self.names = outer
        return lines

    def entry(self, name, *keys):
        self.is_personal = "for: party" not in keys
        block = self.block()
        if "at: '03:00'" in keys:  # it cannot ask about a rest
            block = [line.replace("at_start(hp)", "hp").replace('does("tend")', "cook") for line in block]
        elif name == "raid":
            block.append(f"if {self.condition()}: threat(minute=200 * {self.die()})")
        lines = [*keys, "do: |", *(f"  {line}" for line in block)]
        return f"  {name}:\n" + "".join(f"    {line}\n" for line in lines)

    def file(self):
        text = "amounts: {bonus: luck + 1}\ntables:\n  omen:\n    roll: party.fear\n"
        text += "    rows: {0-: Calm, 1+: {text: Dread, do: party.fear -= 1}}\nrules:\n"
        for name in self.one(["one"], ["one", "two"], ["raid", "two"]):
            when = self.one((), (), ("at: '03:00'",), ("on: threat",)) if name == "two" else ()
            whose, secret = self.one((), ("for: party",)), self.one((), (), ("secret: yes",))
            text += self.entry(name, *when, *whose, *secret)
        tend = self.one("  tend: {}\n", lambda: self.entry("tend", "default: cook"))
        return f"{text}activities:\n{tend}"


@cache
def corpus():
    pages = (ROOT / "docs" / f"{name}.md" for name in ("house-rules", "cookbook", "add-your-game"))
    blocks = (re.findall(r"```yaml\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL) for page in pages)
    shipped = filter(None, map(rulesets.shipped, (*rulesets.names(), *rulesets.packs())))
    return [*itertools.chain(*blocks), *(each.text for each in shipped)]


def text(seed):
    """A real or generated file, with a few words or lines dropped, repeated or swapped for others."""
    random = Random(seed)
    written = GAME + Writer(random, dice=99).file() if seed % 3 == 0 else random.choice(corpus())
    for _ in range(random.choice((0, 1, 1, 1, 2, 3, 8))):
        split = TOKEN.findall if random.random() < 0.8 else lambda whole: whole.splitlines(keepends=True)
        parts, others = split(written) or [""], split(random.choice(corpus()))
        place = random.choice([at for at, part in enumerate(parts) if part.strip()] or [0])
        alike = [each for each in parts if each[:1].isalpha() == parts[place][:1].isalpha()]
        new = random.choice(random.choice((ODD, others, alike, alike)))
        parts[place] = random.choice((new, new, new, new, "", parts[place] + new, new * 40))
        written = "".join(parts)
    return written


def attempt(written):
    """How far a text gets. Any error but Bedroll's own is raised."""
    reached = "refused"
    try:
        is_game = is_whole_game(file := RuleText("fuzz.yaml", written))
        ruleset = rulesets.composed(None if is_game else "srd5", (file,))
        reached = "accepted"
        characters = {name: {ruleset.health: "3/9"} for name in ("Ana", "Bo")}
        files = {"ruleset": written} if is_game else {"ruleset": "srd5", "rules": [written]}
        campaign = Campaign.new({**files, "characters": characters}, seed=1)
        for kind in ruleset.kinds:
            if campaign.rest(kind, auto=True, override=True).rest:
                campaign.abandon()
        return "played"
    except BedrollError:
        return reached


def main(seconds, first=0):
    end, counts, seen = time.monotonic() + seconds, Counter(), set()
    for seed in itertools.takewhile(lambda _: time.monotonic() < end, itertools.count(first)):
        began = time.process_time()
        try:
            counts[attempt(text(seed))] += 1
        except Exception as error:
            counts["crashed"] += 1
            if (where := traceback.extract_tb(error.__traceback__)[-1][:2]) not in seen:
                seen.add(where)
                print(f"seed {seed}:", *traceback.format_exception(error, limit=-3), flush=True)
        if (took := time.process_time() - began) > SLOW:
            counts["slow"] += 1
            print(f"seed {seed} took {took:.1f} s", flush=True)
    print(f"{counts.total() - counts['slow']:,} inputs: {dict(counts)}")
    return bool(counts["crashed"] or counts["slow"])


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
