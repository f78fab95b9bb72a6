// Small random damage, of the kinds that typing, pasting and hand-editing do.
import type { Random } from "./generate/random.ts";

const SCRAPS = [
  ...`( ) [ ] { } | " \\ , . .. : = + - * / // /// ! < >= % 0 1 -1 1.5 9007199254740991 1e999 d0 d1! 99999d6 (n)d6 dF`.split(
    " ",
  ),
  ..."if then else when unless otherwise is not in for each where with of by it all highest without offers".split(" "),
  ..."roll add let result tally outcome total natural kept margin modifiers offer reroll check rule continue from".split(
    " ",
  ),
  ..."constructor __proto__ toString dice call number text list optional per feature true".split(" "),
  ...["\n", "\r\n", "\t", "\u00a0", "\ufeff", "\u2028", "\ud800", "\0", "“", "−", "e\u0301", "🎲"],
];

export function mutateText(random: Random, text: string): string {
  const parts = text.split(/([\p{L}\p{N}]+|\n)/u).filter(Boolean);
  for (let left = random.pick([1, 1, 1, 2, 5]); left > 0; left--) {
    const at = random.int(0, Math.max(0, parts.length - 1));
    const lineStart = parts.lastIndexOf("\n", at - 1) + 1;
    const line = parts.slice(lineStart, parts.indexOf("\n", at) + 1);
    // Swapping a word for another of its kind gives text that still parses, and so reaches the checker.
    const swap = (kind: RegExp) => (): void => {
      const places = parts.flatMap((part, index) => (kind.test(part) ? index : []));
      const place = random.pick(places) ?? 0;
      const near = places.filter((other) => Math.abs(other - place) < 300);
      parts[place] = parts[random.pick(near) ?? 0] ?? "";
    };
    random.pick([
      () => parts.splice(at, random.int(1, 3)),
      () => parts.splice(at, random.int(0, 1), random.pick(SCRAPS)),
      () => parts.splice(at, 0, ` ${random.pick(SCRAPS)} `),
      () => parts.splice(random.chance(30) ? at : parts.length),
      () => parts.splice(lineStart, line.length),
      () => parts.splice(lineStart, 0, ...line),
      () => {
        parts.splice(lineStart, line.length);
        parts.splice(parts.indexOf("\n", Math.max(0, at + random.int(-150, 150))) + 1, 0, ...line);
      },
      swap(/^\p{Ll}/u),
      swap(/^\p{Ll}/u),
      swap(/^\p{Lu}/u),
      swap(/^\d/),
    ])();
  }
  return parts.join("");
}

/** The same rules as a careless typist or a word processor would leave them. Text, comments and rows are spared. */
export function untidy(random: Random, text: string): string {
  const spared = /"(?:[^"\\\n]|\\.)*"|\/\/.*|^ *\|.*/;
  const signs = / [-+*] |, | >= /;
  return text.replace(new RegExp(`(${spared.source})|${signs.source}`, "gm"), (found, kept) => {
    if (kept || random.chance(50)) return found;
    if (found === ", ") return random.pick([",", " ,  "]);
    if (found === " - ") return " − ";
    if (found === " >= ") return " ≥\u00a0";
    return random.pick([`  ${found}`, `${found}// Why.\n      `]);
  });
}

const ODD_VALUES = [null, true, 0, -1, 0.5, 1e9, 2 ** 53 - 1, 2 ** 53, "", "constructor", "__proto__", [], {}, [[]]];

export function mutateJson<T>(random: Random, original: T): T {
  const copy = structuredClone(original);
  const places: [Record<string, unknown>, string][] = [];
  const visit = (owner: unknown): void => {
    if (typeof owner !== "object" || owner === null) return;
    for (const [key, value] of Object.entries(owner)) {
      if (key === "examples" || key === "doc") continue;
      places.push([owner as Record<string, unknown>, key]);
      visit(value);
    }
  };
  visit(copy);

  for (let left = random.pick([1, 1, 2]); left > 0; left--) {
    const [owner, key] = random.pick(places);
    const borrow = (from: typeof places) => (): void => {
      const [other, name] = random.pick(from);
      owner[key] = structuredClone(other[name]);
    };
    const alike = borrow(places.filter(([, name]) => name === key));
    random.pick([
      () => (Array.isArray(owner) ? owner.splice(Number(key), 1) : delete owner[key]),
      () => Object.assign(owner, { [key]: structuredClone(random.pick(ODD_VALUES)) }),
      borrow(places),
      alike,
      alike,
    ])();
  }
  return JSON.parse(JSON.stringify(copy));
}
