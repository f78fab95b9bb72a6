import { quote } from "../errors.ts";
import type { Primitive, Type } from "../format.ts";
import * as p from "../primitives.ts";
import type { Evaluate, Linked, Scope } from "./scope.ts";
import { boolean, listOf, named, number, range, required, text } from "./types.ts";

/**
 * Links a primitive to its operands. Each has a closure of its own, rather than one that calls a table of functions,
 * so that the engine can inline the primitive.
 */
export function linkOperation(op: Primitive, operands: readonly Linked[], scope: Scope): Linked {
  const { program } = scope;
  const { types } = program;
  const all = operands.map((operand) => operand.evaluate) as Evaluate<never>[];
  const [a, b, c] = all as [Evaluate<never>, Evaluate<never>, Evaluate<never>];
  const [first, second, third] = operands.map((operand) => operand.type) as [Type, Type, Type];
  const demand = (condition: unknown): void => program.trail.demand(condition, `the operands don't suit ${quote(op)}`);

  /** Gives the operation, if its operands fit `wanted`. */
  const takes = (wanted: readonly Type[], type: Type, evaluate: Evaluate): Linked => {
    demand(operands.length === wanted.length);
    for (const [index, operand] of operands.entries()) scope.fit(operand.type, wanted[index] as Type);
    return { type, evaluate };
  };
  const many = (each: Type, type: Type, evaluate: Evaluate): Linked =>
    takes(
      (all.length ? all : [a]).map(() => each),
      type,
      evaluate,
    );
  const arithmetic = (evaluate: Evaluate): Linked => takes([number, number], number, evaluate);
  const comparison = (evaluate: Evaluate): Linked => takes([number, number], boolean, evaluate);
  const combined = (combine: (x: number, y: number) => number, pair: Evaluate): Linked =>
    many(
      number,
      number,
      all.length === 2
        ? pair
        : (frame) => {
            let value: number = a(frame);
            for (let index = 1; index < all.length; index++)
              value = combine(value, (all[index] as Evaluate<number>)(frame));
            return p.add(value, 0);
          },
    );
  const isScalar = (type: Type): boolean =>
    ["number", "boolean", "text"].includes(type.kind) || !!types.find(type, "choice");
  const comparable = (x: Type, y: Type): void => demand(x.kind === y.kind && isScalar(x) && isScalar(y));
  /** The type of the first operand's members. */
  const members = (kind: "list" | "map"): Type => {
    demand(first.kind === kind);
    return (first as { of: Type }).of;
  };
  const key = first?.kind === "map" && first.key ? named(first.key) : text;

  switch (op) {
    case "+":
      return combined(p.plus, (frame) => p.add(a(frame), b(frame)));
    case "min":
      return combined(Math.min, (frame) => Math.min(a(frame), b(frame)));
    case "max":
      return combined(Math.max, (frame) => Math.max(a(frame), b(frame)));
    case "-":
      return arithmetic((frame) => p.subtract(a(frame), b(frame)));
    case "*":
      return arithmetic((frame) => p.multiply(a(frame), b(frame)));
    case "floor":
      return arithmetic((frame) => p.floor(a(frame), b(frame)));
    case "ceil":
      return arithmetic((frame) => p.ceil(a(frame), b(frame)));
    case "round":
      return arithmetic((frame) => p.round(a(frame), b(frame)));
    case "abs":
      return takes([number], number, (frame) => Math.abs(a(frame)));
    case "<":
      return comparison((frame) => a(frame) < b(frame));
    case "<=":
      return comparison((frame) => a(frame) <= b(frame));
    case ">":
      return comparison((frame) => a(frame) > b(frame));
    case ">=":
      return comparison((frame) => a(frame) >= b(frame));
    case "==":
    case "!=":
      comparable(first, second);
      return takes(
        [first, second],
        boolean,
        op === "==" ? (frame) => a(frame) === b(frame) : (frame) => a(frame) !== b(frame),
      );
    case "not":
      return takes([boolean], boolean, (frame) => !a(frame));
    case "and":
      return many(
        boolean,
        boolean,
        all.length === 2 ? (frame) => a(frame) && b(frame) : (frame) => all.every((test) => test(frame)),
      );
    case "or":
      return many(
        boolean,
        boolean,
        all.length === 2 ? (frame) => a(frame) || b(frame) : (frame) => all.some((test) => test(frame)),
      );
    case "if":
      return takes([boolean, second, third], types.either(second, third), (frame) => (a(frame) ? b(frame) : c(frame)));
    case "given":
      return takes([first], boolean, (frame) => a(frame) !== undefined);
    case "present":
      return takes([first], required(first), (frame) => p.present(a(frame)));
    case "otherwise":
      return takes([first, second], types.either(required(first), second), (frame) => a(frame) ?? b(frame));
    case "range":
      return takes([number, number], range, (frame) => ({ low: a(frame), high: b(frame) }));
    case "within":
      return takes([number, range], boolean, (frame) => p.within(a(frame), b(frame)));
    case "numbers":
      return takes([range], listOf(number), (frame) => p.numbers(frame[0], a(frame)));
    case "length":
      return takes([listOf(members("list"))], number, (frame) => (a(frame) as unknown[]).length);
    case "at":
      return takes([first, number], members("list"), (frame) => p.at(a(frame), b(frame)));
    case "contains":
      comparable(members("list"), second);
      return takes([first, second], boolean, (frame) => p.contains(frame[0], a(frame), b(frame)));
    case "concat": {
      const type = operands.reduce((joined, operand) => types.either(joined, operand.type), listOf(members("list")));
      demand(type.kind === "list");
      return {
        type,
        evaluate: (frame) =>
          p.concat(
            frame[0],
            all.map((list) => list(frame)),
          ),
      };
    }
    case "sort":
      return takes([listOf(number)], listOf(number), (frame) => p.sort(frame[0], a(frame)));
    case "get":
      return key === text
        ? takes([first, key], { kind: "optional", of: members("map") }, (frame) => p.get(a(frame), b(frame)))
        : takes([first, key], members("map"), (frame) => a(frame)[b(frame)]);
    case "put":
      return takes([first, key, members("map")], first, (frame) => p.put(frame[0], a(frame), b(frame), c(frame)));
    case "keys":
      return takes([{ kind: "map", of: members("map") }], listOf(text), (frame) => p.keys(frame[0], a(frame)));
    case "text":
      demand(operands.every((operand) => isScalar(operand.type)));
      return {
        type: text,
        evaluate: (frame) =>
          p.text(
            frame[0],
            all.map((piece) => piece(frame)),
          ),
      };
    default:
      return program.trail.find(new Map<string, never>(), op);
  }
}
