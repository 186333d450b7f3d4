party:
  ruleset: srd5
  rules: [survival]
  time: day 1 08:00
  supplies: {Ration: 9, Water: 9}
  characters: {Ana: {hp: 30}}
files:
  road.yaml: "days: 3\neach_day:\n  - damage: {Ana: 2d1}\n  - time: '22:00'\n  - rest: long\n"
cases:
  - name: three days are travelled, and undone a day at a time
    run: [travel road.yaml --auto, undo]
    expect: {time: day 3 06:00, supplies.Ration: 7}
  - name: a journey ends with an account of each day
    run: [travel road.yaml --days 2 --auto --brief]
    says: [The journey ends at day 3 06:00, Ration 9 → 8, Ration 8 → 7]
  - name: a threat on the last night stops it, and a bare travel ends it
    run: [{waits: travel --days 1 threat_at=60 --auto}, resume --auto, travel, {refused: travel}]
    expect: {supplies.Ration: 8}
  - name: foraging waits for its dice
    run: [{waits: travel --days 1 --use forage}, travel -a Ana.forage=15 -a Ana.forage.2=4 -a Ana.forage.3=2]
    expect: {supplies.Ration: 12, supplies.Water: 10}
  - name: a journey is given up
    run: [{waits: travel --days 5 --use Ana=forage}, {refused: travel road.yaml}, travel --give-up, travel road.yaml]
    expect: {time: day 4 06:00}
  - name: days with no file are simulated too
    run: [simulate --days 3 --use forage --runs 30]
    says: [3 days]
