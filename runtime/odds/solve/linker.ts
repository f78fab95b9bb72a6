// Links sliced code with the runtime's own evaluator. It comes from a verified program, so it needs no checks,
// and it could not pass them: its records hold only the fields that are read.
import type { CoreFunction, Expression, Statement, Type } from "../../format.ts";
import { called, computed, type Evaluate, execute, type Linked } from "../../link/evaluate.ts";
import { linkExpression } from "../../link/expression.ts";
import type { LinkedFunction, Program } from "../../link/program.ts";
import { type Local, Scope } from "../../link/scope.ts";
import { linkBlock } from "../../link/statement.ts";
import { Trail } from "../../link/trail.ts";
import { text } from "../../link/types.ts";
import { Names } from "../../names.ts";

/** The slot of a local, from 1: slot 0 of a frame holds the run. */
export type SlotOf = (name: string) => number;
export type PlainFunction = Pick<CoreFunction, "params" | "body" | "result">;

export interface UncheckedLinker {
  expression(expression: Expression, slotOf: SlotOf): Evaluate;
  /** For statements that neither roll nor ask. Notes are skipped. */
  statements(statements: Statement[], slotOf: SlotOf): Evaluate;
}

const anything = { kind: "list" } as Type & { of: Type };
anything.of = anything;

class TrustingTrail extends Trail {
  override demand(): void {}

  override find<T>(table: ReadonlyMap<string, T>, name: string): T {
    return table.get(name) ?? ({ name, type: anything } as T);
  }
}

class TrustingScope extends Scope {
  readonly #slotOf: SlotOf;

  constructor(program: Program, slotOf: SlotOf) {
    super(program, { locals: {} } as CoreFunction);
    this.#slotOf = slotOf;
  }

  override read(name: string): Local {
    return { slot: this.#slotOf(name), type: anything };
  }

  override write(name: string): Local {
    return this.read(name);
  }

  override accept({ type, evaluate, slot, value, op, args }: Linked): Linked {
    // A map that is known to be keyed by rows is quicker to read.
    return computed(type.kind === "map" ? { ...type, of: anything } : anything, evaluate, slot, value, op, args);
  }

  override fit(): void {}
}

/** `functionOf` finds what a call names. A literal with no `type` may hold any value. */
export function uncheckedLinker(verified: Program, functionOf: (name: string) => PlainFunction): UncheckedLinker {
  const linked = new Map<string, LinkedFunction>();
  const nothing = new Names([]);
  const types = {
    unionOf: verified.types.unionOf,
    reader: (type: Type) => (type === text ? undefined : type),
    value: (value: unknown, type?: Type) =>
      type && typeof value === "object"
        ? verified.types.value(value, verified.types.reader(type))
        : (value ?? undefined),
    namesOf: () => nothing,
    either: () => anything,
    find: () => undefined,
  };
  const program = {
    ...verified,
    traced: false,
    called: new Set(),
    trail: new TrustingTrail(),
    types,
    functions,
  } as unknown as Program;
  const linker: UncheckedLinker = {
    expression: (expression, slotOf) => linkExpression(expression, new TrustingScope(program, slotOf)).evaluate,
    statements(body, slotOf) {
      const block = linkBlock(new TrustingScope(program, slotOf), { body }, "body");
      return (frame) => execute(block, frame);
    },
  };

  function functions(name: string): LinkedFunction {
    const known = linked.get(name);
    if (known) return known;
    const definition = functionOf(name) as CoreFunction;
    const slots = new Map<string, number>();
    const slotOf: SlotOf = (local) => slots.get(local) ?? slots.set(local, slots.size + 1).size;
    const params = definition.params.map((param) => ({ slot: slotOf(param), type: anything }));
    const scope = new TrustingScope(program, slotOf);
    const body = linkBlock(scope, definition, "body");
    const result = linkExpression(definition.result, scope);
    const made = {
      definition,
      params,
      size: slots.size + 1,
      evaluate: remembering(params.length, called(body, result)),
    };
    linked.set(name, made);
    return made;
  }

  return linker;
}

/** Row after row calls a pure function with the same arguments, so its last answer is kept for the rest of the run. */
function remembering(count: number, evaluate: Evaluate): Evaluate {
  let given: unknown[] = [];
  let answer: unknown;
  return (frame) => {
    let slot = 0;
    while (slot <= count && frame[slot] === given[slot]) slot++;
    if (slot <= count) {
      const args = frame.slice(0, count + 1);
      answer = evaluate(frame);
      given = args;
    }
    return answer;
  };
}
