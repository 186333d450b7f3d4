name: Five days in the deep halls
days: 5
each_day:
  - time: "10:00"
  - damage: {everyone: 2d6}    # the morning's fight
  - rest: short
  - damage: {everyone: 1d6}    # the afternoon's, in which one of them bears the brunt
  - damage: {someone: 2d8}
  - time: "22:00"
  - rest: long                 # if they find a safe place to sleep
    chance: 60
