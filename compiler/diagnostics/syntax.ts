// The mistakes that the parser reports.
import { maxDepth, maxTextLength } from "../../grammar/limits.ts";
import type { SyntaxCode } from "../../grammar/problems.ts";
import type { CatalogueEntry } from "./diagnostic.ts";

function error(summary: string, example: string): CatalogueEntry {
  return { severity: "error", summary, example };
}

export const syntaxCatalogue = {
  "ambiguous-dice": error("Dice notation that different apps read in different ways.", "rule hits = 10d10>=8"),
  "bad-dice": error("Dice notation that is unfinished or unknown.", "rule ability = 4d6d1"),
  "bad-escape": error("A backslash in text that escapes nothing.", 'let either = "and\\or"'),
  "bad-number": error("Digits that don't make a number.", "let gold = 1e3"),
  "chained-comparison": error("Two comparisons that share a value.", "rule middling(x: number) = 1 < x < 5"),
  "crowded-for-each": error(
    'A "for each" that shares its brackets with other values.',
    "rule size(bonus: number, scores: list of number) = bonus + count(scores)\nlet six = size(3, x for each x in 1..3)",
  ),
  "dice-as-name": error("A name that reads as dice.", "let d6 = 4"),
  "foreign-operator": error(
    "A programming language's operator, where rules use a word.",
    "rule top(x: number) = x == 20",
  ),
  "formula-in-label": error("A label that tries to show a value.", 'authors "The {name} table"'),
  "missing-part": error("A line that lacks something it needs.", "rule dc(level: number) = 10 +"),
  "misspelt-keyword": error("A slip in one of the language's own words.", "optoin luck = 3"),
  "nested-too-deep": error(
    `A formula or block that is more than ${maxDepth} levels deep.`,
    `let deep = ${"-".repeat(maxDepth)}1`,
  ),
  "number-too-large": error("A number that can't be counted exactly.", "let hoard = 9007199254740992"),
  "ragged-row": error(
    "A row with more or fewer cells than its table's heading.",
    "tiers Rank\n  | name   | bonus |\n  | Novice |     0 | 1 |",
  ),
  "reserved-word": error("A name that is one of the four reserved words.", "let not = 1"),
  "stray-row": error("A row with no table above it.", "let dc = 10\n  | Easy | 5 |"),
  "text-too-large": {
    severity: "error",
    summary: "A file of more than 16 MB.",
    get example(): string {
      return `// ${"-".repeat(maxTextLength)}`;
    },
  },
  "unclosed-bracket": error("A bracket or brace with no partner.", "let half = floor(7 / 2"),
  "unclosed-text": error("Text with no closing quote.", 'let motto = "Fortune favours the bold'),
  "unexpected-text": error("Something left over at the end of a statement.", "let dc = 10 15"),
  "unknown-keyword": error("A line that starts with none of the words that it could.", "function bonus = 2"),
  "unknown-symbol": error("A character that is no part of the language.", "let dc = 10;"),
  "wrong-quotes": error("Text in single quotes, or in none.", "licence 'MIT'"),
} satisfies Record<SyntaxCode, CatalogueEntry>;
