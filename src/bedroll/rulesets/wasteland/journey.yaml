name: A week in the wastes
days: 7
each_day:
  - damage: {someone: 2d6}   # a skirmish
  - damage: {everyone: 1d6}  # a dust storm, about one day in four
    chance: 25
  - set: someone.limbs.left_leg.injury=minor
    chance: 20
  - set: [supplies.Food+=6, supplies.Water+=6]  # a ruin worth searching
    chance: 80
  - time: "22:00"
  - rest: long
