ruleset: srd5
name: The Lantern Company
time: day 1 22:00
characters:
  Hesper:
    hp: 17/52
    con_mod: 3
    hit_dice: {d10: 4/5}
    uses:
      Second Wind: {current: 0, max: 3, partly: {short: 1}}
      Action Surge: {current: 0, max: 1, resets: short}
  Odo:
    hp: 14/27
    con_mod: 1
    hit_dice: {d6: 5}
    slots: {1: 2/4, 2: 1/3, 3: 1/2}
    arcane_recovery: 5
    uses:
      Wand of Sparks: {current: 2, max: 7, resets: dawn, regain: 1d6+1}
  Tamsin:
    hp: 20/33
    con_mod: 1
    exhaustion: 1
    hit_dice: {d8: 3/5}
    slots: {1: 1/4, 2: 3, 3: 0/2}
    song_of_rest: d6
    uses:
      Bardic Inspiration: {current: 1, max: 4, resets: short}
  Vesk:
    hp: 19/42
    temp_hp: 4
    con_mod: 2
    hit_dice: {d10: 1/2, d8: 3}
    slots: {1: 0/2}
    pact_slots: 0/2
    uses:
      Lay on Hands: 3/10
