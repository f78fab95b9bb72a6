// The way in to a rule: check the input, do the working, and add a check's receipt.
import { type FunctionDeclarationStructure, StructureKind } from "ts-morph";
import type { Rule, Type } from "../../../runtime/format.ts";
import { FunctionWriter } from "./functions.ts";
import type { Module } from "./module.ts";
import { writeRecordReader } from "./readers.ts";
import { buildRecord, objectOf, type Part } from "./records.ts";
import { call, capitalised, enclosed, key, member, string } from "./text.ts";
import { writesIn } from "./usage.ts";

/** Where a check's fields are always there, its result is one literal, which is quicker than adding to an object. */
function withReceipt(rule: Rule, parts: readonly Part[]): string {
  const receipt = [
    ["dice", "run.dice"],
    ...["decisions", "spent", "changed"].map((name) => [name, `run.${name} ?? $.none`]),
    ["call", `run.call(${string(rule.name)})`],
  ].map(([name, code]) => ({ name, code, isOptional: false }) as Part);
  return `return run.end(${objectOf([...parts, ...receipt])});`;
}

const ending = (rule: Rule, value: string): string =>
  rule.kind === "check" ? `return run.receipt(${string(rule.name)}, { ...${value} });` : `return run.end(${value});`;

/** The working of a rule that others call stands apart, and is called here too. */
function callTo(module: Module, rule: Rule, checked: string): string[] {
  const { type } = module.program.functions(rule.name).definition;
  const value = call(module.function(rule.name), ["run", ...rule.inputs.map(({ name }) => member("checked", name))]);
  const start = `${rule.inputs.length ? "const checked = " : ""}${checked};`;
  const fields = rule.kind === "check" ? module.program.types.definition(type, "record").fields : undefined;
  if (!fields || fields.some((field) => field.type.kind === "optional")) return [start, ending(rule, value)];
  const parts = fields.map(({ name }) => ({ name, code: member("value", name), isOptional: false }));
  return [start, `const value = ${value};`, withReceipt(rule, parts)];
}

function workingOf(module: Module, rule: Rule, checked: string): string[] {
  const writer = new FunctionWriter(module, rule.name);
  const { expressions } = writer;
  const bindings = writer.parameters().flatMap(({ name, isRead }, index) => {
    const input = rule.inputs[index]?.name as string;
    return isRead ? [name === input ? name : `${key(input)}: ${name}`] : [];
  });
  const statements = writer.statements((result) => {
    if (rule.kind !== "check" || typeof result !== "object" || result.op !== "record")
      return [ending(rule, rule.kind === "check" ? expressions.receiver(result) : expressions.write(result))];
    const parts = expressions.parts(result);
    if (!parts.some((part) => part.isOptional)) return [withReceipt(rule, parts)];
    const finish = (record: string): string => `return run.receipt(${string(rule.name)}, ${record});`;
    return buildRecord(
      module.types.of(result.type),
      parts,
      expressions.namer.fresh("result"),
      expressions.namer,
      finish,
    );
  });
  const declaration = bindings.length ? `const ${enclosed("{", bindings, "}")} = ` : "";
  return [`${declaration}${checked};`, ...statements];
}

export function writeEntry(module: Module, rule: Rule, name: string, returnType: string): FunctionDeclarationStructure {
  const type = module.fresh(`${capitalised(rule.name)}Arguments`);
  const read = module.fresh(`read.${rule.name}Input`);
  module.types.declareRecord(type, rule.inputs);
  writeRecordReader(module, read, type, rule.inputs, { isInput: true });
  const { definition, params } = module.program.functions(rule.name);
  const isApart =
    module.program.called.has(rule.name) ||
    writesIn(definition.body).some((local) => definition.params.includes(local)) ||
    params.some((param, index) => module.types.of(param.type) !== module.types.of(rule.inputs[index]?.type as Type));
  const checked = `run.begin(${read}(input, run))`;
  return {
    kind: StructureKind.Function,
    name,
    parameters: [
      { name: "setup", type: '$Run["setup"]' },
      { name: "input", type: "unknown", initializer: "{}" },
      { name: "how", type: "$.How", hasQuestionToken: true },
    ],
    returnType,
    statements: ["const run = new $.Run(setup, how);", ...(isApart ? callTo : workingOf)(module, rule, checked)].join(
      "\n",
    ),
  };
}
