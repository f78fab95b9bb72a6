// The top level of a file.
import { EOF, type IOrAlt } from "chevrotain";
import { problem } from "../problems.ts";
import { clean } from "../scanner/characters.ts";
import type {
  Credit,
  Declaration,
  Edit,
  Expression,
  Extend,
  Grid,
  Header,
  Label,
  Name,
  Parameter,
  Routine,
  RowSet,
  SheetField,
  Span,
  Statement,
  Table,
  TypeSyntax,
} from "../syntax.ts";
import { isWord, K, T, type Token, typesOf } from "../tokens.ts";
import { declarationWords, editWords, type Keyword, statementWords } from "../words.ts";
import { boundaries } from "./complaints.ts";
import { ExampleParser } from "./examples.ts";
import { Level } from "./expressions.ts";
import { GridReader } from "./grids.ts";
import type { Rule } from "./lines.ts";
import type { Draft } from "./statements.ts";

const declaring = typesOf(declarationWords);
const stating = typesOf(statementWords);
const editing = typesOf(editWords);
const headerWords = typesOf(["version", "extends"]);
const tableWords = typesOf(["gives", "rolls"]);
const otherwise = typesOf(["otherwise"]);

export class RulesParser extends ExampleParser {
  /** Cells are read once the file has been, since they need this same parser. */
  grids = new GridReader();

  constructor(validate = false) {
    super(validate);
    this.performSelfAnalysis();
  }

  readonly file: Rule<Declaration[]> = this.define("file", () => {
    const declarations: Declaration[] = [];
    let draft: Draft<Declaration> | undefined;
    const declaration = (): void => {
      const first = this.peek();
      this.broken = false;
      draft = this.startsDeclaration() ? this.OR(this.declarations) : undefined;
      if (!draft || this.RECORDING_PHASE) return;
      if (first.doc !== undefined) draft.doc = first.doc;
      declarations.push(this.finish<Declaration>(draft, first));
    };
    if (this.RECORDING_PHASE) this.MANY(declaration);
    while (!this.at(EOF)) {
      this.line(declaration);
      if (draft && this.broken) draft.broken = true;
    }
    return declarations;
  });

  /** A formula with nothing after it: a cell, or a bare dice expression. */
  readonly loneFormula: Rule<Expression> = this.define("loneFormula", () => this.alone(this.value));
  readonly loneType: Rule<TypeSyntax> = this.define("loneType", () => this.alone(this.type));

  private alone<Result>(rule: Rule<Result>): Result {
    let result: Result | undefined;
    this.line(() => {
      result = this.sub(rule);
    });
    return result as Result;
  }

  private startsDeclaration(): boolean {
    const found = this.peek();
    if (this.RECORDING_PHASE || declaring.has(found.tokenType)) return true;
    if (stating.has(found.tokenType)) {
      this.fail(
        problem(
          "unknown-keyword",
          this.spanOf(found),
          `"${found.image}" belongs between the { and } of a check or rule.`,
        ),
      );
      // The lines after it are likely to be the rest of the same block.
      while (!this.at(EOF, 2) && (!this.at(T.Newline) || this.peek(2).indent > 0 || this.at(T.CloseBlock, 2)))
        this.SKIP_TOKEN();
      return false;
    }
    if (this.mend(declarationWords)) return true;
    this.unknownLine("A declaration", `It can start with ${declarationWords.join(", ")}. A comment starts with //.`);
    return false;
  }

  private declares(word: Keyword, rest: (first: Token) => Draft<Declaration>): IOrAlt<Draft<Declaration>> {
    return this.starting("Declaration", word, rest);
  }

  /** Declarations that differ only in their first word. */
  private declaresAny<Kind extends Keyword>(
    words: readonly Kind[],
    rest: (kind: Kind) => Draft<Declaration>,
  ): IOrAlt<Draft<Declaration>>[] {
    const rule = this.define(`${words[0]}Declaration`, rest);
    return words.map((word) => ({ ALT: () => this.take(K[word]) && this.sub(rule, word) }));
  }

