# To change this pack: bedroll rules show downtime > downtime.yaml, edit it, and add that file.
# All of it is [ours].
name: downtime
about: Days or weeks in town, in which each character works, relaxes or gets on with a project.

sheet:
  projects: {type: pools, about: "Long tasks, in days done and days needed, such as `{Elvish: 0/250}`."}

show: {progress: projects}

plan:
  stay: {type: duration, default: 7d, in: downtime, about: How long the party stays. Only whole days count.}

settings:
  money: {type: text, default: Gold, about: The item that is money.}
  wage: {type: count, default: 2, about: "What a day's work earns [ours]."}
  keep_cost: {type: count, default: 1, about: "What a day's bed and board cost [ours]."}
  project_cost: {type: count, default: 1, about: "What a day on a project costs, for teachers and materials [ours]."}
  stay_heals: {type: yes/no, about: "A stay fills health, whatever the main rest would give [ours]."}

rests:
  downtime:
    like: main  # so it also gives all that the game's main rest does, once
    takes: stay
    every: 0m  # it can begin at any time after the last rest
    about: A stay of some days, with one activity each. It ends with all that the main rest gives.
    warn:
      days < 1: The stay is shorter than a day, so nobody earns or pays anything.

amounts:
  whole_days: floor(days)

activities:
  work:
    in: downtime
    about: Earn a wage for each day.
    default: yes
    do: gain(money, wage * whole_days)
  project:
    in: downtime
    about: Add the days to a project, and pay for each.
    with: {task: {type: projects, about: "Which project. Default: the first that is unfinished."}}
    needs:
      task.missing > 0: it is finished
      pack[money] + supplies[money] >= project_cost: there is no {money} to pay for it
    do: |
      worked = min(whole_days, task.missing)
      if project_cost > 0 and pack[money] + supplies[money] < project_cost * worked:
        worked = floor((pack[money] + supplies[money]) / project_cost)
        say("can pay for only {worked} of the days")
      if spend(money, project_cost * worked):
        task += worked
      if task.missing == 0:
        say("has finished {task}!")
  relax:
    in: downtime
    about: Do nothing much, and enjoy it.

rules:
  # Rules play after activities, so a wage can pay for the keep.
  keep:
    in: downtime
    about: Each pays for bed and board, from their pack or else the supplies.
    do: |
      if not spend(money, keep_cost * whole_days):
        say("owes {keep_cost * whole_days} {money} for their keep")
  long stay:
    in: downtime
    about: Health fills, if the setting stay_heals is on.
    if: stay_heals
    do: health += health.missing
