import { useCallback, useMemo } from "react";
import { create } from "zustand";
import type { Setup } from "../forms/setup.ts";
import { subscribe } from "../store.ts";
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
  cumulative: "values" | "atLeast" | "atMost";
  counted?: string[];
  across?: string;
  down?: string;
}

export const useCharting = create<Charting>(() => ({ accepted: [], exact: false, cumulative: "values" }));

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

export function useOdds(setup: Setup, wanted = true): LiveOdds {
  const of = useCharting((state) => state.of);
  const accepted = useCharting((state) => state.accepted);
  const exact = useCharting((state) => state.exact);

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
    (signal: AbortSignal) =>
      lanes.odds.run(async (api): Promise<Compared | undefined> => {
        let first: Compared | undefined;
        for (const field of plan.candidates) {
          const asked = { ...plan.asked, of: field.name || undefined };
          const ofBase = askedOfBase(setup, asked);
          const [own, base] = await Promise.all([
            api.chances(setup.subject, asked),
            // The base may refuse what the variant allows. The chart then says that it has nothing to compare.
            ofBase && api.chances(ofBase.subject, ofBase.asked).catch(() => undefined),
          ]);
          if (own.values.length > 1) return { setup, asked, field, own, base };
          first ??= { setup, asked, field, own, base };
        }
        return first;
      }, signal),
    [setup, plan],
  );
  const answered = useAnswer(wanted ? ask : undefined);
  const value = answered.value?.asked.rule === setup.rule.name ? answered.value : undefined;
  const field = plan.candidates.find(({ name }) => name === value?.field.name) ?? plan.candidates[0];
  return { ...answered, value, field, fields: plan.fields, offers: plan.offers };
}
