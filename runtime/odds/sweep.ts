// The same question, for every combination of some inputs' values.
import type { Input } from "../api.ts";
import { RulesError } from "../errors.ts";
import type { Value } from "../format.ts";
import type { Axis, Odds, Point, Question, Subject, Sweep } from "./api.ts";
import { type Place, placeOf, withValue } from "./axes.ts";
import { grouped } from "./budget.ts";
import { Inquiry } from "./inquiry.ts";
import { rowSolver } from "./rows.ts";
import { identityOf } from "./target.ts";

export function sweep(
  subject: Subject,
  rule: string,
  input: Input,
  axes: readonly Axis[],
  question: Question = {},
): Sweep {
  let done = 0;
  // Long work on one point reports too, so that a host can still stop it.
  const report = (): void => question.onProgress?.({ done, total });
  const inquiry = new Inquiry(subject, rule, { ...question, onProgress: report });
  const { target, scales } = inquiry;
  const most = scales.budget.limits.points;
  if (!Array.isArray(axes) || axes.length === 0)
    throw new RulesError("input", "A sweep needs an input to vary.", "axes");
  const places = axes.map((axis) => placeOf(inquiry.program, inquiry.rule.rule, axis, most));
  const total = places.reduce((product, place) => product * place.values.length, 1);
  if (total > most) {
    const problem = `This sweep has ${grouped(total)} points, past the limit of ${grouped(most)}.`;
    throw new RulesError("limit", `${problem} Give each input fewer values.`);
  }
  const twice = places.find((place, index) => places.findIndex((other) => other.path === place.path) < index);
  if (twice) throw new RulesError("input", `${twice.path} is swept twice.`, twice.path);

  const last = places.at(-1) as Place;
  const solveRow = rowSolver(inquiry, last);
  const points: Point[] = [];
  const listed = new Map<unknown, Value>();
  const visit = (given: unknown, at: unknown[]): void => {
    const place = places[at.length] as Place;
    if (place !== last) {
      for (const value of place.values) visit(withValue(given, place.keys, value), [...at, value]);
      return;
    }
    const row = solveRow?.(given);
    last.values.forEach((value, index) => {
      const here = [...at, value];
      const point = (row?.[index] ?? solvePoint(withValue(given, last.keys, value), here)) as Point;
      point.at = here;
      points.push(point);
      for (const chance of point.values) listed.set(identityOf(chance.value), chance.value);
      done++;
      report();
    });
  };
  const solvePoint = (given: unknown, at: unknown[]): Odds => {
    try {
      return inquiry.answer(inquiry.read(given));
    } catch (error) {
      if (error instanceof RulesError && error.code !== "input") {
        error.message += ` (At ${places.map(({ path }, index) => `${path}=${identityOf(at[index] as Value)}`).join(", ")}.)`;
      }
      throw error;
    }
  };
  visit(input, []);

  const values = [...listed.values()].sort(target.compare);
  return { of: target.of, axes: places.map(({ path, values }) => ({ path, values })), values, points };
}
