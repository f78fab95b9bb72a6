// Puts the same questions of odds to two rulesets, and keeps the answers that differ most.
import type { Rules } from "../../runtime/api.ts";
import type { Field, Ruleset, Value } from "../../runtime/format.ts";
import { load, RulesError } from "../../runtime/index.ts";
import type { Odds } from "../../runtime/odds/api.ts";
import { summarize } from "../../runtime/odds/index.ts";
import { capital, noun } from "../words/phrase.ts";
import { sameness } from "./core.ts";
import { type Fields, withoutDefaults, withValue } from "./inputs.ts";
import { oddsAlong, oddsAt, type Survey, stepWords, surveyor } from "./survey.ts";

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

/** One input, as both rulesets answer it. Of each `series`, only the largest shift is told. */
interface Point extends Pick<Shift, "situation" | "input" | "decide"> {
  readonly series: string;
  readonly before: Odds | RulesError | undefined;
  readonly after: Odds | RulesError | undefined;
}

/** Smaller than any table could notice, and larger than the tail that the odds leave out. */
const negligible = 1e-4;
const mostPerCheck = 3;

export function oddsShifts(base: Ruleset, variant: Ruleset): { shifts: Shift[]; uncompared: Uncompared[] } {
  const [old, now] = [load(base), load(variant)];
  const isSame = sameness(base, variant);
  const [surveyOld, surveyNew] = [surveyor(old), surveyor(now)];
  const newRules = new Map(variant.rules.map((rule) => [rule.name, rule]));
  const uncompared: Uncompared[] = [];

  const byCheck = base.rules.flatMap((rule) => {
    const newRule = newRules.get(rule.name);
    if (!newRule || (isSame(rule.name) && JSON.stringify(rule.inputs) === JSON.stringify(newRule.inputs))) return [];
    const [survey, newSurvey] = [surveyOld(rule), surveyNew(newRule)];
    if (!survey || !newSurvey) return [];
    const fields = survey.fields.filter((field) => newSurvey.fields.some(({ name }) => name === field.name));
    const shifts = fields.flatMap((field, index) => {
      const points = [...sweptPoints(old, now, survey, field.name), ...examplePoints(old, now, survey, field.name)];
      const errors = points.map(({ before, after }) => [before, after].find((answer) => answer instanceof RulesError));
      if (index === 0 && errors[0] && errors.every(Boolean)) {
        uncompared.push({ rule: rule.name, title: newRule.label, reason: errors[0].message });
      }
      const found = largest(points, field).slice(0, index === 0 ? mostPerCheck : 1);
      return found.map((shift) => ({ rule: rule.name, title: newRule.label, ...shift }));
    });
    return shifts.length > 0 ? [shifts] : [];
  });
  const weight = ([first]: Shift[]): number => (first?.value === undefined ? 0 : sizeOf(first));
  return { shifts: byCheck.sort((a, b) => weight(b) - weight(a)).flat(), uncompared };
}

function sweptPoints(old: Rules, now: Rules, { rule, input, tier, target }: Survey, of: string): Point[] {
  const along = target ?? tier;
  if (!along) {
    const [before, after] = [old, now].map((rules) => oddsAt(rules, rule.name, input, { of }));
    return [{ series: "", situation: "", input, before, after }];
  }
  const rows =
    target && tier
      ? tier.steps.map(({ value }, row) => ({ start: withValue(input, tier.path, value), who: stepWords(tier, row) }))
      : [{ start: input, who: "" }];
  return rows.flatMap(({ start, who }) => {
    const [before, after] = [old, now].map((rules) => oddsAlong(rules, rule.name, start, along, of));
    return along.steps.map(({ value }, index) => {
      const step = stepWords(along, index);
      const situation = capital(target ? `${who} at ${step}`.trim() : step);
      const series = target ? who : step;
      return {
        series,
        situation,
        input: withValue(start, along.path, value),
        before: before?.[index],
        after: after?.[index],
      };
    });
  });
}

/** Each input that an example of either ruleset gives the check, with the offers that it accepts. */
function examplePoints(old: Rules, now: Rules, { rule }: Survey, of: string): Point[] {
  const points = new Map<string, Point>();
  for (const { ruleset } of [old, now]) {
    const inputs = ruleset.rules.find(({ name }) => name === rule.name)?.inputs ?? [];
    for (const { name, trials } of ruleset.examples) {
      for (const trial of trials.filter((each) => each.rule === rule.name && each.expect.kind !== "refused")) {
        const input = withoutDefaults(ruleset, inputs, trial.input);
        const accepted = Object.keys(trial.decide ?? {}).filter((offer) => trial.decide?.[offer] === true);
        const key = JSON.stringify([input, accepted]);
        if (points.has(key)) continue;
        const accepting = (offers: string[]): Record<string, true> =>
          Object.fromEntries(offers.map((offer) => [offer, true]));
        const [before, after] = [old, now].map((rules) => {
          const decisions = Object.values(rules.ruleset.decisions);
          const offered = accepted.filter((offer) =>
            decisions.some((each) => each.name === offer && each.kind === "offer"),
          );
          return oddsAt(rules, rule.name, input, { of, decide: accepting(offered) });
        });
        const decide = accepted.length > 0 ? accepting(accepted) : undefined;
        points.set(key, { series: `example ${name}`, situation: `In “${name}”`, input, decide, before, after });
      }
    }
  }
  return [...points.values()];
}

type Measured = Omit<Shift, "rule" | "title">;

/** Rounded, so that equal shifts aren't ranked by the last bits of a float. */
function sizeOf({ before, after }: Pick<Shift, "before" | "after">): number {
  return Math.round(Math.abs(after - before) * 1e6);
}

/** The largest shift of each series, largest first. Of equal ones, that nearest an even chance is the most telling. */
function largest(points: readonly Point[], field: Field): Measured[] {
  const offCentre = ({ value, before, after }: Measured): number =>
    value === undefined ? 0 : Math.round(Math.abs(before + after - 1) * 1e6);
  const ranked = points
    .flatMap((point) => measure(point, field).map((shift) => ({ series: point.series, shift })))
    .filter(({ shift }) => Math.abs(shift.after - shift.before) > negligible)
    .sort((a, b) => sizeOf(b.shift) - sizeOf(a.shift) || offCentre(a.shift) - offCentre(b.shift));
  const seen = new Set<string>();
  return ranked.filter(({ series }) => !seen.has(series) && seen.add(series)).map(({ shift }) => shift);
}

function measure({ situation, input, decide, before, after }: Point, field: Field): Measured[] {
  if (!before || !after || before instanceof RulesError || after instanceof RulesError) return [];
  const asked = { situation, input, decide, of: field.name };
  if (field.type.kind === "number") {
    // An average says nothing of a task that may never end.
    const [was, is] = [before, after].map((odds) =>
      odds.never + odds.remainder < negligible ? summarize(odds) : undefined,
    );
    return was && is ? [{ ...asked, label: `average ${noun(field.name)}`, before: was.mean, after: is.mean }] : [];
  }
  const chance = (odds: Odds, value: Value): number => odds.values.find((each) => each.value === value)?.p ?? 0;
  const labels = { ...before.labels, ...after.labels };
  const values = field.type.kind === "boolean" ? [true] : Object.keys(labels);
  return values.map((value) => {
    const named = value === true ? "" : (labels[String(value)] ?? "");
    const label = field.name === "outcome" ? named : `${noun(field.name)} ${named}`.trim();
    return { ...asked, value, label, before: chance(before, value), after: chance(after, value) };
  });
}
