import type { Decide, Decided, How, Input, Limits, Options, Receipt, Spent } from "./api.ts";
import { expected, fail, join } from "./errors.ts";
import type { Value } from "./format.ts";
import { readObject, readWhole } from "./input.ts";
import { Names } from "./names.ts";
import { cryptoSource, type Source, seededSource } from "./random.ts";
import type { Trace } from "./replay/trace.ts";

/** What every run of one ruleset, under one setting of its options, has in common. */
export interface Setup<Settings = Options> {
  readonly hash: string;
  /** The names that `decide` may answer by. */
  readonly decisions: Names;
  readonly options: Settings;
  /** The options that aren't at their defaults, if there are any. */
  readonly changed?: Options | undefined;
  readonly limits?: Limits | undefined;
}

export const defaultLimits: Limits = { dice: 1e4, sides: 2 ** 32, repeats: 1e4, steps: 1e6, listItems: 1e4 };

export function readLimits(given: unknown, base: Limits = defaultLimits): Limits {
  const limits = { ...base };
  const changes = new Names(Object.keys(base)).respell(readObject(given, "limits"), "limits");
  for (const name in changes) {
    if (changes[name] !== undefined)
      limits[name as keyof Limits] = readWhole(
        changes[name],
        "limits",
        name,
        0,
        name === "sides" ? 2 ** 32 : undefined,
      );
  }
  return limits;
}

/** Most runs decide, spend and change nothing, so their receipts share one empty list. */
const none: never[] = /* @__PURE__ */ Object.freeze([]) as never[];

export function append<T>(list: T[], item: T): T[] {
  if (list === none) return [item];
  list.push(item);
  return list;
}

let runs = 0;

/** One run of a rule: where its dice and answers come from, what it has used of its limits, and its receipt. */
export class Run<Settings = unknown> {
  declare readonly setup: Setup<Settings>;
  declare limits: Limits;
  declare serial: number;
  declare steps: number;
  declare source: Source;
  declare input: Input;
  declare dice: number[];
  // Only the runs that need the fields below are given them, which keeps the usual run small and quick to make.
  /** Faces to use before `source`. */
  declare script?: readonly number[];
  declare decide?: Decide;
  declare decisions?: Decided[];
  declare spent?: Spent[];
  declare changed?: { path: string; value: Value }[];
  declare repeats?: number;
  declare taken?: number;
  /** How often each decision has come up. */
  declare asked?: Map<string, number>;
  declare paths?: Map<unknown, string>;
  declare trace?: Trace | undefined;

  constructor(setup: Setup<Settings>, how?: How) {
    this.setup = setup;
    this.limits = setup.limits ?? defaultLimits;
    this.serial = ++runs;
    this.steps = 0;
    this.source = how?.roll ?? cryptoSource;
    this.input = none as never;
    this.dice = none;
    if (how && ((how.dice ?? how.seed ?? how.decide ?? how.limits) !== undefined || typeof this.source !== "function"))
      follow(this, how);
  }

  /** Keeps the checked input, in which decisions find the paths of sheets. */
  begin<T>(input: T): T {
    this.input = input as Input;
    return input;
  }

  past(limit: keyof Limits): never {
    return fail("limit", `The run went past the limit of ${this.limits[limit]} ${limit}.`);
  }

  step(count = 1): void {
    this.steps += count;
    if (this.steps > this.limits.steps) this.past("steps");
  }

  /** Pays a step for each item or character. */
  visit<T extends { readonly length: number }>(list: T): T {
    this.step(list.length);
    return list;
  }

  /** Counts one pass of a `repeat`. */
  repeat(): void {
    this.repeats = (this.repeats ?? 0) + 1;
    if (this.repeats > this.limits.repeats) this.past("repeats");
    this.step();
  }

