// The answers in cases/ come from a separate implementation of the three systems.
import { beforeAll, describe, expect, test } from "vitest";
import { load, type Rules } from "../../runtime/index.ts";
import { odds } from "../../runtime/odds/index.ts";
import { backEnds, bundled, read } from "./support.ts";

function cases(file: string) {
  const lines = read(`test/rulesets/cases/${file}.jsonl`).trim().split("\n");
  return lines.map((line, index) => ({ line: index + 1, ...JSON.parse(line) }));
}

describe.each(["nexus", "trinity", "journeyman"])("%s", (name) => {
  describe.each(backEnds)("through %s", (_, open) => {
    let rules: Rules;
    beforeAll(async () => {
      rules = await open(bundled(name));
    });

    test.each(cases(name))("line $line, $rule", ({ rule, input, dice, decide, refused, expect: wanted }) => {
      const run = () => rules.run(rule, input, { dice, decide });
      if (refused) expect(run).toThrow(expect.objectContaining({ code: "refused" }));
      else if (typeof wanted === "object") expect(run()).toMatchObject(wanted);
      else expect(run()).toBe(wanted);
    });
  });

  describe("odds", () => {
    let rules: Rules;
    beforeAll(() => {
      rules = load(bundled(name));
    });

    test.each(cases(`${name}-odds`))("line $line, $rule", ({ rule, input, decide, of, partial, odds: wanted }) => {
      const { values } = odds(rules, rule, input, { of, decide, exact: true });
      const listed = partial ? values.slice(0, Object.keys(wanted).length) : values;
      expect(Object.fromEntries(listed.map(({ value, fraction }) => [value, fraction]))).toEqual(wanted);
    });
  });
});
