// Rolls typed by players. Each is mostly rolled once, so the usual ones go from syntax to dice without being compiled.
import { parseDice } from "../grammar/parse.ts";
import type * as Syntax from "../grammar/syntax.ts";
import type { How } from "../runtime/api.ts";
import { isEndless, Pool } from "../runtime/dice.ts";
import { fail } from "../runtime/errors.ts";
import { load } from "../runtime/load.ts";
import { Names } from "../runtime/names.ts";
import { add } from "../runtime/primitives.ts";
import { Run, type Setup } from "../runtime/run.ts";
import type { Compilation } from "./analysis.ts";

export interface Rolled {
  total: number;
  /** Every face, in rolling order. */
  dice: readonly number[];
}

export type Roller = (how?: How) => Rolled;

type Term = (run: Run) => number;
type Modify = (pool: Pool) => Pool;

const setup: Setup = { hash: "", decisions: /* @__PURE__ */ new Names([]), options: {} };

const literal = (node: Syntax.Expression | undefined): number | undefined =>
  node?.kind === "number" ? node.value : undefined;

function modifierOf(
  { kind, compare, value }: Syntax.DiceModifier,
  die: number | readonly number[],
): Modify | undefined {
  const amount = literal(value) as number;
  if (value && amount === undefined) return undefined;
  switch (kind) {
    case "kh":
    case "kl":
      return (pool) => pool.keep(amount, kind === "kh" ? "highest" : "lowest");
    case "dh":
    case "dl":
      return (pool) => pool.drop(amount, kind === "dh" ? "highest" : "lowest");
    case "min":
    case "max":
      return (pool) => pool[kind](amount);
    case "successes":
    case "failures":
    case "rerollOnce":
      return (pool) => pool[kind](amount, compare ?? "==");
    default:
      return isEndless(die, amount, compare) ? undefined : (pool) => pool[kind](amount, compare ?? "==");
  }
}

/** Dice with plain numbers, a number, or a sum of those. Anything else, mistakes included, is for the compiler. */
function termOf(node: Syntax.Expression): Term | undefined {
  if (node.kind === "number") return () => node.value;
  if (node.kind === "binary" && (node.operator === "+" || node.operator === "-")) {
    const [left, right, sign] = [termOf(node.left), termOf(node.right), node.operator === "+" ? 1 : -1];
    return left && right && ((run) => add(left(run), sign * right(run)));
  }
  if (node.kind !== "dice") return undefined;
  const count = node.count ? literal(node.count) : 1;
  const die = node.faces ?? literal(node.sides);
  if (count === undefined || !die) return undefined;
  const modifiers = node.modifiers.map((modifier) => modifierOf(modifier, die)) as Modify[];
  if (!modifiers.every(Boolean)) return undefined;
  return (run) => {
    const pool = new Pool(run, count, die);
    for (const modify of modifiers) modify(pool);
    return pool.total();
  };
}

export function roller(text: string, compileDice: (text: string) => Compilation): Roller {
  if (typeof text !== "string") fail("input", 'Dice must be text, such as "4d6kh3".');
  const { expression, problems } = parseDice({ file: "dice", text });
  const term = problems.length ? undefined : termOf(expression);
  if (term) {
    return (how) => {
      const run = new Run(setup, how);
      return run.end({ total: term(run), dice: run.dice });
    };
  }
  const { ruleset, diagnostics } = compileDice(text);
  const fault = diagnostics.find(({ severity }) => severity === "error");
  const rules = load(ruleset ?? fail("input", [fault?.message, fault?.help].filter(Boolean).join(" ")));
  return (how) => {
    const { total, dice } = rules.run<Rolled>("roll", {}, how);
    return { total, dice };
  };
}
