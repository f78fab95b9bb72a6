// Each file in rules/ states, as examples, what one part of the language means.
import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { backEnds, compiled, failedExamples, read } from "../../rulesets/support.ts";

describe.each(readdirSync(new URL("rules", import.meta.url)))("%s", (file) => {
  test.each(backEnds)("passes its examples in %s", async (_, start) => {
    const ruleset = compiled(read(`test/compiler/language/rules/${file}`));
    expect(ruleset.examples).not.toEqual([]);
    expect(failedExamples(await start(ruleset))).toEqual([]);
  });
});
