// The questions of odds worth asking about a check, found with no set-up: its tiers against its targets.
import type { Rules } from "../../runtime/api.ts";
import type { Field, Rule, Ruleset, Trial, Type, Value } from "../../runtime/format.ts";
import { RulesError } from "../../runtime/index.ts";
import type { Odds, Question } from "../../runtime/odds/api.ts";
import { odds, percentile, sweep } from "../../runtime/odds/index.ts";
import { noun, numeral } from "../words/phrase.ts";
import { type Target, targetFinder } from "./core.ts";
import { type Fields, sampleInput, withoutDefaults, withValue } from "./inputs.ts";

/** One input, and values to try it at. */
export interface Dimension {
  readonly path: readonly string[];
  /** `DC`, `rank`. */
  readonly name: string;
  readonly steps: readonly { readonly value: number | string; readonly label: string }[];
}

export interface Survey {
  readonly rule: Rule;
  /** That of the check's first example, or else the plainest there is. */
  readonly input: Fields;
  readonly example?: Trial;
  /** What the check is mainly judged by, and then its other results that are numbers or yes or no. */
  readonly fields: readonly Field[];
  /** How able the character is: an input of tiers or, failing that, a number. */
  readonly tier?: Dimension;
  readonly target?: Dimension & Pick<Target, "under">;
}

/** Nobody asked for these odds by name, so one that is slow to work out is passed over. */
const limits: Question["limits"] = { states: 20_000, work: 2_000_000, remainder: 1e-6 };

/** The answer or, where the rules refuse the input or the odds are out of reach, the reason. */
export function attempt<Answer>(work: () => Answer): Answer | RulesError {
  try {
    return work();
  } catch (error) {
    if (error instanceof RulesError) return error;
    throw error;
  }
}

export function oddsAt(rules: Rules, rule: string, input: Fields, question: Question): Odds | RulesError {
  return attempt(() => odds(rules, rule, input, { ...question, limits }));
}

/** The odds at each step of `along`. A step that the rules refuse doesn't spoil the others. */
export function oddsAlong(
  rules: Rules,
  rule: string,
  input: Fields,
  along: Dimension,
  of: string,
): (Odds | RulesError)[] {
  const axis = { path: along.path.join("."), values: along.steps.map((step) => step.value) };
  const swept = attempt(() => sweep(rules, rule, input, [axis], { of, limits }).points);
  if (!(swept instanceof RulesError)) return swept;
  if (swept.code === "limit") return along.steps.map(() => swept);
  return along.steps.map(({ value }) => oddsAt(rules, rule, withValue(input, along.path, value), { of }));
}

export function surveyor(rules: Rules): (rule: Rule) => Survey | undefined {
  const { ruleset } = rules;
  const targetOf = targetFinder(ruleset);
  const trials = ruleset.examples
    .flatMap((example) => example.trials)
    .filter(({ expect }) => expect.kind !== "refused");
  const firstTrials = new Map(trials.toReversed().map((trial) => [trial.rule, trial]));

  return (rule) => {
    const fields = judgedFields(ruleset, rule);
    if (rule.kind !== "check" || fields.length === 0) return undefined;
    const example = firstTrials.get(rule.name);
    let input = example ? withoutDefaults(ruleset, rule.inputs, example.input) : sampleInput(ruleset, rule.inputs);

    const aim = targetOf(rule.name);
    const aimed = (aim?.inputs ?? []).flatMap((index) => rule.inputs[index] ?? []);
    const targetInput =
      aimed.find(({ type }) => type.kind === "number") ?? aimed.find(({ type }) => rowsOf(ruleset, type));
    const others = rule.inputs.filter((field) => field !== targetInput);
    const tier = tierOf(ruleset, others, input) ?? numberOf(ruleset, others, input);
    if (!aim || !targetInput) return { rule, input, example, fields, tier };

    const steps = rowsOf(ruleset, targetInput.type) ?? targetSteps(rules, { rule, input, fields, tier }, targetInput);
    if (!example) input = withValue(input, [targetInput.name], steps[Math.floor(steps.length * 0.4)]?.value ?? 0);
    const target = { path: [targetInput.name], name: noun(targetInput.name), steps, under: aim.under };
    return { rule, input, example, fields, tier, target };
  };
}

function judgedFields(ruleset: Ruleset, rule: Rule): Field[] {
  const { type } = ruleset.functions[rule.name] ?? {};
  const result = type?.kind === "named" ? ruleset.types[type.name] : undefined;
  const all = result?.kind === "record" ? result.fields : [];
  const main = all.find(({ name }) => name === "outcome") ?? all.find(({ name }) => name === "total");
  const isPlain = ({ type }: Field): boolean =>
    type.kind === "number" || type.kind === "boolean" || !!rowsOf(ruleset, type);
  const others = all.filter((field) => isPlain(field) && !/^(?:outcome|total|natural|margin)$/.test(field.name));
  return main ? [main, ...others] : others;
}

