// Odds for a person at a terminal.
import stringWidth from "string-width";
import { grouped } from "../../../runtime/odds/budget.ts";
import {
  atLeast,
  atMost,
  type Estimate,
  type Odds,
  percentile,
  type Simulation,
  type Sweep,
  summarize,
} from "../../../runtime/odds/index.ts";
import { colours } from "../terminal.ts";
import { NEVER, nameOf, neverOf, type Share, sharesOf } from "./columns.ts";

const BAR_WIDTH = 30;
const EIGHTHS = " ▏▎▍▌▋▊▉";
/** A longer list of numbers has each far end gathered into one row, as much of it as would show as 0.00%. */
const MOST_ROWS = 30;
const FAR_END = 5e-5;
/** A sweep with more numbers than this gives their mean and spread. */
const MOST_COLUMNS = 8;
/** A wider cell, such as a long fraction, sticks out rather than widening every row. */
const WIDEST_COLUMN = 40;

interface Row extends Share, Partial<Pick<Estimate, "low" | "high">> {
  name: string | number;
  atLeast?: number;
}

export function oddsText(title: string, odds: Odds | Simulation): string {
  const rows = rowsOf(odds);
  const most = rows.reduce((highest, { p }) => Math.max(highest, p), 0);
  const columns: Record<string, (row: Row) => string | undefined> = {
    chance: ({ p }) => percent(p),
    "95% interval": ({ low, high = 1 }) => (low === undefined ? undefined : `${percent(low)} to ${percent(high)}`),
    [odds.remainder > 0 ? "fraction" : "exactly"]: ({ fraction }) => fraction,
    "at least": (row) => (row.atLeast === undefined ? undefined : percent(row.atLeast)),
  };
  const shown = Object.entries(columns).filter(([, cell]) => rows.some(cell));
  const lines = table(
    [odds.of || "value", ...shown.map(([heading]) => heading)],
    rows.map((row) => [row.name, ...shown.map(([, cell]) => cell(row) ?? "")]),
    odds.values.some(({ value }) => typeof value === "number") ? 0 : 1,
  );
  const bars = ["", ...rows.map(({ p }) => bar(p / most))];
  const how = "runs" in odds ? `, estimated from ${grouped(odds.runs)} runs with the seed ${odds.seed}` : "";
  return [
    colours.bold(title) + how,
    ...lines.map((line, index) => (bars[index] ? `${line}  ${colours.cyan(bars[index])}` : line.trimEnd())),
    ...summaryOf(odds),
    ...unlisted(odds.remainder, "Not listed:"),
  ].join("\n");
}

function rowsOf(odds: Odds): Row[] {
  const [above, below] = [atLeast, atMost].map((running) =>
    running({ values: odds.values.map(({ value, p }) => ({ value, p })) }).map(({ p }) => p),
  ) as [number[], number[]];
  let rows = odds.values.map(
    (chance, index): Row => ({
      ...chance,
      name: nameOf(chance.value, odds.labels),
      atLeast: typeof chance.value === "number" ? above[index] : undefined,
    }),
  );
  if (rows.length > MOST_ROWS && !odds.fractions && rows.every(({ name }) => typeof name === "number")) {
    const low = below.findLastIndex((p) => p < FAR_END);
    const high = above.findIndex((p) => p < FAR_END);
    if (high >= 0 && high < rows.length - 1) {
      const p = above[high] as number;
      rows = [...rows.slice(0, high), { name: `${rows[high]?.name}..`, p, atLeast: p }];
    }
    if (low > 0) rows = [{ name: `..${rows[low]?.name}`, p: below[low] as number }, ...rows.slice(low + 1)];
  }
  return odds.never > 0 ? [...rows, { name: NEVER, ...neverOf(odds) }] : rows;
}

function summaryOf(odds: Odds): string[] {
  const summary = summarize(odds);
  if (!summary) return [];
  const { mean, deviation, median } = summary;
  const isPartial = odds.never > 0 || odds.values.some(({ value }) => value === null);
  const start = isPartial ? "Where there is a number: mean" : "Mean";
  return [
    `${start} ${short(mean)}, deviation ${short(deviation)}, median ${median}; 9 in 10 are from ${middleOf(odds)}.`,
  ];
}

export function sweepText(title: string, { of, axes, values, points }: Sweep): string {
  const isSummed = values.length > MOST_COLUMNS && values.every((value) => typeof value === "number");
  const endless = points.some(({ never }) => never > 0);
  const headings = isSummed
    ? ["mean", "deviation", "median", "9 in 10"]
    : values.map((value) => nameOf(value, points[0]?.labels));
  const cellsOf = (point: Odds): (string | number)[] => {
    if (!isSummed) return sharesOf(point, values).map(shareText);
    const summary = summarize(point);
    if (!summary) return headings.map(() => "");
    return [summary.mean.toFixed(2), summary.deviation.toFixed(2), summary.median, middleOf(point)];
  };
  const lines = table(
    [...axes.map(({ path }) => path), ...headings, ...(endless ? [NEVER] : [])],
    points.map((point) => [
      ...point.at.map((value) => nameOf(value)),
      ...cellsOf(point),
      ...(endless ? [shareText(neverOf(point))] : []),
    ]),
    axes.length,
  );
  const remainder = points.reduce((most, point) => Math.max(most, point.remainder), 0);
  const heading = colours.bold(title) + (of && `: ${of}`);
  return [heading, ...lines.map((line) => line.trimEnd()), ...unlisted(remainder, "Not listed: at most")].join("\n");
}

/** The first `named` columns are set left, and the figures right. */
function table(headings: (string | number)[], rows: (string | number)[][], named: number): string[] {
  const cells = [headings, ...rows].map((row) => row.map(String).map((text) => ({ text, width: stringWidth(text) })));
  const widths = headings.map((_, column) =>
    cells.reduce((widest, row) => Math.max(widest, Math.min(row[column]?.width ?? 0, WIDEST_COLUMN)), 0),
  );
  return cells.map((row, index) => {
    const padded = row.map(({ text, width }, column) => {
      const gap = " ".repeat(Math.max(0, (widths[column] as number) - width));
      return column < named ? text + gap : gap + text;
    });
    return index === 0 ? colours.dim(padded.join("  ")) : padded.join("  ");
  });
}

function unlisted(remainder: number, start: string): string[] {
  if (remainder === 0) return [];
  return [
    `${start} ${remainder.toExponential(1)}, the far tail of an explosion or a repeat. A chance may be short by that.`,
  ];
}

const middleOf = (odds: Odds): string => `${percentile(odds, 5)} to ${percentile(odds, 95)}`;
const shareText = ({ p, fraction }: Share): string => fraction ?? percent(p);
const short = (number: number): number => Number(number.toFixed(2));

/** Never rounds to 0% or 100% what is only near them. */
function percent(p: number): string {
  const text = (p * 100 + 1e-11).toFixed(2);
  if (text === "0.00" && p > 0) return "<0.01%";
  return text === "100.00" && p < 1 - 1e-11 ? ">99.99%" : `${text}%`;
}

function bar(share: number): string {
  const eighths = Math.round(share * BAR_WIDTH * 8);
  return ("█".repeat(eighths >> 3) + EIGHTHS[eighths % 8]).trimEnd();
}
