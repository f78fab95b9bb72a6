// Each job at ten times its usual size. Work in step with the size takes ten times as long, and caches add a little.
import { deepStrictEqual, ok } from "node:assert";
import { read } from "../../scripts/files.ts";
import { built, compiled } from "./built.ts";
import type { Row } from "./harness.ts";

export const together = true;

const times = <T>(count: number, make: (index: number) => T) => Array.from({ length: count }, (_, n) => make(n));

/** Some 25 lines for each of `count` checks. */
const game = (count: number) =>
  times(
    count,
    (n) => `${n ? "" : "parties Player\npoints Luck"}
tiers Grade${n}
  | name     | bonus | threats |
  | Low${n}  |    -1 | 20      |
  | High${n} |    +${n % 7} | 19..20  |
sheet Hero${n} {
  grade: Grade${n} = High${n}
  luck:  number in 0.. = 1
}
table dc${n}(level: number in 0..)
  | level | dc |
  | 0..4  | 10 |
  | 5..   | ${15 + (n % 5)} |
check attempt${n}(hero: Hero${n}, level: number in 0.. = 1) {
  roll d20
  add hero.grade.bonus as "Grade"
  add d6 as "Threat" when natural in hero.grade.threats
  against dc${n}(level)
  outcome Success when margin >= 0
  outcome Failure otherwise
  offer retry to Player costs 1 Luck from hero.luck when outcome is Failure then reroll
}`,
  ).join("\n");

const table = (count: number) =>
  `table price(item: number in 1..${count})\n| item | price | name |\n${times(count, (n) => `| ${n + 1} | ${n % 97} | "Item ${n}" |`).join("\n")}`;

/** `prepare` gives the job at one size, and `check` throws unless its answer at that size is right. */
function row(name: string, usual: number, prepare, check: (answer, size: number) => void): Row {
  return {
    name: name.replace("N", (usual * 10).toLocaleString("en")),
    against: `the same with ${usual.toLocaleString("en")}`,
    target: { within: 20 },
    prepare: async () => ({
      ours: await prepare(usual * 10),
      theirs: await prepare(usual),
      same(large, small) {
        check(large, usual * 10);
        check(small, usual);
      },
    }),
  };
}

function onRules(name: string, usual: number, text: (size: number) => string, last: (size: number) => string): Row[] {
  const compilation = async (size: number) => (await built("index")).compile(text(size));
  const job = (entry: "runtime" | "emit", work) => async (size: number) => {
    const [module, made] = [await built(entry), await compilation(size)];
    return () => work(module, made);
  };
  const mentionsLast = (code: string, size: number) => ok(code.includes(last(size)));
  return [
    row(
      `load ${name}`,
      // Any smaller, and a load is over before the garbage collector has once had to run.
      usual * 10,
      job("runtime", ({ load }, { ruleset }) => load(ruleset)),
      (rules, size) => mentionsLast(JSON.stringify(rules.ruleset), size),
    ),
    row(
      `emit TypeScript for ${name}`,
      usual,
      job("emit", (emit, { ruleset }) => emit.emitTypeScript(ruleset)),
      mentionsLast,
    ),
    row(
      `pack ${name}`,
      usual,
      job("emit", (emit, made) => emit.emitPackage(made)),
      (files, size) => mentionsLast(files.get("index.js"), size),
    ),
  ];
}

/** Trinity's cooperative check, in which every helper rolls 15 and is asked whether to improve it. */
function onTeam(name: string, prepare: (rules, input, how) => () => number): Row {
  return row(
    `${name} a cooperative check with N helpers`,
    20,
    async (size: number) => {
      const rules = (await built("runtime")).load(await compiled(read("rulesets/trinity/trinity.rules")));
      const input = { leader: {}, helpers: times(size, (n) => ({ ranks: n % 9, actionPoints: 1 })), dc: 15 };
      return prepare(rules, input, { roll: () => 15 });
    },
    (count, size) => deepStrictEqual(count, size + 1),
  );
}

export const rows: Row[] = [
  ...onRules("N checks", 20, game, (size) => `attempt${size - 1}`),
  ...onRules("a table of N rows", 1000, table, (size) => `Item ${size - 1}`),
  onTeam("run", (rules, input, how) => () => rules.run("cooperativeCheck", input, how).dice.length),
  onTeam("explain", (rules, input, how) => {
    const result = rules.run("cooperativeCheck", input, how);
    return () => rules.explain(result).text.split("Rolled d20").length - 1;
  }),
  onTeam("resume the last decision of", (rules, input, how) => {
    const decide = { improve: false, [`helpers[${input.helpers.length - 1}].improve`]: undefined };
    const { state } = rules.start("cooperativeCheck", input, {
      ...how,
      decide: ({ id, name }) => (id in decide ? undefined : decide[name]),
    });
    return () => rules.resume(state, false, how).result.dice.length;
  }),
  row(
    "validate a character with N feats",
    100,
    async (size: number) => {
      const rules = (await built("runtime")).load(await compiled(read("rulesets/nexus/nexus.rules")));
      const sheet = { feats: times(size, (n) => ({ name: `Feat ${n}`, skill: "Stealth" })) };
      return () => rules.validate("Character", sheet);
    },
    (sheet, size) => deepStrictEqual(sheet.feats.length, size),
  ),
];
