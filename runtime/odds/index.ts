export { runExamples } from "../examples.ts";
export type * from "./api.ts";
export { defaultLimits } from "./budget.ts";
export { odds } from "./inquiry.ts";
export { simulate } from "./simulate.ts";
export { atLeast, atMost, percentile, summarize } from "./statistics.ts";
export { sweep } from "./sweep.ts";