  private readonly declarations: IOrAlt<Draft<Declaration>>[] = [
    this.declares("ruleset", () => this.header()),
    this.declares("extends", (first) => ({
      kind: "ruleset",
      name: { span: this.spanOf(first), text: "" },
      bases: this.sub(this.bases),
    })),
    this.declares("use", () => ({ kind: "use", path: this.sub(this.label) })),
    ...this.declaresAny<Credit["kind"]>(["authors", "licence", "credits"], (kind) => ({
      kind,
      lines: this.commas(() => this.sub(this.label)),
    })),
    ...this.declaresAny(["parties", "points"], (kind) => ({ kind, names: this.names() })),
    ...this.declaresAny<RowSet["kind"]>(["choices", "tiers", "skills", "effects"], (kind) => ({
      kind,
      name: this.sub(this.name),
      grid: this.sub(this.rows),
    })),
    ...this.declaresAny<Routine["kind"]>(["rule", "modifiers", "check", "checklist"], (kind) => this.routine(kind)),
    this.declares("table", () => this.table()),
    this.declares("stacking", () => ({ kind: "stacking", grid: this.sub(this.grid) })),
    this.declares("sheet", () => ({ kind: "sheet", name: this.sub(this.name), fields: this.sub(this.fields) })),
    ...this.declaresAny(["option", "let"], (kind) => ({
      kind,
      name: this.sub(this.name),
      type: this.after(T.Colon, this.type),
      value: this.assigned(),
    })),
    this.declares("feature", () => {
      const { name, label, params } = this.sub(this.signature);
      this.need(K.on, '"on" and the checks that it joins');
      return { kind: "feature", name, label, params, on: this.names(), body: this.body() };
    }),
    this.declares("example", () => this.example()),
    this.declares("set", () => this.store()),
    this.declares("extend", () => this.extend()),
    this.declares("change", () => {
      const name = this.sub(this.name);
      const grid = this.at(T.Row) ? this.sub(this.grid) : undefined;
      return { kind: "change", name, grid, edits: grid ? [] : this.sub(this.edits) };
    }),
    this.declares("rename", () => {
      const { owner, name: from } = this.sub(this.member);
      this.need(K.to, '"to" and the new name');
      const span = this.words("the new name");
      return {
        kind: "rename",
        owner,
        from,
        to: {
          span,
          text: clean(this.source.text.slice(span.start, span.end))
            .replace(/ +/g, " ")
            .replace(/^["“](.*)["”]$/, "$1"),
        },
      };
    }),
    this.declares("remove", () => {
      const { owner, name: row } = this.sub(this.member);
      return { kind: "remove", owner, row };
    }),
  ];

  private header(): Draft<Header> {
    const gap = this.gap();
    const unnamed = (): boolean =>
      headerWords.has(this.peek().tokenType) && !isWord(this.peek(2)) && !this.at(T.Newline, 2);
    const name = this.at(T.Dice)
      ? this.sub(this.name)
      : this.maybe(0, { GATE: () => !unnamed(), DEF: () => this.sub(this.name) });
    const header: Draft<Header> = {
      kind: "ruleset",
      name: name ?? { span: gap, text: "" },
      label: this.maybe(1, () => this.sub(this.label)),
      bases: [],
    };
    if (!headerWords.has(this.peek().tokenType)) this.mend(["version", "extends"]);
    this.clauses(headerWords, [
      () => (header.version = this.clause(K.version, this.version)),
      () => (header.bases = this.clause(K.extends, this.bases)),
    ]);
    return header;
  }

  private readonly version: Rule<Label> = this.define("versionNumber", () => {
    const quoted = this.maybe(0, () => this.sub(this.label));
    const token = quoted ? undefined : this.need(T.Version, "a version such as 1.0.0");
    if (!this.at(K.extends)) this.mend(["extends"]);
    return quoted ?? { span: token ? this.spanOf(token) : this.gap(), text: token?.image ?? "" };
  });

