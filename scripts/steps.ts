import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { lock } from "proper-lockfile";
import { read, root, update } from "./files.ts";

export interface Step {
  name: string;
  /** Every file that the output depends on, but for the installed packages. */
  inputs: string[];
  /** A file that the step leaves behind. */
  output: string;
  run(): Promise<void> | void;
}

/** Runs a step unless its output is current. Processes that want the same step take turns, so it runs once. */
export async function ensure({ name, inputs, output, run }: Step): Promise<void> {
  const stamp = `.cache/${name}.stamp`;
  const fingerprint = (): string => {
    const hash = createHash("sha256").update(process.version);
    for (const path of [...inputs, "package-lock.json"]) {
      if (existsSync(join(root, path))) hash.update(`${path}\0`).update(readFileSync(join(root, path)));
    }
    return hash.digest("hex");
  };
  const isCurrent = (wanted: string): boolean =>
    [stamp, output].every((path) => existsSync(join(root, path))) && read(stamp) === wanted;
  if (isCurrent(fingerprint())) return;

  mkdirSync(join(root, ".cache"), { recursive: true });
  const release = await lock(join(root, ".cache", name), {
    realpath: false,
    stale: 60_000,
    retries: { retries: 3000, factor: 1, minTimeout: 200 },
  });
  try {
    const wanted = fingerprint();
    if (isCurrent(wanted)) return;
    update(stamp, "unfinished");
    await run();
    update(stamp, wanted);
  } finally {
    await release();
  }
}
