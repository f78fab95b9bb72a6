// How large rules may be. docs/limits.md lists these beside the limits of text, runs and odds.

export const DEEPEST_FILE = 32;
export const DEEPEST_CALL = 200;
/** Each check in a chain of `continue from` holds a copy of all those before it. */
export const LONGEST_CONTINUATION = 10;
/** Each offer repeats the code that judges its check. */
export const MOST_OFFERS = 50;
/** Each outcome of a check, or `gives` of a rule, nests inside the one before. */
export const MOST_CASES = 100;
/** Of the core, once everything is written out. */
export const MOST_OPERATIONS = 4_000_000;
/** The rows and lines of their targets, summed over a variant's amendments other than `set`. */
export const MOST_REWRITTEN = 2_000_000;
/** Lists, sheets and records, one inside another. */
export const DEEPEST_TYPE = 24;
