"""A party and rule files for the tests of the page."""

PARTY = {"ruleset": "srd5", "characters": {"Ana": {"hp": "4/40"}, "Bo": {"hp": "10/20"}}}
OUR_TABLE = """\
# a private remark
name: Our table
sheet:
  chef: yes/no
party:
  fear: count
plan:
  place: [wilds, haven]
rests:
  week: {like: long, takes: 7d, needs: place == haven}
activities:
  whittle: {in: long, do: 'gain("Spoon", 1)'}
amounts:
  long_rest_hp: usual if place == haven else hp.max / 4
"""
LANTERN = """\
game: lantern
title: Lantern Road
sheet: {vigor: pool, grit: number, herbs: number}
rests:
  halt: {takes: 30m}
  night: {takes: 8h, every: 24h, activities: 1}
amounts:
  mending: 1d6 + grit
activities:
  sleep: {in: night, default: yes, do: vigor += mending}
  watch: {in: night}
  tend:
    with: {who: character}
    needs: {herbs > 0: it takes a knowledge of herbs}
    do: |
      check = d20 + herbs
      if check >= 15: who.vigor += 2d4
rules:
  wolves:
    in: night
    for: party
    secret: yes
    if: 1d6 == 1
    do: threat("Wolves!", warned=any(does("watch")))
"""


def files_of(table):
    with table.campaign() as campaign:
        return {name: file.text for name, file in campaign.rule_files().items()}
