// The odds at every value of one input at once. The dice are weighed once, and each state that they lead to is
// judged once for each value, however many points of the sweep reach it.
import type { Input } from "../api.ts";
import { RulesError } from "../errors.ts";
import type { Name, Value } from "../format.ts";
import type { Evaluate, Frame } from "../link/scope.ts";
import type { Chance, Odds } from "./api.ts";
import type { Inquiry } from "./inquiry.ts";
import { RESULT } from "./plan/code.ts";
import type { Stages } from "./plan/stages.ts";
import type { Solver } from "./solve/solver.ts";
import { type Context, keyOfLocals } from "./solve/world.ts";
import { identityOf } from "./target.ts";
import type { Weight } from "./weights/arithmetic.ts";

/** The share of a question's work that may go on this, before the points are taken one by one. */
const SHARE_OF_WORK = 0.1;

export class StagedInquiry {
  private solver: Solver | undefined;
  /** For each state, a cell for each of `args`. A cell stands for one of `args` and one result. */
  private readonly judged = new Map<number, number[]>();
  /** The first cell of each result. */
  private readonly results = new Map<unknown, { value: Value; cell: number }>();
  private ordered: { value: Value; cell: number }[] = [];
  private hasFailed = false;

  /** `args` are the checked values of the input `name`. */
  constructor(
    private readonly inquiry: Inquiry,
    private readonly stages: Stages,
    private readonly name: Name,
    private readonly args: readonly unknown[],
  ) {}

  /** Undefined where the points must be taken one by one, which also finds out whether a failure is real. */
  answers(input: Input): Odds[] | undefined {
    let found: Odds[] | undefined;
    try {
      if (!this.hasFailed) found = this.solve(input);
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
    }
    this.hasFailed = !found;
    return found;
  }

  private solve(input: Input): Odds[] | undefined {
    const { inquiry, args, judged } = this;
    const { early, late } = this.stages;
    const { math, budget } = inquiry.scales;
    budget.restart(SHARE_OF_WORK);
    const solver = inquiry.solverFor(input);
    if (solver !== this.solver) judged.clear();
    this.solver = solver;

    const world = solver.enter(inquiry.root, inquiry.argsOf(input));
    solver.block(world, early);
    const { context, frame } = world;
    const slots = [...late.before.keys()].filter((name) => name !== this.name).map(context.routine.slot);
    const { columns, chances } = world.gather(slots, early.after, false);
    // What is lost on the way might have been refused at the end.
    if (chances.rest || chances.never) return undefined;
    const rows = chances.weights.map((_, row) => {
      const load = (): void => {
        for (let index = 0; index < slots.length; index++) frame[slots[index] as number] = columns[index]?.[row];
      };
      load();
      const key = keyOfLocals(context, slots, early.after, frame);
      return judged.get(key) ?? (judged.set(key, this.judge(context, frame, load)).get(key) as number[]);
    });

    const size = this.results.size * args.length;
    budget.hold(size);
    budget.spend(size + rows.length * args.length * math.cost(chances.total, math.one));
    const weights = math.zeros(size);
    rows.forEach((cells, row) => {
      const weight = chances.weights[row] as Weight;
      for (let index = 0; index < cells.length; index++) {
        const cell = cells[index] as number;
        weights[cell] = math.add(weights[cell] as Weight, weight);
      }
    });
    if (this.ordered.length < this.results.size) {
      this.ordered = [...this.results.values()].sort((a, b) => inquiry.target.compare(a.value, b.value));
    }
    const chanceOf = inquiry.chancesOver(chances.total);
    return args.map((_, index) => {
      const listed: Chance[] = [];
      for (const { value, cell } of this.ordered) {
        const weight = weights[cell + index] as Weight;
        if (weight) listed.push(chanceOf(value, weight));
      }
      return inquiry.oddsOf(listed, chances);
    });
  }

  private judge({ routine, scales }: Context, frame: Frame, load: () => void): number[] {
    const { args, results } = this;
    const steps = routine.stepsOf(this.stages.late);
    const executors = steps.map((step): Evaluate => routine.executor(step));
    const [input, result] = [routine.slot(this.name), routine.slot(RESULT)];
    scales.budget.spend(args.length * steps.reduce((sum, step) => sum + step.cost, 1));
    return args.map((arg, index) => {
      load();
      frame[input] = arg;
      for (const execute of executors) execute(frame);
      const value = (frame[result] ?? null) as Value;
      const identity = identityOf(value);
      let known = results.get(identity);
      if (!known) {
        known = { value, cell: results.size * args.length };
        results.set(identity, known);
      }
      return known.cell + index;
    });
  }
}