  private readonly bases: Rule<Header["bases"]> = this.define("bases", () =>
    this.commas(() => ({
      path: this.sub(this.label),
      range: this.at(T.Text, 2) && this.at(K.version) ? this.clause(K.version, this.label) : undefined,
    })),
  );

  /** `Skill.Pilot` */
  private readonly member: Rule<{ owner: Name; name: Name }> = this.define("member", () => {
    const owner = this.sub(this.name);
    this.need(T.Dot, '"." and a name', 'Name the set or sheet first, as in "Skill.Pilot".');
    return { owner, name: this.sub(this.name) };
  });

  private readonly signature: Rule<{ name: Name; label?: Label; params: Parameter[] }> = this.define(
    "signature",
    () => ({
      name: this.sub(this.name),
      label: this.maybe(0, () => this.sub(this.label)),
      params:
        this.maybe(1, () => this.bracketed(this.take(T.OpenParen), T.CloseParen, () => this.sub(this.parameter))) ?? [],
    }),
  );

  private readonly parameter: Rule<Parameter> = this.define("parameter", () => {
    const first = this.peek();
    const name = this.sub(this.name);
    if (isWord(this.peek()) && this.peek().indent < 0)
      this.want('":" before the type', 'A name has no spaces in it, and its type follows a colon: "level: number".');
    const type = this.after(T.Colon, this.type);
    const value = this.after(T.Equals, this.value);
    return { span: this.from(first), doc: first.doc, name, type, value };
  });

  private routine(kind: Routine["kind"]): Draft<Routine> {
    const { name, label, params } = this.sub(this.signature);
    if (isWord(this.peek())) this.mend(["gives"]);
    const gives = this.after(K.gives, this.type);
    const formula = this.maybe(2, { GATE: () => kind === "rule", DEF: () => this.formulaBody() });
    if (
      kind === "rule" &&
      !formula &&
      !this.at(T.OpenBlock) &&
      !(this.at(T.Newline) && stating.has(this.peek(2).tokenType) && this.peek(2).indent > 0)
    ) {
      this.want('"=" and a formula, or "{"');
    }
    const body = formula ?? this.body();
    return { kind, name, label, params, gives, body };
  }

  private formulaBody(): Statement[] {
    this.take(T.Equals);
    this.carryOn();
    const first = this.peek();
    const value = this.sub(this.value);
    return [{ kind: "gives", span: value.kind === "missing" ? value.span : this.from(first), value }];
  }

  private table(): Draft<Table> {
    const { name, label, params } = this.sub(this.signature);
    let gives: Table["gives"];
    let rolls: Table["rolls"];
    if (isWord(this.peek())) this.mend(["gives", "rolls"]);
    this.clauses(tableWords, [
      () => (gives = this.clause(K.gives, this.type)),
      () => (rolls = this.clause(K.rolls, this.value)),
    ]);
    const grid = this.sub(this.grid);
    this.carryOnTo(otherwise);
    const fallback = this.maybe(0, () => {
      this.take(K.otherwise);
      if (isWord(this.peek()) && this.at(T.Text, 2)) this.mend(["refuse"]);
      const refuses = this.maybe(1, { GATE: () => this.startsValue(2), DEF: () => this.take(K.refuse) }) !== undefined;
      return { refuses, value: this.operand(Level.list) };
    });
    return { kind: "table", name, label, params, gives, rolls, grid, otherwise: fallback };
  }

  private readonly grid: Rule<Grid> = this.define("grid", () => {
    const gap = this.gap();
    const rows: Span[] = [];
    if (!this.at(T.Row)) this.want("a table", 'Its rows go on the next lines, and each starts with "|".');
    this.maybe(0, () => this.AT_LEAST_ONE(() => rows.push(this.spanOf(this.take(T.Row)))));
    return this.ACTION(() => {
      if (rows.length > 0) this.lost = false;
      const before = this.problems.length;
      const grid = this.grids.ofRows(rows, gap, this.problems);
      if (this.problems.length > before) this.broken = true;
      return grid;
    });
  });

