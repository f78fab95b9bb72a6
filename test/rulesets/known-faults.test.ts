// Each test is a kind of fault that users have reported in other dice and rules tools.
import { describe, expect, test } from "vitest";
import { compile, compileDice } from "../../compiler/index.ts";
import { type Line, load, type Ruleset } from "../../runtime/index.ts";
import { odds } from "../../runtime/odds/index.ts";
import { backEnds, bundled, compiled } from "./support.ts";

const flat = (lines: Line[]): Line[] => lines.flatMap((line) => (line.kind === "call" ? flat(line.lines) : line));
const modifiers = (lines: Line[]) => flat(lines).filter((line) => line.kind === "modifier");
const dice = (text: string) => compileDice(text).ruleset as Ruleset;

const stacking = (bonuses: string) => `
stacking
  | type | bonuses    | penalties |
  | Gear | ${bonuses} | worst     |
modifiers kit {
  add 1 as "Rope" type Gear
  add 2 as "Hooks" type Gear
}
`;

describe.each(backEnds)("through %s", (_, open) => {
  const rules = (text: string) => open(compiled(text));
  const total = async (text: string, faces: number[]) =>
    (await open(dice(text))).run("roll", {}, { dice: faces }).total;

  test("bonuses of a highest-only type don't stack, and the smaller is shown as suppressed", async () => {
    const game = await rules(`${stacking("highest")}check climb {\n roll d20\n add kit\n}`);
    const result = game.run("climb", {}, { dice: [12] });
    expect(result.total).toBe(14);
    expect(modifiers(game.explain(result).lines)).toMatchObject([
      { label: "Rope", value: 1, suppressed: true },
      { label: "Hooks", value: 2, suppressed: false },
    ]);
  });

  test("a DC stacks as a check does", async () => {
    expect((await rules(`${stacking("highest")}rule dc = 15 + kit`)).run("dc")).toBe(17);
  });

  test("a type that is declared to sum does", async () => {
    expect((await rules(stacking("sum"))).run("kit")).toBe(3);
  });

  test("a total of 20 is not a natural 20", async () => {
    const game = await rules(`check try {
      roll d20
      add 1 as "Skill"
      outcome Success when natural is 20 or total >= 21
      outcome Failure otherwise
    }`);
    expect(game.run("try", {}, { dice: [19] })).toMatchObject({ total: 20, outcome: "Failure" });
  });

  test("a negative half rounds down", async () => {
    const game = await rules("rule modifier(score: number) = floor((score - 10) / 2)");
    expect(game.run("modifier", { score: 9 })).toBe(-1);
  });

  test("a key off the table takes `otherwise`, and a cell of 0 doesn't", async () => {
    const game = await rules("table bonus(score: number)\n| score | bonus |\n| 3..8 | 0 |\n| 9.. | 1 |\notherwise -9");
    expect([2, 3].map((score) => game.run("bonus", { score }))).toEqual([-9, 0]);
  });

  test("advantage rolls one bonus die, and the dropped die is not the natural roll", async () => {
    const game = await open(bundled("advantage"));
    const task = { skill: "Stealth", dc: 15 };
    const guided = { ...task, actor: { features: ["Guided"] }, helped: true };
    expect(game.run("abilityCheck", guided, { dice: [3, 11, 2] })).toMatchObject({ total: 13, dice: [3, 11, 2] });
    expect(game.run("abilityCheck", { ...task, actor: {}, hindered: true }, { dice: [20, 7] }).natural).toBe(7);
  });

  test.each([
    ["highest | worst", [9], 9],
    ["sum | sum", [9, 14], 14],
  ])("two sources of advantage and one against follow the policy %s", async (policy, faces, natural) => {
    const game = await rules(`ruleset house extends "advantage"
      stacking
        | type      | bonuses | penalties |
        | Advantage | ${policy} |`);
    const input = { actor: { features: ["QuietBoots"] }, skill: "Stealth", dc: 15, helped: true, hindered: true };
    const result = game.run("abilityCheck", input, { dice: faces });
    expect(result.natural).toBe(natural);
    for (const source of ["Helped", "Hindered", "Quiet boots"]) expect(game.explain(result).text).toContain(source);
  });

  test("dice modifiers apply in the order written", async () => {
    expect(await total("2d4kh1!", [4, 2, 3])).toBe(7);
  });

  test("compounding is not exploding", async () => {
    expect(await total("2d6!!kh1", [6, 3, 4])).toBe(10);
    expect(await total("2d6!kh1", [6, 3, 4])).toBe(6);
  });

  test("a huge roll is refused before any die is drawn", async () => {
    const game = await open(dice("9999999d999999999"));
    const roll = () => expect.unreachable("a die was drawn");
    expect(() => game.run("roll", {}, { roll })).toThrow(expect.objectContaining({ code: "limit" }));
  });

  test("upper case and a pasted minus sign are read", async () => {
    expect(await total("1D20+4", [20])).toBe(24);
    expect([await total("1d20−2", [1]), await total("1d20−2", [20])]).toEqual([-1, 18]);
  });

  test("a player's view of a secret check holds no die, total, DC, seed or outcome", async () => {
    const game = await open(bundled("trinity"));
    const input = { actor: { misc: 7000 }, dc: 4321, kind: "Secret" };
    const result = game.run("skillCheck", input, { seed: 987654 });
    expect(JSON.stringify(game.view(result, "GM"))).toContain("4321");
    expect(JSON.stringify(game.view(result, "Player"))).not.toMatch(/\d|Success|Failure/);
  });

  test("a table follows a formula that a variant changes", async () => {
    const base = `tiers Rank: Low, High
      rule step = 5
      table dc(rank: Rank)
        | rank | dc            |
        | Low  | 10 + step     |
        | High | 10 + 2 * step |`;
    const game = await open(compiled('ruleset steep extends "./base.rules"\nset step = 7', { resolve: () => base }));
    expect(game.run("dc", { rank: "High" })).toBe(24);
  });

  test("a critical range may belong to one kind of check", async () => {
    const game = await rules(`choices Kind
        | name   | criticals |
        | Weapon | 20        |
        | Spell  | 19..20    |
      check attack(kind: Kind) {
        roll d20
        result critical = natural in kind.criticals
      }`);
    expect(["Weapon", "Spell"].map((kind) => game.run("attack", { kind }, { dice: [19] }).critical)).toEqual([
      false,
      true,
    ]);
  });

  test("a tier's bonus may be dice, which are rolled and explained", async () => {
    const game = await rules(`tiers Rank
        | name   | bonus |
        | Adept  | d4    |
        | Master | 2d4   |
      check try(rank: Rank) {
        roll d20
        add rank.bonus as "Rank"
      }`);
    const result = game.run("try", { rank: "Master" }, { dice: [10, 3, 4] });
    expect(result.total).toBe(17);
    expect(flat(game.explain(result).lines)).toContainEqual(expect.objectContaining({ notation: "2d4", value: 7 }));
  });

  test.each([
    ["default", () => ({})],
    ["seeded", (seed: number) => ({ seed })],
  ])("120,000 %s rolls of a d6 show only 1 to 6, evenly", async (_source, how) => {
    const game = await open(dice("d6"));
    const counts = new Map();
    for (let index = 0; index < 120_000; index++) {
      const face = game.run("roll", {}, how(index)).total;
      counts.set(face, (counts.get(face) ?? 0) + 1);
    }
    expect([...counts.keys()].sort()).toEqual([1, 2, 3, 4, 5, 6]);
    // With five degrees of freedom, fair dice pass 50 about once in a billion runs.
    const chiSquared = [...counts.values()].reduce((sum, count) => sum + (count - 20_000) ** 2 / 20_000, 0);
    expect(chiSquared).toBeLessThan(50);
  });
});

