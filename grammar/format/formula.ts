// The one spelling of a formula, for where its text is compiled in. Tidying a file then changes nothing that it gives.
import { parse } from "../parse.ts";
import { textOf } from "../problems.ts";
import { scan } from "../scanner/scan.ts";
import type { Span } from "../syntax.ts";
import { T } from "../tokens.ts";
import { rolesOf } from "./roles.ts";
import { printLine } from "./spacing.ts";

/** On one line, without comments, and spaced as the formatter would. */
export function tidyFormula(span: Span): string {
  const typed = textOf(span);
  if (/^[\w.]*$/.test(typed)) return typed;
  const source = { file: "", text: `let x = (${typed}\n)` };
  const { file, problems } = parse(source);
  if (problems.length > 0) return typed.replace(/\s+/g, " ");
  const tokens = scan(source).tokens.filter(({ tokenType }) => tokenType !== T.Newline);
  return printLine(tokens.slice(4, -1), source.text, rolesOf(file)).join("");
}