  /** A grid, or `: A, B` */
  private readonly rows: Rule<Grid> = this.define("rows", () => {
    const listed = this.maybe(0, () => {
      const colon = this.take(T.Colon);
      if (this.at(T.Row)) return undefined;
      this.carryOn();
      const labels = this.commas(() => this.words("a name")).filter((span) => span.end > span.start);
      return this.ACTION(() => this.grids.ofLabels(labels, this.from(colon)));
    });
    if (!listed && isWord(this.peek()))
      this.want('":" or a table', 'List the names after a colon, as in "choices Slope: Gentle, Steep".');
    return listed ?? this.sub(this.grid);
  });

  /** A label with no quotes, which runs to the next comma. */
  private words(wanted: string): Span {
    const first = this.peek();
    const gap = this.gap();
    while (!this.at(EOF) && !this.at(T.Comma) && !boundaries.has(this.peek().tokenType)) this.SKIP_TOKEN();
    if (this.peek() !== first) return this.from(first);
    this.want(wanted);
    return gap;
  }

  private readonly fields: Rule<SheetField[]> = this.define("fields", () => {
    const fields: SheetField[] = [];
    this.block(() => {
      do {
        const first = this.peek();
        const derived =
          this.maybe(0, { GATE: () => isWord(this.peek(2)) || this.at(T.Dice, 2), DEF: () => this.take(K.let) }) !==
          undefined;
        const { name, type, value } = this.sub(this.parameter);
        const formula = derived && !value ? this.missing('"=" and a formula') : value;
        if (name?.text) fields.push({ span: this.from(first), doc: first.doc, name, type, value: formula, derived });
      } while (this.takes(T.Comma) && isWord(this.peek()));
    });
    return fields;
  });

  private extend(): Draft<Extend> {
    const name = this.sub(this.name);
    if (isWord(this.peek())) this.mend(["before", "after"]);
    const position = this.maybe(0, () =>
      this.OR(
        (["before", "after"] as const).map((side) => ({ ALT: () => ({ side, row: this.clause(K[side], this.name) }) })),
      ),
    );
    const fields = this.maybe(1, () => this.sub(this.fields));
    if (this.at(T.OpenParen)) this.want("a brace", "New inputs go in braces, one to a line: { name: number = 0 }.");
    return { kind: "extend", name, position, fields, grid: fields ? undefined : this.sub(this.rows) };
  }

  private readonly edits: Rule<Edit[]> = this.define("edits", () => {
    const edits: Edit[] = [];
    this.block(() => {
      const first = this.peek();
      if (!editing.has(first.tokenType) && !this.startsStatement(editWords)) return;
      edits.push(this.finish<Edit>(this.OR(this.editKinds), first));
    });
    return edits;
  });

  private readonly editKinds: IOrAlt<Draft<Edit>>[] = [
    ...editWords.map((kind) =>
      this.starting("Edit", kind, (first): Draft<Edit> => {
        const quoted = this.maybe(0, () => this.sub(this.label));
        const target = { ...(quoted ?? this.sub(this.name)), quoted: quoted !== undefined };
        if (kind === "remove") return { kind, target };
        if (kind === "replace") this.need(K.with, '"with" and the new line');
        if (this.at(T.Newline) && !this.lost && this.peek(2).indent > first.indent) this.SKIP_TOKEN();
        if (boundaries.has(this.peek().tokenType)) this.want("the new line");
        const statement = !this.lost && this.startsStatement() ? this.sub(this.statement) : undefined;
        return {
          kind,
          target,
          statement: statement && first.doc !== undefined ? { ...statement, doc: first.doc } : statement,
        };
      }),
    ),
    { ALT: () => ({ kind: "append", statement: this.sub(this.statement) }) },
  ];
}
