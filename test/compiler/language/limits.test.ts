import { describe, expect, test } from "vitest";
import { compile } from "../../../compiler/index.ts";
import * as limits from "../../../compiler/limits.ts";
import { load } from "../../../runtime/index.ts";
import { compiled } from "../../rulesets/support.ts";

const each = (count, line, separator = "\n") => Array.from({ length: count }, (_, n) => line(n)).join(separator);
const codes = (text, options?) => compile(text, options).diagnostics.map(({ code }) => code);

const shapes = {
  calls: (n) => each(n, (i) => `rule r${i}(a: number) = ${i ? `r${i - 1}(a)` : "a"} + 1`),
  "calls declared backward": (n) => each(n, (i) => `rule r${i} = ${i < n - 1 ? `r${i + 1}` : "1"}`),
  outcomes: (n) =>
    `check c(x: number) {\n${each(n - 1, (i) => `outcome O${i} when x is ${i}`)}\noutcome Last otherwise\n}`,
  gives: (n) => `rule r(x: number) {\n${each(n - 1, (i) => `gives ${i} when x is ${i}`)}\ngives 0\n}`,
  offers: (n) => `check c {\nroll d20\n${each(n, (i) => `offer o${i} then reroll`)}\n}`,
  continuations: (n) =>
    `check c0 {\nroll d20\n}\n${each(n, (i) => `check c${i + 1} {\nlet l = c${i}()\ncontinue from l\nadd 1\n}`)}`,
  lists: (n) => `let a0 = 1\n${each(n, (i) => `let a${i + 1} = [a${i}]`)}\nrule r = a${n}`,
  sheets: (n) => `${each(n, (i) => `sheet S${i} {\nx: ${i ? `S${i - 1}` : "number"}\n}`)}\nrule r(s: S${n - 1}) = 1`,
};

describe.each([
  ["calls", limits.DEEPEST_CALL, "nested-too-deep"],
  ["outcomes", limits.MOST_CASES, "too-large"],
  ["gives", limits.MOST_CASES, "too-large"],
  ["offers", limits.MOST_OFFERS, "too-large"],
  ["continuations", limits.LONGEST_CONTINUATION, "too-large"],
  ["lists", limits.DEEPEST_TYPE, "nested-too-deep"],
  ["sheets", limits.DEEPEST_TYPE, "nested-too-deep"],
])("%s", (shape, limit, code) => {
  test(`${limit} compile and load`, () => {
    expect(load(compiled(shapes[shape](limit))).describe().rules).not.toEqual([]);
  });

  test("one more is one error", () => {
    expect(codes(shapes[shape](limit + 1))).toEqual([code]);
  });

  test("far more is refused the same way", () => {
    expect(new Set(codes(shapes[shape](3000)))).toEqual(new Set([code]));
  });
});

test("a long chain of calls is refused in whichever order it is written", () => {
  expect(codes(shapes["calls declared backward"](3000))).toEqual(["nested-too-deep"]);
});

test("however deep the formulas, what compiles also loads", () => {
  const verdicts = new Set();
  for (const [depth, calls] of [
    [150, 1],
    [182, 1],
    [186, 1],
    [198, 1],
    [100, 8],
    [100, 10],
    [20, 40],
    [20, 50],
  ]) {
    const nested = (inner) => `${"abs(".repeat(depth)}${inner}${")".repeat(depth)}`;
    const { ruleset, diagnostics } = compile(
      each(calls, (i) => `rule r${i}(a: number) = ${nested(i ? `r${i - 1}(a)` : "a")}`),
    );
    verdicts.add(ruleset ? load(ruleset).run(`r${calls - 1}`, { a: -3 }) : diagnostics[0].code);
  }
  expect(verdicts).toEqual(new Set([3, "nested-too-deep"]));
});

test("files go 32 deep", () => {
  const chain = (depth) => ({
    resolve: (path) => {
      const next = Number(/\d+/.exec(path)) + 1;
      return next > depth ? "rule end = 1" : `use "./f${next}.rules"`;
    },
  });
  expect(codes('use "./f1.rules"', chain(limits.DEEPEST_FILE))).toEqual([]);
  expect(codes('use "./f1.rules"', chain(limits.DEEPEST_FILE + 1))).toEqual(["nested-too-deep"]);
});

describe("short text that stands for a great deal", () => {
  test.each([
    ["lists", "[1, 2]", (a) => `${a} + ${a}`, "count(a60)"],
    ["text", '"ab"', (a) => `"{${a}}{${a}}"`, "a60"],
  ])("%s that double on each line stay small, and stop when run", (_, start, twice, end) => {
    const ruleset = compiled(
      `let a0 = ${start}\n${each(60, (i) => `let a${i + 1} = ${twice(`a${i}`)}`)}\nrule r = ${end}`,
    );
    expect(JSON.stringify(ruleset).length).toBeLessThan(100_000);
    expect(() => load(ruleset).run("r")).toThrow(expect.objectContaining({ code: "limit" }));
  });

  test("a default for every row of a long set, in many sheets", () => {
    const text = `skills K: ${each(5000, (i) => `S${i}`, ", ")}\n${each(500, (i) => `sheet P${i} {\nr: number per K = 0\n}`)}`;
    expect(codes(text)).toEqual(["too-large"]);
  });
});

test("a variant may set every cell of a 10,000-row table", () => {
  const base = `tiers R\n| name | bonus |\n${each(10_000, (i) => `| Row ${i} | 0 |`)}\nrule all = sum(r.bonus for each r in R)`;
  const text = `ruleset v extends "./base.rules"\n${each(10_000, (i) => `set R.Row${i}.bonus = 2`)}`;
  expect(load(compiled(text, { resolve: () => base })).run("all")).toBe(20_000);
});

describe.each(["constructor", "toString", "hasOwnProperty"])("the name %s", (name) => {
  test.each([
    `rule ${name} = 1`,
    `choices C: ${name}`,
    `sheet S {\n${name}: number\n}`,
    `rule r(${name}: number) = 1`,
    `tiers T\n| name | ${name} |\n| A | 1 |`,
    `parties ${name}`,
    `check c {\noutcome ${name} otherwise\n}`,
    `check c {\nroll d6\noffer ${name} then reroll\n}`,
  ])("is refused by name in %j", (text) => {
    expect(codes(text)).toEqual(["reserved-name"]);
  });
});

test("a record's fields may have the names that compiled JSON uses", () => {
  const rules = load(compiled('rule r(x: number) = { op: x, function: "f", fields: x + 1, type: [x] }'));
  expect(rules.run("r", { x: 1 })).toEqual({ op: 1, function: "f", fields: 2, type: [1] });
});

test("names that differ only in Unicode form are one name", () => {
  expect(load(compiled("rule e\u0301lan = 2\nrule r = \u00e9lan")).run("r")).toBe(2);
  expect(codes("skills S: \u00c9p\u00e9e, E\u0301pe\u0301e")).toEqual(["duplicate-name"]);
});
