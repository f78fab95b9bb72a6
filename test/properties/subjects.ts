// What the properties are tried on: generated rulesets, and now and then a bundled one with its examples as runs.
import { bundled } from "../../compiler/link/bundled.generated.ts";
import { compiled } from "../rulesets/support.ts";
import { type Generated, generateRuleset, type Run } from "./generate/index.ts";

export function subject(seed: number): Generated {
  if (seed % 4 > 0) return generateRuleset(seed, { small: seed % 4 === 1 });

  const texts = Object.values(bundled);
  const text = texts[(seed / 4) % texts.length] as string;
  const runs = compiled(text)
    .examples.flatMap(({ trials }) => trials)
    .map(({ rule, input, decide = {} }) => ({ rule, input, decide, fields: [] }) as Run);
  return { text, files: {}, resolve: () => undefined, runs, options: {} };
}
