// Input checks, written out from the types. They call the evaluator's own checks, so the errors are the same.
import { StructureKind } from "ts-morph";
import type { Definition, Field, Type } from "../../../runtime/format.ts";
import { named } from "../../../runtime/link/types.ts";
import { constant, type Module, pure } from "./module.ts";
import { buildRecord } from "./records.ts";
import { block, call, enclosed, key, literal, Namer, property, reservedValues, string } from "./text.ts";
import { wordsFor } from "./types.ts";

const reserved = new Set([...reservedValues, "value", "path", "key", "run", "here", "given", "name", "record"]);
const place = [
  { name: "value", type: "unknown" },
  { name: "path", type: "string" },
  { name: "key", type: "$.Key" },
];

/** Up to this many names, comparing with each is quicker than looking one up. */
const few = 12;

function bounds(type: { min?: number; max?: number }): string[] {
  return (type.max === undefined ? (type.min === undefined ? [] : [type.min]) : [type.min, type.max]).map(literal);
}

/** Code that checks `value`, which stands at `key` in `path`. */
function read(module: Module, type: Type, value: string, path: string, key: string): string {
  const args = [value, path, key];
  if (type.kind === "number" && bounds(type).length) return call("$.readWhole", [...args, ...bounds(type)]);
  if (type.kind === "optional")
    return `${value} === undefined || ${value} === null ? undefined : ${read(module, type.of, value, path, key)}`;
  return call(readerOf(module, type), needsRun(module, type) ? [...args, "run"] : args);
}

function needsRun(module: Module, type: Type): boolean {
  if (type.kind === "optional") return needsRun(module, type.of);
  return (
    type.kind === "list" || type.kind === "map" || (type.kind === "named" && !module.program.types.find(type, "choice"))
  );
}

/** Code for a `Reader` of `type`. */
export function readerOf(module: Module, type: Type): string {
  switch (type.kind) {
    case "boolean":
      return "$.readBoolean";
    case "text":
      return "$.readText";
    case "range":
      return "$.readRange";
    case "number":
    case "optional":
      if (type.kind === "number" && !bounds(type).length) return "$.readNumber";
      return `(value, path, key${needsRun(module, type) ? ", run" : ""}) => ${read(module, type, "value", "path", "key")}`;
    case "named":
      return module.once(`read ${type.name}`, `read.${type.name}`, (name) => writeNamed(module, name, type.name));
    default:
      return module.once(`read ${JSON.stringify(type)}`, `read.${wordsFor(type)}`, (name) => {
        const [item, of] = [readerOf(module, type.of), module.types.of(type.of)];
        let code: string;
        if (type.kind === "list") code = call(`$.listReader<${of}>`, [item, ...bounds(type)]);
        else if (!type.key) code = call(`$.textMapReader<${of}>`, [item]);
        else {
          const { types } = module.program;
          const fill = type.fill === undefined ? [] : [literal(types.value(type.fill, types.reader(type.of)))];
          code = call(`$.rowMapReader<${module.types.of(named(type.key))}, ${of}>`, [
            module.rows(type.key),
            item,
            ...fill,
          ]);
        }
        module.readers.push(constant(name, undefined, `${pure} ${code}`));
      });
  }
}

function writeNamed(module: Module, name: string, typeName: string): void {
  const definition = module.program.ruleset.types[typeName] as Definition;
  const returnType = module.types.of(named(typeName));
  if (definition.kind === "choice") {
    const tests = definition.rows.map((row) => `value === ${string(row.name)}`);
    const quick = tests.length && tests.length <= few ? [`if (${either(tests, "||")}) return value;`] : [];
    const lookup = call(`${module.rows(typeName)}.read`, ["value", "path", "key", string(`a row of ${typeName}`)]);
    module.readers.push({
      kind: StructureKind.Function,
      name,
      parameters: place,
      returnType,
      statements: [...quick, `return ${lookup};`],
    });
  } else if (definition.kind === "union") {
    const cases = definition.cases.map((feature) => property(feature, readerOf(module, named(feature))));
    module.readers.push(
      constant(name, undefined, `${pure} $.unionReader<${returnType}>(${enclosed("{", cases, "}")})`),
    );
  } else {
    const feature = module.program.types.unionOf.has(typeName) ? typeName : undefined;
    writeRecordReader(module, name, returnType, definition.fields, { feature, sheet: definition.sheet && typeName });
  }
}

