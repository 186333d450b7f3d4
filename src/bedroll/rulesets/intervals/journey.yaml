# Five days in the wild, on Short Rests alone, with a fight each afternoon.
days: 5
each_day:
  - {rest: short, minutes: 120, characters: {everyone: guard}}
  - time: "15:00"
  - damage: {everyone: 3d10}
  - time: "22:00"
  - {rest: short, minutes: 60, characters: {everyone: guard}}
  - time: "06:00"
