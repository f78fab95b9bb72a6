// Formulas, by precedence climbing, and types.
import type { IOrAlt, TokenType } from "chevrotain";
import { maxDepth } from "../limits.ts";
import { insertAfter, problem } from "../problems.ts";
import type {
  Best,
  BinaryOperator,
  Bounds,
  Call,
  DiceModifier,
  Expression,
  Name,
  Span,
  TypeSyntax,
} from "../syntax.ts";
import { isWord, K, Operator, T, type Token, typesOf, Word } from "../tokens.ts";
import { followingWords } from "../words.ts";
import { comparedDice, foreignOperator, tooDeep } from "./complaints.ts";
import { LineParser, type Rule } from "./lines.ts";
import { literal } from "./literals.ts";

/** How tightly each form binds. */
// biome-ignore format: one scale
export const Level = {
  list: 1, with: 2, if: 3, or: 4, and: 5, not: 6, compare: 7, otherwise: 8, range: 9, sum: 10, product: 11, postfix: 12,
} as const;

const levels = new Map<TokenType, number>();
const operators = new Map<TokenType, BinaryOperator>();
for (const [level, ...types] of [
  [Level.list, K.for, K.where],
  [Level.with, K.with],
  [Level.or, K.or, T.DoubleOr],
  [Level.and, K.and, T.DoubleAnd],
  [Level.compare, K.is, K.in, K.not, T.Less, T.AtMost, T.Greater, T.AtLeast, T.Equals, T.DoubleEquals, T.NotEquals],
  [Level.otherwise, K.otherwise],
  [Level.range, T.Range],
  [Level.sum, T.Plus, T.Minus],
  [Level.product, T.Times, T.Divide],
  [Level.postfix, T.Dot, T.OpenSquare],
] as const) {
  for (const type of types) {
    levels.set(type, level);
    operators.set(type, type.name as BinaryOperator);
  }
}

const foreign = new Map<TokenType, BinaryOperator>([
  [T.Equals, "is"],
  [T.DoubleEquals, "is"],
  [T.NotEquals, "is not"],
  [T.DoubleAnd, "and"],
  [T.DoubleOr, "or"],
]);

const following = typesOf(followingWords);
const by = typesOf(["by"]);
// biome-ignore format: a list of tokens
const valueStarts = new Set([
  T.Number, T.Decimal, T.Text, T.TextHead, T.Dice, T.Best, T.OpenParen, T.OpenSquare, T.OpenRecord, T.Plus, T.Minus,
  K.true, K.false, K.if,
]);

export abstract class ExpressionParser extends LineParser {
  /** Within `against`, "or under" is no part of the formula. */
  protected inTarget = false;

  /** Whether a value starts at this token, where something else could. */
  protected startsValue(ahead: number): boolean {
    const token = this.peek(ahead);
    return valueStarts.has(token.tokenType) || (isWord(token) && !following.has(token.tokenType));
  }

  private levelAhead(): number {
    const type = this.peek().tokenType;
    if (type === K.not && !this.at(K.in, 2)) return 0;
    if (type === K.or && this.inTarget && this.at(K.under, 2)) return 0;
    return levels.get(type) ?? 0;
  }

  protected missing(wanted = "a value"): Expression {
    const span = this.gap();
    this.want(wanted);
    return { kind: "missing", span };
  }

  protected readonly expression: Rule<Expression, [loosest?: number]> = this.define(
    "expression",
    (loosest: number = Level.list) => {
      const first = this.peek();
      const outer = this.deepest;
      this.deepest = this.depth + 1;
      this.descend();
      let left = this.maybe(0, () => this.OR(this.operands)) ?? this.missing();
      let last = 0;
      this.MANY({
        GATE: () => this.levelAhead() >= loosest,
        DEF: () => {
          const level = this.levelAhead();
          const chained = level === Level.compare && last === level ? left : undefined;
          const sign = this.peek();
          last = level;
          // Each operator pushes all that came before it one level down.
          this.deepest++;
          left = this.sub(this.infix, left, first, level);
          if (chained) left = this.chain(chained, sign, left.span);
          if (this.deepest > maxDepth) {
            this.fail(tooDeep(this.spanOf(sign)));
            left = { kind: "missing", span: this.from(first) };
          }
        },
      });
      this.depth--;
      if (outer > this.deepest) this.deepest = outer;
      return left;
    },
  );

  /** Any formula. */
  protected readonly value: Rule<Expression> = this.expression;

  protected operand(loosest: number): Expression {
    this.carryOn();
    return this.sub(this.expression, loosest);
  }

