ruleset: intervals
name: The Barrow Road
time: day 1 22:00
supplies: {Whetstone: 2, Iron: 3, Leather: 1}
characters:
  Pim:
    health: 14/28
    energy: 8/24
    resolve: 1/5
    luck_mod: 3
    uses: {Second Wind: {current: 0, max: 1, resets: short}}
    flaws: {Sling: 1}
    chances:
      perception: 60
      investigation: 40
      gut: 55
      mental_save: {crit_pass: 5, pass: 40, half_pass: 15, fail: 35, crit_fail: 5}
  Sable:
    mage: true
    health: 15/22
    energy: 6/40
    resolve: 0/3
    luck_mod: 2
    uses: {Far Sight: 0/2}
    statuses: {Drained: long}
    chances:
      perception: 35
      investigation: 65
      gut: 45
      mental_save: {crit_pass: 15, pass: 50, half_pass: 15, fail: 15, crit_fail: 5}
  Odo:
    health: 11/44
    energy: 12/18
    resolve: 2/4
    luck_mod: -1
    flaws: {Halberd: 3, Breastplate: 1}
    statuses: {Grave Chill: extended}
    chances:
      perception: 40
      investigation: 25
      gut: 50
      mental_save: {crit_pass: 5, pass: 35, half_pass: 20, fail: 30, crit_fail: 10}
  Hesper:
    health: 24/30
    energy: 5/26
    resolve: 3/4
    luck_mod: 1
    statuses: {Winded: short}
    chances:
      perception: 70
      investigation: 45
      gut: 35
      mental_save: {crit_pass: 5, pass: 45, half_pass: 15, fail: 30, crit_fail: 5}
