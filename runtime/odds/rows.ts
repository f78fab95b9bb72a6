import type { Odds } from "./api.ts";
import type { Place } from "./axes.ts";
import type { Inquiry } from "./inquiry.ts";
export function rowSolver(_i: Inquiry, _p: Place): ((given: unknown) => Odds[] | undefined) | undefined {
  return undefined;
}
