import { strictEqual } from "node:assert";
import { createRequire } from "node:module";
import { built } from "./built.ts";
import type { Row } from "./harness.ts";

const require = createRequire(import.meta.url);

/** Every peer draws from `Math.random`, so Dicewright does too. */
const how = { roll: (sides: number) => Math.floor(Math.random() * sides) + 1 };

interface Peer {
  roll(): unknown;
  /** The faces and the total of one of its rolls. */
  read(result): [number[], number];
}

async function rpgDiceRoller(notation: string, parsed: boolean): Promise<Peer> {
  const { DiceRoll, Parser } = await import("@dice-roller/rpg-dice-roller");
  const [die] = Parser.parse(notation);
  const faces = (results) => results.rolls.map((each) => each.initialValue);
  if (parsed) {
    return {
      roll() {
        const results = die.roll();
        return { results, total: results.value };
      },
      read: ({ results, total }) => [faces(results), total],
    };
  }
  return {
    roll() {
      const roll = new DiceRoll(notation);
      return { roll, total: roll.total };
    },
    read: ({ roll, total }) => [faces(roll.rolls[0]), total],
  };
}

function rollParser(notation: string): Peer {
  const { parseWodRoll, rollWod } = require("roll-parser");
  const parsed = parseWodRoll(notation);
  return { roll: () => rollWod(parsed), read: (result) => [result.rolls, result.value] };
}

function diceRollerParser(notation: string): Peer {
  const { DiceRoller } = require("@3d-dice/dice-roller-parser");
  // It rounds to the nearest face, so that an unshifted source can show a 7 on a d6.
  const roller = new DiceRoller(() => Math.random() - 1 / 12);
  const parsed = roller.parse(notation);
  return {
    roll: () => roller.rollParsed(parsed),
    read: (result) => [result.rolls.map((each) => each.roll), result.value],
  };
}

function row(notation: string, parsed: boolean, against: string, makePeer: () => Peer | Promise<Peer>): Row {
  return {
    name: `${parsed ? "roll a parsed" : "parse and roll"} ${notation}`,
    against,
    target: { atLeast: 2 },
    async prepare() {
      const [{ compileDice }, { load }, peer] = [await built("index"), await built("runtime"), await makePeer()];
      const parse = () => load(compileDice(notation).ruleset);
      const rules = parse();
      const input = {};
      return {
        cases: 256,
        ours: parsed ? () => rules.run("roll", input, how) : () => parse().run("roll", input, how),
        theirs: peer.roll,
        same(_, theirs) {
          const [dice, total] = peer.read(theirs);
          strictEqual(rules.run("roll", input, { dice }).total, total);
        },
      };
    },
  };
}

export const rows: Row[] = [
  row("4d6kh3", true, "rpg-dice-roller", () => rpgDiceRoller("4d6kh3", true)),
  row("4d6kh3", true, "dice-roller-parser", () => diceRollerParser("4d6kh3")),
  row("10d10cs>=8", true, "roll-parser", () => rollParser("10d10>8")),
  row("3d6!", true, "rpg-dice-roller", () => rpgDiceRoller("3d6!", true)),
  row("3d6!", true, "dice-roller-parser", () => diceRollerParser("3d6!")),
  row("4d6kh3", false, "rpg-dice-roller", () => rpgDiceRoller("4d6kh3", false)),
  row("10d10cs>=8", false, "rpg-dice-roller", () => rpgDiceRoller("10d10>=8", false)),
  row("3d6!", false, "rpg-dice-roller", () => rpgDiceRoller("3d6!", false)),
];
