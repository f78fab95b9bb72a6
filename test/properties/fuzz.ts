// npm run fuzz -- [--seconds 60] [--seed N] [--only NAME] [--cases N]
// The cases run in a second process, so that one which hangs or runs out of memory is caught and named.
import { fork } from "node:child_process";
import { randomInt } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import type { Report } from "./worker.ts";

const HANG_SECONDS = 60;
const text = { type: "string" } as const;
const { values } = parseArgs({ options: { seconds: text, seed: text, only: text, cases: text } });
const seed = Number(values.seed ?? randomInt(10_000_000));
const seconds = Number(values.seconds ?? 60);
console.log(`Fuzzing from seed ${seed}, for ${values.cases ? `${values.cases} seeds` : `${seconds} seconds`}.`);

const plan = { seed, only: values.only, cases: Number(values.cases ?? 0), seconds };
const worker = fork(fileURLToPath(new URL("worker.ts", import.meta.url)), [JSON.stringify(plan)], {
  execArgv: [...process.execArgv, "--max-old-space-size=1024"],
});
const tried = new Map<string, number>();
let current = { name: "start", seed, text: "" };
let failures = 0;

function fail(why: string): void {
  failures++;
  const file = join(".cache", "fuzz", `${current.name}-${current.seed}.txt`);
  mkdirSync(join(file, ".."), { recursive: true });
  writeFileSync(file, current.text);
  console.log(
    `\nFailed: npm run fuzz -- --only ${current.name} --seed ${current.seed} --cases 1\nThe case is in ${file}\n${why}`,
  );
}

const watchdog = setTimeout(() => {
  fail(`No answer in ${HANG_SECONDS} seconds.`);
  worker.kill("SIGKILL");
}, HANG_SECONDS * 1000);

worker.on("message", (report: Report) => {
  if ("failure" in report) return fail(report.failure);
  current = { ...current, ...report };
  if (!("name" in report)) return;
  tried.set(report.name, (tried.get(report.name) ?? 0) + 1);
  watchdog.refresh();
});

worker.on("close", (code, signal) => {
  clearTimeout(watchdog);
  if (code !== 0 && !worker.killed) fail(`The process ended with ${signal ?? `code ${code}`}.`);
  console.log(`\n${[...tried].map(([name, count]) => `${name} ${count}`).join(", ")}. Failures: ${failures}.`);
  process.exitCode = failures > 0 ? 1 : 0;
});
