// Asks for the chances of a rule and of its base, by the quickest way that has them.
import type { Setup } from "../forms/setup.ts";
import type { Questions } from "../workers/compiling.ts";
import type { Subject } from "../workers/engine.worker.ts";
import { lanes } from "../workers/lanes.ts";
import type { Measured } from "./axes.ts";
import { askedOfBase } from "./base.ts";
import type { Asked, Chances } from "./questions.ts";

/** An answer, with the question that it is the answer to. */
export interface Compared {
  setup: Setup;
  asked: Asked;
  field: Measured;
  own: Chances;
  base?: Chances;
}

interface Plan {
  asked: Asked;
  /** The first of these that dice can change is the one charted. */
  candidates: readonly Measured[];
  maySimulate?: boolean;
}

/** What the chart on show has asked. The next compilation is told, and may bring the answers with it. */
export const charted: { current: Questions } = { current: { own: [], base: [] } };

/** Only an error's message crosses from a worker. */
export function advisesSimulating(problem: string | undefined): boolean {
  return problem?.endsWith("simulate it.") === true;
}

export async function compare(setup: Setup, plan: Plan, signal: AbortSignal): Promise<Compared | undefined> {
  const questions: Questions = { own: [], base: [] };
  charted.current = questions;
  signal.addEventListener("abort", () => {
    charted.current = { own: [], base: [] };
  });
  async function chancesOf(side: keyof Questions, subject: Subject, asked: Asked): Promise<Chances> {
    const question = { options: subject.options, asked };
    questions[side].push(question);
    const { foreseen } = (side === "own" ? setup.compiled : setup.compiled.base) ?? {};
    return foreseen?.get(JSON.stringify(question)) ?? lanes.odds.run((api) => api.chances(subject, asked), signal);
  }

  let first: Compared | undefined;
  for (const field of plan.candidates) {
    const asked = { ...plan.asked, of: field.name || undefined };
    const own = await chancesOf("own", setup.subject, asked).catch((error: Error) => {
      if (!plan.maySimulate || !advisesSimulating(error.message)) throw error;
      return lanes.odds.run((api) => api.estimates(setup.subject, asked), signal);
    });
    // Chance alone would make an estimate differ from the base.
    const ofBase = own.runs ? undefined : askedOfBase(setup, asked);
    // The base may refuse what the variant allows. The chart then says that it has nothing to compare.
    const base = ofBase && (await chancesOf("base", ofBase.subject, ofBase.asked).catch(() => undefined));
    if (own.values.length > 1) return { setup, asked, field, own, base };
    first ??= { setup, asked, field, own, base };
  }
  return first;
}
