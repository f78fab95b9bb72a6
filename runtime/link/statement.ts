import { ask, change } from "../decisions.ts";
import { Pool } from "../dice.ts";
import { refuse } from "../errors.ts";
import type { AskStatement, DiceModifier, Expression, Note, Place, RollStatement, Statement, Type } from "../format.ts";
import { map } from "../primitives.ts";
import {
  type Block,
  computed,
  type Evaluate,
  execute,
  type Instruction,
  instruction,
  type Linked,
  valueIn,
} from "./evaluate.ts";
import { allowEffect, fieldOf, itemOf, linkCall, linkLoop, optionalPart, part } from "./expression.ts";
import type { Scope } from "./scope.ts";
import { boolean, listOf, number, text } from "./types.ts";

export function linkBlock<Key extends string>(
  scope: Scope,
  parent: { readonly [key in Key]?: Statement[] },
  key: Key,
): Block {
  return scope.program.trail
    .each(parent, key, (statement: Statement) => linkStatement(statement, scope))
    .filter((instruction) => instruction !== undefined);
}

const perform = (evaluate: Evaluate): Instruction => instruction(computed(boolean, evaluate));
const store = (scope: Scope, into: string, from: Linked): Instruction =>
  instruction(from, scope.write(into, from.type).slot);

function linkStatement(node: Statement, scope: Scope): Instruction | undefined {
  scope.program.trail.oneOf(node, "do", [
    "set",
    "if",
    "each",
    "repeat",
    "call",
    "refuse",
    "change",
    "roll",
    "ask",
    "note",
  ]);
  if (["call", "change", "roll"].includes(node.do)) allowEffect(scope, "rolls");
  switch (node.do) {
    case "set":
      return store(scope, node.into, part(scope, node, "value"));
    case "call":
      return store(scope, node.into, linkCall(node, scope));
    case "ask":
      return store(scope, node.into, linkAsk(node, scope));
    case "roll":
      return store(scope, node.into, computed(number, linkRoll(node, scope)));
    case "if": {
      const test = part(scope, node, "test", boolean);
      const [yes, setByYes] = scope.branch(() => linkBlock(scope, node, "yes"));
      const [no, setByNo] = scope.branch(() => (node.no === undefined ? undefined : linkBlock(scope, node, "no")));
      const both = new Set(setByNo ?? setByYes);
      for (const name of setByYes ?? both) if (both.has(name)) scope.write(name);
      scope.ended = !setByYes && !setByNo;
      // Without its notes, an `if` is often left with nothing to do.
      return yes.length || no?.length || !isPlainTest(node.test) ? instruction(test, 0, yes, no) : undefined;
    }
    case "each": {
      const [list, over, [body, value]] = linkLoop(
        node,
        scope,
        () =>
          [linkBlock(scope, node, "body"), node.into === undefined ? undefined : part(scope, node, "value")] as const,
      );
      const pass: Evaluate = (frame) => {
        execute(body, frame);
        return value?.evaluate(frame);
      };
      const evaluate: Evaluate = (frame) => map(frame[0], list.evaluate(frame), over(frame, pass));
      return value ? store(scope, node.into as string, computed(listOf(value.type), evaluate)) : perform(evaluate);
    }
    case "repeat": {
      const before = scope.program.trail.size;
      const until = part(scope, node, "until", boolean);
      const [body] = scope.branch(() => linkBlock(scope, node, "body"));
      const weight = scope.weigh(node, before);
      return perform((frame) => {
        while (!valueIn(frame, until)) {
          frame[0].repeat(1 + weight);
          execute(body, frame);
        }
      });
    }
    case "refuse": {
      const message = part<string>(scope, node, "message", text).evaluate;
      scope.ended = true;
      return perform((frame) => refuse(message(frame)));
    }
    case "change": {
      const { field, of, type } = scope.program.trail.at(node, "place", (place) => linkPlace(place, scope));
      const value = part(scope, node, "value", type).evaluate;
      return perform((frame) => change(frame[0], value(frame), field, of?.(frame)));
    }
    case "note":
      return linkNote(node, scope);
  }
}

const isPlainTest = (test: Expression): boolean =>
  typeof test !== "object" || (test.op === "!=" && test.args.every((arg) => typeof arg !== "object"));

function linkPlace(place: Place, scope: Scope): { field: string; of: Evaluate | undefined; type: Type | undefined } {
  const { trail } = scope.program;
  const field = trail.at(place, "field", trail.name);
  const record = place.of === undefined ? undefined : part(scope, place, "of");
  return { field, of: record?.evaluate, type: record && fieldOf(scope, record.type, field) };
}

