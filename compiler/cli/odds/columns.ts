// A sweep as a table, for the terminal and for spreadsheets alike.
import type { Value } from "../../../runtime/format.ts";
import type { Chance, Odds } from "../../../runtime/odds/index.ts";
import { identityOf } from "../../../runtime/odds/target.ts";

export type Share = Pick<Chance, "p" | "fraction">;

export const NEVER = "(never ends)";
export const UNLISTED = "(not listed)";

/** A number stays one, so that a spreadsheet can tell -3 from a formula. */
export function nameOf(value: unknown, labels: Odds["labels"] = {}): string | number {
  if (typeof value === "number") return value;
  if (typeof value === "string") return Object.hasOwn(labels, value) ? (labels[value] as string) : value;
  return value === null ? "(absent)" : JSON.stringify(value);
}

export const neverOf = (odds: Odds): Share => ({ p: odds.never, fraction: odds.fractions?.never });
export const remainderOf = (odds: Odds): Share => ({ p: odds.remainder, fraction: odds.fractions?.remainder });

/** The share of each of `values` at one point, whether or not it can happen there. */
export function sharesOf(point: Odds, values: readonly Value[]): Share[] {
  const listed = new Map(point.values.map((chance) => [identityOf(chance.value), chance]));
  const none = { p: 0, fraction: point.fractions && "0/1" };
  return values.map((value) => listed.get(identityOf(value)) ?? none);
}
