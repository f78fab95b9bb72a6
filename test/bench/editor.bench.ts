// What an editor waits for, on Nexus and on ten times its size.
import { ok } from "node:assert";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { bundle } from "../../scripts/build/bundle.ts";
import { read, root } from "../../scripts/files.ts";
import type { Row } from "./harness.ts";

export const together = true;

const nexus = read("rulesets/nexus/nexus.rules");
const skillCheck = /^check skillCheck\(.*?^}\n/ms.exec(nexus)?.[0] ?? "";

/** Nexus with its alignment undone, and copies of its main check up to so many times its length. */
function grown(times: number): string {
  const count = Math.ceil(((times - 1) * nexus.length) / skillCheck.length);
  const copies = Array.from({ length: count }, (_, n) => skillCheck.replace("skillCheck", `copy${n}`));
  return [nexus, ...copies, "rule last(c: Character) = c.level"].join("\n").replace(/ {2,}/g, " ");
}

/** Each gives a count that must not be 0. */
const jobs = {
  fmt: (service) => service.format("a.rules").length,
  completion: (service, text) => service.complete("a.rules", text.length).items.length,
  rename: (service, text) => service.rename("a.rules", text.length, "grade").edits.length,
};

async function prepared(job, times: number) {
  const outdir = ".cache/bench/service";
  await bundle({ entryPoints: ["compiler/service/index.ts"], outdir, format: "esm", outExtension: { ".js": ".mjs" } });
  const { LanguageService } = await import(pathToFileURL(join(root, outdir, "index.mjs")).href);
  const [service, text] = [new LanguageService(), grown(times)];
  service.update("a.rules", text);
  ok(service.analysis("a.rules").ruleset);
  ok(job(service, text) > 0);
  return () => job(service, text);
}

export const rows: Row[] = Object.entries(jobs).flatMap(([name, job]): Row[] => [
  {
    name: `${name} on Nexus, median of 51`,
    unit: "ms",
    target: { atMost: 50 },
    async measure() {
      const work = await prepared(job, 1);
      const times = Array.from({ length: 51 }, () => {
        const start = performance.now();
        work();
        return performance.now() - start;
      });
      return times.sort((a, b) => a - b)[25];
    },
  },
  {
    name: `${name} on ten times Nexus`,
    against: "Nexus",
    target: { within: 20 },
    prepare: async () => ({
      ours: await prepared(job, 10),
      theirs: await prepared(job, 1),
      same: (large, small) => ok(large >= small),
    }),
  },
]);
