// Lowering unrolls offers and continuations, which both back ends then share. So it is checked against a plain model.
import fc from "fast-check";
import { expect, test } from "vitest";
import { load } from "../../../runtime/index.ts";
import { compiled } from "../../rulesets/support.ts";

const modifier = fc.record({
  value: fc.integer({ min: -4, max: 5 }),
  type: fc.constantFrom(undefined, "Gear", "Help"),
  from: fc.constantFrom(1, 1, 8, 15),
  looped: fc.boolean(),
});
const offer = fc.record({
  action: fc.constantFrom("reroll", "add", "total", "outcome"),
  modifier,
  when: fc.constantFrom("Hit", "Miss", undefined),
  accepted: fc.boolean(),
});
const stage = fc.record({
  modifiers: fc.array(modifier, { maxLength: 3 }),
  offers: fc.array(offer, { maxLength: 3 }),
  ruinedBelow: fc.constantFrom(undefined, 6, 11),
});

const add = ({ value, type }) => `add ${value} as "M"${type ? ` type ${type}` : ""}`;

function written({ modifiers, offers, ruinedBelow }, index) {
  const actions = (each) => ({ reroll: "reroll", add: add(each), total: "total = 13", outcome: "outcome Hit" });
  return [
    `check c${index} {`,
    ...(index ? [`let lead = c${index - 1}()`, "continue from lead"] : ["roll d20", "against 12"]),
    ...modifiers.map((each) => {
      const line = `${add(each)} when natural >= ${each.from}`;
      return each.looped ? `for each n in 1..2 {\n${line}\n}` : line;
    }),
    ...(index && ruinedBelow ? [`outcome Ruined when total < ${ruinedBelow}`] : []),
    ...(index ? [] : ["outcome Hit when margin >= 0", "outcome Miss otherwise"]),
    `result twice${index} = total * 2`,
    ...offers.map(
      ({ action, modifier, when }, n) =>
        `offer o${index}x${n}${when ? ` when outcome is ${when}` : ""} then ${actions(modifier)[action]}`,
    ),
    "}",
  ].join("\n");
}

function stacked(modifiers) {
  const of = (type) => modifiers.filter((each) => each.type === type).map(({ value }) => value);
  const sum = (values) => values.reduce((a, b) => a + b, 0);
  const help = Math.min(3, sum(of("Help").filter((x) => x > 0))) + sum(of("Help").filter((x) => x < 0));
  return sum(of(undefined)) + Math.max(0, ...of("Gear")) + Math.min(0, ...of("Gear")) + help;
}

function play(stages, faces) {
  const dice = [faces[0]];
  const asked: string[] = [];
  const taken: { action: string; modifier: object; index: number }[] = [];
  const judged = (last) => {
    const natural = dice.at(-1);
    const inForce = stages
      .slice(0, last + 1)
      .flatMap(({ modifiers }) => modifiers)
      .filter(({ from }) => natural >= from);
    const added = taken.filter(({ action }) => action === "add").map((each) => each.modifier);
    const all = [...inForce, ...inForce.filter(({ looped }) => looped), ...added];
    const total = taken.some(({ action }) => action === "total") ? 13 : natural + stacked(all);
    for (let by = last; ; by--) {
      if (taken.some(({ action, index }) => action === "outcome" && index === by)) return { total, outcome: "Hit", by };
      if (by === 0) return { total, outcome: total >= 12 ? "Hit" : "Miss", by };
      if (total < (stages[by].ruinedBelow ?? -Infinity)) return { total, outcome: "Ruined", by };
    }
  };
  const ask = (each, last) => {
    const { outcome, by } = judged(last);
    if ((each.when && each.when !== outcome) || (each.action === "outcome" && by > each.index)) return;
    asked.push(each.name);
    if (each.accepted) taken.push(each);
    if (each.accepted && each.action === "reroll") dice.push(faces[dice.length]);
  };
  const last = stages.length - 1;
  const offers = stages.flatMap((each, index) =>
    each.offers.map((one, n) => ({ ...one, index, name: `o${index}x${n}` })),
  );
  const early = offers.filter(({ action, index }) => action === "reroll" && index < last);
  for (const each of early) ask(each, each.index);
  for (const each of offers) if (!early.includes(each)) ask(each, last);
  const { total, outcome } = judged(last);
  const results = Object.fromEntries(stages.map((_, index) => [`twice${index}`, total * 2]));
  const decide = Object.fromEntries(offers.map(({ name, accepted }) => [name, accepted]));
  return { decide, asked, result: { total, outcome, margin: total - 12, dice, ...results } };
}

test("offers, stacking and continuations give what a plain model does", () => {
  const faces = fc.array(fc.integer({ min: 1, max: 20 }), { minLength: 10, maxLength: 10 });
  const property = fc.property(fc.array(stage, { minLength: 1, maxLength: 3 }), faces, (stages, rolled) => {
    const header =
      "stacking\n| type | bonuses | penalties | cap |\n| Gear | highest | worst | |\n| Help | sum | sum | 3 |";
    const rules = load(compiled([header, ...stages.map(written)].join("\n")));
    const { decide, asked, result } = play(stages, rolled);
    const given = rules.run(`c${stages.length - 1}`, {}, { dice: result.dice, decide });
    expect(given).toMatchObject(result);
    expect(given.decisions.map(({ name }) => name)).toEqual(asked);
  });
  fc.assert(property, { seed: 7, numRuns: 400 });
});
