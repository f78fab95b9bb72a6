export const game = `ruleset heist "Heist" version 1.2.0
parties Player, GM
points Nerve

option edge: number in 0..3 = 0

tiers Rank
  | name   | bonus |
  | Novice |     0 |
  | Expert |    +4 |
choices Skill: Lock Picking, Légèreté
effects Perk
  | name    | cost |
  | Quietly |    1 |
  | Quickly |    2 |

sheet Thief {
  name:  text = ""
  ranks: Rank per Skill = Novice
  level: number in 1..10 = 1
  luck:  number = 0
  armed: boolean = false
  likes: list of Skill = []
}

check attempt(actor: Thief, skill: Skill, dc: number, secret = false) {
  require dc <= 30 else "Nobody could do that."
  hide from Player when secret
  roll d20
  add actor.ranks[skill].bonus as "Rank"
  add actor.luck + edge as "Luck"
  against dc
  outcome Success when total >= dc
  outcome Failure otherwise
  offer retry "Try again" to Player costs 1 Nerve when outcome is Failure and not secret reveals then reroll
}

check loot(budget: number) {
  spend budget on Perk as perks to Player else "You have only {budget}."
}

check door(doors: list of number) {
  ask opened "Which door": one of doors to Player default first(doors)
  result number = opened
}

rule levels(crew: list of Thief) = sum(thief.level for each thief in crew)
rule echo(actor: Thief) = actor
rule width(span: range) = highest(span) - lowest(span)

example "An expert" {
  attempt(Thief(ranks: { LockPicking: Expert }), LockPicking, 15) rolling 11 gives outcome Success, total 15
  attempt(Thief(), LockPicking, 31) is refused "Nobody"
  chance that attempt(Thief(), LockPicking, 11) is Success equals 50%
}
`;

export const broken = `rule first = missing + 1
rule second = absent + 2
`;
