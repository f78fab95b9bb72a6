// Expressions as terms: what they read, and substitution.
import type { Expression, Name } from "../../format.ts";

/** The member of a list, in a view. No ruleset can use this name. */
export const MEMBER = "~0";

type Compound = Exclude<Expression, number | boolean | Name>;
type Change = (operand: Expression) => Expression;

/** A copy with each operand changed. `inside` takes the operands that can read the expression's item. */
export function mapOperands(expression: Compound, outside: Change, inside: Change = outside): Compound {
  switch (expression.op) {
    case "value":
    case "constant":
    case "option":
      return expression;
    case "field":
      return { ...expression, of: outside(expression.of) };
    case "record": {
      const fields = Object.entries(expression.fields).map(([name, value]) => [name, outside(value)]);
      return { ...expression, fields: Object.fromEntries(fields) };
    }
    case "band":
    case "limit":
      return { ...expression, value: outside(expression.value) };
    case "only":
      return { ...expression, list: outside(expression.list) };
    case "best":
      return { ...expression, list: outside(expression.list), keys: expression.keys.map((key) => inside(key)) };
    case "map":
    case "sum":
    case "highest":
    case "lowest":
    case "any": {
      const { list, where, value } = expression;
      const test = where === undefined ? {} : { where: inside(where) };
      return { ...expression, list: outside(list), ...test, value: inside(value) };
    }
    default:
      return { ...expression, args: expression.args.map((arg) => outside(arg)) };
  }
}

/** Adds the locals that the expression reads to `names`. */
export function namesIn(expression: Expression, names = new Set<Name>(), bound: readonly Name[] = []): Set<Name> {
  if (typeof expression === "string" && !bound.includes(expression)) names.add(expression);
  if (typeof expression !== "object") return names;
  const visit = (scope: readonly Name[]) => (operand: Expression) => {
    namesIn(operand, names, scope);
    return operand;
  };
  mapOperands(expression, visit(bound), visit("item" in expression ? [...bound, expression.item] : bound));
  return names;
}

/** Replaces locals. Items are renamed by their depth, so that nothing is captured and equal terms look alike. */
export function substitute(expression: Expression, values: ReadonlyMap<Name, Expression>, depth = 1): Expression {
  if (typeof expression === "string") {
    const value = values.get(expression);
    return value === undefined ? expression : substitute(value, new Map(), depth);
  }
  if (typeof expression !== "object") return expression;
  const outside: Change = (operand) => substitute(operand, values, depth);
  if (!("item" in expression)) return mapOperands(expression, outside);
  const item = `~${depth}`;
  const inner = new Map(values).set(expression.item, item);
  return mapOperands({ ...expression, item }, outside, (operand) => substitute(operand, inner, depth + 1));
}

export function listOf(args: Expression[]): Expression {
  return { op: "list", of: { kind: "number" }, args };
}

/** A `+` of which no part is ever negative. */
export type Rising = Expression & { rising?: true };

/** `names` are locals that never are. */
export function isNeverNegative(expression: Expression, names?: ReadonlySet<Name>): boolean {
  if (typeof expression === "number") return expression >= 0;
  if (typeof expression !== "object") return names?.has(expression as Name) ?? false;
  const test = (operand: Expression): boolean => isNeverNegative(operand, names);
  switch (expression.op) {
    case "if":
      return expression.args.slice(1).every(test);
    case "+":
    case "*":
    case "min":
      return expression.args.every(test);
    case "max":
      return expression.args.some(test);
    case "sum":
      return isNeverNegative(expression.value);
    default:
      return expression.op === "abs" || expression.op === "length";
  }
}
