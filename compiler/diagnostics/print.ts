import type { Source } from "../../grammar/syntax.ts";
import type { Diagnostic, Location, Severity } from "./diagnostic.ts";

export type Paint = (text: string, role: Severity | "faint") => string;

const WIDEST = 120;

/** A diagnostic as a terminal shows it, with its line of source underlined. */
export function formatDiagnostic(
  diagnostic: Diagnostic,
  sources: readonly Source[],
  paint: Paint = (text) => text,
): string {
  const { severity, code, message, help, notes = [] } = diagnostic;
  const lines = [
    `${paint(`${severity}[${code}]`, severity)}: ${message}`,
    ...excerpt(diagnostic, sources, severity, paint),
  ];
  for (const note of notes) lines.push(`  ${note.message}`, ...excerpt(note, sources, "info", paint));
  if (help) lines.push(`  ${help}`);
  return lines.join("\n");
}

function excerpt(at: Location, sources: readonly Source[], severity: Severity, paint: Paint): string[] {
  const place = `  ${paint(`${at.file}:${at.line}:${at.column}`, "faint")}`;
  const text = sources.find((source) => source.file === at.file)?.text;
  if (text === undefined) return [place];
  const lead = Math.min(at.column - 1, WIDEST - 30);
  const before = (lead < at.column - 1 ? "…" : "") + printable(text.slice(at.start - lead, at.start));
  const rest = printable(text.slice(at.start, at.start + WIDEST).split(/[\r\n]/, 1)[0] ?? "");
  const carets = "^".repeat(Math.max(1, columns(rest.slice(0, at.end - at.start))));
  const gutter = (label: string): string => paint(`  ${label.padStart(String(at.line).length)} |`, "faint");
  return [
    place,
    `${gutter(String(at.line))} ${before}${rest}`,
    `${gutter("")} ${" ".repeat(columns(before))}${paint(carets, severity)}`,
  ];
}

/** Tabs would shift the underline, and other control characters could steer the terminal. */
function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, " ");
}

function columns(text: string): number {
  const wide = text.match(/[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}]/gu)?.length ?? 0;
  return [...text.replace(/[\p{M}\p{Cf}]/gu, "")].length + wide;
}
