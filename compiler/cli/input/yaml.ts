import { isMap, isNode, isScalar, isSeq, parseDocument, visit } from "yaml";
import type { Source } from "../../../grammar/syntax.ts";
import { type Document, failureAt, givenTwice, MAX_DEPTH, type Path, sameStep, tooDeep } from "./document.ts";

const MAX_ALIASES = 100;

export function parseYaml(source: Source): Document {
  // The library's own test for equal keys takes time quadratic in their number.
  const document = parseDocument(source.text, {
    uniqueKeys: false,
    stringKeys: true,
    merge: true,
    prettyErrors: false,
  });
  const [problem] = [...document.errors, ...document.warnings];
  if (problem?.code === "RESOURCE_EXHAUSTION") throw tooDeep(source, problem.pos[0]);
  if (problem) {
    const reason = problem.code === "MULTIPLE_DOCS" ? "Give one document only" : problem.message;
    throw failureAt(source, problem.pos[0], `This isn't valid YAML. ${reason}.`);
  }

  let aliases = 0;
  visit(document, {
    Alias(_, alias, ancestors): void {
      const offset = startOf(alias);
      if (++aliases > MAX_ALIASES) throw failureAt(source, offset, `The limit is ${MAX_ALIASES} aliases.`, "limit");
      const target = alias.resolve(document);
      if (!target) throw failureAt(source, offset, `Nothing above this is marked &${alias.source}.`);
      if (ancestors.includes(target)) throw failureAt(source, offset, `*${alias.source} is inside itself.`);
    },
    Collection(_, collection, ancestors): void {
      if (ancestors.filter(isNode).length >= MAX_DEPTH) throw tooDeep(source, startOf(collection));
      if (!isMap(collection)) return;
      const names = new Set<string>();
      for (const { key } of collection.items) {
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
