// Sums of independent numbers, by convolution.
import type { Run, Weight } from "../weights/arithmetic.ts";
import { type Scales, type Spread, spreadOf } from "../weights/scales.ts";

/** The weights of the numbers from `low` up. */
export interface Line {
  low: number;
  run: Run;
}

type Mass = [live: Weight, rest: Weight];

/** Far-apart values, as in `d[1,1000000]`, would leave a line nearly empty. */
export function isDense(values: readonly number[]): boolean {
  const [low, high] = boundsOf(values);
  return values.length > 0 && high - low < 32 * values.length;
}

export function boundsOf(values: readonly number[]): [low: number, high: number] {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) {
    low = Math.min(low, value);
    high = Math.max(high, value);
  }
  return [low, high];
}

function lineOf({ math }: Scales, { values, weights }: Spread<number>): Line {
  const [low, high] = boundsOf(values);
  const run = math.zeros(high - low + 1);
  for (let index = 0; index < values.length; index++) {
    const at = (values[index] as number) - low;
    run[at] = math.add(run[at] as Weight, weights[index] as Weight);
  }
  return { low, run };
}

/** Leaves out what can't happen, and what is too rare for a float to work on at full speed. */
export function casesOf({ low, run }: Line): { values: number[]; weights: Weight[] } {
  const cases = { values: [] as number[], weights: [] as Weight[] };
  for (let index = 0; index < run.length; index++) {
    const weight = run[index] as Weight;
    if (weight < 1e-300) continue;
    cases.values.push(low + index);
    cases.weights.push(weight);
  }
  return cases;
}

function together({ math }: Scales, [live, rest]: Mass, [otherLive, otherRest]: Mass): Mass {
  const lost = math.add(math.multiply(rest, math.add(otherLive, otherRest)), math.multiply(live, otherRest));
  return [math.multiply(live, otherLive), lost];
}

function bySquaring<T>(base: T, count: number, multiply: (a: T, b: T) => T): T {
  if (count === 1) return base;
  const half = bySquaring(base, Math.floor(count / 2), multiply);
  const even = multiply(half, half);
  return count % 2 ? multiply(even, base) : even;
}

/** The weight of every die landing on a listed value, and of at least one landing in its tail. */
export function massOf(scales: Scales, dice: readonly { count: number; die: Spread<number> }[]): Mass {
  const { math } = scales;
  const both = (a: Mass, b: Mass): Mass => together(scales, a, b);
  const each = dice.map(({ count, die }) => bySquaring<Mass>([scales.sum(die.weights), die.rest], count, both));
  return each.reduce(both, [math.one, math.zero]);
}

export function sumOf(scales: Scales, a: Spread<number>, b: Spread<number>): Spread<number> {
  const { math, budget } = scales;
  if (a.never || b.never || !isDense(a.values) || !isDense(b.values)) {
    budget.hold(a.values.length * b.values.length);
    const shifted = (first: number): Spread<number> =>
      spreadOf(
        b.values.map((second) => first + second),
        b,
      );
    return scales.follow(a, shifted);
  }
  const [short, long] = (a.values.length < b.values.length ? [a, b] : [b, a]) as [Spread<number>, Spread<number>];
  const line = lineOf(scales, long);
  const [low, high] = boundsOf(short.values);
  const length = line.run.length + high - low;
  budget.hold(length);
  budget.spend(length + short.values.length * line.run.length * math.cost(a.total, b.total));
  const run = math.zeros(length);
  short.values.forEach((value, index) => {
    math.addScaled(run, value - low, line.run, short.weights[index] as Weight);
  });
  const [, rest] = together(scales, [scales.sum(a.weights), a.rest], [scales.sum(b.weights), b.rest]);
  const total = math.multiply(a.total, b.total);
  return scales.tidy({ ...casesOf({ low: low + line.low, run }), total, rest, never: math.zero });
}

export function sumOfMany(scales: Scales, die: Spread<number>, count: number): Spread<number> {
  const { math, budget } = scales;
  if (count === 0) return scales.certain(0);
  if (count < 4 || !math.repeated || !isDense(die.values)) return bySquaring(die, count, (a, b) => sumOf(scales, a, b));
  const { low, run } = lineOf(scales, die);
  budget.hold((run.length - 1) * count + 1);
  const total = math.power(die.total, count);
  const [, rest] = massOf(scales, [{ count, die }]);
  return { ...casesOf({ low: low * count, run: math.repeated(run, count) }), total, rest, never: math.zero };
}
