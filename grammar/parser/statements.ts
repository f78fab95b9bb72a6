// The lines of a check, rule, checklist, feature or block of modifiers.
import type { IOrAlt, TokenType } from "chevrotain";
import { nearestKeyword } from "../names.ts";
import { insertAfter, problem } from "../problems.ts";
import type { Action, Add, Ask, Expression, Guard, Name, Offer, Spend, Statement, Store, Total } from "../syntax.ts";
import { isWord, K, T, type Token, typesOf, Word } from "../tokens.ts";
import { continuingWords, type Keyword, statementWords } from "../words.ts";
import { misspelt } from "./complaints.ts";
import { Level } from "./expressions.ts";
import type { Rule } from "./lines.ts";
import { OperandParser } from "./operands.ts";

/** A node while it is being put together. */
export type Draft<Node> = Node extends unknown
  ? { -readonly [Key in keyof Node as Exclude<Key, "span">]: Node[Key] }
  : never;

const starters = typesOf(statementWords);
const actionWords = typesOf(["reroll", "add", "total", "outcome", "set"]);
const offerWords = typesOf(["to", "costs", "from", "up", "reveals", "when", "unless", "then", "where"]);
const rollOrClause = typesOf(["to", "costs", "from", "up"]);
const afterRoll = new Set([T.Newline, T.Comma, T.CloseBlock, K.where, K.when, K.unless]);
const askWords = typesOf(["to", "reveals", "default"]);
const spendWords = typesOf(["on", "as", "to", "reveals"]);
const addWords = typesOf(["as", "type"]);

export abstract class StatementParser extends OperandParser {
  /** Whether the line starts with a statement's keyword, or a slip for one. Reports it if not. */
  protected startsStatement(others: readonly Keyword[] = []): boolean {
    const found = this.peek();
    if (this.RECORDING_PHASE || starters.has(found.tokenType)) return true;
    const span = this.spanOf(found);
    if (isWord(found) && (this.at(T.Equals, 2) || this.at(T.PlusEquals, 2))) {
      const word = this.at(T.Equals, 2) ? "let" : "tally";
      const fix = insertAfter({ ...span, end: span.start }, `${word} `);
      this.fail(problem("missing-part", span, `There should be "${word}" before "${found.image}".`, undefined, fix));
      return false;
    }
    if (this.mend([...statementWords, ...others])) return true;
    const meant = nearestKeyword(found.image, [...continuingWords, "costs", "reveals", "default"]);
    if (meant && isWord(found)) this.fail(misspelt(span, meant));
    else if (found.tokenType === K.if) {
      this.fail(
        problem(
          "unknown-keyword",
          span,
          'A line can\'t start with "if".',
          'Put "when …" at the end of each line that depends on it.',
        ),
      );
    } else {
      const help =
        found.image === "return" ? 'A rule says "gives".' : `It can start with ${statementWords.join(", ")}.`;
      this.unknownLine("A line here", help);
    }
    return false;
  }

  protected body(): Statement[] {
    const statements: Statement[] = [];
    this.block(() => {
      if (this.startsStatement()) statements.push(this.sub(this.statement));
    });
    return statements;
  }

  protected readonly statement: Rule<Statement> = this.define("statement", () => {
    const first = this.peek();
    const draft = this.OR(this.statements);
    const guard = this.maybe(0, { GATE: () => !draft.guard, DEF: () => this.sub(this.guard) });
    return this.ACTION(() => {
      if (guard) draft.guard = guard;
      if (first.doc !== undefined) draft.doc = first.doc;
      return this.finish<Statement>(draft, first);
    });
  });

  protected finish<Node>(draft: Draft<Node>, first: Token): Node {
    if (!this.RECORDING_PHASE) (draft as { span?: unknown }).span = this.from(first);
    return draft as Node;
  }

  private readonly guard: Rule<Guard> = this.define("guard", () => {
    const word = this.OR(this.guardWords);
    const test = this.operand(Level.list);
    return { span: this.from(word), negated: word.tokenType === K.unless, test };
  });

  private readonly guardWords: IOrAlt<Token>[] = [K.when, K.unless].map((type) => ({ ALT: () => this.take(type) }));

  /** An alternative that starts with a keyword. */
  protected starting<Result>(place: string, word: Keyword, rest: (first: Token) => Result): IOrAlt<Result> {
    const rule = this.define(`${word}${place}`, () => rest(this.take(K[word])));
    return { ALT: () => this.sub(rule) };
  }

  private says(word: Keyword, rest: () => Draft<Statement>): IOrAlt<Draft<Statement>> {
    return this.starting("Statement", word, rest);
  }

  /** `= value` */
  protected assigned(): Expression {
    this.need(T.Equals, '"=" and a value');
    return this.operand(Level.list);
  }

  /** The name that may stand before a sign: `roll base = …`, `require level: …`. */
  private nameBefore(sign: TokenType): Name | undefined {
    if (!this.at(sign, 2) && !this.RECORDING_PHASE) return undefined;
    const name = this.sub(this.name);
    this.need(sign);
    this.carryOn();
    return name;
  }

