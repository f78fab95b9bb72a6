import { type ReactNode, useMemo } from "react";
import type { Chance } from "../../runtime/odds/api.ts";
import { inWords } from "../forms/values.ts";
import { Waiting } from "../shell/Waiting.tsx";
import { Chart, Figures, Legend } from "./Chart.tsx";
import { decimal, percent } from "./figures.ts";
import { type Bar, barsPlot, histogramPlot } from "./plots.ts";
import { type Compared, type LiveOdds, useCharting } from "./useOdds.ts";

const mostBars = 12;
/** More values than a screen has pixels for, or a page has room to list. */
const mostDrawn = 3000;

export function Distribution({ odds, detailed }: { odds: LiveOdds; detailed?: boolean }): ReactNode {
  const { value, baseLabel } = odds;
  const assumed =
    Object.keys(odds.asked.decide).length === 0 ? "offers declined" : "the offers chosen under Odds accepted";
  return (
    <>
      <Waiting answered={odds} doing="Working out the odds" />
      {value && <Drawn compared={value} baseLabel={baseLabel} detailed={detailed} />}
      {value && !detailed && odds.offers.length > 0 && <p className="hint">Exact, with {assumed}.</p>}
    </>
  );
}

function Drawn({
  compared,
  baseLabel,
  detailed,
}: {
  compared: Compared;
  baseLabel?: string;
  detailed?: boolean;
}): ReactNode {
  const { field, own, base } = compared;
  const chosen = useCharting((state) => state.cumulative);
  const series = detailed && own.summary ? chosen : "values";
  const { bars, draw } = useMemo(() => {
    const bars = barsOf(compared, series);
    if (bars.length === 0 || bars.length > (own.summary ? mostDrawn : 5 * mostBars)) return { bars };
    return { bars, draw: own.summary && bars.length > mostBars ? histogramPlot(bars) : barsPlot(bars) };
  }, [compared, own, series]);

  const described =
    bars.length > mostBars ? `${bars.length} values` : bars.map((bar) => `${bar.label} ${percent(bar.p)}`).join(", ");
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
      {baseLabel &&
        (base ? <Legend base={baseLabel} /> : <p className="hint">{baseLabel} has no answer to compare.</p>)}
      {own.summary && (
        <dl className="facts">
          <Fact label="Average" text={decimal(own.summary.mean)} was={base?.summary && decimal(base.summary.mean)} />
          <Fact label="Median" text={decimal(own.summary.median)} />
          <Fact label="Spread" text={`±${decimal(own.summary.deviation)}`} />
        </dl>
      )}
      {own.never > 0 && <p className="hint strong">It never finishes {percent(own.never, 2)} of the time.</p>}
      {own.remainder > 0 && (
        <p className="hint">A far tail, with a chance of {own.remainder.toPrecision(2)}, isn't drawn.</p>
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
