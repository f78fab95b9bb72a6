// Tries seeds for fuzz.ts, and tells it of each case before starting on it.
import { properties } from "./properties.ts";

export type Report = { name: string; seed: number } | { text: string } | { failure: string };

const plan: { seed: number; only?: string; cases: number; seconds: number } = JSON.parse(process.argv[2] ?? "");
const chosen = properties.filter(({ name }) => (plan.only ?? name) === name);
if (chosen.length === 0) throw new Error(`--only takes one of ${properties.map(({ name }) => name).join(", ")}.`);

const report = (message: Report) => new Promise((resolve) => process.send?.(message, resolve));
const end = Date.now() + plan.seconds * 1000;

for (let seed = plan.seed; plan.cases ? seed < plan.seed + plan.cases : Date.now() < end; seed++) {
  for (const { name, quick, check } of chosen) {
    // Properties share the seeds as they do in the quick tests, where a costly one gets few.
    if (!plan.only && seed % 61 >= quick) continue;
    await report({ name, seed });
    try {
      await check(seed, (text) => report({ text }));
    } catch (error) {
      await report({ failure: String((error as Error).stack ?? error).slice(0, 3000) });
    }
  }
}
process.disconnect();
