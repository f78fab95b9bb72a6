import { expect, test } from "vitest";
import { odds, summarize } from "../../../runtime/odds/index.ts";
import { fractions, game, parse, plus, rulesOf } from "./support.ts";

const ask = (body: string, of: string, exact = true) =>
  odds(rulesOf(`check c() {\n${body}\n}`), "c", {}, { of, exact });
const nexus = game("nexus");
const climb = (dc: number) => ({ actor: { ranks: { Athletics: "Focused" }, classBonus: 3 }, skill: "Athletics", dc });

test("a count of attempts has a tail, which is reported and not spread over the rest", () => {
  const found = ask("repeat until hits >= 1 { tally hits += 1 when d6 is 6 \n tally tries += 1 }", "tries");
  const last = BigInt(found.values.length);
  for (const { value, fraction } of found.values)
    expect(fraction).toBe(`${5n ** BigInt(+value - 1)}/${6n ** BigInt(+value)}`);
  expect(found.fractions).toEqual({ remainder: `${5n ** last}/${6n ** last}`, never: "0/1" });
  expect(found.remainder).toBeLessThanOrEqual(1e-12);
});

test("a host may ask for a thinner tail", () => {
  const found = odds(nexus, "extendedAction", climb(30), { of: "attempts", limits: { remainder: 1e-30 } });
  expect(found.remainder).toBeGreaterThan(0);
  expect(found.remainder).toBeLessThanOrEqual(1e-30);
});

test("a repeat that can't finish is reported as never", () => {
  const found = odds(nexus, "extendedAction", climb(37), { of: "attempts", exact: true });
  expect(found).toMatchObject({ values: [], never: 1, remainder: 0, fractions: { never: "1/1" } });
});

test.each([
  ["let stuck = d4 is 1 \n repeat until x >= 1 { tally x += 1 unless stuck }", "1/4"],
  ["repeat until x is 2 { tally x += d2 when x < 2 }", "1/4"],
  ["repeat until x < 0 { tally x += d6 }", "1/1"],
  ["repeat until x >= 3 and y >= 1 { tally x += d6 \n tally y += 1 when d6 > 6 }", "1/1"],
])("%s never ends with a chance of %s", (body, never) => {
  const found = ask(body, "x");
  expect(found.fractions).toEqual({ never, remainder: "0/1" });
  expect(found.values.map(({ fraction }) => parse(fraction)).reduce(plus, parse(never))).toEqual([1n, 1n]);
});

test("a walk between two ends is solved with no tail", () => {
  const found = ask("repeat until x is 7 or x is -3 { tally x += d[-1,1] }", "x");
  expect(fractions(found)).toEqual({ "-3": "7/10", 7: "3/10" });
});

test("a count that is only compared needs no tail", () => {
  const body =
    "repeat until hits >= 1 { tally hits += 1 when d6 is 6 \n tally tries += 1 } \n result quick = tries <= 2";
  expect(fractions(ask(body, "quick"))).toEqual({ true: "11/36", false: "25/36" });
});

test("a long and even race is won equally often by each side", () => {
  const body = `repeat until a >= 30 or b >= 30 { tally a += d6 when d2 is 1 \n tally b += d6 when d2 is 1 }
    result lead = if a >= 30 and b >= 30 then 0 else if a >= 30 then 1 else -1`;
  const found = ask(body, "lead");
  expect(found.remainder).toBe(0);
  expect(found.values[0].fraction).toBe(found.values[2].fraction);
  expect(ask(body, "lead", false).values[0].p).toBeCloseTo(found.values[0].p, 13);
});

test("the mean wait for three sixes is 18 rolls", () => {
  const found = ask("repeat until hits >= 3 { tally hits += 1 when d6 is 6 \n tally tries += 1 }", "tries", false);
  expect(summarize(found)?.mean).toBeCloseTo(18, 8);
});
