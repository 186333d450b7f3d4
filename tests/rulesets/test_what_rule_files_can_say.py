"""The house rules that tables ask for, each written as a rule file and played with scripted dice."""

from fractions import Fraction
from textwrap import dedent

import pytest
from rulesets.scripted import Game

from bedroll.schema.documents.document import parse_yaml

HURT = {"hp": "2/40", "con_mod": 2, "hit_dice": {"d8": 5}}


def table(file, characters=None, ruleset="srd5", **party):
    characters = characters or {"Ana": HURT}
    return Game(
        ruleset,
        characters,
        rules=[{"name": "ours"} | parse_yaml(dedent(file)).data],
        time="day 1 08:00",
        **party,
    )


def test_a_quarter_of_the_maximum():
    game = table("amounts: {long_rest_hp: hp.max / 4}").rest("long")
    assert game["Ana.hp"] == 12
    assert "[house rule]" in game.told


def test_constitution_times_level():
    game = table(
        "{sheet: {level: number}, amounts: {long_rest_hp: con_mod * level}}", {"Ana": HURT | {"level": 4}}
    )
    assert game.rest("long")["Ana.hp"] == 10


def test_a_doubled_hit_die_for_one_hero():
    one = HURT | {"hit_dice": {"d8": 1}}
    game = table(
        "{sheet: {charm: yes/no}, amounts: {hit_die_healing: usual * 2 if charm else usual}}",
        {"Ana": one | {"charm": True}, "Bo": one},
    ).rest("short", "Ana.hit_die.1=3 Bo.hit_die.1=3")
    assert game["Ana.hp", "Bo.hp"] == (12, 7)
    assert {line.who for line in game.report.lines if line.basis == "house_rule"} == {"Ana"}


def test_the_better_of_two_hit_dice():
    game = table("amounts: {hit_die_healing: 'max(usual, usual)'}", {"Ana": HURT | {"hit_dice": {"d8": 1}}})
    assert game.campaign.odds("short").chance("Ana.hp", 12) == Fraction(15, 64)
    assert game.rest("short", "Ana.hit_die.1=3 Ana.hit_die.1.2=7")["Ana.hp"] == 11


def test_two_hit_dice_a_rest():
    assert table("amounts: {short_rest_dice_to_spend: 2}").rest("short")["Ana.hit_dice.d8"] == 3


def test_two_short_rests_a_day():
    game = table("""
        sheet: {naps: count}
        rests:
          short: {needs: {naps < 2: two Short Rests a day}}
        rules:
          count naps: {in: short, do: naps += 1}
          new day: {at: "00:00", do: naps = 0}
    """)
    assert "two Short Rests a day" in game.rest("short").rest("short").refusal("short")
    assert game.rest("short", at="06:00")["Ana.naps"] == 1


def test_no_fourth_short_rest_in_a_row():
    game = table("""
        sheet: {naps: count}
        rests:
          short: {needs: {naps < 3: it is time for a Long Rest}}
        rules:
          count naps: {in: short, do: naps += 1}
          slept: {in: long, do: naps = 0}
    """)
    assert "time for a Long Rest" in game.rest("short").rest("short").rest("short").refusal("short")
    assert game.rest("long").rest("short")["Ana.naps"] == 1


def test_a_rest_that_costs_a_ration():
    file = """
        rules:
          supper:
            in: long
            after: exhaustion
            do: |
              if not spend("Ration", 1): exhaustion += 1
    """
    game = table(file, {"Ana": HURT, "Bo": HURT}, supplies={"Ration": 1}).rest("long")
    assert game["supplies.Ration", "Ana.exhaustion", "Bo.exhaustion"] == (0, 0, 1)


def test_slots_only_up_to_a_level():
    file = """
        rules:
          slots:
            in: long
            do: |
              slots[1] = slots[1].max
              slots[2] = slots[2].max
    """
    game = table(file, {"Ana": HURT | {"slots": {1: "0/4", 3: "0/2"}}}).rest("long")
    assert game["Ana.slots.1", "Ana.slots.3"] == (4, 0)


