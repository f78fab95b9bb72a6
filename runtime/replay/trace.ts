import type { Line } from "../api.ts";
import { defined, pathOf } from "../decisions.ts";
import type { Pool } from "../dice.ts";
import type { DiceModifier, Note } from "../format.ts";
import type { Names } from "../names.ts";
import type { Run } from "../run.ts";

type Modifier = Line & { kind: "modifier" };

/** What is known of one call while it runs. */
class Call {
  readonly lines: Line[] = [];
  /** The modifiers in force, by group. */
  readonly groups = new Map<string | undefined, Modifier[]>();
  group: string | undefined;
  /** Where the lines of the latest total start. */
  lastSum = 0;
  /** What each type's bonuses and penalties come to in the next total. */
  stacked: { type: string; sign: number; value: number }[] = [];
}

const spellings = {
  keep: "k",
  drop: "d",
  explode: "!",
  compound: "!!",
  penetrate: "!p",
  rerollOnce: "ro",
  reroll: "rr",
  successes: "cs",
  failures: "cf",
  min: "min",
  max: "max",
};

/** Turns the notes of a replayed run into the lines of its explanation, and learns who may see it. */
export class Trace {
  readonly #run: Run;
  readonly #rules: Names;
  readonly top = new Call();
  #current = this.top;
  readonly hiddenFrom = new Set<string>();
  readonly shown: { party: string; field: string }[] = [];

  constructor(run: Run, rules: Names) {
    this.#run = run;
    this.#rules = rules;
  }

  add(line: Line): void {
    this.#run.step();
    this.#current.lines.push(line);
  }

  call<T>(name: string, args: readonly unknown[], evaluate: () => T): T {
    const [outer, inner] = [this.#current, new Call()];
    this.#current = inner;
    try {
      return evaluate();
    } finally {
      // A run that stops to wait is explained as far as it has gone.
      this.#current = outer;
      if (inner.lines.length) {
        const path = pathOf(
          this.#run,
          args.find((arg) => typeof arg === "object" && !Array.isArray(arg)),
        );
        // The compiler names each further form of a rule after it, as in `skillCheck._quiet1`.
        const rule = name.replace(/\._.*/, "");
        const label = this.#rules.get(rule)?.label ?? rule;
        outer.lines.push(
          defined<Line & { kind: "call" }>({ kind: "call", rule, label, for: path, lines: inner.lines }),
        );
      }
    }
  }

  rolled(
    pool: Pool,
    count: number,
    die: number | readonly number[],
    modifiers: readonly [DiceModifier["kind"], string | undefined, number | undefined][],
    label: string | undefined,
  ): void {
    let notation = `${count === 1 ? "" : count}d${typeof die === "number" ? die : `${die}` === "-1,0,1" ? "F" : `[${die}]`}`;
    for (const [kind, how = "", value = ""] of modifiers)
      notation += spellings[kind] + how.replace(/==|ighest|owest/, "") + value;
    this.add(
      defined<Line & { kind: "dice" }>({ kind: "dice", label, notation, dice: pool.history, value: pool.total() }),
    );
  }

  note(note: Note, value: number & string, why: string): void {
    const call = this.#current;
    const { label } = note;
    switch (note.kind) {
      case "group":
        call.groups.set(label, []);
        call.group = label;
        break;
      case "modifier": {
        const { type, source } = note;
        const group = call.groups.get(call.group) ?? [];
        group.push(defined({ kind: "modifier", label, value, applied: value, suppressed: false, type, source }));
        call.groups.set(call.group, group);
        break;
      }
      case "bonuses":
      case "penalties":
        call.stacked.push({ type: label, sign: note.kind === "bonuses" ? 1 : -1, value });
        break;
      case "total":
        this.#total(call, label ? { kind: "total", value, formula: label } : { kind: "total", value });
        break;
      case "target":
        this.add({ kind: "target", value, under: label === "under" });
        break;
      case "natural": {
        const last = call.lines.at(-1);
        if (last?.kind !== "dice" || last.value !== value) this.add({ kind: "natural", label, value });
        break;
      }
      case "outcome":
        this.add({ kind: "outcome", label: value, why, shifted: label === "shift" });
        break;
      case "hide":
        this.hiddenFrom.add(label);
        break;
      case "show":
        if (call === this.top) this.shown.push({ party: label, field: note.field });
    }
  }

  #total(call: Call, total: Line): void {
    const sum = [...this.#inForce(call), total];
    const { lines, lastSum } = call;
    // A check that continues another may add nothing to it, and then the sum is shown once.
    const isRepeat =
      lines.slice(lastSum + sum.length).every((line) => line.kind === "target" || line.kind === "outcome") &&
      JSON.stringify(lines.slice(lastSum, lastSum + sum.length)) === JSON.stringify(sum);
    if (isRepeat) lines.length = lastSum;
    call.lastSum = lines.length;
    for (const line of sum) this.add(line);
  }

  /** Shares out what each type came to among its modifiers, largest first, which suits any policy of stacking. */
  #inForce(call: Call): Modifier[] {
    const modifiers = [...call.groups.values()].flat().map((modifier) => ({ ...modifier }));
    for (const { type, sign, value } of call.stacked.splice(0)) {
      let left = Math.max(0, sign * value);
      const sharing = this.#run
        .visit(modifiers)
        .filter((modifier) => modifier.type === type && sign * modifier.value > 0);
      for (const modifier of sharing.sort((a, b) => sign * (b.value - a.value))) {
        const share = Math.min(left, sign * modifier.value);
        left -= share;
        modifier.applied = sign * share + 0;
        modifier.suppressed = !share;
      }
    }
    return modifiers;
  }
}
