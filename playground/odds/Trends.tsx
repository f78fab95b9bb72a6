// How the odds move with the input: a curve against one input, and a heat map against two.
import { type ReactNode, useCallback, useMemo } from "react";
import { useShallow } from "zustand/shallow";
import { listed, percent, plain } from "../../compiler/words/phrase.ts";
import type { Axis } from "../../runtime/odds/api.ts";
import { Checkbox, Select } from "../forms/basics.tsx";
import type { Setup } from "../forms/setup.ts";
import { Waiting } from "../shell/Waiting.tsx";
import { lanes } from "../workers/lanes.ts";
import { useAnswer } from "../workers/useAnswer.ts";
import { type Dimension, dimensions, type Measured, usualCounted } from "./axes.ts";
import { askedOfBase } from "./base.ts";
import { Chart, Figures, Legend } from "./Chart.tsx";
import type { Compared } from "./compare.ts";
import { changed, curvePlot, decimal, heatPlot, type Spot } from "./plots.ts";
import type { Asked } from "./questions.ts";
import { type Charting, useCharting } from "./useOdds.ts";

type Wanted = Pick<Charting, "counted" | "across" | "down">;

interface Plan {
  setup: Setup;
  asked: Asked;
  field: Measured;
  all: Dimension[];
  /** What is plotted, in words. */
  title: string;
  /** The values whose chances are added up. Without them, the mean is plotted. */
  counted?: string[];
  across: Dimension;
  down?: Dimension;
  /** Aborts once there is a later question, which mustn't wait behind this one's sweeps. */
  outdated: AbortSignal;
}

/** Sweeps wait this long, so that the bars and the next keystroke go first. */
const pause = 60;
const mostProbed = 60;

/** Until the designer chooses, the charts are against the likeliest inputs that make a difference. */
async function planOf(
  { setup, asked, field }: Compared,
  wanted: Wanted,
  signal: AbortSignal,
): Promise<Plan | undefined> {
  const all = dimensions(setup.rule.inputs, setup.input, setup.types);
  const chosen = field.rows?.filter(({ name }) => wanted.counted?.includes(name)).map(({ name }) => name);
  const counted = chosen && (chosen.length > 0 ? chosen : usualCounted(field));
  async function pick(from: Dimension[], name?: string): Promise<Dimension | undefined> {
    const axes = from.slice(0, mostProbed).map((each) => ({ path: each.name, values: probes(each) }));
    const path = from.some((each) => each.name === name)
      ? name
      : await lanes.trends.run(
          (api) => api.telling(setup.subject, asked, axes, counted).catch(() => undefined),
          signal,
        );
    return from.find((each) => each.name === path) ?? from[0];
  }
  if (field.rows?.length === 0) return undefined;
  await new Promise((resolve) => setTimeout(resolve, pause));
  const across = await pick(all, wanted.across);
  if (!across) return undefined;
  const others = all.filter((each) => each !== across);
  const tiersFirst = others.toSorted((a, b) => Number(b.kind === "tiers") - Number(a.kind === "tiers"));
  const title = titleOf(field, counted, setup.rule.effect === "pure");
  return {
    setup,
    asked,
    field,
    all,
    title,
    counted,
    across,
    down: await pick(tiersFirst, wanted.down),
    outdated: signal,
  };
}

function probes({ values, current }: Dimension): unknown[] {
  return [...new Set([values[0] ?? current, current, values.at(-1) ?? current])];
}

export function Trends({ compared }: { compared: Compared }): ReactNode {
  const wanted = useCharting(useShallow(({ counted, across, down }): Wanted => ({ counted, across, down })));
  const planned = useAnswer(useCallback((signal: AbortSignal) => planOf(compared, wanted, signal), [compared, wanted]));
  return (
    <>
      {planned.value && <Charts plan={planned.value} wanted={wanted} />}
      <Waiting answered={planned} doing="Working out the other charts" />
    </>
  );
}

