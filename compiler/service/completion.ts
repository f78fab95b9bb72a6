// Puts a name that means nothing at the cursor, and asks the checker what could have stood there.
import { endOfWord, startsWord } from "../../grammar/scanner/characters.ts";
import { isWord, K, T, type Token } from "../../grammar/tokens.ts";
import type { Analysis, Meaning } from "../analysis.ts";
import { bundledNames } from "../index.ts";
import type { Completion, Completions } from "./api.ts";
import { prose } from "./markdown.ts";
import { calleeOf, nameOfParam, positionsOf } from "./signature.ts";
import {
  actions,
  clausesOf,
  declarations,
  infixes,
  lineStarts,
  trialClauses,
  typeStarts,
  valueStarts,
} from "./snippets.ts";
import { type Surroundings, surroundings } from "./surroundings.ts";
import type { Workspace } from "./workspace.ts";

const placeholder = "Completing__";

/** A new name comes after these, and nothing can be offered for it. */
const naming = new Set([
  K.let,
  K.result,
  K.offer,
  K.ask,
  K.option,
  K.rule,
  K.check,
  K.checklist,
  K.modifiers,
  K.feature,
  K.sheet,
  K.table,
  K.choices,
  K.tiers,
  K.skills,
  K.effects,
  K.parties,
  K.points,
  K.ruleset,
]);

function offer({ name, kind, detail, doc }: Meaning): Completion {
  return { label: name, kind, ...(detail && { detail }), ...(doc && { doc: prose(doc) }) };
}

function paths(workspace: Workspace, file: string, { statement }: Surroundings): Completion[] {
  const word = statement.findLast(isWord)?.tokenType;
  if (word !== K.use && word !== K.extends) return [];
  const folder = file.slice(0, file.lastIndexOf("/") + 1);
  const files = workspace
    .others(file)
    .flatMap((other) =>
      other.startsWith(folder) && other.endsWith(".rules") ? `./${other.slice(folder.length)}` : [],
    );
  return [...files, ...(word === K.extends ? bundledNames : [])].map((label) => ({ label, kind: "constant" }));
}

/** The inputs that a call hasn't been given yet, where an argument starts. */
function namedArguments(analysis: Analysis, file: string, { brackets, statement }: Surroundings): Completion[] {
  const bracket = brackets.at(-1);
  const last = statement.at(-1);
  if (!bracket || (last !== bracket.opener && last?.tokenType !== T.Comma)) return [];
  const callee = calleeOf(analysis, file, bracket);
  if (!callee || callee.kind === "builtin") return [];
  const given = positionsOf(callee.params, bracket).slice(0, -1);
  return callee.params.flatMap((param, index): Completion[] => {
    const name = nameOfParam(param);
    return given.includes(index) ? [] : [{ label: `${name}:`, kind: "parameter", detail: param, snippet: `${name}: ` }];
  });
}

function atLineStart({ inBlockOf, above }: Surroundings): readonly Completion[] {
  if (inBlockOf === undefined) {
    return above[0]?.tokenType === T.Row ? [...declarations, { label: "otherwise", kind: "keyword" }] : declarations;
  }
  const starts = Object.hasOwn(lineStarts, inBlockOf) ? (lineStarts[inBlockOf] as Completion[]) : [];
  if (inBlockOf === "example") return [...starts, ...trialClauses];
  const first = above[0]?.tokenType;
  return first === K.offer || first === K.ask || first === K.spend
    ? [...starts, ...clausesOf(first.name, true)]
    : starts;
}

/** The keywords that may come where no name can. */
function afterValue({ statement, inBlockOf, brackets }: Surroundings): readonly Completion[] {
  const first = statement[0] as Token;
  const last = statement.at(-1) as Token;
  if (last.tokenType === T.Dot || last.tokenType === K.each || first.tokenType === T.Row) return [];
  if (statement.length === 1 && naming.has(first.tokenType)) return [];
  if (first.tokenType === K.offer && last.tokenType === K.then) return actions;
  if (brackets.length > 0) return last.tokenType === T.Comma || last === brackets.at(-1)?.opener ? [] : infixes;
  if (inBlockOf === "example" && first.tokenType !== K.chance && first.tokenType !== K.let) return trialClauses;
  const hasFormula = inBlockOf !== undefined || statement.some(({ tokenType }) => tokenType === T.Equals);
  return [...clausesOf(first.image, inBlockOf !== undefined), ...(hasFormula && statement.length > 1 ? infixes : [])];
}

function inCode(workspace: Workspace, file: string, start: number, end: number, around: Surroundings): Completion[] {
  const fresh = around.statement.length === 0;
  if (fresh && around.inBlockOf !== "example") return [...atLineStart(around)];
  const text = workspace.text(file) ?? "";
  const analysis = workspace.tryOut(
    workspace.rootOf(file),
    new Map([[file, text.slice(0, start) + placeholder + text.slice(end)]]),
  );
  const unknown = analysis.unknowns.find(
    ({ span }) => span.source.file === file && span.start <= start && start < span.end,
  );
  const names = unknown?.candidates.filter(({ name }) => name !== "" && !name.includes(placeholder)) ?? [];
  if (fresh)
    return [...names.filter(({ params, kind }) => params && kind !== "builtin").map(offer), ...atLineStart(around)];
  const args = namedArguments(analysis, file, around);
  if (!unknown) return [...args, ...afterValue(around)];

  const fitting = new Set(unknown.candidates.slice(0, unknown.fitting));
  const isValue = names.some(({ kind }) => kind === "builtin") && around.statement[0]?.tokenType !== T.Row;
  const words = names.some(({ kind }) => kind === "type") ? typeStarts : isValue ? valueStarts : [];
  return [
    ...names.filter((name) => fitting.has(name)).map(offer),
    ...args,
    ...names.filter((name) => !fitting.has(name)).map(offer),
    ...words,
  ];
}

export function complete(workspace: Workspace, file: string, offset: number): Completions {
  const text = workspace.text(file) ?? "";
  const typed = /[\p{L}\p{M}\p{Nd}_]*$/u.exec(text.slice(Math.max(0, offset - 200), offset))?.[0] ?? "";
  const start = offset - typed.length;
  const end = endOfWord(text, offset);
  const around = surroundings(text, start);
  if (around.inText)
    return { start: around.inText.startOffset + 1, end: offset, items: paths(workspace, file, around) };
  if (around.inComment || (typed !== "" && !startsWord(text, start))) return { start, end, items: [] };
  const items = new Map<string, Completion>();
  for (const item of inCode(workspace, file, start, end, around))
    if (!items.has(item.label)) items.set(item.label, item);
  return { start, end, items: [...items.values()] };
}
