"""The rests of the fifth-edition System Reference Documents 5.1 and 5.2."""

from bedroll.engine import HOUR, RestKind, Ruleset, TimeOfDay
from bedroll.rulesets.srd5 import advice, foundry, rests
from bedroll.rulesets.srd5.plan import Plan
from bedroll.rulesets.srd5.sheet import Party

# The licence asks for these statements in these words.
ATTRIBUTION = (
    'This work includes material taken from the System Reference Document 5.1 ("SRD 5.1") by Wizards of '
    "the Coast LLC and available at https://dnd.wizards.com/resources/systems-reference-document. The "
    "SRD 5.1 is licensed under the Creative Commons Attribution 4.0 International License available at "
    "https://creativecommons.org/licenses/by/4.0/legalcode. "
    'This work includes material from the System Reference Document 5.2 ("SRD 5.2") by Wizards of the '
    "Coast LLC, available at https://www.dndbeyond.com/srd. The SRD 5.2 is licensed under the Creative "
    "Commons Attribution 4.0 International License, available at "
    "https://creativecommons.org/licenses/by/4.0/legalcode."
)

RULESET = Ruleset(
    name="srd5",
    title="Fifth edition (SRD)",
    credit=f"{ATTRIBUTION} Bedroll restates those rules in its own words, and is not affiliated with "
    "their publisher.",
    package=__name__,
    party=Party,
    plan=Plan,
    rests=(
        RestKind(
            "short",
            "Short Rest",
            "Hit Dice, pact slots and Arcane Recovery. It lasts an hour at the normal pace.",
            HOUR,
        ),
        RestKind(
            "long",
            "Long Rest",
            "HP, Hit Dice, spell slots and a level of Exhaustion. It lasts eight hours at the normal pace, "
            "once a day.",
            8 * HOUR,
        ),
    ),
    main_rest="long",
    health="hp",
    temporary_health="temp_hp",
    resolve=rests.resolve,
    steps=rests.steps,
    abandoned=rests.abandoned,
    length=rests.length,
    counts=rests.counts,
    wait=rests.wait,
    injuries=lambda sheet: sheet.exhaustion.value,
    stakes=advice.stakes,
    decisions=advice.decisions,
    moments={"dawn": TimeOfDay.read("06:00"), "dusk": TimeOfDay.read("18:00")},
    importers=(foundry.IMPORTER,),
    demo=("rest=short",),
    prompts={
        "NAME.spend.N": "The size of the Nth Hit Die to spend, such as `d10`, or `stop`",
        "NAME.hit_die.N": "What the Nth Hit Die shows",
        "NAME.song": "The Song of Rest die",
        "NAME.arcane_recovery": "Whether to use it, when an abandoned Long Rest counts as a Short one",
    },
    readings=(
        "By default the largest Hit Die is spent for as long as its average, with Constitution, would "
        "all go to healing. Nobody is asked at full HP, or for more than 100 dice in a rest.",
        "Only the best Song of Rest counts. It is heard in any rest in which Hit Dice are spent.",
        "The 24 hours of 2014 run from start to start. The gritty and epic paces set no wait between "
        "Long Rests.",
        "The hour that makes an abandoned 2024 Long Rest a Short Rest is a Short Rest's length at the "
        "table's pace.",
        "A rest that is resumed after an interruption ends on time. The GM rules on whether it was spoiled, "
        "and adds any extra hour to the clock afterwards.",
        "With `long_rest_hp: half`, a Long Rest heals half the maximum, rounded down. Hit Dice are spent "
        "before that, and come back after it.",
        "Dawn is at 06:00 and dusk at 18:00.",
    ),
)
