ruleset: flex
name: The Glass Marsh
time: day 1 22:00
characters:
  Kessa:
    life: 9/30
    power: 2/12
    ps_die: d8
    ms_die: d6
    boosts: 0
    base_boosts: 2
    uses: {Surge: 0/2}
    deficiencies:
      Marsh Cough: {points: 2, effect: cannot move quietly}
      Wrenched Shoulder: {points: 7, effect: no two-handed weapons}
  Tor:
    life: 21/38
    ps_die: d12
    ms_die: d4
    boosts: 4
    base_boosts: 2
    uses: {Shield Wall: 1/3}
    deficiencies:
      Cracked Ribs: 5
      Leech Bites: 1
      Fear of Deep Water: 9
      Ringing Ears: 3
  Ilvane:
    life: 14/20
    power: 5/24
    ps_die: d4
    ms_die: d12
    boosts: 1
    base_boosts: 3
    deficiencies:
      Spell Burn: {points: 8, effect: each spell costs 1 more power}
      Dazzled: {effect: poor night sight until the new moon}
  Bram:
    life: 24
    power: 6/8
    ps_die: d6
    ms_die: d8
    boosts: 2
    base_boosts: 2
