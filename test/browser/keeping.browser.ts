import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import {
  address,
  append,
  button,
  downloaded,
  expectChart,
  expectText,
  linkTo,
  profile,
  ready,
  retype,
  shareLink,
  textOf,
  visit,
} from "./page.ts";

const frozen = (name: string) => readFileSync(`test/playground/format-1/${name}`, "utf8").trim();

async function reload(page: Page) {
  await page.reload();
  await ready(page);
}

test("a draft and its roll survive a reload, and closing the tab", async () => {
  const page = await visit();
  await retype(page, "+3", "+4");
  await page.getByRole("spinbutton", { name: "DC" }).fill("20");
  await reload(page);
  await expectChart(page).toContain("Success 30%");
  await page.close();
  await expectChart(await visit(address, page.context())).toContain("Success 30%");
});

test("a share link opens in a fresh profile, as it was set up", async () => {
  const page = await visit();
  await retype(page, "+3", "+4");
  await page.getByRole("spinbutton", { name: "DC" }).fill("20");
  const link = await shareLink(page);
  expect(link.startsWith(`${address}#`)).toBe(true);
  const other = await visit(link);
  await expectChart(other).toContain("Success 30%");
  expect(await textOf(other)).toBe(await textOf(page));
});

test("a link never replaces the visitor's draft, even once it is edited", async () => {
  const page = await visit();
  await append(page, "// mine");
  await page.goto(linkTo("rule theirs = 1\n"));
  await expectText(page, "Result").toBe("1");
  await append(page, "// edited");
  await reload(page);
  expect(await textOf(page)).toBe("rule theirs = 1\n// edited");
  await button(page, "Gallery").click();
  await page.getByRole("button", { name: /^Lantern & Rope/ }).click();
  expect(await textOf(page)).toMatch(/\/\/ mine$/);
});

test("a broken link says so, and leaves the draft in place", async () => {
  const page = await visit();
  await append(page, "// mine");
  const cut = await visit((await shareLink(page)).slice(0, -40), page.context());
  await cut.getByText("That link can't be opened: it is incomplete or damaged.").waitFor();
  expect(await textOf(cut)).toMatch(/\/\/ mine$/);
});

test("two tabs on one draft each keep their own work", async () => {
  const first = await visit();
  await append(first, "// shared");
  const second = await visit(address, first.context());
  await retype(second, "// shared", "// second");
  await first.bringToFront();
  await append(first, " first");
  await reload(second);
  expect(await textOf(second)).toMatch(/\/\/ second$/);
  await Promise.all([first.close(), second.close()]);

  const third = await visit(address, first.context());
  const endings = [];
  for (const index of [0, 1]) {
    await button(third, "Gallery").click();
    await third
      .getByRole("button", { name: /^Lantern & Rope/ })
      .nth(index)
      .click();
    endings.push((await textOf(third))?.split("\n").at(-1));
  }
  expect(endings.sort()).toEqual(["// second", "// shared first"]);
});

test("a full store is reported, and neither the old draft nor the new work is lost", async () => {
  const page = await visit();
  await append(page, "// old");
  await page.evaluate(() => {
    for (let size = 1 << 22, n = 0; size >= 1; n++) {
      try {
        localStorage.setItem(`filler${n}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  const more = ` and ${"much ".repeat(30)}more`;
  await append(page, more);
  await page.getByText("storage is full").waitFor();
  expect(String(await downloaded(page, "Download it"))).toContain(more);

  const asked: string[] = [];
  page.on("dialog", (dialog) => asked.push(dialog.type()) && dialog.accept());
  await reload(page);
  expect(asked).toEqual(["beforeunload"]);
  expect(await textOf(page)).toContain(more);
  expect(await textOf(await visit(address, page.context()))).toMatch(/\/\/ old$/);
});

test("a link and a draft of format 1 still open", async () => {
  await expectChart(await visit(address + frozen("link.txt"))).toBe("Outcome: Success 75%, Failure 25%");
  const localStorage = [{ name: "dicewright.draft.1-2", value: frozen("draft.json") }];
  const context = await profile({
    storageState: { cookies: [], origins: [{ origin: new URL(address).origin, localStorage }] },
  });
  await expectChart(await visit(address, context)).toBe("Outcome: Success 75%, Failure 25%");
});
