// A plan is a rule cut down to what one question reads, with what is still needed after each step.
import type { Options } from "../../api.ts";
import type { CoreFunction, Name, Ruleset, Statement, Value } from "../../format.ts";
import { tooMuch } from "../budget.ts";
import { type Demand, type Needs, textOf, without } from "./demand.ts";
import { sliceFunction } from "./statements.ts";

/** Where a function's body leaves its value, and where a loop's body leaves the member that it adds. */
export const RESULT = "~result";
export const ADDED = "~added";

export interface Block {
  steps: Step[];
  before: Needs;
}

export interface Step {
  /** Sliced. */
  statement: Statement;
  /** A step that isn't random is left to the runtime's evaluator. */
  random: boolean;
  /** Locals whose earlier values matter to the step. */
  reads: Name[];
  /** All that it may set, whether or not that is read afterwards. */
  sets: ReadonlySet<Name>;
  before: Needs;
  after: Needs;
  /** The branches of an `if`, or the body of a loop. */
  blocks: Block[];
  callee?: Callee;
  /** What is needed at the start of each pass of a loop. */
  head?: Needs;
  /** What is read of the list that an `each` collects, or of the dice that a roll keeps. */
  list?: Demand;
  /** A `repeat` with only what decides whether it ends. */
  control?: () => Step;
  /** A `set` as several smaller ones, if it can be broken up. */
  parts?: () => Block | undefined;
}

/** A function, sliced for one demand on its value. */
export interface Callee {
  name: Name;
  params: readonly Name[];
  locals: CoreFunction["locals"];
  body: Block;
  /** Nothing is read of it and it can't fail, so it needn't be called. */
  idle: boolean;
}

const MOST_SLICES = 1_000_000;

export class Planner {
  /** The sliced functions, for the runtime's evaluator. */
  readonly functions: Record<Name, CoreFunction> = {};
  private readonly callees = new Map<string, Callee>();
  private slices = 0;
  private names = 0;

  /** `settled` has the answer to each offer that is always answered alike. */
  constructor(
    readonly ruleset: Ruleset,
    private readonly options: Options,
    readonly settled: ReadonlyMap<Name, boolean>,
  ) {}

  option(name: Name): Value {
    return (this.options[name] ?? null) as Value;
  }

  /** A local that no function has. */
  fresh(): Name {
    return `~part${this.names++}`;
  }

  /** Loops within loops are sliced again and again, so even planning has a limit. */
  count(): void {
    if (++this.slices > MOST_SLICES) throw tooMuch("This rule is too intricate for exact odds.", "Nest fewer loops");
  }

  /** Starts the count afresh, for another question. */
  root(name: Name, demand: Demand): Callee {
    this.slices = 0;
    return this.callee(name, demand, true);
  }

  callee(name: Name, wanted: Demand | undefined, isRoot = false): Callee {
    const demand = wanted && without(wanted, () => true);
    const key = `${name} ${isRoot} ${demand && textOf(demand)}`;
    let callee = this.callees.get(key);
    if (!callee) {
      const source = this.ruleset.functions[name] as CoreFunction;
      const body = sliceFunction(this, source, demand, isRoot || source.effect !== "pure");
      const { params, locals } = source;
      callee = { name: `${name}~${this.callees.size}`, params, locals, body, idle: !demand && body.steps.length === 0 };
      this.callees.set(key, callee);
      const statements = body.steps.map((step) => step.statement);
      this.functions[callee.name] = { ...source, body: statements, result: demand ? RESULT : 0 };
    }
    return callee;
  }
}