  private chain(earlier: Expression, sign: Token, span: Span): Expression {
    const middle = earlier.kind === "binary" ? earlier.right.span : undefined;
    const fixes = middle
      ? [insertAfter(middle, ` and ${this.source.text.slice(middle.start, middle.end)}`, "Make it two comparisons")]
      : [];
    if (earlier.kind !== "missing") {
      this.report(
        problem(
          "chained-comparison",
          this.spanOf(sign),
          "Comparisons can't be chained.",
          'Join two comparisons with "and", or test a range: "x in 1..5".',
          ...fixes,
        ),
      );
    }
    this.broken = true;
    return { kind: "missing", span };
  }

  private readonly infix: Rule<Expression, [Expression, Token, number]> = this.define(
    "infix",
    (left: Expression, first: Token, level: number) =>
      this.OR<Expression>([
        {
          ALT: () => {
            this.take(T.Dot);
            const name = this.sub(this.name);
            return { kind: "member", span: this.from(first), of: left, name };
          },
        },
        { ALT: () => this.binary(left, first, level, this.take(Operator)) },
        { ALT: () => this.sub(this.rareInfix, left, first, level) },
      ]),
  );

  private readonly rareInfix: Rule<Expression, [Expression, Token, number]> = this.define(
    "rareInfix",
    (left: Expression, first: Token, level: number) =>
      this.OR<Expression>([
        { ALT: () => this.sub(this.isTest, left, first) },
        { ALT: () => this.binary(left, first, level, this.OR1(this.operatorWords)) },
        {
          ALT: () => {
            this.take(K.not);
            this.take(K.in);
            const right = this.operand(Level.otherwise);
            return { kind: "binary", span: this.from(first), operator: "not in", left, right };
          },
        },
        {
          ALT: () => {
            const opener = this.take(T.OpenSquare);
            const key = this.operand(Level.list);
            this.close(opener, T.CloseSquare);
            return { kind: "index", span: this.from(first), of: left, key };
          },
        },
        {
          ALT: () => {
            const dots = this.take(T.Range);
            const high = this.maybe(0, {
              GATE: () => this.startsValue(1) || (isWord(this.peek()) && this.peek().startOffset === dots.end),
              DEF: () => this.sub(this.expression, Level.sum),
            });
            return { kind: "range", span: this.from(first), low: left, high };
          },
        },
        {
          ALT: () => {
            const { item, list, where } = this.sub(this.forEach);
            return { kind: "each", span: this.from(first), value: left, item, list, where };
          },
        },
        {
          ALT: () => {
            this.take(K.where);
            const test = this.operand(Level.if);
            return { kind: "where", span: this.from(first), list: left, test };
          },
        },
        {
          ALT: () => {
            this.take(K.with);
            const path = this.operand(Level.postfix);
            this.need(T.Equals);
            const value = this.operand(Level.if);
            return { kind: "with", span: this.from(first), of: left, path, value };
          },
        },
      ]),
  );

  private readonly operatorWords: IOrAlt<Token>[] = [K.and, K.or, K.in, K.otherwise].map((type) => ({
    ALT: () => this.take(type),
  }));

  private binary(left: Expression, first: Token, level: number, sign: Token): Expression {
    const dice = this.peek(-1);
    const strange = foreign.get(sign.tokenType);
    const operator = strange ?? (operators.get(sign.tokenType) as BinaryOperator);
    const start = this.peek();
    // `a otherwise b otherwise c` tries each in turn, so it groups to the right.
    const right = this.operand(level === Level.otherwise ? level : level + 1);
    const span = this.from(first);
    if (
      dice.dice &&
      level === Level.compare &&
      sign.tokenType !== K.in &&
      operator !== "is not" &&
      right.kind !== "missing"
    ) {
      const last = dice.dice.modifiers.at(-1);
      const explodes = last !== undefined && last.value === undefined;
      if (explodes || dice.end === sign.startOffset) {
        const rolled = { ...span, start: lastOperand(left).span.start, end: dice.end };
        this.report(comparedDice(rolled, this.spanOf(sign), operator, this.from(start), explodes));
        return { kind: "missing", span };
      }
    }
    if (strange) this.report(foreignOperator(this.spanOf(sign), strange));
    return { kind: "binary", span, operator, left, right };
  }

  /** `at least` or `at most` */
  protected readonly bound: Rule<"<=" | ">=" | undefined> = this.define("bound", () =>
    this.maybe(0, {
      GATE: () => this.at(K.least, 2) || this.at(K.most, 2),
      DEF: () => {
        this.take(K.at);
        return this.take(Word).tokenType === K.least ? ">=" : "<=";
      },
    }),
  );

