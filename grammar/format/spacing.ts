// Prints the tokens of one line.
import { isOperator, K, T, type Token } from "../tokens.ts";
import type { Aligned, Roles } from "./roles.ts";

const clingsLeft = new Set([T.CloseParen, T.CloseSquare, T.Comma, T.Colon, T.Dot, T.DiceSuffix, T.DiceTail]);
const clingsRight = new Set([T.OpenParen, T.OpenSquare, T.Dot]);
const openers = new Set([T.OpenBlock, T.OpenRecord]);
const closers = new Set([T.CloseBlock, T.CloseRecord]);
const spacedAfter = new Set([T.Comma, T.Colon, T.PlusEquals, T.MinusEquals, ...openers, K.if, K.not]);

/** The same text between straight quotes, unless it holds other quotes. */
export function straighten(quoted: string): string {
  return quoted.replace(/^["“”„]([^"“”„]*)["“”„]$/, '"$1"');
}

function spaced(before: Token, earlier: Token | undefined, token: Token, roles: Roles): boolean {
  const [left, right] = [before.tokenType, token.tokenType];
  if (clingsLeft.has(right) || clingsRight.has(left) || roles.prefixes.has(before.startOffset)) return false;
  if (left === T.Range) return roles.openEnds.has(before.end);
  if (right === T.Range) return roles.prefixes.has(token.startOffset);
  // The sign of a limit, as in `number in -5..-1`.
  if ((left === T.Minus || left === T.Plus) && earlier?.tokenType === T.Range && !roles.openEnds.has(earlier.end))
    return false;
  if (openers.has(left) && closers.has(right)) return false;
  if (isOperator(before) || spacedAfter.has(left)) return true;
  // `gives kept [6]` is a field and its value, and `gives kept[6]` is one of a list, so this is left as typed.
  return (right !== T.OpenParen && right !== T.OpenSquare) || token.startOffset > before.end;
}

/** The index of the token that ends the text that starts at this one. */
function endOfText(tokens: readonly Token[], start: number): number {
  let depth = 0;
  for (let index = start; index < tokens.length; index++) {
    const type = tokens[index]?.tokenType;
    depth += type === T.TextHead ? 1 : type === T.TextTail ? -1 : 0;
    if (depth === 0) return index;
  }
  return tokens.length - 1;
}

/** Which column a token starts, if it starts one. */
function columnAt(line: Aligned, tokens: readonly Token[], index: number): number {
  const { startOffset: start, tokenType } = tokens[index] as Token;
  if (line.kind === "field") return start === line.type ? 1 : 0;
  const next = tokens[index + 1]?.startOffset ?? -1;
  if (next === line.label) return 1;
  if (next === line.type) return 2;
  const otherwise = line.kind === "outcome" && tokenType === K.otherwise && index > 1 && line.guard === undefined;
  return start === line.guard || otherwise ? 3 : 0;
}

/** The line's text, cut into columns if it is of a kind that is aligned. */
export function printLine(tokens: readonly Token[], text: string, roles: Roles, aligned?: Aligned): string[] {
  const parts = [""];
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index] as Token;
    const column = aligned ? columnAt(aligned, tokens, index) : 0;
    const opens = column >= parts.length;
    while (parts.length <= column) parts.push("");
    const space = index > 0 && !opens && spaced(tokens[index - 1] as Token, tokens[index - 2], token, roles);

    let printed: string;
    const phrase = roles.phrases.get(token.startOffset);
    if (phrase) {
      printed = phrase.text ?? text.slice(token.startOffset, phrase.end).replace(/\s+/g, " ");
      while ((tokens[index + 1]?.end ?? Number.POSITIVE_INFINITY) <= phrase.end) index++;
    } else if (token.tokenType === T.Text || token.tokenType === T.TextHead) {
      index = endOfText(tokens, index);
      printed = straighten(text.slice(token.startOffset, tokens[index]?.end));
    } else printed = isOperator(token) || token.tokenType === T.MinusEquals ? token.tokenType.name : token.image;
    parts[parts.length - 1] += space ? ` ${printed}` : printed;
  }
  return parts;
}
