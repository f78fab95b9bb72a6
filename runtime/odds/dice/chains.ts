// Dice that roll again: rerolls and explosions.
import { matches } from "../../dice.ts";
import { fail } from "../../errors.ts";
import type { Comparison } from "../../format.ts";
import type { Weight } from "../weights/arithmetic.ts";
import { type Scales, type Spread, spreadOf } from "../weights/scales.ts";
import type { Group } from "./faces.ts";
import { boundsOf, sumOfMany } from "./sums.ts";

type Die = Spread<number>;
type Worth = (value: number) => number;

/** One modifier's chain. A die starts it by its value, and it goes on by the faces of `raw`. */
export class Chain {
  readonly isHot: (value: number) => boolean;

  constructor(
    private readonly scales: Scales,
    private readonly raw: Die,
    compare: Comparison,
    target: number,
  ) {
    this.isHot = (value) => matches(value, compare, target);
  }

  rerolled(die: Die, once: boolean): Die {
    if (!die.values.some(this.isHot)) return die;
    const fresh = once ? this.raw : this.cold();
    return this.scales.follow(die, (value) => (this.isHot(value) ? fresh : this.scales.certain(value)));
  }

  /** What a die and its extra dice are worth together, but for a tail of at most `tail`. */
  summed(die: Die, tail: number, worth: Worth, extraWorth: Worth): Die {
    const { scales } = this;
    const longer = (first: Die, rest: Die, count: Worth): Die =>
      scales.follow(first, (value) => {
        if (!this.isHot(value)) return scales.certain(count(value));
        const own = count(value);
        scales.budget.spend(rest.values.length);
        return spreadOf(
          rest.values.map((more) => own + more),
          rest,
        );
      });
    let extras = scales.lost<number>("rest");
    if (die.values.some(this.isHot)) {
      for (let depth = this.depthFor(tail); depth > 0; depth--) extras = longer(this.raw, extras, extraWorth);
    }
    return longer(die, extras, worth);
  }

  /** The total of a whole pool. With fractions, it lists no total that a tail which was cut off could also make. */
  total({ count, die }: Group, tail: number, worth: Worth, extraWorth: Worth): Die {
    const { scales, raw } = this;
    const least = (some: Die, hot: boolean, count: Worth): number =>
      boundsOf(some.values.filter((value) => this.isHot(value) === hot).map(count))[0];
    const stride = least(raw, true, extraWorth);
    for (let each = tail / count; ; each *= tail ** 0.25) {
      const one = this.summed(die, each, worth, extraWorth);
      if (!scales.math.isExact || !one.rest || stride <= 0 || die.rest) return sumOfMany(scales, one, count);
      const lowestCut = least(die, true, worth) + this.depthFor(each) * stride + least(raw, false, extraWorth);
      const doubtful = lowestCut + (count - 1) * boundsOf(one.values)[0];
      const sure = scales.lose(sumOfMany(scales, one, count, doubtful), "rest", (value) => value >= doubtful);
      if (scales.math.probability(sure.rest, sure.total) <= 10 * tail) return sure;
    }
  }

  /** The groups that one group explodes into. They are told apart by how many dice matched, and how many extras did. */
  exploded(group: Group, tail: number, penalty: number): Spread<Group[]> {
    const { scales } = this;
    const { count, die } = group;
    if (!die.values.some(this.isHot)) return scales.certain([group]);
    const extra = (some: Die): Die =>
      spreadOf(
        some.values.map((value) => value - penalty),
        some,
      );
    const [stays, starts] = [this.side(die, false), this.side(die, true)];
    const [ends, goesOn] = [extra(this.cold()), extra(this.side(this.raw, true))];
    const hits = (value: number): number => (this.isHot(value) ? 1 : 0);
    const length = this.summed(scales.certain(starts.values[0] as number), tail / count, () => 0, hits);
    return scales.follow(sumOfMany(scales, scales.map(die, hits), count), (started) => {
      const lengths = sumOfMany(scales, length, started);
      const more = scales.lose(lengths, "rest", beyondTail(scales, lengths, tail));
      const groups = more.values.map((again) => [
        { count: count - started, die: stays },
        { count: started, die: starts },
        { count: started, die: ends },
        { count: again, die: goesOn },
      ]);
      return spreadOf(groups, more);
    });
  }

  private side(die: Die, hot: boolean): Die {
    const { values, weights } = this.scales.where(die, (value) => this.isHot(value) === hot);
    return this.scales.whole(values, weights);
  }

  private cold(): Die {
    const cold = this.side(this.raw, false);
    return cold.values.length > 0 ? cold : fail("rule", "This roll can never end: every face rolls again.");
  }

  private depthFor(tail: number): number {
    const again = 1 - this.scales.math.probability(this.cold().total, this.raw.total);
    return Math.max(1, Math.ceil(Math.log(tail) / Math.log(again)));
  }
}

/** Tests for the highest values, as many as together have a chance of at most `tail`. */
export function beyondTail(scales: Scales, spread: Spread<number>, tail: number): (value: number) => boolean {
  const { values, weights, total } = spread;
  let [cut, chance] = [Infinity, 0];
  for (const index of [...values.keys()].sort((a, b) => (values[b] as number) - (values[a] as number))) {
    chance += scales.math.probability(weights[index] as Weight, total);
    if (chance > tail) break;
    cut = values[index] as number;
  }
  return (value) => value >= cut;
}