function linkRoll(node: RollStatement, scope: Scope): Evaluate<number> {
  const { trail, traced } = scope.program;
  const count = part<number>(scope, node, "count", number);
  const faces = node.faces === undefined ? undefined : trail.each(node, "faces", trail.whole);
  const sides = faces ? count : part<number>(scope, node, "sides", number);
  const modifiers = trail.each(node, "modifiers", (modifier: DiceModifier) => {
    const kind = trail.oneOf(modifier, "kind", [
      "keep",
      "drop",
      "explode",
      "compound",
      "penetrate",
      "rerollOnce",
      "reroll",
      "successes",
      "failures",
      "min",
      "max",
    ]);
    const explodes = ["explode", "compound", "penetrate"].includes(kind);
    const parts = modifier as { end?: string; compare?: string };
    let how: string | undefined;
    if (kind === "keep" || kind === "drop") how = trail.oneOf(parts, "end", ["highest", "lowest"]);
    else if (explodes ? parts.compare !== undefined : kind !== "min" && kind !== "max")
      how = trail.oneOf(parts, "compare", ["==", "<", "<=", ">", ">="]);
    const value = explodes && modifier.value === undefined ? undefined : part<number>(scope, modifier, "value", number);
    return { kind, how, value, apply: Pool.prototype[kind] as (value?: number, how?: string) => Pool };
  });
  const kept = trail.maybe(node, "kept", (name) => scope.write(name, listOf(number)).slot);
  const label = trail.maybe(node, "label", trail.text);
  if (node.count === 1 && !(faces || kept || modifiers.length || traced))
    return (frame) => frame[0].die(valueIn(frame, sides));
  return (frame) => {
    const run = frame[0];
    const size = valueIn(frame, count);
    const shape = faces ?? valueIn(frame, sides);
    const pool = new Pool(run, size, shape);
    const applied = run.trace && ([] as [DiceModifier["kind"], string | undefined, number | undefined][]);
    for (const { kind, how, value, apply } of modifiers) {
      const amount = value && valueIn(frame, value);
      apply.call(pool, amount, how);
      applied?.push([kind, how, amount]);
    }
    if (kept) frame[kept] = pool.kept();
    if (applied) run.trace?.rolled(pool, size, shape, applied, label);
    return pool.total();
  };
}

function linkAsk(node: AskStatement, scope: Scope): Linked {
  const { trail, types, decisions } = scope.program;
  allowEffect(scope, "asks");
  const info = trail.find(decisions, node.decision);
  const sheet = optionalPart(scope, node, "for");
  const cost = optionalPart<number>(scope, node, "cost", number);
  const from = trail.maybe(node, "from", (place) => linkPlace(place, scope));
  const choices = info.kind === "offer" ? undefined : part<unknown[]>(scope, node, "choices");
  const item = choices && itemOf(scope, choices.type);
  const prices = optionalPart<number[]>(scope, node, "prices", listOf(number));
  const fallback = info.kind === "pick" ? part(scope, node, "fallback", item).evaluate : undefined;
  const rows = item && types.find(item, "choice") && types.namesOf(item, "choice");
  return computed(item ? (fallback ? item : listOf(item)) : boolean, (frame) =>
    ask(frame[0], info, {
      for: sheet?.(frame),
      cost: cost?.(frame),
      from: from?.field,
      of: from?.of?.(frame),
      choices: choices?.evaluate(frame),
      rows,
      prices: prices?.(frame),
      fallback: fallback?.(frame),
    }),
  );
}

/** Notes are always verified, but only a traced program runs them. */
function linkNote(node: Note, scope: Scope): Instruction | undefined {
  const { trail, traced } = scope.program;
  const kind = trail.oneOf(node, "kind", [
    "group",
    "modifier",
    "bonuses",
    "penalties",
    "total",
    "target",
    "natural",
    "outcome",
    "hide",
    "show",
  ]);
  const texts = node as { label: string; type?: string; source?: string; field?: string };
  trail.at(texts, "label", trail.text);
  for (const key of ["type", "source", "field"] as const) trail.maybe(texts, key, trail.text);
  const valued = !["group", "hide", "show"].includes(kind);
  const value = valued ? part<never>(scope, node, "value", kind === "outcome" ? text : number).evaluate : undefined;
  const why = kind === "outcome" ? part<string>(scope, node, "why", text).evaluate : undefined;
  if (!traced) return undefined;
  return perform((frame) => {
    // What a note calls to find its value is no part of the story.
    const [run] = frame;
    const { trace } = run;
    run.trace = undefined;
    trace?.note(node, value?.(frame) as never, why?.(frame) as string);
    run.trace = trace;
  });
}
