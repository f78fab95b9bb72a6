import { beforeAll, describe, expect, test } from "vitest";
import type { Rules } from "../../runtime/index.ts";
import { compiled } from "../rulesets/support.ts";
import { backEnds, failure } from "./support.ts";

const base = `ruleset base version 1.0.0
choices Skill: Athletics, Martial Arts, Légèreté
tiers Rank: Low, High
option bonus: number in 0..5 = 1
sheet Hero {
  level:    number in 1..30 = 1
  ranks:    Rank per Skill = Low
  hobbies:  number per text = 0
  title:    optional text
  reach:    range = 1..2
  features: list of feature = []
}
feature Rope on climb { add 2 as "Rope" }
feature Shaken(depth: number in 1..4) on climb { add -depth as "Shaken" }
check climb(hero: Hero) {
  roll d20
  apply hero.features
  add bonus as "Bonus"
}
rule echo(hero: Hero) = hero
rule hobby(hero: Hero, name: text) = hero.hobbies[name]
rule size(team: list of 1.. Hero) = count(team)
rule product(a: number, b: number) = a * b
rule rounded(a: number, b: number) = [floor(a / b), ceil(a / b), round(a / b)]
rule spin(n: number) = count(x for each x in 1..n)
`;
const variant = `ruleset variant extends "./base.rules"
rename Skill.Athletics to Climbing
rename Hero.level to tier`;

describe.each(backEnds)("through %s", (_, open) => {
  let rules: Rules;
  beforeAll(async () => {
    rules = await open(base);
  });
  const echo = (hero) => rules.run("echo", { hero });

  test.each([{ dices: [1] }, { seed: 1, decisions: {} }, { roll: () => 1, decied: {} }])("how can't be %j", (how) => {
    const stray = `how.${Object.keys(how).at(-1)}`;
    expect(failure(() => rules.run("climb", { hero: {} }, how))).toMatchObject({ code: "input", path: stray });
    expect(failure(() => rules.start("climb", { hero: {} }, how))).toMatchObject({ code: "input", path: stray });
  });

  test("defaults and fills are supplied, and absent values stay absent", () => {
    expect(echo({ ranks: { MartialArts: "High" }, title: null })).toStrictEqual({
      level: 1,
      ranks: { Athletics: "Low", MartialArts: "High", Légèreté: "Low" },
      hobbies: {},
      reach: { low: 1, high: 2 },
      features: [],
    });
  });

  test.each([
    [{ level: "3" }, "hero.level", 'hero.level must be a whole number from 1 to 30, but it is "3".'],
    [{ level: 1.5 }, "hero.level", "but it is 1.5."],
    [{ level: null }, "hero.level", "but it is null."],
    [{ level: 31 }, "hero.level", "but it is 31."],
    [{ level: Number.POSITIVE_INFINITY }, "hero.level", "but it is Infinity."],
    [{ hobbies: { chess: 2 ** 53 } }, "hero.hobbies.chess", "within ±9007199254740991"],
    [{ levle: 2 }, "hero.levle", 'Did you mean "level"?'],
    [{ ranks: { Athletcs: "High" } }, "hero.ranks.Athletcs", 'Did you mean "Athletics"?'],
    [{ ranks: { "martial arts": "High" } }, "hero.ranks.martial arts", 'Did you mean "MartialArts"?'],
    [{ ranks: { Athletics: "Expert" } }, "hero.ranks.Athletics", "Known names: Low, High."],
    [{ ranks: { Athletics: "constructor" } }, "hero.ranks.Athletics", "a row of Rank"],
    [{ ranks: new Map() }, "hero.ranks", "a plain object"],
    [{ reach: { low: 1 } }, "hero.reach.high", "but it is missing."],
    [{ features: ["Rop"] }, "hero.features[0]", 'Did you mean "Rope"?'],
    [{ features: ["Rope", "Shaken"] }, "hero.features[1].depth", "but it is missing."],
    [JSON.parse('{"__proto__": {"level": 9}}'), "hero.__proto__", "has no"],
    [{ constructor: 1 }, "hero.constructor", "has no"],
    [[], "hero", "a plain object"],
    [Promise.resolve({}), "hero", "a plain object"],
    [undefined, "hero", "but it is missing."],
  ])("%j is refused at %s", (hero, path, words) => {
    expect(failure(() => echo(hero))).toEqual({ code: "input", path, message: expect.stringContaining(words) });
  });

  test("an unknown rule, sheet or option is named, with a near miss", () => {
    expect(failure(() => rules.run("clim")).message).toMatch(/Did you mean "climb"/);
    expect(failure(() => rules.run("constructor")).code).toBe("input");
    expect(failure(() => rules.validate("hero", {})).message).toMatch(/Did you mean "Hero"/);
    expect(failure(() => rules.configure({ bonsu: 1 })).path).toBe("options.bonsu");
    expect(failure(() => rules.configure({ bonus: 6 })).path).toBe("options.bonus");
  });

  test("names in another Unicode form are the same names", () => {
    const decomposed = "Légèreté".normalize("NFD");
    expect(echo({ ranks: { [decomposed]: "High" } }).ranks).toHaveProperty("Légèreté", "High");
    expect(rules.run("hobby", { hero: { hobbies: { [decomposed]: 4 } }, name: "Légèreté" })).toBe(4);
    for (const [field, value] of [
      ["ranks", "High"],
      ["hobbies", 1],
    ])
      expect(failure(() => echo({ [field]: { [decomposed]: value, Légèreté: value } })).message).toMatch(/given twice/);
  });

  test("a write-in key never reaches a prototype", () => {
    const hero = { hobbies: JSON.parse('{"__proto__": 3}') };
    expect(["__proto__", "constructor", "toString"].map((name) => rules.run("hobby", { hero, name }))).toEqual([
      3, 0, 0,
    ]);
  });

  test("a stored sheet may use the names from before a rename", async () => {
    const renamed = await open(compiled(variant, { resolve: () => base }));
    expect(renamed.run("echo", { hero: { level: 4, ranks: { Athletics: "High" } } })).toMatchObject({
      tier: 4,
      ranks: { Climbing: "High" },
    });
    expect(failure(() => renamed.run("echo", { hero: { level: 4, tier: 5 } })).message).toBe(
      "hero.tier is given twice.",
    );
  });

  test("lists have their own bounds, and a limit that a host may change", () => {
    const team = new Array(10_001).fill({});
    expect(failure(() => rules.run("size", { team: [] }))).toMatchObject({ code: "input", path: "team" });
    expect(failure(() => rules.run("size", { team: new Array(2) })).path).toBe("team[0]");
    expect(failure(() => rules.run("size", { team }))).toMatchObject({ code: "limit", path: "team" });
    expect(rules.run("size", { team }, { limits: { listItems: 20_000 } })).toBe(10_001);
  });

  test("arithmetic is exact, with no -0", () => {
    expect(rules.run("product", { a: 0, b: -1 })).toBe(0);
    expect(rules.run("product", { a: -0, b: 1 })).toBe(0);
    expect(rules.run("rounded", { a: -1, b: 3 })).toEqual([-1, 0, 0]);
    expect(rules.run("rounded", { a: -5, b: 2 })).toEqual([-3, -2, -3]);
    expect(rules.run("rounded", { a: 2 ** 53 - 1, b: 2 })).toEqual([2 ** 52 - 1, 2 ** 52, 2 ** 52]);
    expect(failure(() => rules.run("product", { a: 2 ** 52, b: 2 })).code).toBe("rule");
    expect(failure(() => rules.run("rounded", { a: 1, b: 0 })).message).toMatch(/divided by zero/);
  });

  test("a long loop is refused before it is built", () => {
    expect(failure(() => rules.run("spin", { n: 2 ** 50 })).message).toMatch(/1000000 steps/);
  });

  test("a validated sheet is a frozen copy that runs take as it stands", () => {
    const given = { features: ["Rope", { feature: "Shaken", depth: 3 }] };
    const hero = rules.validate("Hero", given);
    given.features.pop();
    expect(Object.isFrozen(hero.features[1])).toBe(true);
    const result = rules.run("climb", { hero }, { dice: [10] });
    expect(result.total).toBe(10);
    expect(result.call.input.hero).toBe(hero);
    expect(failure(() => rules.validate("Hero", { level: 0 })).path).toBe("Hero.level");
  });

  test("a validated sheet is trusted by both back ends, but not as a copy or under other rules", async () => {
    const hero = rules.validate("Hero", { level: 30 });
    for (const [, other] of backEnds) expect((await other(base)).run("echo", { hero })).toBe(hero);
    expect(failure(() => echo(Object.freeze({ ...hero, level: 31 }))).path).toBe("hero.level");
    const stricter = await open(base.replace("1..30", "1..20"));
    expect(failure(() => stricter.run("echo", { hero })).path).toBe("hero.level");
  });

  test("options build on each other, and leave the first rules alone", () => {
    const generous = rules.configure({ bonus: 5 }).configure({});
    expect([generous, rules].map((each) => each.run("climb", { hero: {} }, { dice: [1] }).total)).toEqual([6, 2]);
    expect(generous.options).toEqual({ bonus: 5 });
    expect(rules.explain(generous.run("climb", { hero: {} }, { dice: [1] })).text).toContain("+5 Bonus");
  });

  test("a host can't change the rules' data through a result", () => {
    echo({}).features.push("Rope");
    expect(echo({}).features).toEqual([]);
  });
});

