ruleset: lantern
time: day 1 21:00
supplies: {Bread: 5}
characters:
  Odo: {vigor: 3/12, grit: 1, uses: {Lucky Coin: 0/1}}
  Perrin: {vigor: 6/8, grit: -1}