  private readonly isTest: Rule<Expression, [Expression, Token]> = this.define(
    "isTest",
    (left: Expression, first: Token) => {
      const is = this.take(K.is);
      const negated = this.takes(1, K.not);
      if (this.takes(2, K.given)) return { kind: "given", span: this.from(first), negated, operand: left };
      const within = this.maybe(3, { GATE: () => this.startsValue(2), DEF: () => this.take(K.in) });
      if (within) this.report(foreignOperator(this.from(is), negated ? "not in" : "in"));
      const bound = this.sub(this.bound);
      const right = this.operand(Level.otherwise);
      const plain = within ? "in" : (bound ?? "is");
      const operator = negated ? ({ in: "not in", is: "is not", ">=": "<", "<=": ">" } as const)[plain] : plain;
      return { kind: "binary", span: this.from(first), operator, left, right };
    },
  );

  protected readonly forEach: Rule<{ item: Name; list: Expression; where?: Expression }> = this.define(
    "forEach",
    () => {
      this.take(K.for);
      this.need(K.each, undefined, 'Write "for each item in list".');
      const item = this.sub(this.name);
      this.need(K.in);
      const list = this.operand(Level.with);
      return { item, list, where: this.after(1, K.where, this.condition) };
    },
  );

  /** A formula that stops short of `for each` and `where`. */
  protected readonly condition: Rule<Expression> = this.define("condition", () => this.sub(this.expression, Level.if));

  private literal(type: TokenType): Expression {
    const token = this.take(type);
    if (this.RECORDING_PHASE) return this.missing();
    if (token.problem?.code === "unclosed-text") this.report(token.problem);
    return literal(token, this.source, this.lost ? [] : this.problems) as Expression;
  }

  private unary(type: TokenType, operator: "+" | "-" | "not", level: number): Expression {
    const sign = this.take(type);
    if (type === T.Bang) this.report(foreignOperator(this.spanOf(sign), "not"));
    const operand = this.operand(level);
    return { kind: "unary", span: this.from(sign), operator, operand };
  }

  private readonly operands: IOrAlt<Expression>[] = [
    { ALT: () => this.sub(this.nameOrCall) },
    ...[T.Number, T.Decimal, T.Text, K.true, K.false].map((type) => ({ ALT: () => this.literal(type) })),
    { ALT: () => this.sub(this.dice, this.peek(), undefined, this.take(T.Dice)) },
    { ALT: () => this.unary(T.Minus, "-", Level.postfix) },
    { ALT: () => this.unary(T.Plus, "+", Level.postfix) },
    { ALT: () => this.unary(K.not, "not", Level.not) },
    { ALT: () => this.unary(T.Bang, "not", Level.not) },
    { ALT: () => this.sub(this.parenthesised) },
    { ALT: () => this.sub(this.list) },
    { ALT: () => this.sub(this.record) },
    { ALT: () => this.sub(this.template) },
    { ALT: () => this.sub(this.conditional) },
    { ALT: () => this.sub(this.best) },
    {
      ALT: () => {
        const dots = this.take(T.Range);
        const high = this.sub(this.expression, Level.sum);
        return { kind: "range", span: this.from(dots), low: undefined, high };
      },
    },
  ];

  protected readonly nameOrCall: Rule<Expression> = this.define("nameOrCall", () => {
    const word = this.take(Word);
    const span = this.spanOf(word);
    return this.maybe(0, () => this.sub(this.call, word, span)) ?? { kind: "name", span, text: word.image };
  });

  private readonly call: Rule<Call, [Token, Span]> = this.define("call", (word: Token, span: Span) => {
    let without: Name | undefined;
    const waive = (): Call["args"] => {
      this.take(K.without);
      without = this.sub(this.name);
      return [];
    };
    const args = this.OR([
      {
        ALT: () => {
          const args = this.items(T.OpenParen, T.CloseParen, true);
          this.maybe(0, waive);
          return args;
        },
      },
      { ALT: waive },
    ]);
    return this.ACTION(() => ({
      kind: "call",
      span: this.from(word),
      name: { span, text: word.image },
      args,
      without,
    }));
  });

