// What the compiler takes and gives.
import type * as Syntax from "../grammar/syntax.ts";
import type { Ruleset } from "../runtime/format.ts";
import type { Diagnostic } from "./diagnostics/diagnostic.ts";

export interface CompileOptions {
  /** The name of the text's own file. */
  file?: string;
  /**
   * Finds what `use` or `extends` names, unless it is a bundled ruleset. `from` is the file that names it.
   * Gives undefined if there is no such file, and throws an error to give another reason.
   * One file must always get the same `file`. Text alone is taken to be the file at `path`, beside `from`.
   */
  resolve?: (path: string, from: string) => Syntax.Source | string | undefined;
}

export interface Compilation {
  /** Absent if any diagnostic is an error. */
  ruleset?: Ruleset;
  diagnostics: Diagnostic[];
  /** Every file that was read, the text's own first. A bundled file is named `bundled:nexus/nexus.rules`. */
  sources: Syntax.Source[];
}

/** Completion writes this at the cursor, to learn what could stand there. */
export const placeholder = "Completing__";

/** Anything that a name can refer to. */
export interface Meaning {
  kind:
    | "set"
    | "row"
    | "column"
    | "table"
    | "sheet"
    | "field"
    | "option"
    | "constant"
    | "rule"
    | "modifiers"
    | "check"
    | "checklist"
    | "feature"
    | "party"
    | "points"
    | "stacking"
    | "parameter"
    | "variable"
    | "result"
    | "outcome"
    | "decision"
    | "builtin"
    | "type";
  name: string;
  /** Where its name is declared, which identifies it. Built-in names have none. */
  span?: Syntax.Span;
  /** Its type or signature, as a designer would write it. */
  detail?: string;
  doc?: string;
  /** For what can be called: each parameter as it is written. */
  params?: string[];
  /** The declaration that it is, or belongs to, after variants are merged. */
  declaration?: Syntax.Declaration;
}

/** One thing that a variant did. */
export interface Amended {
  /** The label of the variant. */
  variant: string;
  /** The name of the declaration that it changed or added. */
  target: string;
  /** The row, cell, field or statement, in a designer's words: `Mastery, bonus`. Empty for the whole. */
  part: string;
  /** Where the variant says so. */
  at: Syntax.Span;
  /** The old and new syntax. An addition has no `before`, and a removal no `after`. */
  before?: Syntax.Node;
  after?: Syntax.Node;
}

/** A ruleset's syntax, after `use` and variants are merged. No amendments are left in it. */
export interface Program {
  header?: Syntax.Header;
  bases: Syntax.Header[];
  declarations: Syntax.Declaration[];
  amended: Amended[];
  /** The ruleset's own files, as against those of its bases. */
  own: Set<Syntax.Source>;
  /** The label of the variant that a file belongs to. The base's files aren't here. */
  variantOf: Map<Syntax.Source, string>;
  /** Earlier names, by `Owner.name`. */
  formerly: Map<string, string[]>;
  /** Rows that a variant removed, as `Owner.name`. */
  removed: Set<string>;
  /** The formula that each of a variant's replaces, whose type it must keep. */
  replaced: Map<Syntax.Expression, Syntax.Expression>;
  /** Names in text that a syntax error made the parser skip, which may well have declared them. */
  lost: Set<string>;
}

export interface Names {
  /** Every name that was understood, declarations included. A row's span may hold its label. */
  references: { span: Syntax.Span; meaning: Meaning }[];
  /** Every name that holds the `placeholder`, with all that could stand there. The first `fitting` are of the expected type. */
  unknowns: { span: Syntax.Span; candidates: Meaning[]; fitting: number }[];
}

/** A compilation, with what editors, the rulebook and `diff` need as well. */
export interface Analysis extends Compilation {
  /** Each file as parsed, in the order of `sources`. */
  files: Syntax.RulesFile[];
  program: Program;
  names(): Names;
  /** Where each of the ruleset's examples stands, and each of its trials. */
  examples: { span: Syntax.Span; trials: Syntax.Span[] }[];
}
