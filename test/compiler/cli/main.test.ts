import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { commands } from "../../../compiler/cli/commands.ts";
import { read } from "../../../scripts/files.ts";
import { broken } from "./game.ts";
import { dicewright, scratch } from "./run.ts";
import { hasPython, onTerminal } from "./terminal.ts";

test("every file in commands/ is listed", async () => {
  const files = readdirSync("compiler/cli/commands").map((name) => name.replace(/\.ts$/, ""));
  expect(Object.keys(commands).sort()).toEqual(files.sort());
  expect((await dicewright(["help", "roll"])).stdout).toContain("--decide");
});

test.each(Object.keys(commands))("%s explains itself, and the manual gives each of its options", async (name) => {
  const { code, stdout } = await dicewright([name, "--help"]);
  expect([code, stdout]).toEqual([0, expect.stringContaining(`Usage: dicewright ${name}`)]);
  const options = stdout.match(/(?<=^ {2}(?:-\w, )?)--[\w-]+/gm);
  const row =
    read("docs/cli.md")
      .split("\n")
      .find((line) => line.startsWith(`| [\`${name}`)) ?? "";
  const shared = name === "roll" || name === "odds" ? ["--input", "--decide", "--option", "--seed"] : [];
  expect(options.filter((option) => !row.includes(option) && !shared.includes(option))).toEqual(["--help"]);
});

test.each([
  [[], "Usage"],
  [["rol"], "Did you mean roll?"],
  [["check"], "missing required argument"],
  [["build", "nexus"], "--out"],
  [["roll", "d6", "--sede", "1"], "Did you mean --seed?"],
  [["roll", "d6", "--seed", "1", "--dice", "2"], "not both"],
  [["roll", "nexus"], "skillCheck"],
  [["roll", "nexus", "craftDc", "3"], "name=value"],
])("the wrong call %j exits 2", async (args, message) => {
  expect(await dicewright(args)).toEqual({ code: 2, stdout: "", stderr: expect.stringContaining(message) });
});

test.runIf(hasPython)("colour appears only on a terminal, and never with NO_COLOR", async () => {
  const cwd = scratch({ "a.rules": broken });
  const screen = async (env) => (await (await onTerminal(["check", "a.rules"], cwd, env)).ended()).screen;
  expect(await screen({})).toContain("\x1b[31m");
  expect(await screen({ NO_COLOR: "1" })).not.toContain("\x1b");
  expect((await dicewright(["check", "a.rules"], { cwd, env: { CI: "1" } })).stdout).not.toContain("\x1b");
});

test("text from a file can't drive the terminal", async () => {
  const cwd = scratch({ "a.rules": "rule a = \x1b]0;title\x07\x1b[2J" });
  const { code, stdout } = await dicewright(["check", "a.rules"], { cwd });
  expect(code).toBe(1);
  expect(stdout).toContain("title");
  expect(stdout).not.toContain("\x1b");
});
