name: A week under contract
days: 7
each_day:
  - set: [supplies.Ration+=14, supplies.Alcohol+=2]  # provisions bought at the gate
    on_days: [1]
  - damage: {someone: 1d6}   # a skirmish
  - damage: {everyone: 1d4}  # a rockfall, about one day in four
    chance: 25
  - set: someone.wounds.gash=simple
    chance: 15
  - rest: breather
  - time: "21:00"
  - rest: camp
    watch_covered: true      # by the caravan's driver