def test_a_week_in_town():
    game = table("""
        plan: {place: [wilds, town]}
        rests:
          week: {like: long, takes: 7d, needs: place == town}
    """)
    assert "place" in game.refusal("week")
    assert game.rest("week place=town")["Ana.hp", "time"] == (40, "day 8 08:00")


def test_a_rough_night_that_gives_half():
    game = table("""
        rests:
          rough: {like: long}
        amounts:
          long_rest_hp: usual / 2 if rest == rough else usual
    """)
    assert game.rest("rough")["Ana.hp"] == 22
    assert "16 hours" in game.refusal("long")


def test_a_rest_of_any_length():
    game = table("""
        plan: {stay: {type: duration, default: 1h}}
        rests:
          doze: {takes: stay}
        rules:
          dozing: {in: doze, do: hp += hours}
    """)
    assert game.rest("doze stay=5h")["Ana.hp", "Ana.hit_dice.d8", "time"] == (7, 5, "day 1 13:00")


def test_a_cooks_extra_die():
    file = """
        sheet: {chef: yes/no}
        rules:
          meal: {in: short, if: any(chef) and hit_dice < at_start(hit_dice), do: hp += 1d8}
    """
    game = table(file, {"Ana": HURT | {"hit_dice": {"d8": 1}}, "Bo": {"hp": "2/9", "chef": True}})
    assert game.rest("short", "Ana.hit_die.1=1 Ana.meal=7")["Ana.hp", "Bo.hp"] == (12, 2)


def test_exhaustion_shed_on_a_short_rest():
    tired = {"hp": 9, "exhaustion": 2}
    file = "{sheet: {tireless: yes/no}, amounts: {short_rest_exhaustion: 1 if tireless else usual}}"
    game = table(file, {"Ana": tired | {"tireless": True}, "Bo": tired}).rest("short")
    assert game["Ana.exhaustion", "Bo.exhaustion"] == (1, 2)


def test_sleeping_in_armour():
    file = """
        plan: {each: {in_armor: yes/no}}
        amounts:
          long_rest_dice_regained: max(1, hit_dice.max / 4) if in_armor else usual
          long_rest_exhaustion: 0 if in_armor else usual
    """
    worn = {"hp": 9, "exhaustion": 1, "hit_dice": {"d8": "0/8"}}
    game = table(file, {"Ana": worn, "Bo": worn}).rest("long Ana.in_armor=yes")
    assert game["Ana.hit_dice.d8", "Ana.exhaustion", "Bo.hit_dice.d8", "Bo.exhaustion"] == (2, 1, 8, 0)


def test_counters_that_empty_or_go_to_a_value():
    file = """
        sheet: {stress: count, hope: count}
        rules:
          unwind:
            in: main
            do: |
              stress = 0
              hope = 2
    """
    game = table(file, {"Ana": {"life": 9, "stress": 4, "hope": 5}}, "flex").rest()
    assert game["Ana.stress", "Ana.hope"] == (0, 2)


def test_the_gms_own_pool():
    file = """
        party: {fear: {type: pool, default: 0/12}}
        rules:
          dread: {in: camp, for: party, do: party.fear += 1d4}
    """
    assert table(file, {"Ana": {"hp": 9}}, "contractors").rest("camp", "dread=3")["party.fear"] == 3


def test_progress_over_many_rests():
    file = """
        sheet: {projects: pools}
        activities:
          work: {in: long, with: {project: projects}, do: project += 2}
    """
    game = table(file, {"Ana": {"hp": 9, "projects": {"Map": "0/3", "Bow": "0/9"}}})
    for _ in range(3):
        game.rest("long Ana=work", at="+16h")
    assert game["Ana.projects.Map", "Ana.projects.Bow"] == (3, 2)


@pytest.mark.parametrize(("roll", "hp"), [(20, 18), (10, 10), (9, 2), (1, 1)])
def test_four_degrees_of_success(roll, hp):
    game = table("""
        rests: {pause: {takes: 10m}}
        rules:
          patch:
            in: pause
            do: |
              check = d20 + con_mod
              if check >= 22: hp += 16
              elif check >= 12: hp += 8
              elif check <= 3: hp -= 1
    """)
    assert game.rest("pause", f"Ana.patch={roll}")["Ana.hp"] == hp


