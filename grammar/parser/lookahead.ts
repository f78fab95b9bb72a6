// One token of lookahead, by table. Chevrotain's own strategy works out every path through every rule before the first
// parse, which costs a command more than the parse does. This one fills each table when it is first consulted.
import {
  Alternation,
  type BaseParser,
  type ILookaheadStrategy,
  type IOrAlt,
  type IProduction,
  type IToken,
  LLkLookaheadStrategy,
  NonTerminal,
  Option,
  Repetition,
  RepetitionMandatory,
  type Rule,
  Terminal,
  type TokenType,
} from "chevrotain";

type Branch = IProduction & { definition: IProduction[]; idx?: number };
type Looking = BaseParser & { LA(ahead: number): IToken };

const optionalKinds = { Option, Repetition, RepetitionMandatory };

function find(within: Branch, kind: abstract new (...args: never[]) => unknown, index: number): Branch | undefined {
  for (const part of within.definition) {
    if (part instanceof Terminal || part instanceof NonTerminal) continue;
    const branch = part as Branch;
    const found = branch.idx === index && part instanceof kind ? branch : find(branch, kind, index);
    if (found) return found;
  }
  return undefined;
}

/** Adds the tokens that can start a sequence, and says whether it must hold any. */
function addFirst(sequence: readonly IProduction[], first: Set<TokenType>): boolean {
  return sequence.some((part) => {
    if (part instanceof Terminal) return Boolean(first.add(part.terminalType));
    const { definition } = part as Branch;
    if (part instanceof Alternation) return definition.map((each) => addFirst([each], first)).every(Boolean);
    return addFirst(definition, first) && !(part instanceof Option || part instanceof Repetition);
  });
}

/** For each type of token, which branch it starts, counted from 1. The earlier branch wins. */
function tableOf(branches: readonly IProduction[]): number[] {
  const table: number[] = [];
  for (const [index, branch] of branches.entries()) {
    const first = new Set<TokenType>();
    addFirst((branch as Branch).definition, first);
    for (const type of first) {
      table[type.tokenTypeIdx as number] ??= index + 1;
      for (const member of type.categoryMatches ?? []) table[member] ??= index + 1;
    }
  }
  return table;
}

/** The grammar has no gates on alternatives. One that is empty comes last, and is taken when no other fits. */
export const tableLookahead: ILookaheadStrategy = {
  validate: (options) => new LLkLookaheadStrategy({ maxLookahead: 1 }).validate(options),

  buildLookaheadForAlternation({ rule, prodOccurrence }): (alternatives?: IOrAlt<unknown>[]) => number | undefined {
    let table: number[] | undefined;
    let empty: number | undefined;
    return function (this: Looking): number | undefined {
      if (!table) {
        const { definition } = find(rule as Rule & Branch, Alternation, prodOccurrence) as Branch;
        table = tableOf(definition);
        if ((definition.at(-1) as Branch).definition.length === 0) empty = definition.length - 1;
      }
      const branch = table[this.LA(1).tokenTypeIdx];
      return branch === undefined ? empty : branch - 1;
    };
  },

  buildLookaheadForOptional({ rule, prodOccurrence, prodType }): () => boolean {
    let table: number[] | undefined;
    return function (this: Looking): boolean {
      table ??= tableOf([
        find(rule as Rule & Branch, optionalKinds[prodType as keyof typeof optionalKinds], prodOccurrence) as Branch,
      ]);
      return table[this.LA(1).tokenTypeIdx] !== undefined;
    };
  },
};
