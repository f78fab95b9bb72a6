import fnv from "fnv-plus";
import type { Ruleset } from "../../runtime/format.ts";

function undocumented<Part extends { doc?: string }>(part: Part): Part {
  return part.doc === undefined ? part : { ...part, doc: undefined };
}

/** The hash covers all that decides a result, and leaves out docs and examples, so that editing those strands no saved roll. */
export function hashed(ruleset: Ruleset): Ruleset {
  const { types, options, constants, decisions, rules, functions } = ruleset;
  const meaning = [
    Object.entries(types).map(([name, type]) => [
      name,
      type.kind === "union"
        ? type
        : undocumented(type.kind === "record" ? { ...type, fields: type.fields.map(undocumented) } : type),
    ]),
    options.map(undocumented),
    Object.entries(decisions).map(([key, decision]) => [key, undocumented(decision)]),
    rules.map((rule) => undocumented({ ...rule, inputs: rule.inputs.map(undocumented) })),
    constants,
    functions,
  ];
  return { ...ruleset, hash: String(fnv.fast1a64utf(JSON.stringify(meaning))) };
}