test("both back ends take the same number of steps", async () => {
  const fewest = async ([, open]) => {
    const rules = await open(base);
    for (let steps = 0; ; steps++) {
      try {
        rules.run("climb", { hero: { features: ["Rope", "Rope"] } }, { limits: { steps } });
        return steps;
      } catch (error) {
        expect(error.code).toBe("limit");
      }
    }
  };
  const [first, second] = await Promise.all(backEnds.map(fewest));
  expect(first).toBeGreaterThan(2);
  expect(second).toBe(first);
});

test.each(backEnds)("a sum is exact to the last digit, or an error, through %s", async (_, open) => {
  const rules = await open("rule sum(a: number, b: number, c: number, d: number) = a + b + c + d");
  const most = Number.MAX_SAFE_INTEGER;
  expect(rules.run("sum", { a: most, b: -most, c: most - 1, d: 1 })).toBe(most);
  expect(rules.run("sum", { a: -0, b: -0, c: -0, d: -0 })).toBe(0);
  // In floating point this comes back into range, one short.
  expect(failure(() => rules.run("sum", { a: most, b: 2, c: -2, d: 0 })).code).toBe("rule");
});

test.each(backEnds)("a result holds the same checked input however it was given, through %s", async (_, open) => {
  const rules = await open(
    "check test(a: number, b: optional number, c = 3) {\n result sum = a + (b otherwise 0) + c\n}",
  );
  const inherited = Object.assign(Object.create({ b: null }), { a: 0 });
  for (const input of [{ a: 0 }, { a: -0, b: null }, { a: 0, b: undefined, c: undefined }, { c: 3, a: 0 }, inherited])
    expect(Object.entries(rules.run("test", input).call.input)).toEqual([
      ["a", 0],
      ["c", 3],
    ]);
  expect(rules.run("test", Object.create({ a: 1 })).call.input).toEqual({ a: 1, c: 3 });
});