describe("the compiler refuses", () => {
  const onlyError = ({ ruleset, diagnostics }: ReturnType<typeof compile>) => {
    expect(ruleset).toBeUndefined();
    expect(diagnostics).toMatchObject([{ severity: "error" }]);
    return diagnostics[0] as (typeof diagnostics)[number];
  };

  test("a table that a key could fall off", () => {
    const error = onlyError(compile("table bonus(score: number in 2..18)\n| score | bonus |\n| 3..18 | 1 |"));
    expect(error.message).toMatch(/\b2\b/);
  });

  test.each(["d1!", "d6!>0", "d6rr<=6"])("%s, which can never end", (text) => {
    expect(onlyError(compileDice(text)).message).toMatch(/never|for ?ever/);
  });

  test("3d6<=12, offering both meanings", () => {
    const { fixes = [], help } = onlyError(compileDice("3d6<=12"));
    const offered = [help, ...fixes.map(({ title }) => title)].join("\n");
    expect(offered).toContain("cs<=12");
    expect(offered).toContain("3d6 <= 12");
  });

  test("a variant whose target the base has renamed, blaming the variant", () => {
    const variant = 'ruleset v extends "./base.rules"\nchange try {\n  replace "Luck" with add 2 as "Luck"\n}';
    const base = (label: string) => () => `check try {\n  roll d20\n  add 1 as "${label}"\n}`;
    expect(compile(variant, { resolve: base("Luck") }).diagnostics).toEqual([]);
    const error = onlyError(compile(variant, { file: "variant.rules", resolve: base("Fortune") }));
    expect(error).toMatchObject({ file: "variant.rules", line: 3, message: expect.stringContaining("Luck") });
  });

  test("a cycle, showing the loop", () => {
    const { message } = onlyError(compile("rule alpha = beta\nrule beta = alpha"));
    expect(message).toMatch(/alpha.*beta.*alpha|beta.*alpha.*beta/s);
  });
});

test("a pasted minus sign is read in the odds too", () => {
  const { values } = odds(load(dice("1d20−2")), "roll");
  expect(values.map(({ value }) => value)).toEqual(Array.from({ length: 20 }, (_, index) => index - 1));
});
