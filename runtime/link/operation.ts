// The type that each primitive gives, and the operands that suit it.
import { quote } from "../errors.ts";
import type { Primitive, Type } from "../format.ts";
import { concat, get, text as joinText, put } from "../primitives.ts";
import { applied, computed, type Frame, type Linked, valueIn } from "./evaluate.ts";
import type { Scope } from "./scope.ts";
import { boolean, listOf, named, number, range, required, text } from "./types.ts";

export function linkOperation(op: Primitive, operands: readonly Linked[], scope: Scope): Linked {
  const { types } = scope.program;
  const all = operands.map((operand) => operand.type);
  const [first, second, third] = all as [Type, Type, Type];
  const demand = (condition: unknown): void => {
    if (!condition) scope.program.trail.demand(false, `the operands don't suit ${quote(op)}`);
  };
  /** Gives the operation, if its operands fit `wanted`. With `work`, it is that function of all their values. */
  const takes = (wanted: readonly Type[], type: Type, work?: (frame: Frame, values: never) => unknown): Linked => {
    demand(all.length === wanted.length && (all.length || work));
    for (let index = 0; index < all.length; index++) scope.fit(all[index] as Type, wanted[index] as Type);
    return work
      ? computed(type, (frame) => work(frame, operands.map((operand) => valueIn(frame, operand)) as never))
      : applied(type, op, operands);
  };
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
    case "min":
    case "max":
      return takes(
        all.map(() => number),
        number,
      );
    case "-":
    case "*":
    case "floor":
    case "ceil":
    case "round":
      return takes([number, number], number);
    case "abs":
      return takes([number], number);
    case "<":
    case "<=":
    case ">":
    case ">=":
      return takes([number, number], boolean);
    case "==":
    case "!=":
      comparable(first, second);
      return takes([first, second], boolean);
    case "not":
      return takes([boolean], boolean);
    case "and":
    case "or":
      return takes(
        all.map(() => boolean),
        boolean,
      );
    case "if":
      return takes([boolean, second, third], types.either(second, third));
    case "given":
      return takes([first], boolean);
    case "present":
      return takes([first], required(first));
    case "otherwise":
      return takes([first, second], types.either(required(first), second));
    case "range":
      return takes([number, number], range);
    case "within":
      return takes([number, range], boolean);
    case "numbers":
      return takes([range], listOf(number));
    case "length":
      return takes([listOf(members("list"))], number);
    case "at":
      return takes([first, number], members("list"));
    case "contains":
      comparable(members("list"), second);
      return takes([first, second], boolean);
    case "concat": {
      const type = all.reduce((joined, each) => types.either(joined, each), listOf(members("list")));
      demand(type.kind === "list");
      return takes(all, type, (frame, lists) => concat(frame[0], lists));
    }
    case "sort":
      return takes([listOf(number)], listOf(number));
    case "get":
      return key === text
        ? takes([first, key], { kind: "optional", of: members("map") }, (_, values) => get(values[0], values[1]))
        : takes([first, key], members("map"));
    case "put":
      return takes([first, key, members("map")], first, (frame, values) =>
        put(frame[0], values[0], values[1], values[2]),
      );
    case "keys":
      return takes([{ kind: "map", of: members("map") }], listOf(text));
    case "text":
      demand(all.every(isScalar));
      return takes(all, text, (frame, parts) => joinText(frame[0], parts));
    default:
      return scope.program.trail.find(new Map<string, never>(), op);
  }
}
