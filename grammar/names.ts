import { distance } from "fastest-levenshtein";

/** The name that stands for a label in code and JSON: `Martial Arts` is `MartialArts`. */
export function nameOfLabel(label: string): string {
  if (/^\w*(?: [A-Z]\w*)*$/.test(label)) return label.replaceAll(" ", "");
  return label
    .normalize("NFC")
    .replace(/['’‘ʼ\u00ad\u200b\u2060\ufeff]/g, "")
    .split(/[^\p{L}\p{M}\p{Nd}_]+/u)
    .filter((word) => word !== "")
    .map((word, index) => (index === 0 ? word : word.replace(/^./u, (first) => first.toUpperCase())))
    .join("")
    .normalize("NFC");
}

/** The keyword that a word is most likely a slip for, if any is near enough. */
export function nearestKeyword<Known extends string>(word: string, known: readonly Known[]): Known | undefined {
  if (word.length > 20) return undefined;
  const typed = word.toLowerCase();
  const letters = (text: string): string => [...text].sort().join("");
  let best: Known | undefined;
  let least = typed.length < 3 ? 1 : typed.length < 6 ? 2 : 3;
  for (const keyword of known) {
    if (keyword === word) return undefined;
    const edits = distance(typed, keyword);
    // Two letters swapped are one slip.
    const slips = edits === 2 && letters(typed) === letters(keyword) ? 0.5 : edits;
    if (slips < least) [best, least] = [keyword, slips];
  }
  return best;
}
