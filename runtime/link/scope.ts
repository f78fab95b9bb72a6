import type { CoreFunction, Type } from "../format.ts";
import type { Evaluate, Frame, Linked } from "./evaluate.ts";
import type { Program } from "./program.ts";

export type { Evaluate, Frame };

export interface Local {
  readonly slot: number;
  readonly type: Type;
}

/** A function's locals, and which of them are sure to be set at the point that linking has reached. */
export class Scope {
  readonly program: Program;
  readonly definition: CoreFunction;
  readonly locals: ReadonlyMap<string, Local>;
  readonly #set = new Set<string>();
  #newlySet: string[] = [];
  /** Every path to this point has refused, so anything may be read. */
  ended = false;

  constructor(program: Program, definition: CoreFunction) {
    const { trail, types } = program;
    // The parameters take the first slots, in order.
    const params = Array.isArray(definition.params) ? definition.params : [];
    const positions = new Map(params.map((name, index) => [name, index + 1]));
    let slot = params.length;
    this.program = program;
    this.definition = definition;
    this.locals = trail.entries(definition, "locals", (type, name) => {
      types.reader(type);
      return { slot: positions.get(name) ?? ++slot, type };
    });
  }

  read(name: string): Local {
    const { trail } = this.program;
    const local = trail.find(this.locals, name);
    if (!this.ended && !this.#set.has(name)) this.program.trail.demand(false, `"${name}" may not be set`);
    return local;
  }

  /** Marks a local as set, to a value of `type` if that is given. */
  write(name: string, type?: Type): Local {
    const local = this.program.trail.find(this.locals, name);
    if (type) this.fit(type, local.type);
    if (!this.#set.has(name)) this.#newlySet.push(name);
    this.#set.add(name);
    return local;
  }

  accept(linked: Linked, wanted?: Type): Linked {
    if (wanted) this.fit(linked.type, wanted);
    return linked;
  }

  fit(actual: Type, wanted: Type): void {
    if (!this.program.types.fits(actual, wanted))
      this.program.trail.demand(false, `expected ${JSON.stringify(wanted)}, not ${JSON.stringify(actual)}`);
  }

  /** The extra steps that a function or a loop pays each time that it runs, given the trail's size before it. */
  weigh(node: object, before: number): number {
    const { trail, weights } = this.program;
    const weight = (trail.size - before) >> 7;
    if (weight) weights.set(node, weight);
    return weight;
  }

  /** Links code that may not run. Also gives the locals that it sets, or undefined if it always refuses. */
  branch<T>(link: () => T): [T, string[] | undefined] {
    const [outer, ended] = [this.#newlySet, this.ended];
    const inner: string[] = [];
    this.#newlySet = inner;
    const result: [T, string[] | undefined] = [link(), this.ended ? undefined : inner];
    for (const name of inner) this.#set.delete(name);
    [this.#newlySet, this.ended] = [outer, ended];
    return result;
  }
}
