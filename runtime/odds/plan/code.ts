// Statements as data: what they set, and copies with other expressions.
import type { Expression, Fold, Name, Statement } from "../../format.ts";

export type Of<Kind> = Extract<Statement, { do: Kind }>;

/** A loop that also sets each of `sums`, a fold over the list that it collects. */
export type Loop = Of<"each"> & { sums?: Readonly<Record<Name, Fold>> };

/** Where a function's body leaves its value, and where a loop's body leaves the member that it adds. */
export const RESULT = "~result";
export const ADDED = "~added";

export const assign = (into: Name, value: Expression): Statement => ({ do: "set", into, value });

/** Each statement, and each that is nested in it. */
export function flatten(statements: readonly Statement[], all: Statement[] = []): Statement[] {
  for (const statement of statements) {
    all.push(statement);
    if (statement.do === "if") flatten(statement.no ?? [], flatten(statement.yes, all));
    else if ("body" in statement) flatten(statement.body, all);
  }
  return all;
}

/** What the statement itself sets, apart from those nested in it. */
export function targetsOf(statement: Statement): Name[] {
  const names = "into" in statement && statement.into !== undefined ? [statement.into] : [];
  if (statement.do === "roll" && statement.kept !== undefined) names.push(statement.kept);
  if (statement.do === "each") names.push(statement.item, ...Object.keys((statement as Loop).sums ?? {}));
  return names;
}

export function setsOf(statements: readonly Statement[]): Set<Name> {
  return new Set(flatten(statements).flatMap(targetsOf));
}

/** A copy in which the value of each `set`, and the test of each `if`, is changed. */
export function mapFormulas(statement: Statement, change: (formula: Expression) => Expression): Statement {
  const inside = (block: readonly Statement[] = []): Statement[] => block.map((inner) => mapFormulas(inner, change));
  if (statement.do === "set") return { ...statement, value: change(statement.value) };
  if (statement.do === "if") {
    return { do: "if", test: change(statement.test), yes: inside(statement.yes), no: inside(statement.no) };
  }
  return "body" in statement ? { ...statement, body: inside(statement.body) } : statement;
}
