ruleset: wasteland
name: The Salt Road
time: day 1 22:00
items:
  Tinned Beans: {kind: food, hp: 4}
  Roast Gecko: {kind: food, hp: 1d6+2}
  Ember Stew: {kind: food, hp: 2d6, buff: Warm Belly, improved: true}
  Clean Water: {kind: drink, hp: 2}
  Ditch Water: {kind: drink, side_effect: Gut Rot}
  Splint: {kind: medical}
  Rag Bandage: {kind: medical, quality: improvised, hp: 1d4}
  Pump Primer's Handbook: {kind: book}
supplies:
  Tinned Beans: 3
  Roast Gecko: 2
  Clean Water: 4
  Ditch Water: 3
  Scrap: 9
  Pump Primer's Handbook: 1
characters:
  Dutch:
    hp: 15/34
    luck: 2/5
    end_mod: 2
    per_mod: 1
    survival: 3
    perks: {Faster Healing: 1}
    limbs:
      torso: {threshold: 6/12}
      left_leg: {threshold: 0/8, injury: major}
    uses: {Adrenaline Rush: 0/1}
    damaged: [Pipe Rifle]
  Marrow:
    species: ghoul
    hp: 22/26
    int_mod: 3
    medicine: 4
    pack: {Splint: 1, Rag Bandage: 2, First Aid Kit: 1}
  Wren:
    hp: 19/24
    end_mod: -1
    int_mod: 3
    repair: 4
    pack: {Repair Kit charge: 2, Toolkit charge: 1}
  Brick:
    species: super_mutant
    hp: 20/52
    end_mod: 4
    int_mod: -2
    survival: 1
    limbs:
      right_arm: {threshold: 0/14, injury: minor}
    uses: {Rage: 0/2}
  Juniper:
    hp: 24/28
    exhaustion: 1
    end_mod: 1
    per_mod: 3
    survival: 5
    perks: {Scrounger: 1}
    pack: {Ember Stew: 1}
  Cogs:
    species: robot
    hp: 14/36
    per_mod: 2
    limbs:
      left_arm: {threshold: 0/10, injury: minor}
