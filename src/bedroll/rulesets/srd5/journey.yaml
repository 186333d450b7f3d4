# Five days in a dungeon: two fights a day, with a Short Rest between them.
days: 5
each_day:
  - time: "10:00"
  - damage: {everyone: 2d6}
  - rest: short
  - damage: {everyone: 2d6}
  - time: "22:00"
  - rest: long
