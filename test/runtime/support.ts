import { compileDice } from "../../compiler/index.ts";
import type { Rules, RulesError, Ruleset } from "../../runtime/index.ts";
import { compiled, backEnds as openers } from "../rulesets/support.ts";

type Open = (rules: string | Ruleset) => Promise<Rules>;

/** Each back end, opening rules text or compiled rules. */
export const backEnds: [string, Open][] = openers.map(([name, open]) => [
  name,
  (rules) => open(typeof rules === "string" ? compiled(rules, {}, { warnings: true }) : rules),
]);

export function dice(notation: string): Ruleset {
  const { ruleset, diagnostics } = compileDice(notation);
  if (!ruleset) throw new Error(diagnostics[0].message);
  return ruleset;
}

/** The error that `work` throws, as plain data. */
export function failure(work: () => unknown) {
  try {
    work();
  } catch (error) {
    const { name, code, path, message } = error as RulesError;
    if (name !== "RulesError") throw error;
    return { code, path, message };
  }
  throw new Error("Nothing was thrown.");
}

export const throughJson = <T>(value: T): T => JSON.parse(JSON.stringify(value));

/** The cells of each row of a Markdown page's tables that have exactly these first headings. */
export function tableRows(page: string, ...headings: string[]): string[][] {
  return page.split(/\n\n+/).flatMap((paragraph) => {
    const cells = (line: string) =>
      line
        .split("|")
        .slice(1, -1)
        .map((cell) => cell.trim().replace(/^`(.*)`$/, "$1"));
    const [head, , ...rows] = paragraph.trim().split("\n").map(cells);
    return headings.every((heading, index) => head[index] === heading) ? rows : [];
  });
}
