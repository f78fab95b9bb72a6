// The trials of an example.
import { problem } from "../problems.ts";
import type { Example, Expectation, Expression, Label, Name, Statement, Trial } from "../syntax.ts";
import { isWord, K, T, typesOf, Word } from "../tokens.ts";
import { Level } from "./expressions.ts";
import type { Rule } from "./lines.ts";
import { type Draft, StatementParser } from "./statements.ts";

const settingWords = typesOf(["rolling", "choosing", "using"]);
const expectingWords = typesOf(["gives", "is", "breaks"]);
const equals = typesOf(["equals"]);

export abstract class ExampleParser extends StatementParser {
  protected example(): Draft<Example> {
    const label = this.sub(this.label);
    const lets: Statement[] = [];
    const trials: Trial[] = [];
    this.block(() => {
      if (this.at(K.let) && !this.at(T.OpenParen, 2)) lets.push(this.sub(this.statement));
      else {
        const trial = this.sub(this.trial);
        if (trial) trials.push(trial);
      }
    });
    return { kind: "example", label, lets, trials };
  }

  private readonly trial: Rule<Trial | undefined> = this.define("trial", () => {
    const first = this.peek();
    if (!isWord(first) && !this.RECORDING_PHASE) return this.unknownLine("A trial", "It starts with the rule to run.");
    if (this.at(K.that, 2) && !this.at(K.chance)) this.mend(["chance"]);
    const ofChance = this.maybe(0, {
      GATE: () => this.at(K.that, 2),
      DEF: () => [this.take(K.chance), this.take(K.that)],
    });
    const call = this.maybe(1, () => this.nameOrCall()) ?? this.missing("the rule to run");
    let rolling: Trial["rolling"];
    let choosing: Trial["choosing"] = [];
    let using: Trial["using"] = [];
    this.clauses(settingWords, [
      () => {
        this.take(K.rolling);
        rolling = this.commas(() => this.operand(Level.sum));
      },
      () => {
        this.take(K.choosing);
        choosing = this.commas(() => ({
          name: this.sub(this.name),
          value: this.at(T.Equals) ? this.setting() : undefined,
        }));
      },
      () => {
        this.take(K.using);
        using = this.commas(() => ({ name: this.sub(this.name), value: this.setting() }));
      },
    ]);
    this.carryOnTo(expectingWords);
    if (!expectingWords.has(this.peek().tokenType)) this.mend(["gives", "is", "breaks"]);
    if (ofChance && !this.at(K.is) && !this.at(K.gives)) this.want('"is" or "gives"');
    const expect =
      this.maybe(2, { GATE: () => ofChance !== undefined, DEF: () => this.sub(this.chance) }) ??
      this.sub(this.expectation);
    return { span: this.from(first), call, rolling, choosing, using, expect };
  });

  /** `= value`, stopping short of the `is` that may follow. */
  private setting(): Expression {
    this.need(T.Equals, '"=" and a value');
    return this.operand(Level.otherwise);
  }

  private readonly expectation: Rule<Expectation> = this.define("expectation", () => {
    const expectation = this.maybe(0, () =>
      this.OR<Expectation>([
        {
          ALT: () => {
            this.take(K.gives);
            return {
              kind: "gives",
              values: this.commas(() => ({ field: this.sub(this.field), value: this.operand(Level.list) })),
            };
          },
        },
        {
          ALT: () => {
            this.take(K.is);
            this.need(K.refused, '"refused"', 'To expect an outcome, write "gives outcome Success".');
            return { kind: "refused", message: this.maybe(1, () => this.sub(this.label)) };
          },
        },
        {
          ALT: () => {
            this.take(K.breaks);
            return { kind: "breaks", names: this.names() };
          },
        },
      ]),
    );
    if (!expectation) this.want('"gives", "is refused" or "breaks"', "A trial runs a rule, then says what to expect.");
    return expectation ?? { kind: "gives", values: [] };
  });

  /** The `total` of `gives total 35`, if there is one. */
  private readonly field: Rule<Name | undefined> = this.define("field", () =>
    this.maybe(0, { GATE: () => this.namesField(), DEF: () => this.sub(this.name) }),
  );

  private namesField(): boolean {
    const next = this.peek(2);
    const type = next.tokenType;
    if (this.at(K.at) && (type === K.least || type === K.most)) return false;
    const apart = next.startOffset > this.peek().end;
    // `margin -3` is a field and its value, and `margin - 3` is a sum.
    if (type === T.Minus || type === T.Plus || type === T.Range) return apart && this.peek(3).startOffset === next.end;
    if (type === T.OpenParen || type === T.OpenSquare) return apart;
    if (type === K.not) return !this.at(K.in, 3);
    return this.startsValue(2) || (isWord(next) && (this.at(T.Newline, 3) || this.at(T.Comma, 3)) && type !== K.equals);
  }

  private readonly chance: Rule<Expectation> = this.define("chanceOf", () => {
    const field = this.OR([{ ALT: () => void this.take(K.is) }, { ALT: () => this.clause(K.gives, this.field) }]);
    const negated = this.takes(K.not);
    const compare = negated ? "!=" : (this.sub(this.bound) ?? "==");
    const value = this.operand(Level.otherwise);
    this.carryOnTo(equals);
    this.need(K.equals, '"equals" and a chance', 'A chance is written as "35%", "about 16.7%" or "1/16".');
    if (this.at(Word)) this.mend(["about"]);
    const about = this.takes(K.about);
    return { kind: "chance", field, compare, value, about, chance: this.sub(this.probability) };
  });

  private readonly probability: Rule<Label> = this.define("probability", () => {
    const first = this.peek();
    const help = 'A chance is written as "35%", "about 16.7%" or "1/16".';
    const amount = this.maybe(0, () => this.take(T.Decimal)) ?? this.need(T.Number, "a chance", help);
    const percent = this.takes(T.Percent);
    const over = this.maybe(2, {
      GATE: () => !percent && amount?.tokenType === T.Number,
      DEF: () => {
        this.take(T.Divide);
        return this.need(T.Number, "a whole number", help);
      },
    });
    const text = `${amount?.image ?? ""}${percent ? "%" : over ? `/${over.image}` : ""}`;
    const span = this.from(first);
    if (!percent && !over && text !== "0" && text !== "1")
      this.fail(problem("bad-number", span, `${text} isn't written as a chance.`, help));
    return { span, text: this.lost ? "" : text };
  });
}
