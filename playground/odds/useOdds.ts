import { useCallback, useMemo } from "react";
import { create } from "zustand";
import type { Setup } from "../forms/setup.ts";
import { subscribe } from "../store.ts";
import type { Questions } from "../workers/compiling.ts";
import type { Subject } from "../workers/engine.worker.ts";
import { lanes } from "../workers/lanes.ts";
import { type Answered, useAnswer } from "../workers/useAnswer.ts";
import { type Measured, measuredFields } from "./axes.ts";
import { askedOfBase } from "./base.ts";
import type { Asked, Chances } from "./questions.ts";

/** What the designer has chosen to chart. A choice that the rule doesn't have is passed over. */
export interface Charting {
  of?: string;
  /** The offers that are accepted whenever they come up. */
  accepted: string[];
  exact: boolean;
  /** Estimate by rolling. It is offered only once exact odds have been refused. */
  simulated?: boolean;
  cumulative: "values" | "atLeast" | "atMost";
  counted?: string[];
  across?: string;
  down?: string;
}

export const useCharting = create<Charting>(() => ({
  accepted: [],
  exact: false,
  cumulative: "values",
}));

subscribe((now, before) => {
  if (now.opening !== before.opening) useCharting.setState(useCharting.getInitialState(), true);
});

/** An answer, with the question that it is the answer to. */
export interface Compared {
  setup: Setup;
  asked: Asked;
  field: Measured;
  own: Chances;
  base?: Chances;
}

export interface LiveOdds extends Answered<Compared> {
  fields: Measured[];
  field?: Measured;
  offers: { name: string; label: string }[];
}

/** Until a result is chosen, the first of this many that dice can change is charted. */
const mostTried = 6;

/** What the chart on show has asked. The next compilation is told, and may bring the answers with it. */
export const charted: { current: Questions } = { current: { own: [], base: [] } };

async function compare(
  setup: Setup,
  question: Asked,
  candidates: readonly Measured[],
  signal: AbortSignal,
): Promise<Compared | undefined> {
  const questions: Questions = { own: [], base: [] };
  charted.current = questions;
  signal.addEventListener("abort", () => {
    charted.current = { own: [], base: [] };
  });
  async function chancesOf(side: keyof Questions, subject: Subject, asked: Asked): Promise<Chances> {
    const one = { options: subject.options, asked };
    questions[side].push(one);
    const rules = side === "own" ? setup.compiled : setup.compiled.base;
    return rules?.foreseen.get(JSON.stringify(one)) ?? lanes.odds.run((api) => api.chances(subject, asked), signal);
  }

  let first: Compared | undefined;
  for (const field of candidates) {
    const asked = { ...question, of: field.name || undefined };
    const ofBase = askedOfBase(setup, asked);
    const [own, base] = await Promise.all([
      chancesOf("own", setup.subject, asked),
      // The base may refuse what the variant allows. The chart then says that it has nothing to compare.
      ofBase && chancesOf("base", ofBase.subject, ofBase.asked).catch(() => undefined),
    ]);
    if (own.values.length > 1) return { setup, asked, field, own, base };
    first ??= { setup, asked, field, own, base };
  }
  return first;
}

async function estimate(
  setup: Setup,
  question: Asked,
  [field]: readonly Measured[],
  signal: AbortSignal,
): Promise<Compared | undefined> {
  if (!field) return undefined;
  const asked = { ...question, of: field.name || undefined };
  return { setup, asked, field, own: await lanes.odds.run((api) => api.estimates(setup.subject, asked), signal) };
}

export function useOdds(setup: Setup, wanted = true): LiveOdds {
  const of = useCharting((state) => state.of);
  const accepted = useCharting((state) => state.accepted);
  const exact = useCharting((state) => state.exact);
  const answer = useCharting((state) => (state.simulated ? estimate : compare));

  const plan = useMemo(() => {
    const { rule, input, types, compiled } = setup;
    const fields = measuredFields(rule.type, types);
    const chosen = fields.find(({ name }) => name === of) ?? fields.find(({ name }) => name === "outcome");
    const candidates = chosen ? [chosen] : fields.slice(0, mostTried);
    const decisions = rule.decisions.flatMap((key) => compiled.description.decisions[key] ?? []);
    const offers = [
      ...new Map(decisions.filter(({ kind }) => kind === "offer").map((each) => [each.name, each])).values(),
    ];
    const decide = Object.fromEntries(
      offers.filter(({ name }) => accepted.includes(name)).map(({ name }) => [name, true]),
    );
    return { fields, candidates, offers, asked: { rule: rule.name, input, decide, exact } };
  }, [setup, of, accepted, exact]);

  const ask = useCallback(
    (signal: AbortSignal) => answer(setup, plan.asked, plan.candidates, signal),
    [answer, setup, plan],
  );
  const answered = useAnswer(wanted ? ask : undefined);
  const value = answered.value?.asked.rule === setup.rule.name ? answered.value : undefined;
  const field = plan.candidates.find(({ name }) => name === value?.field.name) ?? plan.candidates[0];
  return { ...answered, value, field, fields: plan.fields, offers: plan.offers };
}