@pytest.mark.parametrize(("faces", "hp"), [("6,6,1", 7), ("6,2,1", 5), ("4,5,1", 4), ("1,2,3", 3)])
def test_a_pool_of_dice_read_by_its_highest_face_and_its_sixes(faces, hp):
    game = table("""
        rests: {pause: {takes: 10m}}
        rules:
          recover:
            in: pause
            do: |
              pool = dice(3, 6)
              if faces(pool, 6) >= 2: hp += 5
              elif highest(pool) == 6: hp += 3
              elif highest(pool) >= 4: hp += 2
              else: hp += 1
    """)
    assert game.campaign.odds("pause").chance("Ana.hp", 7) == Fraction(16, 216)
    assert game.rest("pause", f"Ana.recover={faces}")["Ana.hp"] == hp


def test_one_die_against_two_others():
    game = table("""
        rests: {pause: {takes: 10m}}
        rules:
          camp:
            in: pause
            do: |
              score = d6 + con_mod
              against = 2d10
              if score > highest(against): hp += 2
              elif score > lowest(against): hp += 1
    """)
    assert game.rest("pause", "Ana.camp=4 Ana.camp.2=5,6")["Ana.hp"] == 3


def test_a_choice_after_the_roll():
    game = table("""
        rests: {pause: {takes: 10m}}
        rules:
          second wind:
            in: pause
            do: |
              rolled = d6
              if choose("Into which?", "hp", "temp") == "hp": hp += rolled
              else: temp_hp += rolled
    """).rest("pause", "'Ana.second wind=4'", auto=False)
    assert game.resume(answers="'Ana.second wind.2=temp'")["Ana.hp", "Ana.temp_hp"] == (2, 4)


@pytest.mark.parametrize(
    ("ruleset", "health", "plan"),
    [
        ("srd5", "hp", "short"),
        ("wasteland", "hp", "short"),
        ("intervals", "health", "short minutes=30 Ana.into=health"),
        ("contractors", "hp", "breather"),
    ],
)
def test_healing_an_ally(ruleset, health, plan):
    file = f"""
        activities:
          tend: {{in: {plan.split()[0]}, with: {{who: character}}, do: who.health += 2d4}}
    """
    game = table(file, {"Ana": {health: "2/40"}, "Bo": {health: 9}}, ruleset)
    block = " Ana.block.1=1" if ruleset == "intervals" else ""
    game.rest(f"{plan} Bo=tend:Ana", f"Bo.tend=3,4{block}")
    assert game[f"Ana.{health}"] == 9 + bool(block)


def test_a_bonus_when_two_do_the_same_thing():
    file = """
        sheet: {hope: count}
        activities:
          prepare: {in: long, do: 'hope += 2 if count(does("prepare")) >= 2 else 1'}
    """
    game = table(file, {"Ana": HURT, "Bo": HURT}).rest("long Ana=prepare")
    assert game.rest("long Ana=prepare Bo=prepare", at="+16h")["Ana.hope", "Bo.hope"] == (3, 2)


def test_the_best_skill_in_camp():
    file = "amounts: {recovery: usual + best(survival)}"
    game = table(file, {"Ana": {"hp": "1/40"}, "Bo": {"hp": 9, "survival": 3}}, "wasteland")
    assert game.rest("long place=town", "Ana.recovery=5")["Ana.hp"] == 9


def test_an_hours_immunity():
    file = """
        rests: {pause: {takes: 10m, activities: 1}}
        activities:
          treat:
            with: {who: character}
            needs: {'not who.has("Treated")': they were treated within the hour}
            do: |
              who.hp += 3
              who.add("Treated", until="+1h")
    """
    game = table(file, {"Ana": HURT, "Bo": HURT}).rest("pause Bo=treat:Ana")
    assert "within the hour" in game.refusal("pause Bo=treat:Ana")
    assert game.rest("pause Bo=treat:Ana", at="09:00")["Ana.hp"] == 8
