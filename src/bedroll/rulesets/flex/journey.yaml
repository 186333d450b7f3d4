# A week in the marsh, with a skirmish each day.
days: 7
each_day:
  - rest: period
  - damage: {everyone: 2d6}
  - time: "22:00"
