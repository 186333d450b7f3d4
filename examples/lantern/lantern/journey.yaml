days: 5
each_day:
  - damage: {everyone: 1d4}
  - time: "21:00"
  - rest: night
