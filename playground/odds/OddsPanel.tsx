import type { ReactNode } from "react";
import { Checkbox, Segments, Select } from "../forms/basics.tsx";
import { RuleForm } from "../forms/RuleForm.tsx";
import type { Setup } from "../forms/setup.ts";
import { Distribution } from "./Distribution.tsx";
import { Trends } from "./Trends.tsx";
import { useCharting, useOdds } from "./useOdds.ts";

const series = [
  { name: "values", label: "Exactly" },
  { name: "atLeast", label: "At least" },
  { name: "atMost", label: "At most" },
];

export function OddsPanel({ setup }: { setup: Setup }): ReactNode {
  const odds = useOdds(setup);
  const { accepted, exact, cumulative } = useCharting();
  const { field, fields, offers, asked } = odds;
  const accept = (name: string, on: boolean): void =>
    useCharting.setState({ accepted: on ? [...accepted, name] : accepted.filter((each) => each !== name) });
  return (
    <>
      <RuleForm setup={setup} />
      {!field && <p className="empty">This rule gives nothing that can be charted.</p>}
      {field && (
        <div className="pair">
          <section className="card" aria-label="Chances">
            <header>
              <h2>Chances</h2>
              <Select label="of" value={field.name} rows={fields} onChange={(of) => useCharting.setState({ of })} />
            </header>
            {odds.value?.own.summary && (
              <Segments
                label="Show each chance as"
                value={cumulative}
                rows={series}
                onChange={(to) => useCharting.setState({ cumulative: to as typeof cumulative })}
              />
            )}
            <Distribution odds={odds} detailed />
            <div className="ticks">
              {offers.map(({ name, label }) => (
                <Checkbox
                  key={name}
                  label={`Accept “${label}”`}
                  value={accepted.includes(name)}
                  onChange={(on) => accept(name, on)}
                />
              ))}
              <Checkbox
                label="Fractions in the figures"
                value={exact}
                onChange={(on) => useCharting.setState({ exact: on })}
              />
            </div>
          </section>
          {odds.value && <Trends setup={setup} asked={asked} field={field} />}
        </div>
      )}
    </>
  );
}
