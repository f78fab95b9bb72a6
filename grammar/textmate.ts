// The TextMate grammar, for editors and for pages that show rules.
import { type HighlightKind, linePatterns, type Pattern, rowPatterns, rowStart } from "./highlight.ts";

export const scopes: Readonly<Record<HighlightKind, string>> = {
  comment: "comment.line.double-slash.dicewright",
  doc: "comment.line.documentation.dicewright",
  keyword: "keyword.control.dicewright",
  text: "string.quoted.double.dicewright",
  number: "constant.numeric.dicewright",
  dice: "constant.other.dice.dicewright",
  constant: "constant.language.dicewright",
  type: "entity.name.type.dicewright",
  function: "entity.name.function.dicewright",
  operator: "keyword.operator.dicewright",
  pipe: "punctuation.separator.table.dicewright",
};

function rule({ kind, match }: Pattern): object {
  return kind ? { name: scopes[kind], match } : { match };
}

export function textMateGrammar(): object {
  return {
    name: "Dicewright",
    scopeName: "source.dicewright",
    fileTypes: ["rules"],
    patterns: [
      { name: "meta.row.dicewright", begin: rowStart, end: "$", patterns: rowPatterns.map(rule) },
      ...linePatterns.map(rule),
    ],
  };
}
