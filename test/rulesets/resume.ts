// Run as a process of its own: reads a saved state, accepts every reroll, and prints the result.
import { readFileSync } from "node:fs";
import { backEnds, bundled } from "./support.ts";

const [name, backEnd] = process.argv.slice(2);
const rules = await new Map(backEnds).get(backEnd)?.(bundled(name));
const step = rules?.resume(JSON.parse(readFileSync(0, "utf8")), true, { decide: { rerollBotch: true } });
console.log(JSON.stringify(step?.status === "done" ? step.result : step));
