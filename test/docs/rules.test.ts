// A page's `rules` blocks join into one ruleset, and each of its `rules variant` blocks extends that.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { load } from "../../runtime/index.ts";
import { compiled, failedExamples, root } from "../rulesets/support.ts";
import { blocks } from "./blocks.ts";

const pages = ["README.md", ...readdirSync(join(root, "docs")).map((file) => `docs/${file}`)].filter(
  (page) => page.endsWith(".md") && blocks(page, "rules").length + blocks(page, "rules variant").length > 0,
);

test("the pages that teach the language are among those tested", () => {
  expect(pages).toEqual(expect.arrayContaining(["docs/language.md", "docs/tutorial.md"]));
});

describe.each(pages)("%s", (page) => {
  const base = blocks(page, "rules").join("\n\n");
  const variants = blocks(page, "rules variant").map((text, index) => [`variant ${index + 1}`, text]);

  test.each(base ? [["the ruleset", base], ...variants] : variants)(
    "%s compiles and passes its examples",
    (_, text) => {
      expect(failedExamples(load(compiled(text, { resolve: () => base })))).toEqual([]);
    },
  );
});
