// Runs each `$` line of these pages in turn, beside the files that the page shows, and compares what it prints.
import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { read } from "../../scripts/files.ts";
import { cliArguments, scratch } from "../compiler/cli/run.ts";
import { blocks } from "./blocks.ts";

test.each(["docs/cli.md", "docs/variants.md", "docs/publishing.md", "docs/spreadsheets.md"])("%s", async (page) => {
  const shown = [...read(page).matchAll(/^```\w+ (\S+\.\w+)\n(.*?)^```/gms)];
  const cwd = scratch(Object.fromEntries(shown.map(([, name, text]) => [name, text])));
  const command = [process.execPath, ...(await cliArguments())].map((word) => `"${word}"`).join(" ");
  const steps = blocks(page, "console").flatMap((block) => [
    ...`${block}\n`.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm),
  ]);
  expect(steps.length).toBeGreaterThan(2);
  for (const [, line, printed] of steps) {
    const script = `exec 2>&1; dicewright() { ${command} "$@"; }; ${line}`;
    expect(spawnSync("sh", ["-c", script], { cwd, encoding: "utf8" }).stdout, line).toBe(printed);
  }
});
