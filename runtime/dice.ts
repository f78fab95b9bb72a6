import type { ExplainedDie } from "./api.ts";
import { fail } from "./errors.ts";
import type { Comparison } from "./format.ts";
import { add, descending, highest } from "./primitives.ts";
import type { Run } from "./run.ts";

export function matches(face: number, compare: Comparison, value: number): boolean {
  if (face === value) return compare.length > 1;
  return compare[0] === (face < value ? "<" : ">");
}

/** Dice that have been rolled. Each modifier works on those still kept, in the order that they were drawn. */
export class Pool {
  readonly #run: Run;
  readonly #sides: number;
  readonly #faces: readonly number[] | undefined;
  #values: number[] = [];
  /** Successes less failures, once either has been counted. */
  #score: number | undefined;
  /** In an explained run, the story of each kept die, and of every die. */
  #stories: ExplainedDie[] | undefined;
  readonly history: ExplainedDie[] | undefined;

  /** `die` is a number of sides, or a list of faces. */
  constructor(run: Run, count: number, die: number | readonly number[]) {
    this.#run = run;
    if (typeof die === "number") this.#sides = die;
    else [this.#sides, this.#faces] = [die.length, die];
    if (run.trace) [this.#stories, this.history] = [[], []];
    run.allow(count, this.#sides);
    while (this.#values.length < count) this.#add(this.#draw());
  }

  #draw(): number {
    return this.#run.die(this.#sides, this.#faces);
  }

  #add(face: number, value: number = face): number {
    if (this.#stories) {
      const story = { value, faces: [face] };
      this.#stories.push(story);
      this.history?.push(story);
    }
    return this.#values.push(value) - 1;
  }

  #set(index: number, value: number, face?: number): void {
    this.#values[index] = value;
    const story = this.#mark(index);
    if (story) story.value = value;
    if (face !== undefined) story?.faces.push(face);
  }

  #mark(index: number, mark?: "dropped" | "exploded" | "success" | "failure"): ExplainedDie | undefined {
    const story = this.#stories?.[index];
    if (story && mark) story[mark] = true;
    return story;
  }

  /** Follows the chain of each die that matches: `extend` takes each new face, and gives the die that it went to. */
  #chain(compare: Comparison, value: number, extend: (index: number, face: number) => number, once?: boolean): this {
    const test = (face: number): boolean => matches(face, compare, value);
    for (let first = 0, count = this.#values.length; first < count; first++) {
      for (let index = first, face = this.#values[first] as number; test(face); ) {
        if (!once && (this.#faces ?? [1, this.#sides]).every(test))
          fail("rule", "This roll can never end: every face rolls again.");
        face = this.#draw();
        index = extend(index, face);
        if (once) break;
      }
    }
    return this;
  }

  /** `join` puts each extra face somewhere. Without `value`, dice explode on their highest face. */
  #explode(compare: Comparison = "==", value: number | undefined, join: (index: number, face: number) => number): this {
    return this.#chain(compare, value ?? highest(this.#faces ?? [this.#sides]), (index, face) => {
      this.#mark(index, "exploded");
      return join(index, face);
    });
  }

  explode(value?: number, compare?: Comparison): this {
    return this.#explode(compare, value, (_, face) => this.#add(face));
  }

  penetrate(value?: number, compare?: Comparison): this {
    return this.#explode(compare, value, (_, face) => this.#add(face, add(face, -1)));
  }

  compound(value?: number, compare?: Comparison): this {
    return this.#explode(compare, value, (index, face) => {
      this.#set(index, add(this.#values[index] as number, face), face);
      return index;
    });
  }

  reroll(value: number, compare: Comparison, once?: boolean): this {
    const replace = (index: number, face: number): number => {
      this.#set(index, face, face);
      return index;
    };
    return this.#chain(compare, value, replace, once);
  }

  rerollOnce(value: number, compare: Comparison): this {
    return this.reroll(value, compare, true);
  }

  keep(count: number, end: "highest" | "lowest"): this {
    if (count < 0) fail("rule", `The rules can't keep or drop ${count} dice.`);
    const values = this.#values;
    if (count >= values.length) return this;
    // The dice beyond the cut all stay, and the earliest of those on it make up the number.
    const sign = end === "highest" ? 1 : -1;
    const ranked = descending(values.map((value) => sign * value));
    const cut = ranked[count] as number;
    let ties = count - ranked.indexOf(cut);
    this.#values = values.filter((value, index) => {
      const stays = sign * value > cut || (sign * value === cut && ties-- > 0);
      if (!stays) this.#mark(index, "dropped");
      return stays;
    });
    this.#stories &&= this.#stories.filter((story) => !story.dropped);
    return this;
  }

  drop(count: number, end: "highest" | "lowest"): this {
    const left = Math.max(0, this.#values.length - count);
    return this.keep(count < 0 ? count : left, end === "highest" ? "lowest" : "highest");
  }

  successes(value: number, compare: Comparison, worth = 1): this {
    let score = this.#score ?? 0;
    for (let index = 0; index < this.#values.length; index++) {
      if (!matches(this.#values[index] as number, compare, value)) continue;
      score += worth;
      this.#mark(index, worth > 0 ? "success" : "failure");
    }
    this.#score = score;
    return this;
  }

  failures(value: number, compare: Comparison): this {
    return this.successes(value, compare, -1);
  }

  min(value: number, clamp: (a: number, b: number) => number = Math.max): this {
    for (const [index, face] of this.#values.entries()) this.#set(index, clamp(face, value));
    return this;
  }

  max(value: number): this {
    return this.min(value, Math.min);
  }

  total(): number {
    return this.#score ?? this.#values.reduce(add, 0);
  }

  /** Highest first. */
  kept(): number[] {
    return descending(this.#values);
  }
}
