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
interface Charting {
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

export interface Compared {
  field: Measured;
  own: Chances;
  base?: Chances;
}

export interface LiveOdds extends Answered<Compared> {
  fields: Measured[];
  field?: Measured;
  offers: { name: string; label: string }[];
  asked: Asked;
  /** The label of the ruleset that this one is a variant of. */
  baseLabel?: string;
}

export function useOdds(setup: Setup, wanted = true): LiveOdds {
  const of = useCharting((state) => state.of);
  const accepted = useCharting((state) => state.accepted);
  const exact = useCharting((state) => state.exact);

  const plan = useMemo(() => {
    const { rule, input, types, compiled } = setup;
    const fields = measuredFields(rule.type, types);
    const field = fields.find(({ name }) => name === of) ?? fields[0];
    const decisions = rule.decisions.flatMap((key) => compiled.description.decisions[key] ?? []);
    const offers = [
      ...new Map(decisions.filter(({ kind }) => kind === "offer").map((each) => [each.name, each])).values(),
    ];
    const decide = Object.fromEntries(
      offers.filter(({ name }) => accepted.includes(name)).map(({ name }) => [name, true]),
    );
    const asked: Asked = { rule: rule.name, input, of: field?.name || undefined, decide, exact };
    return { fields, field, offers, asked, baseLabel: compiled.base?.description.label };
  }, [setup, of, accepted, exact]);

  const ask = useCallback(
    (signal: AbortSignal) =>
      lanes.odds.run(async (api): Promise<Compared> => {
        const ofBase = askedOfBase(setup, plan.asked);
        const [own, base] = await Promise.all([
          api.chances(setup.subject, plan.asked),
          // The base may refuse what the variant allows. The chart then says that it has nothing to compare.
          ofBase && api.chances(ofBase.subject, ofBase.asked).catch(() => undefined),
        ]);
        return { field: plan.field as Measured, own, base };
      }, signal),
    [setup, plan],
  );
  return { ...plan, ...useAnswer(wanted && plan.field ? ask : undefined) };
}
