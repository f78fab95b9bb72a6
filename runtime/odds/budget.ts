// Work is counted, never timed, so that a question is answered or refused alike on every machine.
import { expected, RulesError } from "../errors.ts";
import { readObject, readWhole } from "../input.ts";
import { Names } from "../names.ts";
import type { OddsLimits, Progress } from "./api.ts";

export const defaultLimits: OddsLimits = { states: 1e6, points: 1e4, digits: 2e4, work: 3e7, remainder: 1e-12 };

const WORK_BETWEEN_REPORTS = 500_000;

export function readLimits(given: unknown): OddsLimits {
  if (given === undefined) return defaultLimits;
  const limits = { ...defaultLimits };
  const changes = new Names(Object.keys(limits)).respell(readObject(given, "limits"), "limits");
  for (const [name, value] of Object.entries(changes)) {
    if (value === undefined) continue;
    if (name !== "remainder") limits[name as keyof OddsLimits] = readWhole(value, "limits", name, 1);
    else if (typeof value === "number" && value >= 1e-100 && value < 1) limits.remainder = value;
    else expected("a probability from 1e-100 to below 1", value, "limits.remainder");
  }
  return limits;
}

export function tooMuch(problem: string, remedy: string): RulesError {
  return new RulesError("limit", `${problem} ${remedy}, or simulate it.`);
}

export const grouped = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ",");

export class Budget {
  /** What to reduce, given the part of the rule that is being worked out. */
  remedy = "";
  /** Over every distribution so far. */
  spent = 0;
  /** The work has been refused, or stopped by the host. */
  isStopped = false;
  private start = 0;
  private end = 0;
  private nextLook = 0;

  constructor(
    readonly limits: OddsLimits,
    private readonly onProgress?: (progress: Progress) => void,
  ) {
    this.restart();
  }

  /** Begins another distribution, which may take `share` of the limit on work. */
  restart(share = 1): void {
    this.isStopped = false;
    this.start = this.spent;
    this.end = this.start + this.limits.work * share;
    this.nextLook = Math.min(this.start + WORK_BETWEEN_REPORTS, this.end);
    this.remedy = "Combine fewer rolls, or use smaller dice";
  }

  /** A step is about what it takes to work out one small formula. */
  spend(steps: number): void {
    this.spent += steps;
    if (this.spent <= this.nextLook) return;
    const { work } = this.limits;
    this.isStopped = true;
    if (!(this.spent <= this.end)) {
      // A refused step may be vast, and wasn't taken.
      this.spent = this.end;
      throw tooMuch(`These odds take more than the limit of ${grouped(work)} steps of work.`, this.remedy);
    }
    this.nextLook = Math.min(this.spent + WORK_BETWEEN_REPORTS, this.end);
    this.onProgress?.({ done: Math.floor(this.spent - this.start), total: work });
    this.isStopped = false;
  }

  hold(count: number): void {
    const { states } = this.limits;
    if (count > states) throw tooMuch(`These odds need more than the limit of ${grouped(states)} states.`, this.remedy);
  }

  write(digits: number): void {
    if (digits <= this.limits.digits) return;
    const problem = `These fractions need more than the limit of ${grouped(this.limits.digits)} digits.`;
    throw new RulesError("limit", `${problem} ${this.remedy}, or ask without exact.`);
  }
}
