party: {ruleset: lantern.yaml, time: day 1 21:00}
files:
  lantern.yaml: |
    game: lantern
    title: Lantern Road
    sheet: {vigor: pool, grit: number, herbs: number}
    party: {dread: {type: pool, default: 0/6}}
    rests:
      halt: {takes: 30m}
      night: {takes: 8h, every: 24h, activities: 1}
    activities:
      sleep: {in: night, default: yes, do: vigor += 1d6 + grit}
      watch: {in: night}
      tend:
        with: {who: character}
        needs: {herbs > 0: it takes a knowledge of herbs}
        do: |
          check = d20 + herbs
          if check >= 15: who.vigor += 2d4
          elif check <= 5: who.vigor -= 1
    actions:
      snack:
        do: |
          if spend("Bread"): vigor += 2
    rules:
      dark:
        in: night
        for: party
        if: not any(does("watch"))
        do: party.dread += count(vigor.missing > 0)
  table.yaml: |
    name: Our table
    games: srd5
    sheet: {chef: yes/no}
    plan: {place: [wilds, haven]}
    rests:
      week: {like: long, takes: 7d, needs: place == haven}
    amounts:
      long_rest_hp: usual if place == "haven" else hp.max / 4
    rules:
      chef's meal:
        in: short
        if: any(chef) and hit_dice < at_start(hit_dice)
        do: hp += 1d8
      recuperate: {in: week, do: exhaustion = 0}
cases:
  - name: a game from a file, with real dice
    party: {characters: {Odo: {vigor: 3/12, grit: 1}, Perrin: {vigor: 6/8, herbs: 2}}}
    run: ["rest night Perrin=tend:Odo --auto -a Odo.sleep=2 -a Perrin.tend=13 -a Perrin.tend.2=1,2"]
    expect: {Odo.vigor: 9, Perrin.vigor: 6, party.dread: 2, time: day 2 05:00}
  - name: its odds are exact
    party: {characters: {Odo: {vigor: 3/12}, Perrin: {vigor: 8, herbs: 2}}}
    run: ["odds night Odo=watch Perrin=tend:Odo --json"]
    chances: {Odo.vigor: {2: 3/20, 3: 9/20, 5: 1/40, 8: 1/10}}
  - name: needs and limits refuse, with the reason
    party: {characters: {Odo: {vigor: 3/12}}}
    run: [rest --auto, {refused: rest night --auto}, {refused: "rest night --at 21:00 Odo=tend --auto"}]
    says: [knowledge of herbs]
  - name: an action between rests
    party: {supplies: {Bread: 1}, characters: {Odo: {vigor: 3/12, pack: {Bread: 1}}}}
    run: [use Odo snack]
    expect: {Odo.vigor: 5, Odo.pack.Bread: 0, supplies.Bread: 1}
  - name: an amount follows tonight's place
    party: {ruleset: srd5, rules: [table.yaml], characters: {Ana: {hp: 2/43}}}
    run: [rest long --auto]
    expect: {Ana.hp: 12}
    says: [house rule]
  - name: a third rest, like the long one
    party: {ruleset: srd5, rules: [table.yaml], characters: {Ana: {hp: 2/43, exhaustion: 3, slots: {1: 0/2}, uses: {Rage: 0/2}}}}
    run: [{refused: rest week --auto}, rest week place=haven --auto]
    expect: {Ana.hp: 43, Ana.exhaustion: 0, Ana.slots.1: 2, Ana.uses.Rage: 2, time: day 8 21:00}
  - name: the cook's die goes to those who spent Hit Dice
    party: {ruleset: srd5, rules: [table.yaml], characters: {Ana: {hp: 2/43, hit_dice: {d8: 1/1}}, Bo: {hp: 2/9, chef: yes}}}
    run: ["rest short --auto -a Ana.hit_die.1=5 -a \"Ana.chef's meal=7\""]
    expect: {Ana.hp: 14, Bo.hp: 2}
  - name: rules are added to a running campaign, and taken away
    party: {ruleset: srd5, characters: {Ana: {hp: 2/43}}}
    run: [rules add table.yaml, rest long --auto, undo 2, {refused: rest week place=haven --auto}, rest long --auto]
    expect: {Ana.hp: 43}
  - name: a Hit Die's healing, a cap on them, and a rule that is off
    party: {ruleset: srd5, rules: [hard.yaml], characters: {Ana: {hp: 2/90, temp_hp: 4, con_mod: 1, charm: yes, hit_dice: {d10: 5/5}}}}
    files:
      hard.yaml: |
        sheet: {charm: yes/no}
        amounts:
          hit_die_healing: usual * 2 if charm else usual
          short_rest_dice_to_spend: 2
          long_rest_hp: 0
        rules: {temp_hp: off}
    run: [rest short --auto -a Ana.hit_die.1=3 -a Ana.hit_die.2=6, rest long --auto]
    expect: {Ana.hp: 24, Ana.temp_hp: 4}
  - name: a Wasteland activity takes the place of sleep
    party: {ruleset: wasteland, rules: [still.yaml], supplies: {Food: 1, Water: 1}, characters: {Ana: {hp: 1/40, survival: 2}}}
    files:
      still.yaml: |
        activities:
          distil:
            in: long
            do: gain("Water", 1d4 + survival)
    run: [rest long place=town Ana=distil --auto -a Ana.distil=3 -a Ana.recovery=8]
    expect: {supplies.Water: 5, Ana.hp: 9}
  - name: a rule by the clock, and a table
    party: {ruleset: srd5, rules: [daily.yaml], supplies: {Oats: 2}, characters: {Ana: {hp: 9}}}
    files:
      daily.yaml: |
        party: {sky: text}
        rules:
          feed the mule:
            at: "06:00"
            for: party
            do: |
              if not spend("Oats"): party.sky = roll_on("omens")
        tables:
          omens:
            roll: 2d1
            rows: {1-2: {text: Crows, do: everyone.hp -= 1}, 3+: Nothing}
    run: [time +3d]
    expect: {supplies.Oats: 0, party.sky: Crows, Ana.hp: 8}
  - name: a mistake has its line and the nearest name
    party: {ruleset: srd5, characters: {Ana: {hp: 9}}}
    files:
      typo.yaml: |
        rules:
          nap:
            in: short
            do: hp += con_mdo
    run: [{refused: rules add typo.yaml}]
    says: [line 4, con_mod]
  - name: a file is not Python
    party: {ruleset: srd5, characters: {Ana: {hp: 9}}}
    files:
      python.yaml: |
        rules:
          nap:
            in: short
            do: hp += len(open("party.json").read())
    run: [{refused: rules add python.yaml}]
    says: [line 4]
