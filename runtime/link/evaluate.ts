// What linked code is, and how it runs. Calling a closure costs more than most operations do,
// so locals, constants, primitives and branches are data, and only the rest are closures.
import type { Primitive, Type } from "../format.ts";
import * as p from "../primitives.ts";
import type { Run } from "../run.ts";

/** One call of a function: the run, then each local in its slot. */
export type Frame = [run: Run, ...locals: unknown[]];
export type Evaluate<T = unknown> = (frame: Frame) => T;

export function frameOf(run: Run, size: number): Frame {
  const frame = new Array(size) as Frame;
  frame[0] = run;
  return frame;
}

export interface Linked<T = unknown> {
  readonly type: Type;
  /** The slot of a local, which is above 0. Below 0, this is the constant `value`. */
  readonly slot: number;
  readonly value: T | undefined;
  /** A primitive, to apply to `args`. */
  readonly op: Primitive | undefined;
  readonly args: readonly Linked[];
  readonly evaluate: Evaluate<T>;
}

const noArgs: readonly Linked[] = [];

export const computed = <T>(
  type: Type,
  evaluate: Evaluate<T>,
  slot = 0,
  value?: T,
  op?: Primitive,
  args = noArgs,
): Linked<T> => ({ type, slot, value, op, args, evaluate });

export const local = (type: Type, slot: number): Linked => computed(type, (frame) => frame[slot], slot);

export const fixed = (type: Type, value: unknown): Linked => computed(type, () => value, -1, value);

export function applied(type: Type, op: Primitive, args: readonly Linked[]): Linked {
  const node: Linked = computed(type, (frame) => operate(node, frame), 0, undefined, op, args);
  return node;
}

export const valueIn = <T>(frame: Frame, node: Linked<T>): T =>
  (node.slot > 0 ? frame[node.slot] : node.slot < 0 ? node.value : operate(node, frame)) as T;

/** The operands' types were checked when they were linked. */
type Checked = Linked<never>;

function operate(node: Linked, frame: Frame): unknown {
  const { op } = node;
  const args = node.args as readonly Checked[];
  if (op === undefined) return node.evaluate(frame);
  const a = valueIn(frame, args[0] as Checked);
  if (op === "if") return valueIn(frame, args[a === true ? 1 : 2] as Checked);
  if (op === "+") {
    let sum: number = a;
    for (let index = 1; index < args.length; index++) sum = p.add(sum, valueIn(frame, args[index] as Checked));
    return sum;
  }
  if (args.length === 1) return operateOnOne(op, a, frame[0]);
  if (op === "and" || op === "or" || op === "otherwise" || args.length > 2) return operateInTurn(op, a, args, frame);
  const b = valueIn(frame, args[1] as Checked);
  switch (op) {
    case "get":
      return a[b];
    case "==":
      return a === b;
    case "!=":
      return a !== b;
    case ">=":
      return a >= b;
    case "within":
      return p.within(a, b);
    case "-":
      return p.subtract(a, b);
    case "<":
      return a < b;
    case "<=":
      return a <= b;
    case ">":
      return a > b;
    case "min":
      return Math.min(a, b);
    case "max":
      return Math.max(a, b);
    case "*":
      return p.multiply(a, b);
    case "floor":
      return p.floor(a, b);
    case "ceil":
      return p.ceil(a, b);
    case "round":
      return p.round(a, b);
    case "range":
      return { low: a, high: b };
    case "at":
      return p.at(a, b);
    default:
      return p.contains(frame[0], a, b);
  }
}

/** For the operations that may stop before their last operand, or that take any number. */
function operateInTurn(op: Primitive, first: unknown, args: readonly Checked[], frame: Frame): unknown {
  let value = first;
  for (let index = 1; index < args.length; index++) {
    if (op === "and" ? !value : op === "or" ? value : op === "otherwise" && value !== undefined) break;
    const next = valueIn(frame, args[index] as Checked);
    value = op === "min" || op === "max" ? Math[op](value as number, next) : next;
  }
  return value;
}

function operateOnOne(op: Primitive, a: never, run: Run): unknown {
  switch (op) {
    case "not":
      return !a;
    case "given":
      return a !== undefined;
    case "present":
      return p.present(a);
    case "abs":
      return Math.abs(a);
    case "length":
      return (a as unknown[]).length;
    case "numbers":
      return p.numbers(run, a);
    case "sort":
      return p.sort(run, a);
    case "keys":
      return p.keys(run, a);
    default:
      // The least of one number, or the like.
      return a;
  }
}

/** Works out `from`, and then stores it in the slot `into` or chooses a branch by it. */
export interface Instruction {
  readonly from: Linked;
  readonly into: number;
  readonly yes: Block | undefined;
  readonly no: Block | undefined;
}
export type Block = readonly Instruction[];

export const instruction = (from: Linked, into = 0, yes?: Block, no?: Block): Instruction => ({ from, into, yes, no });

export function execute(block: Block, frame: Frame): void {
  for (let index = 0; index < block.length; index++) {
    const { from, into, yes, no } = block[index] as Instruction;
    const value = valueIn(frame, from);
    const branch = value === true ? yes : no;
    if (into > 0) frame[into] = value;
    else if (branch !== undefined) execute(branch, frame);
  }
}

/** One call of a function. */
export const called =
  (body: Block, result: Linked, weight = 0): Evaluate =>
  (frame) => {
    frame[0].step(1 + weight);
    execute(body, frame);
    return valueIn(frame, result);
  };
