import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { textOf } from "../../grammar/problems.ts";
import { walk } from "../../grammar/walk.ts";
import { mangled, reference, rulesets, runs } from "./corpus.ts";
import { declarations, meaning, parsed } from "./trees.ts";

const texts = [
  ...rulesets.map(([, text]) => text),
  ...reference,
  'choices Vertu: Légèreté, "Élan"\nlet é = Légèreté\n',
];
const outsideText = (text: string, change: (code: string) => string) =>
  text.replace(/(\/\/.*|"(?:[^"\\\n]|\\.)*")|[^"/]+/g, (part, kept) => kept ?? change(part));

describe("rules as people save and paste them mean the same", () => {
  test.each([
    ["a byte order mark", (text) => `\ufeff${text}`],
    ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
    ["a lone CR", (text) => text.replaceAll("\n", "\r")],
    ["tabs", (text) => outsideText(text, (code) => code.replace(/ +/g, "\t"))],
    ["no indents", (text) => text.replace(/^ +/gm, "")],
    ["trailing spaces", (text) => text.replaceAll("\n", "  \n")],
    ["non-breaking spaces", (text) => text.replaceAll(" ", "\u00a0")],
    [
      "zero-width spaces",
      (text) => outsideText(text, (code) => code.replaceAll(" ", "\u200b ").replaceAll("ll", "l\u200bl")),
    ],
    ["curly quotes", (text) => text.replace(/(\/\/.*)|"([^"\n]*)"/g, (_, comment, said) => comment ?? `“${said}”`)],
    ["minus signs", (text) => outsideText(text, (code) => code.replace(/-(?=[\d ])/g, "−"))],
    ["dashes", (text) => outsideText(text, (code) => code.replace(/-(?=[\d ])/g, "–"))],
    ["decomposed accents", (text) => text.normalize("NFD")],
    ["no last newline", (text) => text.trimEnd()],
    ["no last pipes", (text) => text.replace(/(?<=[^|\s]) *\|$/gm, "")],
  ])("with %s", (_, save) => {
    for (const text of texts) expect(meaning(save(text))).toBe(meaning(text));
  });
});

test("spans are into the text as it was given", () => {
  const [, { name }] = declarations("\ufeff// é\r\nlet a = 1\r\nlet e\u0301lan = 2");
  expect([name.text, textOf(name.span)]).toEqual(["élan", "e\u0301lan"]);
});

test("any text gives a tree whose spans lie within it", () => {
  fc.assert(
    fc.property(
      fc.oneof({ arbitrary: mangled, weight: 9 }, { arbitrary: fc.string({ unit: "binary" }), weight: 1 }),
      (text) => {
        const { file, problems } = parsed(text);
        const spans = problems.flatMap(({ span, fixes = [] }) => [
          span,
          ...fixes.flatMap(({ edits }) => edits.map((edit) => edit.span)),
        ]);
        walk(file, ({ span }) => void spans.push(span));
        expect(spans.filter(({ start, end }) => !(start >= 0 && start <= end && end <= text.length))).toEqual([]);
        if (problems.length === 0) expect(file.declarations.filter(({ broken }) => broken)).toEqual([]);
      },
    ),
    runs(2000),
  );
});