function either(tests: readonly string[], operator: string): string {
  const line = tests.join(` ${operator} `);
  return line.length <= 90 ? line : `\n  ${tests.join(` ${operator}\n  `)}\n`;
}

interface RecordKind {
  feature?: string | undefined;
  sheet?: string | undefined;
  /** It is all of a rule's input, and so stands at no path. */
  isInput?: true;
}

/** Declares the reader `name` of a record, a rule's inputs or the options. Gives the name of its fields' `Names`. */
export function writeRecordReader(
  module: Module,
  name: string,
  returnType: string,
  fields: readonly Field[],
  { feature, sheet, isInput }: RecordKind = {},
): string {
  const keys = [...(feature ? [{ name: "feature" }] : []), ...fields];
  const names = module.names(name, `fieldsOf.${returnType.replace("$", "")}`, keys);
  const namer = new Namer(reserved);
  const statements: string[] = [];
  if (sheet) {
    const brand = module.once(`brand ${sheet}`, `brandOf.${sheet}`, (brandName) => {
      module.data.push(
        constant(brandName, undefined, `${pure} $.brandOf(${string(module.program.ruleset.hash)}, ${string(sheet)})`),
      );
    });
    statements.push(`if ($.isValidated(value, ${brand}, run)) return value as ${returnType};`);
  }
  const here = isInput ? '""' : "here";
  if (!isInput) statements.push("const here = $.join(path, key);");
  const unknown = either(
    keys.map((field) => `name !== ${string(field.name)}`),
    "&&",
  );
  if (!keys.length) statements.push(`${names}.keysOf($.readObject(value, ${here}), ${here});`);
  else if (keys.length > few) statements.push(`const given = ${names}.keysOf($.readObject(value, ${here}), ${here});`);
  else {
    const respell = `if (${unknown}) ${block([`given = ${names}.respell(given, ${here});`, "break;"])}`;
    statements.push(`let given = $.readObject(value, ${here});`, `for (const name in given) ${block([respell])}`);
  }
  if (!isInput) statements.push(`run.take(${keys.length});`);

  const bindings: string[] = [];
  const bind = (field: string, fallback: unknown): string => {
    const local = namer.fresh(field);
    bindings.push(
      (local === field ? local : `${key(field)}: ${local}`) +
        (fallback === undefined || fallback === null ? "" : ` = ${literal(fallback)}`),
    );
    return local;
  };
  const parts = fields.map((field) => ({
    name: field.name,
    code: read(module, field.type, bind(field.name, field.default), here, string(field.name)),
    isOptional: field.type.kind === "optional",
  }));
  if (feature) {
    const own = module.names(`feature ${feature}`, `nameOf.${feature}`, [{ name: feature }], string(feature));
    parts.unshift({
      name: "feature",
      code: call(`${own}.read`, [bind("feature", feature), "here", '"feature"', string(`"${feature}"`)]),
      isOptional: false,
    });
  }
  if (bindings.length) statements.push(`const ${enclosed("{", bindings, "}")} = given;`);
  statements.push(...buildRecord(returnType, parts, "record", namer));
  const usesRun = !isInput || fields.some((field) => needsRun(module, field.type));
  module.readers.push({
    kind: StructureKind.Function,
    name,
    parameters: [...place.slice(0, isInput && 1), { name: usesRun ? "run" : "_run", type: "$.Run" }],
    returnType,
    statements,
  });
  return names;
}
