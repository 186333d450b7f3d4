ruleset: contractors
name: The Cinder Ledger
time: day 1 21:00
supplies:
  Ration: 3
  Alcohol: 2
  Repair Supplies: 1
  Scrip: 60
characters:
  Corrow:
    hp: 6/22
    motivation: 18
    wounds: {cracked ribs: severe, split brow: simple}
    broken: [Tower Shield]
    reputation: {Lamplighters: 1}
    chances: {spirit: 35, dexterity: 45, critical_failure: 5}
  Ilsabet:
    hp: 11/14
    motivation: 41
    verbs: [mend, commune]
    chances: {spirit: 65, dexterity: 35, commune: 70, critical_failure: 5}
  Pell:
    hp: 10/16
    motivation: 27
    verbs: [shape]
    wounds: {left hand: maimed}
    broken: [Crank Lantern]
    uses: {Spare Fuse: 0/1}
    chances: {spirit: 40, dexterity: 50, shape: 70, critical_failure: 5}
  Tansy:
    hp: 15
    motivation: 50
    verbs: [move, conceal]
    chances: {spirit: 40, dexterity: 60, move: 70, conceal: 65, critical_failure: 5}
  Odo:
    hp: 9/18
    motivation: 33
    wounds: {burn: simple}
    pack: {Crystal Shard: 1, Alcohol: 1}
    chances: {spirit: 50, dexterity: 40, critical_failure: 5}
