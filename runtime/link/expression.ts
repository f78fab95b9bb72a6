// Turns an expression into a closure over a frame's slots, working out its type on the way.
import type { Expression, Field, Fold, Primitive, Type } from "../format.ts";
import { any, band, best, highest, limit, lowest, map, only, sumOf } from "../primitives.ts";
import {
  applied,
  computed,
  type Evaluate,
  type Frame,
  fixed,
  frameOf,
  type Linked,
  local,
  valueIn,
} from "./evaluate.ts";
import { linkOperation } from "./operation.ts";
import type { Scope } from "./scope.ts";
import { boolean, listOf, named, number, text } from "./types.ts";

type Node<Op> = Extract<Expression, { op: string }> & { op: Op };
type Holder<Key extends string> = { readonly [key in Key]?: Expression };

/** Links `parent[key]`, which must fit `wanted` if that is given. */
export function part<T = unknown, Key extends string = string>(
  scope: Scope,
  parent: object,
  key: Key,
  wanted?: Type,
): Linked<T> {
  return scope.program.trail.at(parent as Holder<Key>, key, (node) =>
    linkExpression(node as Expression, scope, wanted),
  );
}

/** Links `parent[key]`, unless it is left out. */
export function optionalPart<T>(scope: Scope, parent: object, key: string, wanted?: Type): Evaluate<T> | undefined {
  return (parent as Holder<string>)[key] === undefined ? undefined : part<T>(scope, parent, key, wanted).evaluate;
}

export function itemOf(scope: Scope, type: Type): Type {
  scope.program.trail.demand(type.kind === "list", "expected a list");
  return (type as { of: Type }).of;
}

export function fieldOf(scope: Scope, type: Type, name: string): Type {
  if (type.kind === "range" && (name === "low" || name === "high")) return number;
  const { trail, types } = scope.program;
  const field = trail.find(types.namesOf(type, "record"), name) as Field;
  scope.program.trail.demand(field.name === name, "expected a current name");
  return field.type;
}

export function linkExpression<T = unknown>(node: Expression, scope: Scope, wanted?: Type): Linked<T> {
  return scope.accept(link(node, scope), wanted) as Linked<T>;
}

function link(node: Expression, scope: Scope): Linked {
  const { trail, types, constants, options } = scope.program;
  if (typeof node === "number") return fixed(number, trail.whole(node));
  if (typeof node === "boolean") return fixed(boolean, node);
  if (typeof node === "string") {
    const { slot, type } = scope.read(node);
    return local(type, slot);
  }
  switch (node.op) {
    case "value": {
      const read = trail.maybe(node, "type", types.reader) ?? types.reader(text);
      return fixed(
        node.type ?? text,
        trail.at(node, "value", (value) => types.value(value, read)),
      );
    }
    case "constant": {
      const { type, value } = trail.find(constants, node.name);
      return fixed(type, value);
    }
    case "option": {
      const { name, type } = trail.find(options.names, node.name) as Field;
      return computed(type, (frame) => (frame[0].setup.options as Record<string, unknown>)[name]);
    }
    case "call":
      return linkCall(node, scope, "pure");
    case "field": {
      const { name } = node;
      const of = part(scope, node, "of");
      return applied(fieldOf(scope, of.type, name), "get", [of, fixed(text, name)]);
    }
    case "record":
      return linkRecord(node, scope);
    case "list": {
      trail.at(node, "of", types.reader);
      const items = trail.each(node, "args", (item: Expression) => linkExpression(item, scope, node.of).evaluate);
      return computed(listOf(node.of), (frame) => items.map((item) => item(frame)));
    }
    case "band": {
      const value = part<number>(scope, node, "value", number).evaluate;
      const starts = trail.each(node, "starts", trail.whole);
      scope.program.trail.demand(
        starts.every((start, index) => !(start < (starts[index - 1] as number))),
        "expected ascending starts",
      );
      return computed(number, (frame) => band(value(frame), starts));
    }
    case "limit": {
      const { type, evaluate } = part<number>(scope, node, "value");
      const label = trail.at(node, "label", trail.text);
      const min = trail.maybe(node, "min", trail.whole);
      const max = trail.maybe(node, "max", trail.whole);
      if (type.kind !== "list") scope.fit(type, number);
      return computed(type, (frame) => limit(evaluate(frame), label, min, max));
    }
    case "only": {
      const { name } = node;
      const { type, evaluate } = part<{ feature: string }[]>(scope, node, "list");
      trail.find(types.unionOf, name);
      types.either(named(name), itemOf(scope, type));
      return computed(listOf(named(name)), (frame) => only(frame[0], evaluate(frame), name));
    }
    case "best": {
      const [list, over, keys] = linkLoop(node, scope, () =>
        trail.each(node, "keys", (key: Expression) => linkExpression<number>(key, scope, number).evaluate),
      );
      const scores: Evaluate<number[]> = (frame) => keys.map((key) => key(frame));
      return computed(list.type, (frame) => best(frame[0], list.evaluate(frame), over(frame, scores)));
    }
    case "map":
    case "sum":
    case "highest":
    case "lowest":
    case "any":
      return linkFold(node, scope);
    default:
      return linkOperation(
        node.op as Primitive,
        trail.each(node, "args", (arg: Expression) => linkExpression(arg, scope)),
        scope,
      );
  }
}

