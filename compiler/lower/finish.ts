// The last step: loads the ruleset, as proof that it loads, and with that works out the formulas in its examples.
import type { Span } from "../../grammar/syntax.ts";
import type { Rules } from "../../runtime/api.ts";
import type { Example, Rule, Ruleset, Value } from "../../runtime/format.ts";
import { load, RulesError } from "../../runtime/index.ts";
import type { Checker } from "../check/checker.ts";
import { type Evaluate, EXAMPLE_FORMULA, type Pending } from "../check/examples.ts";
import { hashOf } from "./assemble.ts";

export function finish(
  checker: Checker,
  draft: Ruleset,
  pending: readonly Pending<Example>[],
  top: Span,
): Ruleset | undefined {
  const formulas = Object.keys(draft.functions).filter((name) => name.startsWith(EXAMPLE_FORMULA));
  const asRules = formulas.map((name): Rule => ({ name, label: name, kind: "formula", inputs: [], decisions: [] }));
  let rules: Rules;
  try {
    rules = load({ ...draft, rules: draft.rules.concat(asRules) });
  } catch (error) {
    // Depth is the one thing that only loading measures. Anything else is a fault in the compiler.
    if (!(error instanceof RulesError && /deep/.test(error.message))) throw error;
    const holders = checker.functions.filter(({ name }) => error.path?.includes(name));
    const span = holders.sort((a, b) => b.name.length - a.name.length)[0]?.span ?? top;
    checker.report("nested-too-deep", span, "This is nested too deeply to run.", {
      help: "Break it into smaller rules, or put long runs of cases in a table.",
    });
    return undefined;
  }
  const evaluate: Evaluate = ({ name, span }, options) => {
    try {
      return (options ? rules.configure(options) : rules).run<Value | undefined>(name) ?? null;
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
      checker.report("bad-example", span, `This can't be worked out: ${error.message}`);
      return null;
    }
  };
  const examples = pending.map((example) => example(evaluate));
  for (const name of formulas) delete draft.functions[name];
  return checker.reporter.failed ? undefined : { ...draft, hash: hashOf(draft), examples };
}
