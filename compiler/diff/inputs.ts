// Inputs to try a rule with, made from its types and from the ruleset's examples.
import type { Field, Ruleset, Trial, Type, Value } from "../../runtime/format.ts";
import { isRequired } from "./breaking.ts";
import { groupBy } from "./groups.ts";

export type Fields = Record<string, Value>;

export function isFields(value: Value | undefined): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The plainest input that the types allow, giving only what must be given. */
export function sampleInput(ruleset: Ruleset, fields: readonly Field[]): Fields {
  return Object.fromEntries(fields.filter(isRequired).map((field) => [field.name, sample(ruleset, field.type)]));
}

function sample(ruleset: Ruleset, type: Type): Value {
  switch (type.kind) {
    case "number":
      return Math.min(Math.max(1, type.min ?? 1), type.max ?? Infinity);
    case "boolean":
      return false;
    case "text":
      return "Anything";
    case "range":
      return { low: 1, high: 1 };
    case "optional":
      return sample(ruleset, type.of);
    case "list":
      return Array.from({ length: Math.min(Math.max(type.min ?? 0, 1), type.max ?? Infinity) }, () =>
        sample(ruleset, type.of),
      );
    case "map": {
      const key = ruleset.types[type.key ?? ""];
      const rows = key?.kind === "choice" && type.fill === undefined ? key.rows : [];
      return Object.fromEntries(rows.map((row) => [row.name, sample(ruleset, type.of)]));
    }
    case "named": {
      const definition = ruleset.types[type.name];
      if (definition?.kind === "choice")
        return definition.rows[definition.ordered ? (definition.rows.length - 1) >> 1 : 0]?.name ?? "";
      if (definition?.kind === "record") return sampleInput(ruleset, definition.fields);
      const [feature = ""] = definition?.cases ?? [];
      return { feature, ...(sample(ruleset, { kind: "named", name: feature }) as Fields) };
    }
  }
}

/** The trials that aren't refused, by their rule, each with the name of its example. */
export function trialsByRule({ examples }: Ruleset): Map<string, { name: string; trial: Trial }[]> {
  const all = examples.flatMap(({ name, trials }) => trials.map((trial) => ({ name, trial })));
  return groupBy(
    all.filter(({ trial }) => trial.expect.kind !== "refused"),
    ({ trial }) => trial.rule,
  );
}

/** An example's input is compiled with every default filled in. Without them, it also suits a ruleset that has others. */
export function withoutDefaults(ruleset: Ruleset, fields: readonly Field[], input: Fields): Fields {
  const entries = fields.flatMap((field) => {
    const given = input[field.name];
    if (given === undefined || given === null || JSON.stringify(given) === JSON.stringify(field.default)) return [];
    return [[field.name, stripped(ruleset, field.type, given)] as const];
  });
  return Object.fromEntries(entries);
}

function stripped(ruleset: Ruleset, type: Type, value: Value): Value {
  if (type.kind === "optional") return stripped(ruleset, type.of, value);
  if (type.kind === "list" && Array.isArray(value)) return value.map((item) => stripped(ruleset, type.of, item));
  if (!isFields(value)) return value;
  if (type.kind === "map") return Object.fromEntries(Object.entries(value).filter(([, entry]) => entry !== type.fill));
  const definition = type.kind === "named" ? ruleset.types[type.name] : undefined;
  return definition?.kind === "record" ? withoutDefaults(ruleset, definition.fields, value) : value;
}

/** A copy of the input with one value put in, however deep. */
export function withValue(input: Fields, [step = "", ...rest]: readonly string[], value: Value): Fields {
  const inner = input[step];
  return { ...input, [step]: rest.length === 0 ? value : withValue(isFields(inner) ? inner : {}, rest, value) };
}
