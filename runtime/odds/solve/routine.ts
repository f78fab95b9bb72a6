// A sliced function, linked by the runtime's own evaluator as its parts are first needed.
import type { Expression, Name } from "../../format.ts";
import type { Evaluate } from "../../link/scope.ts";
import type { Block, Callee, Step } from "../plan/plan.ts";
import { namesIn } from "../plan/terms.ts";
import type { UncheckedLinker } from "./linker.ts";

/** A step's locals, as slots. */
export interface Slots {
  step: Step;
  reads: number[];
  /** Read by the test of an `if`. */
  tests: number[];
  /** Set here and read later. */
  writes: number[];
  /** Both read and set here. */
  rewrites: number[];
  /** Some local is needed no longer after it. */
  frees: boolean;
  /** The steps of work in running it once. */
  cost: number;
}

export class Routine {
  /** By slot. Slot 0 holds the run. */
  readonly names: Name[] = [""];
  private readonly slots = new Map<Name, number>();
  private readonly evaluators = new Map<Expression, Evaluate>();
  private readonly steps = new Map<Step, Slots>();
  private readonly executors = new Map<Step | Block, Evaluate>();
  private readonly blocks = new Map<Block, Slots[]>();

  constructor(
    readonly callee: Callee,
    private readonly linker: UncheckedLinker,
  ) {}

  readonly slot = (name: Name): number => {
    return this.slots.get(name) ?? (this.slots.set(name, this.names.push(name) - 1).get(name) as number);
  };

  evaluator<T = unknown>(expression: Expression): Evaluate<T> {
    let evaluate = this.evaluators.get(expression);
    if (!evaluate) {
      evaluate = this.linker.expression(expression, this.slot);
      this.evaluators.set(expression, evaluate);
    }
    return evaluate as Evaluate<T>;
  }

  slotsOf(step: Step): Slots {
    let slots = this.steps.get(step);
    if (!slots) {
      slots = {
        step,
        frees: [...step.before.keys(), ...step.sets].some((name) => !step.after.has(name)),
        reads: step.reads.map(this.slot),
        tests: step.statement.do === "if" ? [...namesIn(step.statement.test)].map(this.slot) : [],
        writes: [...step.sets].filter((name) => step.after.has(name)).map(this.slot),
        rewrites: step.reads.filter((name) => step.sets.has(name)).map(this.slot),
        cost: 1 + JSON.stringify(step.statement).length / 200,
      };
      this.steps.set(step, slots);
    }
    return slots;
  }

  stepsOf(block: Block): Slots[] {
    let steps = this.blocks.get(block);
    if (!steps) {
      steps = block.steps.map((step) => this.slotsOf(step));
      this.blocks.set(block, steps);
    }
    return steps;
  }

  /** Runs a step, or a block of them, that isn't random. */
  executorOf(code: Step | Block): Evaluate {
    let execute = this.executors.get(code);
    if (!execute) {
      const statements = ("steps" in code ? code.steps : [code]).map((step) => step.statement);
      execute = this.linker.statements(statements, this.slot);
      this.executors.set(code, execute);
    }
    return execute;
  }
}
