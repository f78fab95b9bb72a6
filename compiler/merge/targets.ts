import type { Span } from "../../grammar/syntax.ts";
import type { Analysis, Meaning } from "../analysis.ts";
import type { Target } from "./merger.ts";

/** Amendments are gone before checking, so editors learn of their names here, from what those point at. */
export function indexTargets(
  { references, unknowns }: Pick<Analysis, "references" | "unknowns">,
  targets: readonly Target[],
): void {
  if (targets.length === 0) return;
  const declared = new Map<Span, Meaning>(references.map(({ span, meaning }) => [span, meaning]));
  for (const { span, found, choices } of targets) {
    const meaning = found && declared.get(found);
    if (meaning) references.push({ span, meaning });
    if (choices)
      unknowns.push({ span, candidates: choices.map((name) => ({ kind: "variable", name })), fitting: choices.length });
  }
}
