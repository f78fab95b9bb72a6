// Runs each `$` line of docs/cli.md, with the files that the page shows, and compares what it prints.
import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { commands } from "../../../compiler/cli/commands.ts";
import { read } from "../../../scripts/files.ts";
import { cliArguments, dicewright, scratch } from "./run.ts";

const page = read("docs/cli.md");
const files = Object.fromEntries(
  [...page.matchAll(/^```\w+ (\S+\.\w+)\n(.*?)^```/gms)].map(([, name, text]) => [name, text]),
);
const examples = [...page.matchAll(/^```console\n(.*?)^```/gms)].flatMap(([, block]) =>
  [...block.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)].map(([, line, printed]) => [line, printed]),
);

test.each(examples)("%s", async (line, printed) => {
  const command = [process.execPath, ...(await cliArguments())].map((word) => `"${word}"`).join(" ");
  const script = `dicewright() { ${command} "$@" 2>&1; }; ${line}`;
  expect(spawnSync("sh", ["-c", script], { cwd: scratch(files), encoding: "utf8" }).stdout).toBe(printed);
});

test.each(Object.keys(commands))("the page gives every option of %s", async (name) => {
  const options = (await dicewright([name, "--help"])).stdout.match(/(?<=^ {2}(?:-\w, )?)--[\w-]+/gm);
  const row = page.split("\n").find((line) => line.startsWith(`| [\`${name}`)) ?? "";
  const shared = name === "roll" || name === "odds" ? ["--input", "--decide", "--option", "--seed"] : [];
  expect(options.filter((option) => !row.includes(option) && !shared.includes(option))).toEqual(["--help"]);
});