  /** What stands between the brackets of a call or a list. A bare `for each` must stand there alone. */
  private items(open: TokenType, close: TokenType, named: boolean): Call["args"] {
    let bare: Span | undefined;
    const items = this.bracketed(1, this.take(open), close, () => {
      const name = named && this.at(T.Colon, 2) ? this.sub(this.name) : undefined;
      if (name) this.take(T.Colon);
      const start = this.peek().startOffset;
      const value = this.operand(Level.list);
      if (value.kind === "each" && value.span.start === start && !name) bare ??= value.span;
      return { name, value };
    });
    if (bare && items.length > 1) {
      const edits = [
        { span: { ...bare, end: bare.start }, text: "(" },
        { span: { ...bare, start: bare.end }, text: ")" },
      ];
      this.report(
        problem(
          "crowded-for-each",
          bare,
          'Between commas, it isn\'t clear how much "for each" repeats.',
          "Give it brackets of its own.",
          { title: "Put it in brackets", edits },
        ),
      );
    }
    return items;
  }

  private readonly list: Rule<Expression> = this.define("listOfValues", () => {
    const opener = this.peek();
    const start = this.peek(2).startOffset;
    const items = this.items(T.OpenSquare, T.CloseSquare, false).map((item) => item.value);
    // `[x for each x in list]` is that list, not a list that holds it.
    if (items.length === 1 && items[0]?.kind === "each" && items[0].span.start === start) return items[0];
    return { kind: "list", span: this.from(opener), items };
  });

  private readonly record: Rule<Expression> = this.define("record", () => {
    const opener = this.take(T.OpenRecord);
    const entries = this.bracketed(1, opener, T.CloseRecord, () => {
      const name = this.maybe(0, () => this.sub(this.label)) ?? this.sub(this.name);
      this.need(T.Colon, '":" and a value');
      return { name, value: this.operand(Level.list) };
    });
    return { kind: "record", span: this.from(opener), entries };
  });

  private readonly parenthesised: Rule<Expression> = this.define("parenthesised", () => {
    const opener = this.peek();
    const inner = this.inParentheses();
    return this.maybe(0, () => this.sub(this.dice, opener, inner, this.take(T.DiceSuffix))) ?? inner;
  });

  private inParentheses(): Expression {
    const opener = this.take(T.OpenParen);
    const inner = this.operand(Level.list);
    this.close(opener, T.CloseParen);
    return inner;
  }

  private readonly dice: Rule<Expression, [Token, Expression | undefined, Token]> = this.define(
    "dice",
    (first: Token, count: Expression | undefined, head: Token) => {
      let { sides, awaits } = head?.dice ?? {};
      let fault = head?.problem;
      const modifiers: DiceModifier[] = head?.dice?.modifiers.slice() ?? [];
      this.MANY({
        GATE: () => awaits !== undefined,
        DEF: () => {
          const value = this.inParentheses();
          const last = awaits === "modifier" ? modifiers.pop() : undefined;
          if (last) modifiers.push({ ...last, span: { ...last.span, end: this.peek(0).end }, value });
          else sides = value;
          const tail = this.maybe(0, () => this.take(T.DiceTail));
          for (const modifier of tail?.dice?.modifiers ?? []) modifiers.push(modifier);
          awaits = tail?.dice?.awaits;
          fault ??= tail?.problem;
        },
      });
      return this.ACTION(() => {
        const span = this.from(first);
        this.report(fault);
        return fault
          ? { kind: "missing", span }
          : { kind: "dice", span, count: count ?? head.dice?.count, sides, faces: head.dice?.faces, modifiers };
      });
    },
  );

  private readonly template: Rule<Expression> = this.define("template", () => {
    const parts: (string | Expression)[] = [];
    const words = (token: Token | undefined): void => {
      this.report(token?.problem);
      if (token?.image) parts.push(token.image);
    };
    const formula = (): void => {
      const empty = this.at(T.TextMiddle) || this.at(T.TextTail);
      if (empty)
        this.fail(
          problem(
            "missing-part",
            this.spanOf(this.peek(0)),
            "There should be a value between { and }.",
            "Write \\{ for the brace itself.",
          ),
        );
      parts.push(this.sub(this.value));
    };
    const head = this.take(T.TextHead);
    words(head);
    formula();
    this.MANY(() => {
      words(this.take(T.TextMiddle));
      formula();
    });
    words(this.need(T.TextTail, '"}"', "In text, {…} shows one value. Write \\{ for the brace itself."));
    return { kind: "text", span: this.from(head), parts };
  });

