// The values in a form: where they come from, and how they follow the rules as those are edited.
import type { Input } from "../../runtime/api.ts";
import type { Definition, Field, Rule, Ruleset, Type } from "../../runtime/format.ts";
import { isRecord } from "../project/project.ts";

export type Types = Ruleset["types"];

/** The most members that a form adds by itself, whatever least length a list's type asks for. */
const mostMadeUp = 100;

export function definitionOf(type: Type, types: Types): Definition | undefined {
  return type.kind === "named" ? types[type.name] : undefined;
}

export function fieldsOf(name: string, types: Types): Field[] {
  const definition = types[name];
  return definition?.kind === "record" ? definition.fields : [];
}

/**
 * Keeps all of `value` that has the shape of `type`, and makes up the rest. A number out of bounds is kept, so that
 * the runtime refuses it in its own words.
 */
export function fitValue(type: Type, value: unknown, types: Types): unknown {
  switch (type.kind) {
    case "number":
      return typeof value === "number" ? value : Math.min(Math.max(1, type.min ?? -Infinity), type.max ?? Infinity);
    case "boolean":
      return value === true;
    case "text":
      return typeof value === "string" ? value : "";
    case "range":
      return isRecord(value) && typeof value.low === "number" && typeof value.high === "number"
        ? { low: value.low, high: value.high }
        : { low: 1, high: 6 };
    case "optional":
      return value === undefined || value === null ? undefined : fitValue(type.of, value, types);
    case "list": {
      const length = Math.min(Math.max(type.min ?? 0, 1), type.max ?? mostMadeUp, mostMadeUp);
      return (Array.isArray(value) ? value : Array.from({ length })).map((item) => fitValue(type.of, item, types));
    }
    case "map": {
      const given = isRecord(value) ? value : {};
      const key = type.key === undefined ? undefined : types[type.key];
      const keys = key?.kind === "choice" ? key.rows.map((row) => row.name) : Object.keys(given);
      return Object.fromEntries(keys.map((name) => [name, fitValue(type.of, given[name] ?? type.fill, types)]));
    }
    case "named":
      return fitNamed(types[type.name], value, types);
  }
}

function fitNamed(definition: Definition | undefined, value: unknown, types: Types): unknown {
  switch (definition?.kind) {
    case "choice": {
      const { rows } = definition;
      return (rows.find((row) => row.name === value || row.formerly?.includes(value as string)) ?? rows[0])?.name;
    }
    case "record":
      return fitFields(definition.fields, value, types);
    case "union": {
      const given = isRecord(value) ? value.feature : value;
      const feature = definition.cases.find((name) => name === given) ?? definition.cases[0];
      return feature && { feature, ...fitFields(fieldsOf(feature, types), value, types) };
    }
    default:
      return undefined;
  }
}

export function fitFields(fields: readonly Field[], value: unknown, types: Types): Record<string, unknown> {
  const given = isRecord(value) ? value : {};
  const entries = fields.map(({ name, type, default: usual }) => [name, fitValue(type, given[name] ?? usual, types)]);
  return Object.fromEntries(entries.filter(([, fitted]) => fitted !== undefined));
}

/** The rule that a visitor sees first: the first check with an example, or failing that, the likeliest. */
export function openingRule<R extends Rule>(rules: readonly R[], examples: Ruleset["examples"]): R | undefined {
  const tried = new Set(examples.flatMap((example) => example.trials.map((trial) => trial.rule)));
  const checks = rules.filter((rule) => rule.kind === "check");
  return checks.find((rule) => tried.has(rule.name)) ?? checks[0] ?? rules[0];
}

/** The input of the rule's first example that isn't refused. Without one, what other examples give by the same names. */
export function exampleInput(rule: Rule, examples: Ruleset["examples"]): Input {
  const trials = examples.flatMap((example) => example.trials).filter((trial) => trial.expect.kind !== "refused");
  const own = trials.find((trial) => trial.rule === rule.name);
  if (own) return own.input;
  const needed = rule.inputs.filter((field) => field.default === undefined && field.type.kind !== "optional");
  return Object.fromEntries(needed.map(({ name }) => [name, trials.find((trial) => name in trial.input)?.input[name]]));
}

/** `criticalFailure` and `CriticalFailure` as `Critical failure`. */
export function spoken(name: string): string {
  const words = name.replace(/(?<=\p{Ll})\p{Lu}(?=\p{Ll})/gu, (letter) => ` ${letter.toLowerCase()}`);
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function signed(value: number): string {
  return value < 0 ? `−${-value}` : `+${value}`;
}

/** A value in a designer's words. Of a sheet, only what differs from its defaults is said. */
export function inWords(type: Type | undefined, value: unknown, types: Types): string {
  if (value === undefined || value === null) return "None";
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (typeof value === "number") return String(value).replace("-", "−");
  if (type?.kind === "optional") return inWords(type.of, value, types);
  if (Array.isArray(value)) {
    return value.map((item) => inWords(type?.kind === "list" ? type.of : undefined, item, types)).join(", ") || "None";
  }
  const definition = type && definitionOf(type, types);
  if (!isRecord(value)) {
    const row = definition?.kind === "choice" ? definition.rows.find(({ name }) => name === value) : undefined;
    return row?.label ?? String(value);
  }
  if (type?.kind === "range") return `${value.low} to ${value.high}`;
  if (type?.kind === "map") {
    const key: Type | undefined = type.key === undefined ? undefined : { kind: "named", name: type.key };
    const set = Object.entries(value).filter(([, entry]) => entry !== type.fill);
    return set.map(([name, entry]) => `${inWords(key, name, types)} ${inWords(type.of, entry, types)}`).join(", ");
  }
  if (definition?.kind === "union") {
    const name = String(value.feature);
    return `${featureLabel(name, types)} ${fieldsInWords(fieldsOf(name, types), value, types)}`.trim();
  }
  return definition?.kind === "record" ? fieldsInWords(definition.fields, value, types) : JSON.stringify(value);
}

export function fieldsInWords(fields: readonly Field[], value: Record<string, unknown>, types: Types): string {
  return fields
    .filter(({ name, default: usual }) => name in value && JSON.stringify(value[name]) !== JSON.stringify(usual))
    .map(({ name, label, type }) => `${type.kind === "map" ? "" : `${label} `}${inWords(type, value[name], types)}`)
    .filter((words) => words !== "")
    .join(" · ");
}

export function featureLabel(name: string, types: Types): string {
  const definition = types[name];
  return (definition?.kind === "record" && definition.label) || spoken(name);
}