  protected names(): Name[] {
    return this.commas(() => this.sub(this.name));
  }

  /** Clauses that come in any order, each at most once, on this line or the next ones. */
  protected clauses(words: ReadonlySet<TokenType>, alternatives: (() => unknown)[]): void {
    const seen: TokenType[] = [];
    this.carryOnTo(words);
    this.many(100, {
      GATE: () => !seen.includes(this.peek().tokenType),
      DEF: () => {
        const { tokenType: type } = this.peek();
        seen.push(...(type === K.when || type === K.unless ? [K.when, K.unless] : [type]));
        this.or(
          100,
          alternatives.map((ALT) => ({ ALT })),
        );
        this.carryOnTo(words);
      },
    });
  }

  /** A keyword, then what it introduces. */
  protected clause<Result>(word: TokenType, rule: Rule<Result>): Result {
    this.take(word);
    this.carryOn();
    return this.sub(rule);
  }

  private binding(kind: "let" | "result"): Draft<Statement> {
    const name = this.sub(this.name);
    const type = this.after(T.Colon, this.type);
    return { kind, name, type, value: this.assigned() };
  }

  private add(): Draft<Add> {
    const value = this.sub(this.value);
    this.carryOnTo(addWords);
    const early = this.after(K.type, this.name);
    const label = this.after(K.as, this.label);
    this.carryOnTo(addWords);
    const type = this.maybe(3, { GATE: () => !early, DEF: () => this.clause(K.type, this.name) });
    return { kind: "add", value, label, type: early ?? type };
  }

  private total(): Draft<Total> {
    return { kind: "total", value: this.assigned() };
  }

  protected store(): Draft<Store> {
    const target = this.sub(this.expression, Level.postfix);
    return { kind: "set", target, value: this.assigned() };
  }

  private readonly statements: IOrAlt<Draft<Statement>>[] = [
    this.says("let", () => this.binding("let")),
    this.says("result", () => this.binding("result")),
    this.says("add", () => this.add()),
    this.says("total", () => this.total()),
    this.says("set", () => this.store()),
    this.says("offer", () => this.offer()),
    this.says("ask", () => this.ask()),
    this.says("spend", () => this.spend()),
    this.says("apply", () => ({ kind: "apply", value: this.sub(this.value) })),
    this.says("gives", () => ({ kind: "gives", value: this.operand(Level.list) })),
    this.says("roll", () => ({ kind: "roll", name: this.nameBefore(T.Equals), value: this.sub(this.value) })),
    this.says("refuse", () => ({ kind: "refuse", name: this.nameBefore(T.Colon), message: this.sub(this.value) })),
    this.says("tally", () => {
      const name = this.sub(this.name);
      const subtracts = this.takes(T.MinusEquals);
      if (!subtracts) this.need(T.PlusEquals, '"+=" and an amount', "A tally starts at 0, and is added to.");
      return { kind: "tally", name, subtracts, value: this.operand(Level.list) };
    }),
    this.says("against", () => {
      this.inTarget = true;
      const value = this.sub(this.value);
      this.inTarget = false;
      return {
        kind: "against",
        value,
        under: this.maybe(0, () => [this.take(K.or), this.take(K.under)]) !== undefined,
      };
    }),
    this.says("outcome", () => {
      const name = this.sub(this.name);
      const early = this.after(K.as, this.label);
      const guard = this.maybe(2, () => this.sub(this.guard));
      this.maybe(3, { GATE: () => !guard, DEF: () => this.take(K.otherwise) });
      const late = this.maybe(4, { GATE: () => !early, DEF: () => this.clause(K.as, this.label) });
      return { kind: "outcome", name, label: early ?? late, guard };
    }),
    this.says("shift", () => {
      if (!this.at(K.up) && !this.at(K.down)) this.mend(["up", "down"]);
      const down = this.takes(K.down);
      if (!down) this.need(K.up, '"up" or "down"');
      return { kind: "shift", up: !down, by: this.after(K.by, this.value), label: this.after(K.as, this.label) };
    }),
    this.says("require", () => {
      const name = this.nameBefore(T.Colon);
      const test = this.sub(this.value);
      const guard = this.maybe(0, () => this.sub(this.guard));
      this.need(K.else, '"else" and a message', 'Say why not, in your own words: require … else "Why not."');
      return { kind: "require", name, test, guard, message: this.operand(Level.list) };
    }),
    this.says("continue", () => {
      this.need(K.from);
      return { kind: "continue", name: this.sub(this.name) };
    }),
    this.says("hide", () => {
      this.need(K.from);
      return { kind: "hide", parties: this.names() };
    }),
    this.says("show", () => {
      const fields = this.names();
      this.need(K.to, '"to" and a party');
      return { kind: "show", fields, party: this.sub(this.name) };
    }),
    // Loops nest, so they are spared the stack that a rule of their own would take.
    { ALT: () => this.repeat() },
    { ALT: () => ({ kind: "for", ...this.sub(this.forEach), body: this.body() }) },
  ];

  private repeat(): Draft<Statement> {
    this.take(K.repeat);
    this.need(K.until);
    return { kind: "repeat", until: this.sub(this.value), body: this.body() };
  }