  private readonly conditional: Rule<Expression> = this.define("conditional", () => {
    const first = this.take(K.if);
    const test = this.operand(Level.list);
    this.need(K.then);
    const yes = this.operand(Level.list);
    this.need(K.else, '"else" and a value', 'Every "if" gives a value either way: "if … then … else …".');
    const no = this.operand(Level.if);
    return { kind: "if", span: this.from(first), test, yes, no };
  });

  private readonly best: Rule<Best> = this.define("best", () => {
    const first = this.take(T.Best);
    const all = first.image === "all";
    const end = (this.maybe(0, { GATE: () => all, DEF: () => this.take(Word) }) ?? first).image as Best["end"];
    this.take(K.of);
    const list = this.operand(Level.list);
    this.carryOnTo(by);
    this.need(K.by, '"by" and what to compare', `For plain numbers, write "${end}(list)".`);
    const keys = [this.operand(Level.or)];
    let ties: Best["ties"];
    this.MANY({
      GATE: () => ties === undefined,
      DEF: () => {
        const then = this.take(K.then);
        this.carryOn();
        if (this.at(K.first) && !this.at(T.OpenParen, 2)) ties = "first";
        else if (this.at(K.at) && this.at(K.random, 2)) ties = "random";
        else keys.push(this.sub(this.expression, Level.or));
        if (ties === "random") this.take(K.at);
        if (ties) this.take(Word);
        if (ties && all)
          this.report(
            problem("unexpected-text", this.from(then), `"all ${end}" keeps every tie, so there is none to settle.`),
          );
      },
    });
    return { kind: "best", span: this.from(first), end, list, keys, ties: all ? "all" : ties };
  });

  protected readonly type: Rule<TypeSyntax> = this.define("typeOfValue", () => {
    const first = this.peek();
    const outer = this.depth;
    this.descend();
    let type: TypeSyntax =
      this.maybe(0, {
        GATE: () => isWord(this.peek(2)),
        DEF: (): TypeSyntax => {
          this.take(K.optional);
          const of = this.sub(this.type);
          return { kind: "optional", span: this.from(first), of };
        },
      }) ??
      this.maybe(1, {
        GATE: () => this.at(K.of, 2),
        DEF: (): TypeSyntax => {
          this.take(K.list);
          this.take(K.of);
          const bounds = this.maybe(2, { GATE: () => !isWord(this.peek()), DEF: () => this.sub(this.bounds, true) });
          const of = this.sub(this.type);
          return { kind: "list", span: this.from(first), of, bounds };
        },
      }) ??
      this.namedType(first);
    this.MANY(() => {
      this.take(K.per);
      const key = this.sub(this.name);
      if (this.descend()) type = { kind: "per", span: this.from(first), of: type, key };
    });
    this.depth = outer;
    return type;
  });

  private namedType(first: Token): TypeSyntax {
    if (!isWord(first))
      this.want("a type", "Types are number, boolean, text, range, list of …, and the names of sets and sheets.");
    const name = this.sub(this.name);
    const bounds = this.at(K.in) && this.take(K.in) ? this.sub(this.bounds, false) : undefined;
    return { kind: "name", span: this.from(first), name, bounds };
  }

  /** `1..30`, `0..`, `..5`, or for a list's length, `3` */
  private readonly bounds: Rule<Bounds, [boolean]> = this.define("bounds", (mayBeExact: boolean) => {
    const first = this.peek();
    const low = this.maybe(0, () => this.sub(this.wholeNumber));
    if (mayBeExact && low !== undefined && !this.at(T.Range)) return { span: this.from(first), low, high: low };
    const help = 'Limits are plain numbers, such as "1..30" or "0..".';
    this.need(T.Range, low === undefined ? "a range" : '".."', help);
    const high = this.maybe(1, () => this.sub(this.wholeNumber));
    if (
      high === undefined &&
      (low === undefined || this.peek().startOffset === this.peek(0).end) &&
      (low === undefined || isWord(this.peek()))
    )
      this.want("a number", help);
    return { span: this.from(first), low, high };
  });

  private readonly wholeNumber: Rule<number | undefined> = this.define("wholeNumber", () => {
    const negative = this.takes(1, T.Minus);
    this.takes(2, T.Plus);
    const digits = this.need(T.Number, "a whole number");
    const value = digits && this.ACTION(() => literal(digits, this.source, this.problems));
    return value?.kind === "number" ? (negative ? 0 - value.value : value.value) : undefined;
  });
}

/** The operand that ends a formula. */
function lastOperand(expression: Expression): Expression {
  if (expression.kind === "binary") return lastOperand(expression.right);
  return expression.kind === "unary" ? lastOperand(expression.operand) : expression;
}
