import type { Expression, Ruleset, Type, Value } from "../../runtime/format.ts";
import { type Literal, NUMBER } from "./terms.ts";

/** Larger literals are stored once, however often they are read. */
const LARGEST_INLINE = 8;

/** A type without the bounds and fill that matter only to input. */
export function bare(type: Type): Type {
  if (type.kind === "number") return NUMBER;
  if (type.kind === "list" || type.kind === "optional") return { kind: type.kind, of: bare(type.of) };
  if (type.kind !== "map") return type;
  return type.key === undefined
    ? { kind: "map", of: bare(type.of) }
    : { kind: "map", key: type.key, of: bare(type.of) };
}

export class Constants {
  readonly all: Ruleset["constants"] = {};
  private readonly unnamed: Map<Value, string> = new Map();

  expression({ value, type, size, name }: Literal): Expression {
    if ((type.kind === "number" || type.kind === "boolean") && typeof value !== "object")
      return value as number | boolean;
    if (type.kind === "text") return { op: "value", value };
    if (name === undefined && size <= LARGEST_INLINE) return { op: "value", value, type: bare(type) };
    const key = name ?? this.unnamed.get(value) ?? `value._${this.unnamed.size + 1}`;
    if (name === undefined) this.unnamed.set(value, key);
    this.all[key] ??= { type: bare(type), value };
    return { op: "constant", name: key };
  }
}