  private offer(): Draft<Statement> {
    const name = this.sub(this.name);
    const offer: Draft<Offer & { guard?: Guard }> = {
      kind: "offer",
      name,
      label: this.maybe(0, () => this.sub(this.label)),
      reveals: false,
      actions: [],
    };
    this.clauses(offerWords, [
      () => (offer.party = this.clause(K.to, this.name)),
      () => (offer.cost = this.sub(this.cost)),
      () => {
        this.take(K.up);
        this.need(K.to, '"to"', 'Write "up to 3 times".');
        offer.times = this.sub(this.value);
        this.need(K.times);
      },
      () => (offer.reveals = Boolean(this.take(K.reveals))),
      () => (offer.guard = this.sub(this.guard)),
      () => {
        this.take(K.then);
        this.carryOn();
        offer.actions = this.commas(() => this.sub(this.action)).filter((action) => action !== undefined);
      },
    ]);
    return offer;
  }

  private readonly cost: Rule<Offer["cost"]> = this.define("cost", () => {
    this.take(K.costs);
    const amount = this.operand(Level.postfix);
    const points = this.maybe(0, {
      GATE: () => !offerWords.has(this.peek().tokenType),
      DEF: () => this.sub(this.name),
    });
    this.carryOnTo(offerWords);
    const from = this.maybe(1, () => {
      this.take(K.from);
      return this.operand(Level.postfix);
    });
    return { amount, points, from };
  });

  private readonly action: Rule<Action | undefined> = this.define("action", () => {
    const first = this.peek();
    if (!actionWords.has(first.tokenType)) this.mend(["reroll", "add", "total", "outcome", "set"]);
    const draft = this.maybe(0, () => this.OR(this.actions));
    return draft ? this.finish<Action>(draft, first) : this.want('"reroll", "add", "total", "outcome" or "set"');
  });

  private readonly actions: IOrAlt<Draft<Action>>[] = [
    this.starting("Action", "add", () => this.add()),
    this.starting("Action", "total", () => this.total()),
    this.starting("Action", "set", () => this.store()),
    this.starting("Action", "outcome", () => ({ kind: "outcome", name: this.sub(this.name) })),
    this.starting("Action", "reroll", () => {
      const rolls: Name[] = [];
      this.maybe(0, {
        GATE: () => this.namesRoll(),
        DEF: () => {
          rolls.push(this.sub(this.name));
          this.MANY({
            GATE: () => this.namesAnotherRoll(),
            DEF: () => rolls.push(this.clause(T.Comma, this.name)),
          });
        },
      });
      return { kind: "reroll", rolls, where: this.after(K.where, this.condition) };
    }),
  ];

  /** After `reroll`, a word such as `to` starts a clause, unless nothing follows it. */
  private namesRoll(): boolean {
    if (!offerWords.has(this.peek().tokenType)) return true;
    return rollOrClause.has(this.peek().tokenType) && afterRoll.has(this.peek(2).tokenType);
  }

  /** After `reroll base`, a comma leads to another roll or to the next action. */
  private namesAnotherRoll(): boolean {
    const ahead = this.at(T.Newline, 2) ? 3 : 2;
    const { tokenType: type } = this.peek(ahead);
    if (type === Word || !actionWords.has(type)) return true;
    return type !== K.reroll && [T.Comma, T.Newline, K.where].some((next) => this.at(next, ahead + 1));
  }

  private ask(): Draft<Statement> {
    const name = this.sub(this.name);
    const label = this.maybe(0, () => this.sub(this.label));
    const help = 'Write "ask name: one of list default value".';
    this.need(T.Colon, '": one of" and a list', help);
    this.carryOn();
    this.need(K.one, '"one of" and a list', help);
    this.need(K.of);
    const choices = this.operand(Level.list);
    const ask: Omit<Draft<Ask>, "fallback"> & { fallback?: Expression; guard?: Guard } = {
      kind: "ask",
      name,
      label,
      choices,
      reveals: false,
    };
    this.clauses(askWords, [
      () => (ask.party = this.clause(K.to, this.name)),
      () => (ask.reveals = Boolean(this.take(K.reveals))),
      () => (ask.fallback = this.clause(K.default, this.value)),
      () => (ask.guard = this.sub(this.guard)),
    ]);
    return { ...ask, fallback: ask.fallback ?? this.missing('"default" and the choice to make when nobody answers') };
  }

  private spend(): Draft<Statement> {
    const budget = this.sub(this.value);
    this.carryOnTo(spendWords);
    this.need(K.on, '"on" and a set of effects');
    const spend: Draft<Spend & { guard?: Guard }> = { kind: "spend", budget, on: this.sub(this.name), reveals: false };
    this.clauses(spendWords, [
      () => (spend.name = this.clause(K.as, this.name)),
      () => (spend.party = this.clause(K.to, this.name)),
      () => (spend.reveals = Boolean(this.take(K.reveals))),
      () => (spend.message = this.clause(K.else, this.value)),
      () => (spend.guard = this.sub(this.guard)),
    ]);
    return spend;
  }
}
