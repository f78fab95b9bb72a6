import type { ReactNode } from "react";
import type { Setup } from "../forms/setup.ts";
import { Chances } from "./Chances.tsx";
import { Trends } from "./Trends.tsx";
import { useOdds } from "./useOdds.ts";

export function OddsPanel({ setup }: { setup: Setup }): ReactNode {
  const odds = useOdds(setup);
  if (!odds.field) return <p className="empty">This rule gives nothing that can be charted.</p>;
  return (
    <div className="pair">
      <Chances odds={odds} detailed />
      {odds.value && !odds.value.own.runs && <Trends compared={odds.value} />}
    </div>
  );
}
