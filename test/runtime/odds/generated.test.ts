import { expect, test } from "vitest";
import { compile } from "../../../compiler/index.ts";
import type { Ruleset } from "../../../runtime/format.ts";
import { load } from "../../../runtime/index.ts";
import { odds } from "../../../runtime/odds/index.ts";
import { generateRuleset } from "../../properties/generate/index.ts";
import { everyRoll, fractions } from "./support.ts";

const seeds = Array.from({ length: Number(process.env.ODDS_RUNS ?? 60) }, (_, index) => index + 1);

test.each(seeds)("the odds of generated ruleset %d agree with listing every roll", (seed) => {
  const generated = generateRuleset(seed, { small: true });
  const { ruleset, diagnostics } = compile(generated.text, generated);
  expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  const rules = load(ruleset as Ruleset, { options: generated.options });
  for (const { rule, input, decide, fields } of generated.runs) {
    const listed = everyRoll(rules, rule, input, decide);
    for (const of of fields) {
      const found = odds(rules, rule, input, { of, decide, exact: true });
      expect(fractions(found), `${of} of ${rule}`).toEqual(listed.of(found.of));
      const asked = odds(rules, rule, input, { of, decide: ({ name }) => decide?.[name] });
      expect(asked.values).toEqual(found.values.map(({ value, p }) => ({ value, p: expect.closeTo(p, 13) })));
    }
  }
});
