import { expect, test } from "vitest";
import { commands } from "../../../compiler/cli/commands.ts";
import { read } from "../../../scripts/files.ts";
import { dicewright } from "./run.ts";

const page = read("docs/cli.md");

test.each(Object.keys(commands))("the page gives every option of %s", async (name) => {
  const options = (await dicewright([name, "--help"])).stdout.match(/(?<=^ {2}(?:-\w, )?)--[\w-]+/gm);
  const row = page.split("\n").find((line) => line.startsWith(`| [\`${name}`)) ?? "";
  const shared = name === "roll" || name === "odds" ? ["--input", "--decide", "--option", "--seed"] : [];
  expect(options.filter((option) => !row.includes(option) && !shared.includes(option))).toEqual(["--help"]);
});
