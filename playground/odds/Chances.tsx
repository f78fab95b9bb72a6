// The distribution of one result. Odds shows it in more detail than Roll does.
import { type ReactNode, useMemo } from "react";
import { percent } from "../../compiler/words/phrase.ts";
import type { Chance } from "../../runtime/odds/api.ts";
import { Checkbox, Segments, Select } from "../forms/basics.tsx";
import { inWords } from "../forms/words.ts";
import { Waiting } from "../shell/Waiting.tsx";
import { Chart, Figures, Legend } from "./Chart.tsx";
import { advisesSimulating, type Compared } from "./compare.ts";
import { type Bar, barsPlot, baseBars, changed, decimal, histogramPlot } from "./plots.ts";
import { type LiveOdds, useCharting } from "./useOdds.ts";

const mostBars = 12;
/** More values than a screen has pixels for, or a page has room to list. */
const mostDrawn = 3000;

const cumulatives = [
  { name: "values", label: "Exactly" },
  { name: "atLeast", label: "At least" },
  { name: "atMost", label: "At most" },
];

export function Chances({ odds, detailed }: { odds: LiveOdds; detailed?: boolean }): ReactNode {
  const { value, field, fields, offers } = odds;
  const { accepted, exact, maySimulate, cumulative } = useCharting();
  const accept = (name: string, on: boolean): void =>
    useCharting.setState({ accepted: on ? [...accepted, name] : accepted.filter((each) => each !== name) });
  return (
    <section className="card" aria-label="Chances">
      <header>
        <h2>Chances</h2>{" "}
        {fields.length > 1 && (
          <Select label="of" value={field?.name ?? ""} rows={fields} onChange={(of) => useCharting.setState({ of })} />
        )}
      </header>
      {detailed && value?.own.summary && (
        <Segments
          label="Show each chance as"
          value={cumulative}
          rows={cumulatives}
          onChange={(to) => useCharting.setState({ cumulative: to as typeof cumulative })}
        />
      )}
      <Waiting answered={odds} doing="Working out the odds" />
      {value && <Drawn compared={value} detailed={detailed} />}
      {offers.length > 0 && (
        <fieldset className="ticks">
          <legend>Always accept</legend>
          {offers.map(({ name, label }) => (
            <Checkbox key={name} label={label} value={accepted.includes(name)} onChange={(on) => accept(name, on)} />
          ))}
        </fieldset>
      )}
      {(maySimulate !== undefined || advisesSimulating(odds.problem)) && (
        <div className="ticks">
          <Checkbox
            label="Simulate what is past the limits"
            value={maySimulate === true}
            onChange={(on) => useCharting.setState({ maySimulate: on })}
          />
        </div>
      )}
      {(detailed || exact) && (
        <div className="ticks">
          <Checkbox
            label="Fractions in the figures"
            value={exact}
            onChange={(on) => useCharting.setState({ exact: on })}
          />
        </div>
      )}
    </section>
  );
}

