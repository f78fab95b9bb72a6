// Types, as fields, inputs and headings state them.
import type { Bounds, TypeSyntax } from "../syntax.ts";
import { isWord, K, T, type Token } from "../tokens.ts";
import { BlockParser } from "./blocks.ts";
import type { Rule } from "./lines.ts";
import { literal } from "./literals.ts";

export abstract class TypeParser extends BlockParser {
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
    const negative = this.maybe(1, () => this.take(T.Minus));
    this.maybe(2, () => this.take(T.Plus));
    const digits = this.need(T.Number, "a whole number");
    const value = digits && this.ACTION(() => literal(digits, this.source, this.problems));
    return value?.kind === "number" ? (negative ? 0 - value.value : value.value) : undefined;
  });
}
