party: {ruleset: srd5, house_rules: {edition: 2014}, characters: {Ana: {hp: 41, exhaustion: 3}}}
cases:
  - name: a fourth level brings HP down to the halved maximum
    run: [set Ana.exhaustion+=1]
    expect: {Ana.hp: 20, Ana.hp.max: 41}
  - name: HP that the same edit gives are kept
    run: [set Ana.exhaustion=4 Ana.hp=30]
    expect: {Ana.hp: 30}
  - name: nothing is halved in 2024
    party: {house_rules: {edition: 2024}}
    run: [set Ana.exhaustion=4]
    expect: {Ana.hp: 41}
