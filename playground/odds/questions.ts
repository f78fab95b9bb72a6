// The questions behind the charts, as a worker answers them.
import type { Answer, Input } from "../../runtime/api.ts";
import type { Axis, Chance, Odds, Question, Subject, Summary } from "../../runtime/odds/api.ts";
import { atLeast, atMost, odds, simulate, summarize, sweep } from "../../runtime/odds/index.ts";

export interface Asked {
  rule: string;
  input: Input;
  of?: string;
  decide: Record<string, Answer>;
  exact?: boolean;
}

export interface Chances extends Odds {
  summary?: Summary;
  atLeast: Chance[];
  atMost: Chance[];
  /** Given if the chances are only estimates, from this many rolls. */
  runs?: number;
}

const runs = 20_000;

export function chances(rules: Subject, { rule, input, ...question }: Asked, limits?: Question["limits"]): Chances {
  return summed(odds(rules, rule, input, { ...question, limits }));
}

export function estimates(rules: Subject, { rule, input, of, decide }: Asked): Chances {
  return summed(simulate(rules, rule, input, { of, decide, runs }));
}

function summed(found: Odds): Chances {
  const summary = summarize(found);
  return { ...found, summary, atLeast: summary ? atLeast(found) : [], atMost: summary ? atMost(found) : [] };
}

/** The path of the first of `axes` that changes what a chart would show. */
export function telling(
  rules: Subject,
  asked: Asked,
  axes: Required<Axis>[],
  counted?: readonly string[],
): string | undefined {
  return axes.find((axis) => {
    const measures = trend(rules, asked, [axis], counted).filter((each) => each !== undefined);
    return Math.max(...measures) - Math.min(...measures) > 1e-9;
  })?.path;
}

/**
 * One number for each point of a sweep: the chance of any of `counted`, or without that, the mean.
 * A point that the rules refuse is left undefined, unless they refuse every one.
 */
export function trend(
  rules: Subject,
  { rule, input, of, decide }: Asked,
  axes: Required<Axis>[],
  counted?: readonly string[],
): (number | undefined)[] {
  let refusal: unknown;
  const measure = (point: Odds): number | undefined =>
    counted
      ? point.values.reduce((sum, { value, p }) => (counted.includes(String(value)) ? sum + p : sum), 0)
      : summarize(point)?.mean;

  // One refusal fails a whole sweep, so a sweep that fails is split until the refusals stand alone.
  function over(part: Required<Axis>[]): (number | undefined)[] {
    try {
      return sweep(rules, rule, input, part, { of, decide }).points.map(measure);
    } catch (error) {
      if ((error as { code?: string }).code === "limit") throw error;
      refusal ??= error;
      const index = part.findIndex((axis) => axis.values.length > 1);
      const axis = part[index];
      return axis ? axis.values.flatMap((value) => over(part.with(index, { ...axis, values: [value] }))) : [undefined];
    }
  }
  const measures = over(axes);
  if (refusal && measures.every((each) => each === undefined)) throw refusal;
  return measures;
}