/** Of a long set, a dozen rows from first to last. */
function rowsOf(ruleset: Ruleset, type: Type, tiersOnly = false): Dimension["steps"] | undefined {
  const definition = type.kind === "named" ? ruleset.types[type.name] : undefined;
  if (definition?.kind !== "choice" || (tiersOnly && !definition.ordered)) return undefined;
  const { rows } = definition;
  const count = Math.min(rows.length, 12);
  return Array.from({ length: count }, (_, index) => {
    const { name = "", label = "" } = rows[Math.round((index * (rows.length - 1)) / Math.max(1, count - 1))] ?? {};
    return { value: name, label };
  });
}

/** Each input, and then each field of the inputs that are sheets. */
function placesIn(ruleset: Ruleset, inputs: readonly Field[]): { path: string[]; field: Field }[] {
  const inner = inputs.flatMap(({ name, type }) => {
    const sheet = type.kind === "named" ? ruleset.types[type.name] : undefined;
    return sheet?.kind === "record" ? sheet.fields.map((field) => ({ path: [name, field.name], field })) : [];
  });
  return [...inputs.map((field) => ({ path: [field.name], field })), ...inner];
}

function valueAt(input: Fields, path: readonly string[]): Value | undefined {
  return path.reduce<Value | undefined>((value, step) => (value as Fields | undefined)?.[step], input);
}

/** Tiers as an input, as a field of a sheet, or as a sheet's entry for the row that the input names. */
function tierOf(ruleset: Ruleset, inputs: readonly Field[], input: Fields): Dimension | undefined {
  for (const { path, field } of placesIn(ruleset, inputs)) {
    const { type } = field;
    const tiers = type.kind === "map" ? type.of : type;
    const steps = rowsOf(ruleset, tiers, true);
    if (!steps || tiers.kind !== "named") continue;
    if (type.kind !== "map") return { path, name: noun(field.name), steps };
    const key = inputs.find((each) => each.type.kind === "named" && each.type.name === type.key);
    const row = key && (input[key.name] ?? key.default);
    if (typeof row === "string") return { path: [...path, row], name: noun(tiers.name), steps };
  }
  return undefined;
}

/** The first number that the check must be given, or else the first that it may be. */
function numberOf(ruleset: Ruleset, inputs: readonly Field[], input: Fields): Dimension | undefined {
  const places = placesIn(ruleset, inputs).filter(({ field }) => field.type.kind === "number");
  const position = ({ path }: { path: string[] }): number => inputs.findIndex(({ name }) => name === path[0]);
  const isGiven = ({ path }: { path: string[] }): boolean => valueAt(input, path) !== undefined;
  const ordered = places.toSorted((a, b) => position(a) - position(b));
  const place =
    places.find((each) => !each.path[1] && each.field.default === undefined) ?? ordered.find(isGiven) ?? ordered[0];
  if (!place) return undefined;
  const usual = Number(valueAt(input, place.path) ?? place.field.default ?? 0);
  const stride = Math.abs(usual) >= 20 ? 10 : 1;
  const steps = numberSteps(place.field.type, usual - 2 * stride, usual + 3 * stride, stride);
  return { path: place.path, name: noun(place.field.name), steps };
}

/** From what the weakest character all but always rolls to what the strongest all but never does. */
function targetSteps(rules: Rules, { rule, input, tier }: Survey, field: Field): Dimension["steps"] {
  const ends = tier
    ? [tier.steps[0], tier.steps.at(-1)].map((end) => withValue(input, tier.path, end?.value ?? 0))
    : [input];
  const totals = ends.flatMap((each) => {
    const answer = oddsAt(rules, rule.name, each, { of: "total" });
    return answer instanceof RulesError ? [] : [2, 98].flatMap((rank) => percentile(answer, rank) ?? []);
  });
  const usual = Number(input[field.name] ?? field.default ?? 10);
  const [low, high] = totals.length > 0 ? [Math.min(...totals), Math.max(...totals)] : [usual - 10, usual + 5];
  const from = Math.max(low, Math.min(1, high - 8));
  const stride = roundStride((high - from) / 50);
  return numberSteps(field.type, Math.ceil(from / stride) * stride, high, stride);
}

/** The least of 1, 2, 5, 10, 20, 50… that is at least `least`. */
export function roundStride(least: number): number {
  const scale = 10 ** Math.max(0, Math.floor(Math.log10(Math.max(least, 1))));
  return scale * ([1, 2, 5].find((digit) => digit * scale >= least) ?? 10);
}

/** Where the run of numbers passes a limit of the type, it slides back inside. */
function numberSteps(type: Type, low: number, high: number, stride: number): Dimension["steps"] {
  const { min = -Infinity, max = Infinity } = type.kind === "number" ? type : {};
  const first = Math.max(min, Math.min(low, max - (high - low)));
  const count = Math.floor((Math.min(max, first + high - low) - first) / stride) + 1;
  return Array.from({ length: count }, (_, index) => first + index * stride).map((value) => ({
    value,
    label: numeral(value),
  }));
}

/** `Mastery`, `DC 22`. */
export function stepWords(dimension: Dimension, index: number): string {
  const { value, label = "" } = dimension.steps[index] ?? {};
  return typeof value === "number" ? `${dimension.name} ${label}` : label;
}
