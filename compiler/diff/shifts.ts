// Puts the same questions of odds to two rulesets, and keeps the answers that differ most.
import type { Rules } from "../../runtime/api.ts";
import type { Field, Ruleset, Value } from "../../runtime/format.ts";
import { load, RulesError } from "../../runtime/index.ts";
import type { Odds } from "../../runtime/odds/api.ts";
import { summarize } from "../../runtime/odds/index.ts";
import { dataWords } from "../words/node.ts";
import { capital, noun } from "../words/phrase.ts";
import { sameness } from "./core.ts";
import { type Fields, withoutDefaults, withValue } from "./inputs.ts";
import { oddsAlong, oddsAt, resultFields, type Survey, stepWords, surveyor } from "./survey.ts";

export interface Shift {
  readonly rule: string;
  readonly title: string;
  /** `Mastery at DC 22`, or the name of an example. */
  readonly situation: string;
  /** With `decide` and `of`, all that `odds` needs to give these figures again. */
  readonly input: Fields;
  readonly decide?: Readonly<Record<string, true>>;
  readonly of: string;
  /** The value whose chance `before` and `after` are. Without one, they are averages. */
  readonly value?: Value;
  /** `Success`, `average total`. */
  readonly label: string;
  readonly before: number;
  readonly after: number;
}

/** A check whose odds may have changed, but of which no question had an answer in both rulesets. */
export interface Uncompared {
  readonly rule: string;
  readonly title: string;
  readonly reason: string;
}

/** Of each `series` of questions, only the largest shift is told. */
interface Asked extends Pick<Shift, "situation" | "input" | "decide"> {
  readonly series: string;
}

/** One question, as both rulesets answer it. */
interface Point extends Asked {
  readonly before: Odds | RulesError | undefined;
  readonly after: Odds | RulesError | undefined;
}

/** Smaller than any table could notice, and larger than the tail that the odds leave out. */
const negligible = 1e-4;
/** How many shifts are told of what a check is mainly judged by, and how many of its other results. */
const [mostOfMain, mostOfOthers] = [3, 2];

export function oddsShifts(base: Ruleset, variant: Ruleset): { shifts: Shift[]; uncompared: Uncompared[] } {
  const [old, now] = [load(base), load(variant)];
  const isSame = sameness(base, variant);
  const surveyOf = surveyor(old);
  const newRules = new Map(variant.rules.map((rule) => [rule.name, rule]));
  const uncompared: Uncompared[] = [];

  const byRule = base.rules.flatMap((rule) => {
    const newRule = newRules.get(rule.name);
    if (!newRule || (isSame(rule.name) && JSON.stringify(rule.inputs) === JSON.stringify(newRule.inputs))) return [];
    const isPure = [base, variant].every(({ functions }) => functions[rule.name]?.effect === "pure");
    // A changed cell is told with the rules.
    if (isPure && rule.kind === "table") return [];
    const survey = surveyOf(rule);
    const newFields = resultFields(variant, newRule).map(({ name }) => name);
    const [main, ...others] = survey?.fields.filter(({ name }) => newFields.includes(name)) ?? [];
    if (!survey || !main) return [];

    const [usual, examples] = [usualQuestions(survey), exampleQuestions([base, variant], survey)];
    const answered = (questions: Asked[], field: Field): Point[] =>
      questions.map((question) => answer([old, now], rule.name, question, field));
    // An average moves most at the edge of a sweep, where nobody plays.
    const swept = main.type.kind === "number" ? [] : sweptPoints(old, now, survey, main.name);
    const points = [...swept, ...answered([...usual, ...examples], main)];
    const errors = points.map(({ before, after }) => [before, after].find((answer) => answer instanceof RulesError));
    if (!isPure && errors[0] && errors.every(Boolean)) {
      uncompared.push({ rule: rule.name, title: newRule.label, reason: errors[0].message });
    }
    const shifts = largest(points, main).slice(0, isPure ? 1 : mostOfMain);
    const [most, isTold] = [shifts.length + mostOfOthers, shifts.length > 0 ? isNoticeable : Boolean];
    for (const field of others) {
      const among = (questions: Asked[]): Measured | undefined =>
        largest(answered(questions, field), field).find(isTold);
      const shift = shifts.length < most && (among(usual) ?? among(examples));
      if (shift) shifts.push(shift);
    }
    return shifts.length > 0 ? [shifts.map((shift) => ({ rule: rule.name, title: newRule.label, ...shift }))] : [];
  });
  // Chances come first, and then averages by how far they move for their size.
  const weight = ([first]: Shift[]): number =>
    !first ? 0 : first.value === undefined ? -1 / (1 + sizeOf(first) / (1 + Math.abs(first.before))) : sizeOf(first);
  return { shifts: byRule.sort((a, b) => weight(b) - weight(a)).flat(), uncompared };
}

/** Each tier against each target. */
function sweptPoints(old: Rules, now: Rules, survey: Survey, of: string): Point[] {
  const { rule, target } = survey;
  if (!target) return [];
  const usual = survey.input[target.path[0] ?? ""];
  return tierRows(survey).flatMap(({ input, who }) => {
    const [before, after] = [old, now].map((rules) => oddsAlong(rules, rule.name, input, target, of));
    // Of equal shifts the first is told, so the usual target and those near it come first.
    const distance = ({ value }: { value: unknown }): number => Math.abs(Number(value) - Number(usual)) || 0;
    return [...target.steps.entries()]
      .sort(([, a], [, b]) => distance(a) - distance(b))
      .map(([index, { value }]) => ({
        series: who,
        situation: capital(`${who} at ${stepWords(target, index)}`.trim()),
        input: withValue(input, target.path, value),
        before: before?.[index],
        after: after?.[index],
      }));
  });
}

