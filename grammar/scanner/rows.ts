// Splits a line of a grid into cells.
import type { Span } from "../syntax.ts";
import { isAsciiLetter, isDigit, isQuote, isSpace } from "./characters.ts";

export interface SplitRow {
  /** Each trimmed. */
  cells: Span[];
  comment?: Span;
}

const pipe = 124;
const backslash = 92;

export function trimmed({ source, start, end }: Span): Span {
  let from = start;
  let to = end;
  while (from < to && isSpace(source.text.charCodeAt(from))) from++;
  while (to > from && isSpace(source.text.charCodeAt(to - 1))) to--;
  // An empty cell stands just inside its pipe, where one would type.
  if (from === to) from = to = Math.min(start + 1, end);
  return { source, start: from, end: to };
}

/** Where the quoted text that may open here closes. An inch mark (`6"`) opens none. */
function endOfQuoted(text: string, open: number, end: number): number {
  const before = text.charCodeAt(open - 1);
  if (isDigit(before) || isAsciiLetter(before)) return open;
  const straight = text.charCodeAt(open) === 34;
  let curly = open;
  for (let at = open + 1; at < end; at++) {
    const code = text.charCodeAt(at);
    if (code === backslash) at++;
    else if (code === 34 || (!straight && isQuote(code))) return at;
    else if (isQuote(code)) curly = at;
  }
  return curly;
}

/** The parts of a span between one separator and the next, outside quotes and, if asked, brackets. */
export function splitOutsideQuotes({ source, start, end }: Span, separator: number, nests = false): Span[] {
  const { text } = source;
  const parts: Span[] = [];
  let from = start;
  let depth = 0;
  for (let at = start; at < end; at++) {
    const code = text.charCodeAt(at);
    if (code === separator && depth <= 0) {
      parts.push({ source, start: from, end: at });
      from = at + 1;
    } else if (code === backslash) at++;
    else if (isQuote(code)) at = endOfQuoted(text, at, end);
    else if (nests)
      depth += code === 40 || code === 91 || code === 123 ? 1 : code === 41 || code === 93 || code === 125 ? -1 : 0;
  }
  parts.push({ source, start: from, end });
  return parts;
}

/** Splits a row, from its first pipe to the end of its line. The last pipe may be left out. */
export function splitRow({ source, start, end }: Span): SplitRow {
  const { text } = source;
  const cells = splitOutsideQuotes({ source, start: start + 1, end }, pipe).map(trimmed);
  const commented = cells.findIndex((cell) => cell.end > cell.start && text.startsWith("//", cell.start));
  if (commented >= 0) {
    return {
      cells: cells.slice(0, commented),
      comment: trimmed({ source, start: (cells[commented] as Span).start, end }),
    };
  }
  const last = cells.pop() as Span;
  if (last.start === last.end) return { cells };
  const slash = splitOutsideQuotes(last, 47).find(
    (part) => text.startsWith("//", part.end) && isSpace(text.charCodeAt(part.end - 1)),
  );
  if (!slash) return { cells: [...cells, last] };
  return { cells: [...cells, trimmed({ ...last, end: slash.end })], comment: { ...last, start: slash.end } };
}

/** Markdown's `| --- | :-: |` */
export function isSeparator(cells: readonly Span[]): boolean {
  return (
    cells.length > 0 && cells.every(({ source, start, end }) => /^:?[-–—]+:?$/.test(source.text.slice(start, end)))
  );
}
