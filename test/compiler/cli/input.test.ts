import { describe, expect, test } from "vitest";
import { game } from "./game.ts";
import { dicewright, scratch } from "./run.ts";

async function run(args: string[], files = {}, stdin = "") {
  const cwd = scratch({ "a.rules": game, ...files });
  return JSON.parse((await dicewright(["roll", "a.rules", ...args, "--json"], { cwd, stdin })).stdout);
}

const ada = {
  name: "007",
  ranks: { LockPicking: "Expert" },
  luck: -2,
  armed: true,
  likes: ["Légèreté", "LockPicking"],
};
const yaml = `# Ada
Name: "007"
ranks:
  Lock Picking: expert
luck: −2
armed: yes
likes: [LÉGÈRETÉ, lock picking]
`;

describe("one sheet, given in any way", () => {
  test.each([
    [
      "settings",
      [
        "actor.name=007",
        "actor.ranks.lock picking=EXPERT",
        "actor.luck=-2",
        "actor.armed=yes",
        "actor.likes=Légèreté, LockPicking".normalize("NFD"),
      ],
      {},
    ],
    ["inline JSON", ["--input", JSON.stringify({ actor: ada })], {}],
    ["a JSON file", ["--input", "in.json"], { "in.json": `\ufeff${JSON.stringify({ actor: ada }, null, "\t")}` }],
    ["a YAML sheet", ["actor=ada.yaml"], { "ada.yaml": yaml }],
    ["a YAML sheet from Windows", ["actor=ADA.YML"], { "ADA.YML": `\ufeff${yaml.replaceAll("\n", "\r\n")}` }],
    ["a setting over a file", ["actor=ada.yaml", "actor.luck=-2"], { "ada.yaml": yaml.replace("−2", "9") }],
  ])("%s", async (_, args, files) => {
    expect(await run(["echo", ...args], files)).toMatchObject(ada);
  });

  test("stdin", async () => {
    expect(await run(["echo", "--input", "-"], {}, JSON.stringify({ actor: ada }))).toMatchObject(ada);
  });
});

test("YAML pasted from a chat or a word processor is read the same", async () => {
  const pasted = `\`\`\`yaml\n${yaml}\`\`\`\n`.replaceAll("\n", "\r").replaceAll(" ", "\u00a0");
  expect(await run(["echo", "actor=ada.yaml"], { "ada.yaml": pasted })).toMatchObject(ada);
});

test("a missing input is answered with all that the rule needs", async () => {
  const { error } = await run(["attempt", "dc=3"]);
  expect(error).toMatchObject({ path: "actor", message: expect.stringMatching(/actor=.*blank.*skill=.*dc=/s) });
});

test("lists come from files, and a setting changes one use of an alias", async () => {
  const files = {
    "a.yaml": "level: 2",
    "b.json": '{"level": 3}',
    "crew.yaml": "- &one { level: 2 }\n- *one\n- { <<: *one, luck: 1 }",
  };
  expect(await run(["levels", "crew=a.yaml,b.json"], files)).toBe(5);
  expect(await run(["levels", "crew=a.yaml"], files)).toBe(2);
  expect(await run(["levels", "crew=crew.yaml", "crew[1].level=5"], files)).toBe(9);
  expect(await run(["levels", "crew="])).toBe(0);
});

test("a range is written as in the rules", async () => {
  expect([await run(["width", "span=-3..4"]), await run(["width", "span=19-20"])]).toEqual([7, 1]);
});

describe("a fault in a file gives its line and column", () => {
  const aliases = (count) => `name: &a x\nlikes: [${Array(count).fill("*a")}]`;
  const laughs = ["a: &a [x, x]", ..."bcdefghij"].map((name, index) =>
    index ? `${name}: &${name} [${Array(9).fill(`*${"abcdefghij"[index - 1]}`)}]` : name,
  );

  test.each([
    ["a.yaml", "level: 2\nranks:\n  lock picking: Exprt", 3, 3, "actor.ranks.LockPicking"],
    ["a.yaml", "level: 2\nlevle: 3", 2, 1, "levle"],
    ["a.yaml", "likes:\n  - LockPicking\n  - Juggling", 3, 5, "actor.likes[1]"],
    ["a.yaml", '\nlevel: "3"', 2, 1, "actor.level"],
    ["a.yaml", "\nluck: 1.5", 2, 1, "actor.luck"],
    ["a.yaml", "\nluck:", 2, 1, "actor.luck"],
    ["a.yaml", "level: 2\nlevel: 3", 2, 1, "twice"],
    ["a.yaml", "level: 2\nLevel: 3", 1, 1, "twice"],
    ["a.yaml", "ranks:\n\tLockPicking: Expert", 2, 1, "Tabs"],
    ["a.yaml", "level: 2\n---\nlevel: 3", 2, 1, "one document"],
    ["a.yaml", "level: *gone", 1, 8, "gone"],
    ["a.yaml", "likes: &a [*a]", 1, 12, "inside itself"],
    ["a.yaml", aliases(101), 2, 309, "100 aliases"],
    ["a.yaml", laughs.join("\n"), 1, 1, "limit of 100"],
    ["a.yaml", `likes: ${"[".repeat(300)}${"]".repeat(300)}`, 1, 207, "200 levels"],
    ["a.yaml", `likes: ${"[".repeat(1_000_000)}`, 1, 207, "200 levels"],
    ["a.yaml", `likes: [${"a,".repeat(600_000)}]`, 1, 1, "1 MB"],
    ["a.yaml", "\n__proto__: { level: 9 }", 2, 1, "__proto__"],
    ["a.json", '{\n  "level": 11\n}', 2, 3, "actor.level"],
    ["a.json", '{\n  "luck": 1e999\n}', 2, 3, "actor.luck"],
    ["a.json", '{\n  "level": 1,\n  "level": 2\n}', 3, 3, "twice"],
    ["a.json", '{\n  "level": 1\n  "luck": 2\n}', 3, 3, "comma expected"],
    ["a.json", "[".repeat(300), 1, 201, "200 levels"],
  ])("%s, case %#", async (file, text, line, column, message) => {
    const { error } = await run(["echo", `actor=${file}`], { [file]: text });
    expect(error).toMatchObject({ file, line, column, message: expect.stringContaining(message) });
  });

  test("in the right one of several files, and not for a setting over it", async () => {
    const files = { "a.yaml": "level: 2", "b.yaml": "\nlevel: 12" };
    expect((await run(["levels", "crew=a.yaml,b.yaml"], files)).error).toMatchObject({
      file: "b.yaml",
      line: 2,
      path: "crew[1].level",
    });
    expect((await run(["echo", "actor=a.yaml", "actor.level=12"], files)).error.file).toBeUndefined();
  });
});

test.each([
  [["echo", "actor.__proto__.level=9"], "__proto__"],
  [["echo", "actor.constructor.prototype.level=9"], "constructor"],
  [["echo", "actor.luck=1e3"], "actor.luck"],
  [["echo", "actor.luck="], "actor.luck"],
  [["echo", "actor.luck=9007199254740993"], "actor.luck"],
  [["echo", "actor.luck=1", "actor.Luck=2"], "twice"],
  [["echo", "actor.luck=1", "actor={}"], "before"],
  [["echo", "actor.luck=1", "actor.luck.more=2"], "no such part"],
  [["echo", "actor=gone.yaml"], "gone.yaml"],
  [["levels", "crew[999999999].level=1"], "[0]"],
  [["echo", "--input", '{"actor": {}, "actor": {}}'], "twice"],
])("%j is refused", async (args, message) => {
  expect((await run(args)).error.message).toContain(message);
});
