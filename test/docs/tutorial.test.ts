import { expect, test } from "vitest";
import { dicewright, scratch } from "../compiler/cli/run.ts";
import { blocks } from "./blocks.ts";

const page = "docs/tutorial.md";

test("every command in the tutorial works", async () => {
  const [heist, hard] = [blocks(page, "rules"), blocks(page, "rules variant")].map((found) => found.join("\n\n"));
  const cwd = scratch({ "heist.rules": heist, "hard.rules": hard });
  const printed = [];
  for (const line of blocks(page, "sh").flatMap((block) => block.split("\n"))) {
    const { stdout, ...ending } = await dicewright(line.split(" ").slice(2), { cwd });
    expect(ending, line).toEqual({ code: 0, stderr: "" });
    printed.push(stdout);
  }
  expect(printed.join("\n")).toMatch(/Messy.*callIn|Messy.*Call in a favour/s);
});
