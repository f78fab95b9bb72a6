// Estimates by rolling, for questions past the limits of exact odds. Nothing falls back on this unasked.
import type { Input } from "../api.ts";
import type { Value } from "../format.ts";
import { readWhole } from "../input.ts";
import { internalsOf } from "../load.ts";
import { Names } from "../names.ts";
import { seededSource } from "../random.ts";
import { Run } from "../run.ts";
import type { Estimate, Simulation, Subject, Trials } from "./api.ts";
import { Budget, defaultLimits } from "./budget.ts";
import { identityOf, readQuestion, Target } from "./target.ts";

const TRIAL_KEYS = /* @__PURE__ */ new Names(["runs", "seed", "of", "decide", "onProgress"]);
const MOST_RUNS = 1e9;
const RUNS_BETWEEN_REPORTS = 1000;
/** The normal quantile for 95%. */
const Z = 1.959963984540054;

export function simulate(subject: Subject, name: string, input: Input | undefined, trials: Trials): Simulation {
  const { program, setup } = internalsOf(subject);
  const { of, decide, seed = 1, onProgress } = readQuestion(trials, TRIAL_KEYS);
  const runs = readWhole(trials.runs, "", "runs", 1, MOST_RUNS);
  const rule = program.rule(name);
  const target = new Target(program, rule.rule, of);
  const first = new Run(setup, { decide });
  const checked = rule.read(input ?? {}, first);
  const how = { roll: seededSource(seed) };
  const budget = new Budget(defaultLimits);
  budget.remedy = "Ask about a result with fewer values";

  const tallies = new Map<unknown, { value: Value; count: number }>();
  for (let done = 1; done <= runs; done++) {
    const run = new Run(setup, how);
    run.begin(checked);
    if (first.decide) run.decide = first.decide;
    const value = target.read(rule.play(run));
    const key = identityOf(value);
    const tally = tallies.get(key);
    if (tally) tally.count++;
    else budget.hold(tallies.set(key, { value, count: 1 }).size);
    if (done % RUNS_BETWEEN_REPORTS === 0) onProgress?.({ done, total: runs });
  }

  const values = [...tallies.values()].sort((a, b) => target.compare(a.value, b.value));
  const labels = target.labels && { labels: target.labels };
  const estimates = values.map(({ value, count }) => estimate(value, count, runs));
  return { of: target.of, values: estimates, remainder: 0, never: 0, ...labels, runs, seed };
}

function estimate(value: Value, count: number, runs: number): Estimate {
  const centre = (count + Z ** 2 / 2) / (runs + Z ** 2);
  const reach = (Z * Math.sqrt((count * (runs - count)) / runs + Z ** 2 / 4)) / (runs + Z ** 2);
  return { value, p: count / runs, count, low: Math.max(0, centre - reach), high: count === runs ? 1 : centre + reach };
}
