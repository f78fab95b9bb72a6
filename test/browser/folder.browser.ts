import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../compiler/cli/run.ts";
import { append, button, downloaded, expectText, retype, visit } from "./page.ts";
import { play } from "./play.ts";

async function playing(text: string) {
  const folder = scratch({ "game.rules": text });
  const file = join(folder, "game.rules");
  const server = await play(["game.rules"], folder);
  return { ...server, folder, file, page: await visit(server.address), onDisk: () => readFileSync(file, "utf8") };
}

test("edits are saved to the file as it was written, and outside changes are shown", async () => {
  const { page, file, folder, onDisk } = await playing("\ufeffruleset game\r\nrule luck = 7\r\n");
  await retype(page, "7", "8");
  await expect.poll(onDisk).toBe("\ufeffruleset game\r\nrule luck = 8\r\n");
  writeFileSync(file, "ruleset game\nrule luck = 9\n");
  await expectText(page, "Result").toBe("9");
  await button(page, "Make a variant").click();
  await expect.poll(() => readFileSync(join(folder, "house-rules.rules"), "utf8")).toContain('extends "./game.rules"');
  expect(onDisk()).toBe("ruleset game\nrule luck = 9\n");
});

test("a file that doesn't exist yet opens empty, and the first edit makes it", async () => {
  const folder = scratch({});
  const page = await visit((await play(["new.rules"], folder)).address);
  await page.waitForResponse("**/folder");
  await page.getByText("Nothing to roll yet").waitFor();
  expect(readdirSync(folder)).toEqual([]);
  await append(page, "rule luck = 7");
  await expect.poll(() => readFileSync(join(folder, "new.rules"), "utf8")).toBe("rule luck = 7");
});

test.each([
  ["Keep mine", "8"],
  ["Load the file", "9"],
])("a change on both sides overwrites nothing until the designer chooses: %s", async (choice, luck) => {
  const { page, file, onDisk } = await playing("rule luck = 7\n");
  await page.route("**/folder*", (route) => route.abort());
  await retype(page, "7", "8");
  await page.getByText("Edits aren't being saved").waitFor();
  writeFileSync(file, "rule luck = 9\n");
  await page.unrouteAll();
  await button(page, choice).waitFor();
  expect(onDisk()).toBe("rule luck = 9\n");
  await button(page, choice).click();
  await page.getByText("Saved to disk").waitFor();
  await expectText(page, "Result").toBe(luck);
  expect(onDisk()).toBe(`rule luck = ${luck}\n`);
});

test("a page left open never saves into another folder that is later served at its address", async () => {
  const { page, address, stop } = await playing("rule luck = 7\n");
  await stop();
  const other = scratch({ "other.rules": "rule other = 1\n" });
  await play(["other.rules"], other, new URL(address).port);
  await retype(page, "7", "8");
  await page.getByText("no longer serving this folder").waitFor();
  expect(String(await downloaded(page, "Download them"))).toBe("rule luck = 8\n");
  expect(readdirSync(other)).toEqual(["other.rules"]);
});
