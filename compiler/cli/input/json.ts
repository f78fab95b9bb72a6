import { type Node, type ParseErrorCode, parseTree, printParseErrorCode, visit } from "jsonc-parser";
import { maxDepth } from "../../../grammar/limits.ts";
import type { Source } from "../../../grammar/syntax.ts";
import { type Document, failureAt, type Path } from "./document.ts";

/** `JSON.parse` alone would keep the last of two equal keys, and can't say where a value was written. */
export function parseJson(source: Source): Document {
  const open: Set<string>[] = [];
  const begin = (offset: number): void => {
    if (open.push(new Set()) <= maxDepth) return;
    throw failureAt(source, offset, `This is nested deeper than the limit of ${maxDepth} levels.`, "limit");
  };
  const end = (): void => void open.pop();
  visit(
    source.text,
    {
      onObjectBegin: begin,
      onArrayBegin: begin,
      onObjectEnd: end,
      onArrayEnd: end,
      onObjectProperty(key: string, offset: number): void {
        const name = key.normalize();
        if (open.at(-1)?.has(name))
          throw failureAt(source, offset, `${JSON.stringify(key)} is given twice. Remove one.`);
        open.at(-1)?.add(name);
      },
      onError(code: ParseErrorCode, offset: number, length: number): void {
        const found = source.text.slice(offset, offset + Math.min(length, 20));
        const words = printParseErrorCode(code).replace(/\B[A-Z]/g, " $&");
        const isTrailing = /^[\]}]/.test(found) && source.text.slice(0, offset).trimEnd().endsWith(",");
        const cause = isTrailing
          ? `remove the comma before ${found}`
          : `${words.toLowerCase()}${found && ` at ${found}`}`;
        throw failureAt(source, offset, `This isn't valid JSON: ${cause}.`);
      },
    },
    { disallowComments: true },
  );
  return { source, value: JSON.parse(source.text), offsetOf: (path) => offsetIn(parseTree(source.text), path, 0) };
}

function offsetIn(node: Node | undefined, [step, ...rest]: Path, around: number): number {
  const part = node?.children?.find(
    (child, index) => (node.type === "array" ? index : child.children?.[0]?.value) === step,
  );
  return part ? offsetIn(part.type === "property" ? part.children?.[1] : part, rest, part.offset) : around;
}