/** Turns code that reads a loop's item into a function of that item. The item is seen inside the loop alone. */
type Over = <T>(frame: Frame, evaluate: Evaluate<T>) => (item: unknown) => T;

export function linkLoop<T>(
  node: { item: string; list: Expression },
  scope: Scope,
  linkBody: () => T,
): [Linked<unknown[]>, Over, T] {
  const list = part<unknown[]>(scope, node, "list");
  const before = scope.program.trail.size;
  const [[{ slot }, body]] = scope.branch(
    () => [scope.write(node.item, itemOf(scope, list.type)), linkBody()] as const,
  );
  const weight = scope.weigh(node, before);
  const over: Over = (frame, evaluate) => (item) => {
    const outer = frame[slot];
    frame[slot] = item;
    const value = evaluate(frame);
    frame[slot] = outer;
    return value;
  };
  return [weight ? computed(list.type, (frame) => frame[0].visit(valueIn(frame, list), weight)) : list, over, body];
}

function linkFold(node: Fold, scope: Scope): Linked {
  const { op } = node;
  const wanted = op === "map" ? undefined : op === "any" ? boolean : number;
  const [list, over, [where, value]] = linkLoop(
    node,
    scope,
    () => [optionalPart<boolean>(scope, node, "where", boolean), part<never>(scope, node, "value", wanted)] as const,
  );
  const visit: (...operands: Parameters<typeof map<unknown, never>>) => unknown =
    op === "any" ? any : op === "sum" ? sumOf : map;
  const values: Evaluate = (frame) =>
    visit(frame[0], list.evaluate(frame), over(frame, value.evaluate), where && over(frame, where));
  const pick = op === "highest" ? highest : op === "lowest" ? lowest : undefined;
  return computed(wanted ?? listOf(value.type), pick ? (frame) => pick(values(frame) as number[]) : values);
}

function linkRecord(node: Node<"record">, scope: Scope): Linked {
  const { trail, types } = scope.program;
  const { type } = node;
  trail.at(node, "type", types.reader);
  const typeOf = (name: string): Type => (type.kind === "map" ? type.of : fieldOf(scope, type, name));
  const names =
    type.kind !== "map" ? types.namesOf(type, "record") : type.key && types.namesOf(named(type.key), "choice");
  const given = trail.entries(node, "fields", (value, name) => {
    if (names) trail.find(names, name);
    return linkExpression(value, scope, typeOf(name));
  });
  for (const name of names ? names.all : []) if (typeOf(name).kind !== "optional") trail.find(given, name);
  const fields = [...given].map(([name, from]) => ({ name, from }));
  if (type.kind === "named" && types.unionOf.has(type.name))
    fields.unshift({ name: "feature", from: fixed(text, type.name) });
  return computed(type, (frame) => {
    const record: Record<string, unknown> = {};
    for (const { name, from } of fields) {
      const value = valueIn(frame, from);
      if (value !== undefined) record[name] = value;
    }
    return record;
  });
}

const effects = ["pure", "rolls", "asks"];

/** Refuses code that does more than its place allows. */
export function allowEffect(scope: Scope, effect: string, allowed: string = scope.definition.effect): void {
  if (effects.indexOf(effect) > effects.indexOf(allowed))
    scope.program.trail.demand(false, `code that ${effect} can't stand here`);
}

export function linkCall(node: Omit<Node<"call">, "op">, scope: Scope, allowed?: "pure"): Linked {
  const { trail, functions, traced } = scope.program;
  const { definition, params, size, evaluate } = trail.at(node, "function", functions);
  allowEffect(scope, definition.effect, allowed);
  scope.program.called.add(node.function);
  const args = trail.each(node, "args", (arg: Expression, index) => {
    const { slot, type } = params[index] as (typeof params)[number];
    return { slot, from: linkExpression(arg, scope, type) };
  });
  scope.program.trail.demand(args.length === params.length, "too few arguments");
  const explained = traced && !node.merge;
  return computed(definition.type, (frame) => {
    const run = frame[0];
    const inner = frameOf(run, size);
    for (const arg of args) inner[arg.slot] = valueIn(frame, arg.from);
    return explained && run.trace
      ? run.trace.call(
          node.function,
          args.map(({ slot }) => inner[slot]),
          () => evaluate(inner),
        )
      : evaluate(inner);
  });
}