function Drawn({ compared, detailed }: { compared: Compared; detailed?: boolean }): ReactNode {
  const { setup, field, own, base } = compared;
  const baseLabel = own.runs ? undefined : setup.compiled.base?.description.label;
  const chosen = useCharting((state) => state.cumulative);
  const series = detailed && own.summary ? chosen : "values";
  const { bars, draw } = useMemo(() => {
    const bars = barsOf(compared, series);
    if (bars.length === 0 || bars.length > (own.summary ? mostDrawn : 5 * mostBars)) return { bars };
    return { bars, draw: own.summary && bars.length > mostBars ? histogramPlot(bars) : barsPlot(bars) };
  }, [compared, own, series]);

  const told = ({ label, p, base }: Bar): string =>
    `${label} ${percent(p)}${changed(p, base) ? ` (was ${percent(base)})` : ""}`;
  const described = bars.length > mostBars ? `${bars.length} values` : bars.map(told).join(", ");
  const exact = own.values[0]?.fraction !== undefined;
  const figures = (bar: Bar): string[] => [
    bar.label,
    percent(bar.p, 4),
    ...(exact ? [bar.fraction ?? "0"] : []),
    ...(base ? [percent(bar.base ?? 0, 4)] : []),
  ];
  return (
    <>
      {draw && <Chart label={`${field.label}: ${described}`} draw={draw} />}
      {!draw && bars.length > 0 && <p className="hint">There are {bars.length} possible values, too many to draw.</p>}
      {baseLabel && baseBars(bars).length > 0 && <Legend base={baseLabel} />}
      {baseLabel && baseBars(bars).length === 0 && (
        <p className="hint">
          {base ? `The same as in ${baseLabel}, for this input.` : `${baseLabel} has no answer to compare.`}
        </p>
      )}
      {own.summary && (
        <dl className="facts">
          <Fact label="Average" text={decimal(own.summary.mean)} was={base?.summary && decimal(base.summary.mean)} />
          <Fact label="Median" text={decimal(own.summary.median)} was={base?.summary && decimal(base.summary.median)} />
          <Fact label="Spread" text={`±${decimal(own.summary.deviation)}`} />
        </dl>
      )}
      {own.runs && (
        <p className="hint strong">
          Estimated from {own.runs.toLocaleString("en")} rolls, so a chance may be off by about{" "}
          {percent(1 / Math.sqrt(own.runs))}.
        </p>
      )}
      {own.never > 0 && <p className="hint strong">It never finishes {percent(own.never, 2)} of the time.</p>}
      {detailed && own.remainder > 0 && (
        <p className="hint">Leaves out a tail that comes up at most once in a trillion rolls.</p>
      )}
      {detailed && draw && (
        <Figures
          rows={[
            [field.label, "Chance", ...(exact ? ["Exactly"] : []), ...(base ? ["Base"] : [])],
            ...bars.map(figures),
          ]}
        />
      )}
    </>
  );
}

function Fact({ label, text, was }: { label: string; text: string; was?: string }): ReactNode {
  return (
    <div>
      <dt>{label}</dt>
      <dd>
        {text} {was && was !== text && <small>was {was}</small>}
      </dd>
    </div>
  );
}

/** Every value that the variant or its base can give. Outcomes that can't happen are kept, so that bars hold their places. */
function barsOf({ field, own, base }: Compared, series: "values" | "atLeast" | "atMost"): Bar[] {
  const byKey = (chances: Chance[] = []): Map<string, Chance> =>
    new Map(chances.map((each) => [String(each.value), each]));
  const [mine, theirs] = [byKey(own[series]), byKey(base?.[series])];
  const rows = field.rows && field.rows.length <= mostBars ? field.rows : [];
  const keys = [...new Set([...rows.map((row) => row.name), ...mine.keys(), ...theirs.keys()])];
  if (!field.rows) keys.sort((a, b) => (Number(a) || 0) - (Number(b) || 0));

  // A running total carries on across the values that only the other ruleset gives.
  function chancesAlong(found: Map<string, Chance>): (Chance | undefined)[] {
    let last: Chance | undefined;
    const carry = (key: string): Chance | undefined => {
      last = found.get(key) ?? last;
      return last;
    };
    if (series === "values") return keys.map((key) => found.get(key));
    return series === "atMost" ? keys.map(carry) : keys.toReversed().map(carry).reverse();
  }
  const [ownChances, baseChances] = [chancesAlong(mine), chancesAlong(theirs)];
  return keys.map((key, index) => ({
    key,
    label:
      field.rows?.find((row) => row.name === key)?.label ??
      base?.labels?.[key] ??
      inWords(undefined, (mine.get(key) ?? theirs.get(key))?.value, {}),
    p: ownChances[index]?.p ?? 0,
    fraction: ownChances[index]?.fraction,
    base: base && (baseChances[index]?.p ?? 0),
  }));
}
