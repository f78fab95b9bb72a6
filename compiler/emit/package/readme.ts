import type { RootContent } from "mdast";
import { toMarkdown } from "mdast-util-to-markdown";
import type { Ruleset } from "../../../runtime/format.ts";
import { exportedRules } from "../typescript/exports.ts";

const words = (value: string) => ({ type: "text" as const, value });
const code = (value: string) => ({ type: "inlineCode" as const, value });
const paragraph = (...children: ReturnType<typeof words | typeof code>[]) => ({ type: "paragraph" as const, children });
const heading = (depth: 1 | 2, text: string): RootContent => ({ type: "heading", depth, children: [words(text)] });
const list = (items: ReturnType<typeof paragraph>[]): RootContent => ({
  type: "list",
  spread: false,
  children: items.map((item) => ({ type: "listItem", children: [item] })),
});

const contents = [
  ["index.js", "a function for each rule, and run, start, resume, explain, view, validate, describe and configure"],
  ["odds.js", "odds, sweep and simulate"],
  ["ruleset.json", "the compiled rules, for apps in other languages"],
  ["schemas/", "JSON Schemas of each sheet, and of each rule's input and result"],
  ["source/", "the rules as they were written"],
] as const;

export function readme(ruleset: Ruleset, name: string, hasSource: boolean): string {
  const { label, version, doc, authors, licence, credits = [] } = ruleset;
  const rules = exportedRules(ruleset.rules);
  const shown = rules.find(({ rule }) => rule.kind === "check") ?? rules[0];
  const usage = shown && [
    `import * as rules from "${name}";`,
    `import { odds } from "${name}/odds";`,
    "",
    `// The input has ${shown.rule.inputs.map((input) => input.name).join(", ") || "no fields"}.`,
    `const result = rules.${shown.exported}(input);`,
    ...(shown.rule.kind === "check" ? ["console.log(rules.explain(result).text);"] : []),
    `console.log(odds("${shown.rule.name}", input).values);`,
  ];
  const children: RootContent[] = [
    heading(1, `${label} ${version}`),
    ...(doc ? [paragraph(words(doc))] : []),
    paragraph(
      words("Game rules, compiled by Dicewright. This package has no dependencies, and runs in Node or in a browser."),
    ),
    ...(usage ? [{ type: "code" as const, lang: "js", value: usage.join("\n") }] : []),
    heading(2, "Rules"),
    list(
      rules.map(({ rule, exported }) =>
        paragraph(
          code(`${exported}(${rule.inputs.map((input) => input.name).join(", ")})`),
          words(`: ${(rule.doc ?? rule.label).replace(/\s+/g, " ")}`),
        ),
      ),
    ),
    heading(2, "Files"),
    list(
      contents
        .filter(([file]) => hasSource || file !== "source/")
        .map(([file, what]) => paragraph(code(file), words(`: ${what}`))),
    ),
    ...(hasSource
      ? [
          paragraph(
            words("To make a variant, install this package and begin a rules file with "),
            code(`ruleset mine extends "${name}"`),
            words("."),
          ),
        ]
      : []),
    heading(2, "Credits"),
    ...[authors?.length ? `By ${authors.join(", ")}.` : "", licence ? `Licence: ${licence}.` : "", ...credits]
      .filter(Boolean)
      .map((line) => paragraph(words(line))),
    paragraph(words("The files in runtime/ are part of Dicewright, under the licence that is beside them.")),
  ];
  return toMarkdown({ type: "root", children }, { bullet: "-" });
}
