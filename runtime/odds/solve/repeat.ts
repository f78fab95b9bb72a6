// A `repeat` is a Markov chain over the locals that it carries from pass to pass.
import type { Frame } from "../../link/scope.ts";
import type { Needs } from "../plan/demand.ts";
import type { Block, Step } from "../plan/plan.ts";
import { type Scales, type Spread, spreadOf } from "../weights/scales.ts";
import { keyOfLocals, type Of, type Solver } from "./solver.ts";
import { type Context, type Outcomes, World } from "./world.ts";

/** The most states for which a chain is solved outright, and for which it is searched for dead ends. */
const MOST_SOLVED = 200;
const MOST_SEARCHED = 3000;

interface State {
  readonly frame: Frame;
  readonly isEnd: boolean;
  next?: Spread<State>;
}

class Chain {
  private readonly states = new Map<number, State>();
  private readonly slots: number[];
  private readonly head: Needs;

  constructor(
    private readonly solver: Solver,
    private readonly context: Context,
    private readonly step: Step,
  ) {
    this.head = step.head as Needs;
    this.slots = [...step.sets].filter((name) => this.head.has(name)).map(context.routine.slot);
  }

  stateOf(frame: Frame): State {
    const { routine, scales } = this.context;
    const key = keyOfLocals(this.context, this.slots, this.head, frame);
    let state = this.states.get(key);
    if (!state) {
      const until = routine.evaluator<boolean>((this.step.statement as Of<"repeat">).until);
      state = { frame: frame.slice() as Frame, isEnd: until(frame) };
      this.states.set(key, state);
      scales.budget.spend(20 + frame.length);
      scales.budget.hold(this.states.size);
    }
    return state;
  }

  next(state: State): Spread<State> {
    if (state.next) return state.next;
    const world = new World(this.context, state.frame.slice() as Frame);
    this.context.scales.budget.spend(100);
    this.solver.block(world, this.step.blocks[0] as Block);
    const { columns, chances } = world.gather(this.slots, this.head);
    const frame = state.frame.slice() as Frame;
    const states = chances.weights.map((_, row) => {
      this.slots.forEach((slot, index) => {
        frame[slot] = columns[index]?.[row];
      });
      return this.stateOf(frame);
    });
    state.next = spreadOf(states, chances);
    return state.next;
  }

  /** Follows every state that can be reached, unless there are more than `most`. Says whether that was all. */
  explore(start: State, most: number): { found: State[]; isAll: boolean } {
    const found = new Set([start]);
    for (const state of found) {
      if (found.size > most) return { found: [...found], isAll: false };
      if (!state.isEnd) for (const next of this.next(state).values) found.add(next);
    }
    return { found: [...found], isAll: true };
  }
}

export function solveRepeat(solver: Solver, context: Context, step: Step, frame: Frame): Outcomes {
  const { scales, routine } = context;
  const ends = solver.advising("Make the repeat end sooner, or keep fewer tallies in it", () =>
    solver.setting.policy.repeating(() => {
      const control = step.control?.() as Step;
      const chain = new Chain(solver, context, step);
      const start = chain.stateOf(frame);
      if (start.isEnd) return scales.certain(start);

      // A tally that the test doesn't read, such as a count of attempts, can grow for ever.
      const body = step.blocks[0] as Block;
      const carried = body.steps.flatMap((inner) => inner.reads).filter((name) => step.sets.has(name));
      if (carried.every((name) => control.head?.has(name) || !body.before.has(name))) {
        const { found, isAll } = chain.explore(start, MOST_SOLVED);
        if (isAll) return eliminate(scales, found);
      }
      const steering = new Chain(solver, context, control);
      const doomed = doomedOf(steering.explore(steering.stateOf(frame), MOST_SEARCHED).found);
      const isDoomed = (state: State): boolean => doomed.has(steering.stateOf(state.frame));
      return passByPass(scales, chain, start, doomed.size > 0 ? isDoomed : undefined, solver.setting.tail);
    }),
  );
  const columns = routine.slotsOf(step).writes.map((slot) => ends.values.map((state) => state.frame[slot]));
  return { columns, chances: ends };
}

/** The states from which the loop surely can't end. */
function doomedOf(states: readonly State[]): Set<State> {
  const sources = new Map<State, State[]>(states.map((state) => [state, []]));
  for (const state of states) for (const next of state.next?.values ?? []) sources.get(next)?.push(state);
  const hopeful = new Set(states.filter((state) => !state.next || state.next.rest));
  for (const state of hopeful) for (const source of sources.get(state) ?? []) hopeful.add(source);
  return new Set(states.filter((state) => !hopeful.has(state)));
}

/** Takes a pass at a time, until what is still going is no more than `tail`. */
function passByPass(
  scales: Scales,
  chain: Chain,
  start: State,
  isDoomed: ((state: State) => boolean) | undefined,
  tail: number,
): Spread<State> {
  const parts: Spread<State>[] = [];
  let going = scales.certain(start);
  let ended = 0;
  for (;;) {
    if (isDoomed) going = scales.lose(going, "never", isDoomed);
    if (scales.math.probability(scales.sum(going.weights), going.total) <= tail) break;
    scales.budget.spend(100 + 5 * going.values.length);
    const moved = scales.follow(going, (state) => chain.next(state));
    parts.push(scales.where(moved, (state) => state.isEnd));
    going = { ...scales.where(moved, (state) => !state.isEnd), rest: moved.rest, never: moved.never };
    ended += moved.values.length - going.values.length;
    scales.budget.hold(ended);
  }
  parts.push(scales.lose(going, "rest", () => true));
  const states = parts.flatMap((part) => part.values);
  return scales.merge(spreadOf(states, scales.concat(parts)));
}

/** Solves a finite chain with no tail, by taking its states out one at a time. The first of `states` is the start. */
function eliminate(scales: Scales, states: readonly State[]): Spread<State> {
  const moves = new Map(
    states.flatMap((state) => (state.isEnd ? [] : [[state, state.next as Spread<State>] as const])),
  );
  const leaving = (state: State): Spread<State> => {
    const { rest, never } = moves.get(state) as Spread<State>;
    const { values, weights } = scales.where(moves.get(state) as Spread<State>, (next) => next !== state);
    const total = scales.sum([rest, never, ...weights]);
    return total ? scales.tidy({ values, weights, total, rest, never }, true) : scales.lost("never");
  };
  const [start, ...others] = moves.keys();
  for (const state of others) {
    const onward = leaving(state);
    moves.delete(state);
    for (const [source, move] of moves) {
      if (!move.values.includes(state)) continue;
      scales.budget.spend(10 * move.values.length);
      const direct = scales.follow(move, (next) => (next === state ? onward : scales.certain(next)));
      moves.set(source, scales.tidy(direct, true));
    }
  }
  return leaving(start as State);
}
