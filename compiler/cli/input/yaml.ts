import { Composer, CST, isMap, isNode, isScalar, isSeq, Lexer, Parser, visit } from "yaml";
import type { Source } from "../../../grammar/syntax.ts";
import { type Document, failureAt, givenTwice, MAX_DEPTH, type Path, sameStep, tooDeep } from "./document.ts";

const MAX_ALIASES = 100;
/** Parsing YAML can take hundreds of times its size in memory. */
const MAX_YAML_BYTES = 1024 * 1024;

export function parseYaml(source: Source): Document {
  if (Buffer.byteLength(source.text) > MAX_YAML_BYTES) {
    throw failureAt(source, 0, "This is larger than the limit of 1 MB for YAML. Save it as JSON.", "limit");
  }
  // The library's own test for equal keys takes time quadratic in their number.
  const composer = new Composer({ uniqueKeys: false, stringKeys: true, merge: true });
  const [document, second] = composer.compose(tokensOf(source), true, source.text.length);
  if (!document || second) throw failureAt(source, second?.range[0] ?? 0, "Give one document only.");
  const [problem] = [...document.errors, ...document.warnings];
  if (problem) throw failureAt(source, problem.pos[0], `This isn't valid YAML. ${problem.message}.`);

  let aliases = 0;
  visit(document, {
    Alias(_, alias, ancestors): void {
      const offset = startOf(alias);
      if (++aliases > MAX_ALIASES) throw failureAt(source, offset, `The limit is ${MAX_ALIASES} aliases.`, "limit");
      const target = alias.resolve(document);
      if (!target) throw failureAt(source, offset, `Nothing above this is marked &${alias.source}.`);
      if (ancestors.includes(target)) throw failureAt(source, offset, `*${alias.source} is inside itself.`);
    },
    Map(_, map): void {
      const names = new Set<string>();
      for (const { key } of map.items) {
        const name = keyText(key).normalize();
        if (names.has(name)) throw givenTwice(source, startOf(key), name);
        names.add(name);
      }
    },
  });

  try {
    const value: unknown = document.toJS({ maxAliasCount: MAX_ALIASES + 1 });
    return { source, value, offsetOf: (path) => offsetIn(document.contents, path, startOf(document.contents)) };
  } catch (error) {
    if (!(error instanceof ReferenceError)) throw failureAt(source, 0, `${(error as Error).message}.`);
    throw failureAt(source, 0, `Aliases within aliases come to more than the limit of ${MAX_ALIASES}.`, "limit");
  }
}

/** The parser is fed by hand, to stop as soon as it is too deep. */
function* tokensOf(source: Source): Generator<CST.Token> {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(source.text)) {
    yield* parser.next(lexeme);
    // The stack starts with the document.
    const excess = parser.stack[MAX_DEPTH + 1];
    if (CST.isCollection(excess)) throw tooDeep(source, excess.offset);
  }
  yield* parser.end();
}

function startOf(node: unknown): number {
  return (isNode(node) && node.range?.[0]) || 0;
}

function keyText(key: unknown): string {
  return isScalar(key) ? (key.source ?? String(key.value)) : "";
}

function offsetIn(node: unknown, [step, ...rest]: Path, around: number): number {
  const pair = isMap(node) ? node.items.find(({ key }) => sameStep(keyText(key), step)) : undefined;
  if (pair) return offsetIn(pair.value, rest, startOf(pair.key));
  const item = isSeq(node) && typeof step === "number" ? node.items[step] : undefined;
  return item ? offsetIn(item, rest, startOf(item)) : around;
}
