import type { Expression, Fold, Primitive, Type } from "../../../runtime/format.ts";
import { linkExpression } from "../../../runtime/link/expression.ts";
import type { Scope } from "../../../runtime/link/scope.ts";
import { required } from "../../../runtime/link/types.ts";
import type { Module } from "./module.ts";
import { objectOf, type Part } from "./records.ts";
import { call, enclosed, indented, literal, member, Namer, reservedValues, string } from "./text.ts";
import { readsOf } from "./usage.ts";

type Node<Op> = Extract<Expression, { op: string }> & { op: Op };

/** How tightly code binds, so that it gets only the brackets that it needs. */
const binding = { conditional: 0, nullish: 1, or: 2, and: 3, comparison: 4, tight: 5 };
type Code = [code: string, binding: number];

const reserved = new Set([...reservedValues, "run"]);
const helpers: Partial<Record<Primitive, string>> = {
  "-": "$.subtract",
  "*": "$.multiply",
  min: "Math.min",
  max: "Math.max",
  abs: "Math.abs",
};

/** TypeScript gives these their declared type, and never a narrower one of its own. */
const isReference = (node: Expression): boolean =>
  typeof node === "string" ||
  (typeof node === "object" && ["field", "get", "call", "option", "constant"].includes(node.op));

/** Writes the expressions of one function. */
export class ExpressionWriter {
  readonly module: Module;
  readonly scope: Scope;
  readonly namer = new Namer(reserved);
  readonly #locals = new Map<string, string>();
  /** How many statements set each local. */
  readonly writes = new Map<string, number>();
  /** What has been compared, and so may have been narrowed. */
  readonly #compared = new Set<string>();

  constructor(module: Module, name: string) {
    this.module = module;
    this.scope = module.program.scope(name);
    for (const param of this.scope.definition.params) this.local(param);
  }

  local(name: string): string {
    if (!this.#locals.has(name)) this.#locals.set(name, this.namer.fresh(name));
    return this.#locals.get(name) as string;
  }

  typeOf(node: Expression): Type {
    return linkExpression(node, this.scope).type;
  }

  #typeCode(node: Expression): string {
    return this.module.types.of(this.typeOf(node));
  }

