// Runs compiled rules: rolls, odds and examples.
import { expose } from "comlink";
import type { Options, Rules } from "../../runtime/api.ts";
import { load, type RulesError } from "../../runtime/index.ts";
import { runExamples } from "../../runtime/odds/index.ts";
import { pathInWords } from "../forms/words.ts";
import { type Asked, type Chances, chances, telling, trend } from "../odds/questions.ts";
import { roll } from "../roll/run.ts";
import { rehearse, SLOWEST_MS } from "./rehearse.ts";

/** Compiled rules cross to a worker as text, which is quicker to copy and compare than the objects. */
export interface Subject {
  json: string;
  options: Options;
}

/** A ruleset and its base take turns, so two are kept. */
let loaded: { json: string; rules: Rules }[] = [];

function rulesOf({ json, options }: Subject): Rules {
  const entry = loaded.find((each) => each.json === json) ?? { json, rules: load(JSON.parse(json)) };
  loaded = [entry, ...loaded.filter((each) => each !== entry)].slice(0, 2);
  return Object.keys(options).length > 0 ? entry.rules.configure(options) : entry.rules;
}

function onSubject<Rest extends unknown[], T>(
  job: (rules: Rules, ...rest: Rest) => T,
): (subject: Subject, ...rest: Rest) => T {
  return (subject, ...rest) => {
    try {
      return job(rulesOf(subject), ...rest);
    } catch (error) {
      // The runtime names a place in the input as an app would, and the form as a designer would.
      const { code, path, message } = error as RulesError;
      throw code === "input" && path ? new Error(message.replace(path, () => pathInWords(path))) : error;
    }
  };
}

const chancesOf = onSubject(chances);

const engine = {
  roll: onSubject(roll),
  chances(subject: Subject, asked: Asked): Chances {
    const start = performance.now();
    const answer = chancesOf(subject, asked);
    if (performance.now() - start < SLOWEST_MS)
      rehearse(() => chances(load(JSON.parse(subject.json), { options: subject.options }), asked));
    return answer;
  },
  telling: onSubject(telling),
  trend: onSubject(trend),
  examples: onSubject((rules) => runExamples(rules)),
};

export type Engine = typeof engine;
expose(engine);
