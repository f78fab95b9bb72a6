// Asking a variant's base the same question.
import type { Input } from "../../runtime/api.ts";
import { chosenOptions, type Setup } from "../forms/setup.ts";
import { fitFields } from "../forms/values.ts";
import type { Subject } from "../workers/engine.worker.ts";
import type { Asked } from "./questions.ts";

/** What only the variant's sheets and rules have is left out. Undefined if the question depends on a row of its own. */
export function askedOfBase(
  { compiled, subject }: Setup,
  asked: Asked,
): { subject: Subject; asked: Asked } | undefined {
  const { base } = compiled;
  const rule = base?.description.rules.find(({ name }) => name === asked.rule);
  if (!base || !rule) return undefined;
  const { types, options, decisions } = base.description;
  const input: Input = fitFields(rule.inputs, asked.input, types);
  if (!agrees(input, asked.input)) return undefined;
  const names = Object.values(decisions).map(({ name }) => name);
  const decide = Object.fromEntries(Object.entries(asked.decide).filter(([name]) => names.includes(name)));
  return {
    subject: { json: base.json, options: chosenOptions(options, subject.options, types) },
    asked: { ...asked, input, decide },
  };
}

/** The two are the same wherever both have a value. */
function agrees(a: unknown, b: unknown): boolean {
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return a === b;
  const other = b as Record<string, unknown>;
  return Object.entries(a).every(([key, value]) => !Object.hasOwn(other, key) || agrees(value, other[key]));
}
