import { expect, test } from "vitest";
import { catalogue } from "../../../compiler/diagnostics/catalogue.ts";
import { compile } from "../../../compiler/index.ts";

test.each(Object.keys(catalogue))("the example of %s raises it, and nothing else", (code) => {
  const { example, files, severity } = catalogue[code];
  const { ruleset, diagnostics } = compile(example, { resolve: (path) => files?.[path] });
  expect(diagnostics.map((each) => [each.code, each.severity])).toEqual([[code, severity]]);
  expect(ruleset === undefined).toBe(severity === "error");
});
