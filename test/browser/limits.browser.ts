import { expect, test } from "vitest";
import { toFragment } from "../../playground/project/link.ts";
import { address, expectText, linkTo, openTab, visit } from "./page.ts";

test("a roll or a question past a limit is refused by name, and the next one works", async () => {
  const page = await visit(
    linkTo(`check pool(dice = 20000, sides = 6) {
  roll (dice)d(sides)
}
check endless(dc = 7) {
  repeat until hits >= 1 {
    tally hits += 1 when d6 >= dc
  }
}
`),
  );
  const set = (name: string, value: string) => page.getByRole("spinbutton", { name }).fill(value);
  await expectText(page, "Result").toMatch(/10,?000 dice/);
  await set("Dice", "1.5");
  await expectText(page, "Result").toMatch(/^Dice must be a whole number/);
  await set("Dice", "1");
  await set("Sides", "0");
  await expectText(page, "Result").toContain("sides");
  await set("Sides", "2000000");
  await expectText(page, "Chances").toContain("1,000,000");
  await expectText(page, "Result").toContain("Total");
  await page.getByRole("combobox", { name: "Rule", exact: true }).selectOption("endless");
  await expectText(page, "Result").toMatch(/10,?000/);
  await expectText(page, "Chances").toContain("It never finishes 100% of the time.");
});

test("rules that are nested too deep, or that ask for an endless form, leave the page working", async () => {
  const page = await visit(linkTo(`rule deep = ${"(".repeat(5000)}1${")".repeat(5000)}\n`));
  await expectText(page, "Problems").toContain("200");
  await page.goto(linkTo(`rule wide(x: ${"list of 1000 ".repeat(4)}number) = 1\nrule small = 2\n`));
  await page.getByText("This input is too large for a form").waitFor();
  await page.getByRole("combobox", { name: "Rule", exact: true }).selectOption("small");
  await expectText(page, "Result").toBe("2");

  const files = { "game.rules": "rule total(x: list of number) = sum(x)\n" };
  const question = { inputs: { total: { x: Array(10_001).fill(1) } } };
  await page.goto(address + toFragment({ format: 1, files, active: "game.rules", question }));
  await expectText(page, "Result").toMatch(/10,?000/);
});

test("rules as a word processor leaves them give the same result, and a fix lands in its place", async () => {
  const messy =
    "\ufeffoption\u00a0bonus = 5\r\ncheck hit() {\n\troll 10\r\n\tadd −2 as “Dark”\r\n\tadd bonsu as “隠密”\r\n}";
  const page = await visit(linkTo(messy));
  await expect.poll(() => page.locator(".squiggly-error").count()).toBe(1);
  await page.getByRole("button", { name: /"bonsu"/ }).click();
  await page.keyboard.type("bonus");
  await expectText(page, "Result").toMatch(/^13 .*Dark −2 隠密 \+5/);
  await openTab(page, "Odds");
  await expectText(page, "Chances").toContain("100%");
});