function Charts({ plan, wanted }: { plan: Plan; wanted: Wanted }): ReactNode {
  const { field, all, title, across, down } = plan;
  // A tick shows at once, though its chart follows.
  const ticked = wanted.counted?.filter((name) => field.rows?.some((row) => row.name === name));
  const counted = ticked?.length ? ticked : plan.counted;
  const count = (name: string, on: boolean): void =>
    useCharting.setState({ counted: on ? [...(counted ?? []), name] : counted?.filter((each) => each !== name) });
  return (
    <>
      <section className="card" aria-label="Curve">
        <header>
          <h2>{title}</h2>{" "}
          <Select
            label="against"
            value={across.name}
            rows={all}
            onChange={(to) => useCharting.setState({ across: to })}
          />
        </header>
        <Trend plan={plan} />
        {counted && (
          <fieldset className="ticks">
            <legend>Count</legend>
            {field.rows?.map(({ name, label }) => (
              <Checkbox key={name} label={label} value={counted.includes(name)} onChange={(on) => count(name, on)} />
            ))}
          </fieldset>
        )}
      </section>
      {down && (
        <section className="card" aria-label="Heat map">
          <header>
            <h2>By {across.label}</h2>{" "}
            <Select
              label="and"
              value={down.name}
              rows={all.filter((each) => each !== across)}
              onChange={(to) => useCharting.setState({ down: to })}
            />
          </header>
          <Trend plan={plan} heat />
        </section>
      )}
    </>
  );
}

function titleOf({ label, rows = [], ordered }: Measured, counted: string[] | undefined, certain: boolean): string {
  if (!counted) return certain ? label : `Average ${label.toLowerCase()}`;
  const labels = rows.filter(({ name }) => counted.includes(name)).map((row) => row.label);
  const topmost =
    ordered && labels.length > 1 && rows.slice(-labels.length).every(({ name }) => counted.includes(name));
  return `Chance of ${topmost ? `${labels[0]} or better` : plain(listed(labels, "or"))}`;
}

function Trend({ plan, heat = false }: { plan: Plan; heat?: boolean }): ReactNode {
  const answered = useAnswer(
    useCallback(
      async (signal: AbortSignal) => ({
        plan,
        spots: await spotsOf(plan, heat, AbortSignal.any([signal, plan.outdated])),
      }),
      [plan, heat],
    ),
  );
  const drawn = useMemo(() => {
    if (!answered.value) return undefined;
    const { spots, plan } = answered.value;
    const isChance = plan.counted !== undefined;
    const format = (value: number): string => (isChance ? percent(value, heat ? 0 : 1) : decimal(value, 1));
    const text = ({ value, base }: Spot): string =>
      value === undefined ? "–" : format(value) + (changed(value, base) ? `, was ${format(base)}` : "");
    const downs = [...new Set(spots.map((spot) => spot.down))];
    const rowOf = (down?: string): Spot[] => spots.filter((spot) => spot.down === down);
    return {
      label: `${plan.title} by ${plan.across.label}${heat ? ` and ${plan.down?.label}` : ""}`,
      draw: (heat ? heatPlot : curvePlot)(spots, format, isChance),
      base: spots.some((spot) => spot.base !== undefined) ? plan.setup.compiled.base?.description.label : undefined,
      gaps: spots.some((spot) => spot.value === undefined),
      rows: [
        [plan.across.label, ...rowOf(downs[0]).map((spot) => spot.across)],
        ...downs.map((down) => [down ?? plan.title, ...rowOf(down).map(text)]),
      ],
    };
  }, [answered.value, heat]);
  return (
    <>
      <Waiting answered={answered} doing="Working out the odds" />
      {drawn && (
        <>
          <Chart label={drawn.label} draw={drawn.draw} />
          {drawn.base && !heat && <Legend base={drawn.base} />}
          {drawn.gaps && <p className="hint">Where there is a gap, the rules give no answer.</p>}
          <Figures rows={drawn.rows} />
        </>
      )}
    </>
  );
}

function spotsOf({ setup, asked, counted, across, down }: Plan, heat: boolean, signal: AbortSignal): Promise<Spot[]> {
  const labelled = across.values.map((value) => ({ value, label: String(value) }));
  const columns = heat || across.kind !== "number" ? across.steps : labelled;
  const axis: Required<Axis> = { path: across.name, values: columns.map(({ value }) => value) };
  const rows = heat && down ? down.steps : [undefined];
  const axes: Required<Axis>[] =
    heat && down ? [{ path: down.name, values: rows.map((row) => row?.value) }, axis] : [axis];
  const ofBase = askedOfBase(setup, asked);
  return lanes.trends.run(async (api) => {
    const [own, base] = await Promise.all([
      api.trend(setup.subject, asked, axes, counted),
      ofBase && api.trend(ofBase.subject, ofBase.asked, axes, counted).catch(() => undefined),
    ]);
    return rows
      .flatMap((row) => columns.map((column) => ({ row, column })))
      .map(({ row, column }, index) => ({
        x: column.value,
        across: column.label,
        down: row?.label,
        value: own[index],
        base: base?.[index],
        current: column.value === across.current && (!row || row.value === down?.current),
      }));
  }, signal);
}