function tierRows({ input, tier }: Survey): { input: Fields; who: string }[] {
  if (!tier) return [{ input, who: "" }];
  return tier.steps.map(({ value }, row) => ({ input: withValue(input, tier.path, value), who: stepWords(tier, row) }));
}

/** At the survey's own target: each tier, and each yes-or-no input turned round. */
function usualQuestions(survey: Survey): Asked[] {
  const { rule, input, target } = survey;
  const given = (name: string): Value | undefined =>
    input[name] ?? rule.inputs.find((each) => each.name === name)?.default;
  const aim = target && given(target.path[0] ?? "");
  const step = target?.steps.findIndex(({ value }) => value === aim) ?? -1;
  const at = target ? ` at ${step < 0 ? `${target.name} ${dataWords(aim)}` : stepWords(target, step)}` : "";
  const turned = rule.inputs
    .filter(({ type }) => type.kind === "boolean")
    .map(({ name }) => ({
      input: { ...input, [name]: !given(name) },
      who: `${given(name) ? "not " : ""}${noun(name)}`,
    }));
  return [...tierRows(survey), ...turned].map(({ input, who }) => ({
    series: who,
    situation: capital(`${who}${at}`.trim()),
    input,
  }));
}

/** Each input that an example of either ruleset gives the check, with the offers that it accepts. */
function exampleQuestions(rulesets: readonly Ruleset[], { rule }: Survey): Asked[] {
  const questions = new Map<string, Asked>();
  for (const ruleset of rulesets) {
    const inputs = ruleset.rules.find(({ name }) => name === rule.name)?.inputs ?? [];
    for (const { name, trials } of ruleset.examples) {
      for (const trial of trials.filter((each) => each.rule === rule.name && each.expect.kind !== "refused")) {
        const input = withoutDefaults(ruleset, inputs, trial.input);
        const decide = acceptedIn(ruleset, trial.decide);
        const key = JSON.stringify([input, decide]);
        if (!questions.has(key))
          questions.set(key, { series: `example ${name}`, situation: `In “${name}”`, input, decide });
      }
    }
  }
  return [...questions.values()];
}

/** Those of the answers that accept one of this ruleset's offers. */
function acceptedIn({ decisions }: Ruleset, answers: Readonly<Record<string, Value>> = {}): Shift["decide"] {
  const offers = Object.values(decisions).filter(({ kind, name }) => kind === "offer" && answers[name] === true);
  return offers.length > 0 ? Object.fromEntries(offers.map(({ name }) => [name, true])) : undefined;
}

function answer(sides: readonly Rules[], rule: string, asked: Asked, field: Field): Point {
  const [before, after] = sides.map((rules) =>
    oddsAt(rules, rule, asked.input, { of: field.name, decide: acceptedIn(rules.ruleset, asked.decide) }),
  );
  return { ...asked, before, after };
}

type Measured = Omit<Shift, "rule" | "title">;

/** Rounded, so that equal shifts aren't ranked by the last bits of a float. */
function sizeOf({ before, after }: Pick<Shift, "before" | "after">): number {
  return Math.round(Math.abs(after - before) * 1e6);
}

/** One chance in a hundred, or a twentieth of an average. */
function isNoticeable({ value, before, after }: Measured): boolean {
  return Math.abs(after - before) >= (value === undefined ? Math.max(Math.abs(before) / 20, 0.05) : 0.01);
}

/** The largest shift of each series, largest first. Of equal ones, that nearest an even chance is the most telling. */
function largest(points: readonly Point[], field: Field): Measured[] {
  const offCentre = ({ value, before, after }: Measured): number =>
    value === undefined ? 0 : Math.round(Math.abs(before + after - 1) * 1e6);
  const ranked = points
    .flatMap((point) => measure(point, field).map((shift) => ({ series: point.series, shift })))
    .filter(({ shift }) => Math.abs(shift.after - shift.before) > negligible)
    .sort((a, b) => sizeOf(b.shift) - sizeOf(a.shift) || offCentre(a.shift) - offCentre(b.shift));
  const isFirst = (seen: Set<unknown>, key: unknown): boolean => !seen.has(key) && Boolean(seen.add(key));
  const [told, sizes] = [new Set(), new Set()];
  // The same shift at another tier is no news.
  return ranked
    .filter(({ series, shift }) => isFirst(told, series) && isFirst(sizes, sizeOf(shift)))
    .map(({ shift }) => shift);
}

function measure({ situation, input, decide, before, after }: Point, field: Field): Measured[] {
  if (!before || !after || before instanceof RulesError || after instanceof RulesError) return [];
  const asked = { situation, input, decide, of: field.name };
  if (field.type.kind === "number") {
    // An average says nothing of a task that may never end.
    const [was, is] = [before, after].map((odds) =>
      odds.never + odds.remainder < negligible ? summarize(odds) : undefined,
    );
    const label = `${before.values.length + after.values.length > 2 ? "average " : ""}${noun(field.name)}`.trim();
    return was && is ? [{ ...asked, label, before: was.mean, after: is.mean }] : [];
  }
  const chance = (odds: Odds, value: Value): number => odds.values.find((each) => each.value === value)?.p ?? 0;
  const labels = { ...before.labels, ...after.labels };
  const values = field.type.kind === "boolean" ? [true] : Object.keys(labels);
  return values.map((value) => {
    const named = value === true ? (field.name ? "" : "yes") : (labels[String(value)] ?? "");
    const label = field.name === "outcome" ? named : `${noun(field.name)} ${named}`.trim();
    return { ...asked, value, label, before: chance(before, value), after: chance(after, value) };
  });
}
