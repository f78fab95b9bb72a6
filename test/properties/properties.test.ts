import { expect, test } from "vitest";
import { generateRuleset } from "./generate/index.ts";
import { properties } from "./properties.ts";

for (const { name, says, quick, check } of properties) {
  test(says, async () => {
    for (let seed = 0; seed < quick; seed++) {
      try {
        await check(seed, () => {});
      } catch (cause) {
        throw new Error(`To see this case: npm run fuzz -- --only ${name} --seed ${seed} --cases 1`, { cause });
      }
    }
  });
}

test("generated rulesets reach every part of the language", () => {
  const all = Array.from({ length: 200 }, (_, seed) => generateRuleset(seed))
    .flatMap(({ text, files }) => [text, ...Object.values(files)])
    .join("\n");
  const starts = `use choices tiers skills effects table stacking sheet option rule modifiers check checklist feature
    let result tally roll add apply against total outcome shift offer ask spend require refuse gives continue repeat
    for hide show set extend change rename replace remove before after otherwise`;
  const missing = starts.split(/\s+/).filter((word) => !new RegExp(`^\\s*${word}\\s`, "m").test(all));
  expect(missing).toEqual([]);
  for (const phrase of [
    "then reroll",
    "where it",
    "without offers",
    "up to 2 times",
    "at random",
    "or under",
    "隠密",
  ]) {
    expect(all.includes(phrase), phrase).toBe(true);
  }
});