  #itemCode(list: Expression): string {
    return this.module.types.of((this.typeOf(list) as { of: Type }).of);
  }

  write = (node: Expression): string => this.#code(node)[0];

  #bound(node: Expression, least: number): string {
    const [code, strength] = this.#code(node);
    return strength < least ? `(${code})` : code;
  }

  negated(node: Expression): string {
    return this.write({ op: "not", args: [node] });
  }

  /** Code that a member can be read from, or that can be looped over. */
  receiver(node: Expression): string {
    const isLiteral = typeof node === "object" && ["record", "list", "range", "if", "otherwise"].includes(node.op);
    return isLiteral ? `(${this.#bound(node, binding.tight)} as ${this.#typeCode(node)})` : this.write(node);
  }

  /** The fields of a record that is being built. */
  parts(node: Node<"record">): Part[] {
    const parts = Object.entries(node.fields).map(([name, value]) => ({
      name,
      code: this.write(value),
      isOptional: this.typeOf(value).kind === "optional",
    }));
    const isFeature = node.type.kind === "named" && this.module.program.types.unionOf.has(node.type.name);
    if (isFeature)
      parts.unshift({ name: "feature", code: string((node.type as { name: string }).name), isOptional: false });
    return parts.filter((part) => part.code !== "undefined");
  }

  /** The value of a literal, as the evaluator reads it. */
  #valueOf(node: Expression): unknown {
    return linkExpression(node, this.scope).evaluate([] as never);
  }

  #code(node: Expression): Code {
    if (typeof node !== "object") return [typeof node === "string" ? this.local(node) : literal(node), binding.tight];
    const code = this.#named(node);
    return code === undefined ? this.#operator(node as Node<Primitive>) : [code, binding.tight];
  }

  /** Code for whatever is written as a name, a member or a call. */
  #named(node: Exclude<Expression, string | number | boolean>): string | undefined {
    const { module } = this;
    switch (node.op) {
      case "value": {
        const value = this.#valueOf(node);
        if (typeof value !== "object") return literal(value);
        return module.value(JSON.stringify(node), (node.type as Type).kind, node.type as Type, value);
      }
      case "constant":
        return module.value(`constant ${node.name}`, node.name, this.typeOf(node), this.#valueOf(node));
      case "option":
        return member("run.setup.options", node.name);
      case "call":
        return call(module.function(node.function), ["run", ...node.args.map(this.write)]);
      case "field":
        return member(this.receiver(node.of), node.name);
      case "record": {
        const parts = this.parts(node);
        return parts.some((part) => part.isOptional)
          ? `$.defined<${this.#typeCode(node)}>(${objectOf(parts)})`
          : objectOf(parts);
      }
      case "list":
        return enclosed("[", node.args.map(this.write), "]");
      case "band": {
        const starts = module.value(
          `starts ${node.starts}`,
          "bands",
          { kind: "list", of: { kind: "number" } },
          node.starts,
        );
        return call("$.band", [this.write(node.value), starts]);
      }
      case "limit": {
        const ends = node.max === undefined ? [node.min] : [node.min, node.max];
        return call(`$.limit<${this.#typeCode(node)}>`, [
          this.write(node.value),
          string(node.label),
          ...ends.map(literal),
        ]);
      }
      case "only":
        return call(`$.only<${this.#itemCode(node)}>`, ["run", this.write(node.list), string(node.name)]);
      case "best": {
        const keys = this.#lambda(node.item, { op: "list", of: { kind: "number" }, args: node.keys });
        return call(`$.best<${this.#typeCode(node.item)}>`, ["run", this.write(node.list), keys]);
      }
      case "map":
      case "sum":
      case "highest":
      case "lowest":
      case "any":
        return this.#fold(node);
      default:
        return this.#primitive(node);
    }
  }

  #lambda(item: string, body: Expression): string {
    const code = this.write(body);
    return `(${readsOf([body]).has(item) ? this.local(item) : ""}) => ${code.startsWith("{") ? `(${code})` : code}`;
  }

  #fold(node: Fold): string {
    const args = ["run", this.write(node.list), this.#lambda(node.item, node.value)];
    if (node.where !== undefined) args.push(this.#lambda(node.item, node.where));
    const item = this.#typeCode(node.item);
    if (node.op === "any") return call(`$.any<${item}>`, args);
    const values = call(`$.map<${item}, ${this.#typeCode(node.value)}>`, args);
    return node.op === "map" ? values : `$.${node.op}(${values})`;
  }

  #primitive(node: Node<Primitive>): string | undefined {
    const { op, args } = node;
    const [first, second] = args as [Expression, Expression];
    const all = (): string[] => args.map(this.write);
    switch (op) {
      case "+":
        if (args.length > 8) return `$.sum(${enclosed("[", all(), "]")})`;
        return args.length > 1
          ? call(args.length > 2 ? "$.addAll" : "$.add", all())
          : this.#bound(first, binding.tight);
      case "-":
      case "*":
      case "min":
      case "max":
      case "abs":
      case "floor":
      case "ceil":
      case "round":
        return call(helpers[op] ?? `$.${op}`, all());
      case "present":
        return call(`$.present<${this.#typeCode(node)}>`, all());
      case "range":
        return `{ low: ${this.write(first)}, high: ${this.write(second)} }`;
      case "length":
        return `${this.receiver(first)}.length`;
      case "at":
        return call(`$.at<${this.#itemCode(first)}>`, all());
      case "numbers":
      case "contains":
      case "sort":
      case "keys":
        return call(`$.${op}`, ["run", ...all()]);
      case "concat":
        return `$.concat<${this.#itemCode(node)}>(run, ${enclosed("[", all(), "]")})`;
      case "text":
        return `$.text(run, ${enclosed("[", all(), "]")})`;
      case "put":
        return call(`$.put<${this.#typeCode(node)}>`, ["run", ...all()]);
      case "get":
        if (!(this.typeOf(first) as { key?: string }).key) return call(`$.get<${this.#itemCode(first)}>`, all());
        if (typeof second === "object" && second.op === "value")
          return member(this.receiver(first), this.#valueOf(second) as string);
        return `${this.receiver(first)}[${this.write(second)}]`;
      default:
        return undefined;
    }
  }

  #operator({ op, args }: Node<Primitive>): Code {
    const [first, second, third] = args as [Expression, Expression, Expression];
    const tight = (node: Expression): string => this.#bound(node, binding.tight);
    switch (op) {
      case "not":
        if (typeof first === "object" && first.op === "not") return this.#code(first.args[0] as Expression);
        return [`!${tight(first)}`, binding.tight];
      case "and":
      case "or": {
        const operands = args.map((operand) =>
          this.#bound(operand, binding.and + Number(op === "or" && isAnd(operand))),
        );
        const sign = op === "and" ? "&&" : "||";
        const line = operands.join(` ${sign} `);
        return [line.length > 90 ? operands.join(` ${sign}\n  `) : line, binding[op]];
      }
      case "if": {
        const [test, yes, no] = [
          this.#bound(first, binding.or),
          this.#bound(second, binding.nullish),
          this.write(third),
        ];
        const line = `${test} ? ${yes} : ${no}`;
        if (line.length <= 90 && !line.includes("\n")) return [line, binding.conditional];
        return [`${test}\n${indented(`? ${yes}`)}\n  : ${no}`, binding.conditional];
      }
      case "given":
        return [`${tight(first)} !== undefined`, binding.comparison];
      case "otherwise": {
        const present = this.module.types.of(required(this.typeOf(first)));
        const left = isReference(first) ? this.write(first) : `$.maybe<${present}>(${this.write(first)})`;
        return [`${left} ?? ${tight(second)}`, binding.nullish];
      }
      case "within":
        return [call("$.within", args.map(this.write)), binding.tight];
      case "==":
      case "!=":
        return this.#equality(first, second, op === "!=");
      default:
        return [`${tight(first)} ${op} ${tight(second)}`, binding.comparison];
    }
  }

  /** TypeScript refuses `===` between types that it has narrowed apart, so that is kept for where it can't have. */
  #equality(left: Expression, right: Expression, negated: boolean): Code {
    const [a, b] = [left, right].map((side) => this.#bound(side, binding.tight)) as [string, string];
    const isWide = (side: Expression, code: string): boolean => {
      const assigned = typeof side === "string" && this.writes.has(side) && this.typeOf(side).kind === "named";
      return isReference(side) && !assigned && !this.#compared.has(code) && this.typeOf(side).kind !== "boolean";
    };
    const isLiteral = typeof right !== "object" ? typeof right === "number" : right.op === "value";
    const isPlain =
      isWide(left, a) && (isLiteral || isWide(right, b)) && this.#typeCode(left) === this.#typeCode(right);
    if (!isPlain) return [`${negated ? "!" : ""}$.is(${a}, ${b})`, binding.tight];
    this.#compared.add(a).add(b);
    return [`${a} ${negated ? "!==" : "==="} ${b}`, binding.comparison];
  }
}

const isAnd = (node: Expression): boolean => typeof node === "object" && node.op === "and";
