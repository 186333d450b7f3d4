# A week under contract: a skirmish and a Breather each day, and a hunt before each night's Rest.
days: 7
each_day:
  - damage: {everyone: 1d8}
  - rest: breather
  - time: "21:00"
  - rest: camp
    characters:
      everyone: [forage, rest]
