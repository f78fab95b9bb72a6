import type { Fix, Span, SyntaxProblem } from "./syntax.ts";

export type SyntaxCode =
  | "ambiguous-dice"
  | "bad-dice"
  | "bad-escape"
  | "bad-number"
  | "chained-comparison"
  | "crowded-for-each"
  | "dice-as-name"
  | "foreign-operator"
  | "formula-in-label"
  | "missing-part"
  | "misspelt-keyword"
  | "nested-too-deep"
  | "number-too-large"
  | "ragged-row"
  | "reserved-word"
  | "stray-row"
  | "text-too-large"
  | "unclosed-bracket"
  | "unclosed-text"
  | "unexpected-text"
  | "unknown-keyword"
  | "unknown-symbol"
  | "wrong-quotes";

export function problem(code: SyntaxCode, span: Span, message: string, help?: string, ...fixes: Fix[]): SyntaxProblem {
  return { code, span, message, ...(help && { help }), ...(fixes.length > 0 && { fixes }) };
}

export function replace(span: Span, text: string, title = `Write "${text}"`): Fix {
  return { title, edits: [{ span, text }] };
}

export function insertAfter({ source, end }: Span, text: string, title = `Add "${text.trim()}"`): Fix {
  return replace({ source, start: end, end }, text, title);
}

export function textOf({ source, start, end }: Span): string {
  return source.text.slice(start, end);
}

/** A span's text, cut to fit in a sentence. */
export function excerpt(span: Span): string {
  const [line = ""] = textOf({ ...span, end: Math.min(span.end, span.start + 41) }).split(/[\r\n]/);
  return line.length > 40 ? `${line.slice(0, 39)}…` : line;
}

export function tooLarge(span: Span): SyntaxProblem {
  return problem(
    "number-too-large",
    span,
    `${excerpt(span)} has too many digits to be counted exactly.`,
    "The largest number is 9007199254740991.",
  );
}
