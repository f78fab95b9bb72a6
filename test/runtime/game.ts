export const game = `ruleset game "Game" version 1.2.0
parties Player, GM
points Grit

effects Flourish
  | name       | cost |
  | Very Quick |    1 |
  | Unseen     |    2 |

stacking
  | type | bonuses | penalties | cap |
  | Gear | highest | worst     |     |
  | Help | sum     | sum       |   3 |

sheet Hero {
  skill: number = 0
  grit:  number = 1
}

check attempt "Attempt"(hero: Hero, dc = 10, secret = false, tell = false) {
  hide from Player when secret
  show outcome to Player when tell
  roll d20
  add hero.skill as "Skill"
  against dc
  outcome Success when total >= dc
  outcome Failure otherwise
  offer retry "Try again" to Player costs 1 Grit from hero.grit up to 2 times
    when outcome is Failure and not secret reveals then reroll
  offer twist "A twist" to GM when outcome is Failure and secret then set hero.skill = 0
}

check team "Team"(members: list of Hero, secret = false) {
  let tries = attempt(member, secret: secret) for each member in members
  result successes = count(tries where it.outcome is Success)
}

check lead(members: list of Hero) {
  ask leader "Who leads?": one of members to Player default first(members)
  result skill = leader.skill
}

check flourish(budget: number) {
  spend budget on Flourish as bought to Player else "You earned only {budget}."
}

check stacked "*Stacked* <b>"(dc = 10) {
  roll d20
  add 1 as "Rope" type Gear
  add 2 as "[Picks](javascript:x) @everyone" type Gear
  add -1 as "Rust" type Gear
  add -3 as "Mud" type Gear
  add 2 as "Ada" type Help
  add 2 as "Bo" type Help
  against dc
  outcome Success when total >= dc
  outcome Failure otherwise
}

rule double(n: number) = 2 * n
`;
