# Five days in the wild, where a fight is followed by Short Rests and nothing longer.
days: 5
each_day:
  - damage: {everyone: 4d10}
  - time: "12:00"
  - {rest: short, minutes: 60}
  - time: "22:00"
  - {rest: short, minutes: 120}
