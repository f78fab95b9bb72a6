import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { compile } from "dicewright";
import { load } from "dicewright/runtime";
import { expect, test } from "vitest";
import { broken, game } from "./game.ts";
import { dicewright, scratch } from "./run.ts";

const failing = game.replace("total 15", "total 16");

test("examples pass from text and from compiled JSON", async () => {
  const cwd = scratch({ "a.rules": game, "a.json": JSON.stringify(compile(game).ruleset) });
  const once = "pass  An expert\nHeist: 1 example passed.\n";
  expect(await dicewright(["test", "a.rules", "a.json"], { cwd })).toEqual({
    code: 0,
    stdout: once + once,
    stderr: "",
  });
});

test("a failure gives its line, and a broken ruleset doesn't stop the next", async () => {
  const cwd = scratch({ "a.rules": failing, "b.rules": broken });
  const line = game.slice(0, game.indexOf("total 15")).split("\n").length;
  const { code, stdout, stderr } = await dicewright(["test", "b.rules", "a.rules"], { cwd });
  expect(code).toBe(1);
  expect(stderr).toContain("Found 2 errors");
  expect(stdout).toMatch(new RegExp(`FAIL  An expert\\n +a.rules:${line}:3: .*16`));

  const json = JSON.parse((await dicewright(["test", "b.rules", "a.rules", "--json"], { cwd })).stdout);
  expect(json).toMatchObject({
    passed: false,
    results: [
      { error: { code: "compile" } },
      { examples: [{ trials: [{ passed: false, line }, { passed: true }, { passed: true }] }] },
    ],
  });
});

test("vectors hold all that is needed to run each example again", async () => {
  const cwd = scratch({ "a.rules": game });
  await dicewright(["test", "a.rules", "--vectors", "v.json"], { cwd });
  const { format, ruleset, vectors } = JSON.parse(readFileSync(join(cwd, "v.json"), "utf8"));
  const rules = load(compile(game).ruleset);
  expect([format, ruleset.hash]).toEqual([1, rules.ruleset.hash]);
  expect(vectors.map((vector) => vector.expect.kind)).toEqual(["gives", "refused", "chance"]);
  expect(rules.run(vectors[0].rule, vectors[0].input, { dice: vectors[0].dice })).toEqual(vectors[0].result);
});

test("vectors replace vectors, but not a user's file, and come only from examples that pass", async () => {
  const cwd = scratch({ "a.rules": game, "b.rules": failing, "c.rules": `${game}rule more = 1` });
  const code = async (rules, file) => (await dicewright(["test", rules, "--vectors", file], { cwd })).code;
  expect([await code("a.rules", "v.json"), await code("c.rules", "v.json")]).toEqual([0, 0]);
  expect([await code("a.rules", "a.rules"), await code("b.rules", "w.json")]).toEqual([1, 1]);
  expect(readFileSync(join(cwd, "a.rules"), "utf8")).toBe(game);
  expect(existsSync(join(cwd, "w.json"))).toBe(false);
});
