// An explanation as plain text and as Markdown.
import type { Decision, ExplainedDie, Line, Receipt, Step } from "../api.ts";
import type { Field, Type } from "../format.ts";
import type { Program } from "../link/program.ts";
import { named, required } from "../link/types.ts";
import { largest, type Range } from "../primitives.ts";

interface Style {
  /** Makes designers' and players' text safe to show. */
  plain(text: string): string;
  strong(text: string): string;
  struck(text: string): string;
  bullet: string;
}

const oneLine = (text: string): string => text.replace(/[\p{Cc}\u2028\u2029]+/gu, " ");

const textStyle: Style = { plain: oneLine, strong: (text) => text, struck: (text) => `(${text})`, bullet: "  " };

const markdownStyle: Style = {
  plain: (text) =>
    oneLine(text)
      .trim()
      .replace(/[\\`*_~[\]<>|&#@$]|^[-+]|(?<=^\d+)[.)]|:(?=\/)/g, "\\$&"),
  strong: (text) => `**${text}**`,
  struck: (text) => `~~${text}~~`,
  bullet: "- ",
};

const signed = (value: number): string => (value < 0 ? `${value}` : `+${value}`);

function dieText({ value, faces, dropped, exploded, success, failure }: ExplainedDie, style: Style): string {
  let text = faces.join(exploded ? "+" : "→");
  if (faces.at(-1) !== value) text += `${exploded && faces.length > 1 ? "=" : "→"}${value}`;
  text += `${exploded ? "!" : ""}${success ? "✓" : ""}${failure ? "✗" : ""}`;
  return dropped ? style.struck(text) : text;
}

function decisionText({ label, for: path, party }: Decision): string {
  return `${label}${party || path ? ` (${[party, path && `for ${path}`].filter(Boolean).join(", ")})` : ""}`;
}

function lineText(line: Line, style: Style): string {
  const { plain, strong } = style;
  switch (line.kind) {
    case "dice": {
      const dice = line.dice.map((die) => dieText(die, style)).join(", ");
      const purpose = line.label ? ` for ${plain(line.label)}` : "";
      return `Rolled ${plain(line.notation)}${purpose}: ${dice && dice !== `${line.value}` ? `${dice} = ` : ""}${strong(`${line.value}`)}`;
    }
    case "natural":
      return `${plain(line.label || "The roll")} counts as ${strong(`${line.value}`)}`;
    case "modifier": {
      const { value, applied, type, source } = line;
      const tags = [type, source && `from ${source}`].filter(Boolean).join(", ");
      const text = `${signed(value)} ${plain(line.label)}${tags && ` (${plain(tags)})`}`;
      if (line.suppressed) return `${style === textStyle ? text : style.struck(text)}: suppressed, as it doesn't stack`;
      return applied === value ? text : `${text}: capped at ${signed(applied)}`;
    }
    case "total":
      return `Total ${strong(`${line.value}`)}${line.formula ? ` (${plain(line.formula)})` : ""}`;
    case "target":
      return `Against ${line.value}${line.under ? " or under" : ""}`;
    case "outcome":
      return `${line.shifted ? "Shifted to " : ""}${strong(plain(line.label))}${line.why && `: ${plain(line.why)}`}`;
    case "decision": {
      const { kind, choices, cost } = line.decision;
      const chosen = [line.answer]
        .flat()
        .map((value) => choices.find((choice) => choice.value === value)?.label ?? value);
      const paid =
        line.answer === true && cost ? `, for ${cost.amount} ${cost.points ?? cost.from ?? ""}`.trimEnd() : "";
      const answer = kind === "offer" ? (line.answer ? `accepted${paid}` : "declined") : chosen.join(", ") || "nothing";
      return plain(`${decisionText(line.decision)}: ${answer}${line.answered ? "" : " by default"}`);
    }
    case "call":
      return plain(line.label + (line.for ? ` for ${line.for}` : ""));
  }
}

/** A value in a designer's words. What is nested deeply, or far down a list, is left to the data. */
function valueText(program: Program, value: unknown, of: Type, depth = 0): string {
  const type = required(of);
  const { types } = program;
  if (value === undefined) return "none";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "object")
    return (
      (types.find(type, "choice") && types.namesOf(type, "choice").get(value as string)?.label) ?? oneLine(`${value}`)
    );
  if (type.kind === "range")
    return [(value as Range).low, (value as Range).high].map((end) => (Math.abs(end) < largest ? end : "")).join("..");
  if (depth > 2) return "…";
  const { feature, ...rest } = value as Record<string, unknown>;
  const isFeature = type.kind === "named" && (types.find(type, "union") || types.unionOf.has(type.name));
  const parts = Object.entries(isFeature ? rest : (value as object))
    .slice(0, 51)
    .map(([key, inner], index) => {
      if (index === 50) return "…";
      if (type.kind === "list") return valueText(program, inner, type.of, depth + 1);
      const field =
        type.kind === "map"
          ? { label: key, type: type.of }
          : (types.namesOf(isFeature ? named(feature as string) : type, "record").get(key) as Field);
      return `${oneLine(field.label)}: ${valueText(program, inner, field.type, depth + 1)}`;
    });
  // A long result takes a line for each field, and for each record of a list.
  const isLong =
    parts.join().length > 100 && (!depth || (depth === 1 && type.kind === "list" && parts[0]?.[0] === "("));
  const text = isLong ? `${depth ? "\n" : ""}${parts.join("\n")}` : parts.join(depth ? ", " : " · ");
  if (isFeature) return `${feature}${text && ` (${text})`}`;
  return text ? (depth && (type.kind !== "list" || depth > 1) ? `(${text})` : text) : "none";
}

export function render(
  program: Program,
  rule: string,
  lines: readonly Line[],
  step: Step,
  value: unknown,
): { text: string; markdown: string } {
  const { label, kind } = program.rule(rule).rule;
  const closing: string[] = [];
  if (step.status === "decision") closing.push(`Waiting: ${decisionText(step.decision)}`);
  else if (step.status === "die") closing.push(`Waiting for a d${step.die.sides}`);
  else {
    const text = valueText(program, value, program.functions(rule).definition.type);
    const labelled = typeof value === "object" && !Array.isArray(value) ? text : `Result: ${text}`;
    closing.push(...labelled.split(/ *\n/));
    for (const change of kind === "check" ? (step.result as Receipt).changed : [])
      closing.push(`${change.path} becomes ${typeof change.value === "object" ? "a new value" : change.value}`);
  }
  const [text, markdown] = [textStyle, markdownStyle].map((style) => {
    const list = (items: readonly Line[], indent: string): string =>
      items
        .map((line, index) => {
          const text = lineText(line, style);
          if (line.kind === "target" && items[index - 1]?.kind === "total") return ` ${text.toLowerCase()}`;
          return `\n${indent}${style.bullet}${text}${line.kind === "call" ? list(line.lines, `${indent}  `) : ""}`;
        })
        .join("");
    const gap = style === textStyle ? "\n" : "\n\n";
    return [style.strong(style.plain(label)) + list(lines, ""), ...closing.map(style.plain)].join(gap);
  }) as [string, string];
  return { text, markdown };
}
