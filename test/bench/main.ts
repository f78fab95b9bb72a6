// npm run bench [-- WORDS]: prints each row whose name or file holds all the words. Exits 1 if a target is missed.
import { fork } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { fileURLToPath } from "node:url";
import { type Outcome, type Row, runRow } from "./harness.ts";

const rowsOf = async (file: string): Promise<Row[]> => (await import(new URL(file, import.meta.url).href)).rows;

/** Each row has a process to itself, so that what the engine learnt from one doesn't help or hinder the next. */
async function runApart(file: string, index: number): Promise<Outcome> {
  const child = fork(fileURLToPath(import.meta.url), [file, String(index)]);
  let outcome: Outcome = { measured: "the row failed", target: "", met: false };
  child.on("message", (message: Outcome) => {
    outcome = message;
  });
  await once(child, "close");
  return outcome;
}

async function report(words: string[]): Promise<void> {
  console.log(`Node ${process.version} on ${cpus().length} × ${cpus()[0]?.model}\n`);
  let [count, missed] = [0, 0];
  for (const file of readdirSync(new URL(".", import.meta.url)).filter((name) => name.endsWith(".bench.ts"))) {
    for (const [index, row] of (await rowsOf(file)).entries()) {
      if (!words.every((word) => `${file} ${row.name}`.toLowerCase().includes(word.toLowerCase()))) continue;
      const { measured, target, met } = await runApart(file, index);
      console.log(`${met ? "  ok  " : "MISSED"}  ${row.name}\n        ${measured}${target && `; target ${target}`}`);
      count++;
      if (!met) missed++;
    }
  }
  console.log(count ? `\n${count - missed} of ${count} rows meet their targets.` : "No row has such a name.");
  process.exitCode = missed || !count ? 1 : 0;
}

const words = process.argv.slice(2);
if (process.send) {
  const [file = "", index] = words;
  process.send(await runRow((await rowsOf(file))[Number(index)] as Row), () => process.exit());
} else await report(words);