  /** Counts values copied from the input. They aren't steps, since a validated sheet is spared the copy. */
  take(count: number): void {
    this.taken = (this.taken ?? 0) + count;
    if (this.taken > Math.max(this.limits.steps, defaultLimits.steps)) this.past("steps");
  }

  /** Rolls one die, and gives its face. */
  die(sides: number, faces?: readonly number[]): number {
    const rolled = this.dice.length;
    if (rolled >= this.limits.dice || sides < 1 || sides > this.limits.sides) this.allow(1, sides);
    const scripted = this.script !== undefined && rolled < this.script.length;
    let face = (scripted ? this.script?.[rolled] : this.source(sides, faces)) as number;
    if (scripted && faces ? !faces.includes(face) : !(Number.isInteger(face) && face >= 1 && face <= sides))
      impossible(face, scripted ? join("dice", rolled) : "roll", sides, scripted ? faces : undefined);
    if (faces) face = scripted ? face + 0 : (faces[face - 1] as number);
    this.dice = append(this.dice, face);
    return face;
  }

  /** Refuses a roll that can't be made, before any of its dice are drawn. */
  allow(count: number, sides: number): void {
    if (count < 0 || sides < 1) fail("rule", `The rules can't roll ${count} dice with ${sides} sides.`);
    if (sides > this.limits.sides) this.past("sides");
    if (this.dice.length + count > this.limits.dice) this.past("dice");
  }

  /** Ends the run with `value`, once it is clear that no given dice are left over. */
  end<T>(value: T): T {
    if (this.script && this.script.length > this.dice.length)
      fail("input", `Too many dice: ${this.script.length} given, and ${this.dice.length} rolled.`, "dice");
    return value;
  }

  /** How to make this run again. */
  call(rule: string): Receipt["call"] {
    const { hash, changed } = this.setup;
    const call: Receipt["call"] = { rule, input: this.input, hash };
    if (changed) call.options = changed;
    if (this.limits !== defaultLimits) call.limits = this.limits;
    return call;
  }

  /** Ends the run of a check, adding the receipt to `fields`, which must be a new object. */
  receipt<T extends object>(rule: string, fields: T): T & Receipt {
    const result = fields as T & Receipt;
    result.dice = this.dice;
    result.decisions = this.decisions ?? none;
    result.spent = this.spent ?? none;
    result.changed = this.changed ?? none;
    result.call = this.call(rule);
    return this.end(result);
  }
}

function impossible(face: unknown, path: string, sides: number, faces?: readonly number[]): never {
  return expected(`a face of a d${faces ? `[${faces}]` : sides}`, face, path);
}

/** Checks the less usual parts of `how`, and sets the run up by them. */
function follow(run: Run, { dice, seed, roll, decide, limits }: How): void {
  if ([dice, seed, roll].filter((source) => source !== undefined).length > 1)
    fail("input", "Give only one of dice, seed and roll.");
  if (typeof run.source !== "function") expected("a function", roll, "roll");
  if (limits !== undefined) run.limits = readLimits(limits, run.limits);
  if (seed !== undefined) run.source = seededSource(seed);
  if (dice !== undefined) {
    run.script = Array.isArray(dice) ? dice : expected("a list", dice, "dice");
    run.source = (sides) => fail("input", `Too few dice: ${dice.length} given, and a d${sides} is next.`, "dice");
  }
  if (decide !== undefined)
    run.decide = typeof decide === "function" ? decide : readAnswers(decide, run.setup.decisions);
}

/** Copies a table of answers, whose keys are names, or ids such as `helpers[2].activate#2`. */
function readAnswers(given: unknown, names: Names): Exclude<Decide, CallableFunction> {
  const answers: Record<string, never> = {};
  for (const [key, answer] of Object.entries(readObject(given, "decide"))) {
    const id = names.has(key) ? key : key.normalize();
    if (!names.has(id)) names.read(id.replace(/^.*\.|#\d+$/gs, ""), "decide", key, "the name of a decision");
    answers[id] = answer as never;
  }
  return answers;
}
