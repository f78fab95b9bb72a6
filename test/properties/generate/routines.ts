// Rules, blocks of modifiers, checklists and features, and the statements that checks share with them.
import { block, declared } from "./data.ts";
import { bare, call, formula, loop, test } from "./formulas.ts";
import { purseFor, Scope } from "./scope.ts";
import { inputType, scalarType } from "./values.ts";
import { BOOLEAN, type Field, NUMBER, TEXT, type World } from "./world.ts";

/** A name, perhaps a label, and inputs of which the first is a number. */
export function signature(world: World, stem: string): { name: string; params: Field[]; inputs: string; head: string } {
  const name = world.name(stem);
  const params = world.random.some(1, 4, (index) => ({
    name: world.name("input"),
    type: index ? inputType(world) : NUMBER,
  }));
  const label = world.random.chance(20) ? ` ${world.label()}` : "";
  const inputs = params.map((param) => declared(world, param)).join(", ");
  return { name, params, inputs, head: `${name}${label}(${inputs})` };
}

export function guard(scope: Scope, percent = 40): string {
  const { random } = scope.world;
  return random.chance(percent) ? ` ${random.pick(["when", "when", "unless"])} ${test(scope)}` : "";
}

export function binding(scope: Scope, keyword = "let"): string {
  const type = keyword === "let" ? inputType(scope.world) : scalarType(scope.world);
  const field = { name: scope.world.name("local"), type: type.kind === "optional" ? type.of : type };
  const text = `${keyword} ${field.name} = ${bare(scope, field.type, 3)}`;
  scope.names.push(field);
  return text;
}

export function modifier(scope: Scope, label = scope.world.label()): string {
  const { random, stackingTypes } = scope.world;
  const type = stackingTypes.length > 0 && random.chance(60) ? ` type ${random.pick(stackingTypes)}` : "";
  return `add ${formula(scope, NUMBER)} as ${label}${type}`;
}

/** A statement that brings in modifiers some other way than one `add`. */
export function modifiers(scope: Scope): string {
  const { random, callables } = scope.world;
  const other = random.pick(callables.filter(({ kind }) => kind === "modifiers"));
  const called = other && random.chance(60) && call(scope, other);
  if (called) return `add ${called}${guard(scope, 20)}`;
  const { head, inner } = loop(scope);
  return `${head} ${block([modifier(inner) + guard(inner)])}`;
}

/** A refusal that few inputs meet. Small rulesets have none, since one on any branch would leave no odds to compare. */
export function refusal(scope: Scope): string[] {
  const { random, small } = scope.world;
  if (small || random.chance(75)) return [];
  const rare = `${scope.names[0]?.name} is ${random.int(-4, 12)}`;
  const message = formula(scope.pure, TEXT, 1);
  return [random.chance(50) ? `refuse ${message} when ${rare}` : `require not ${rare} else ${message}`];
}

/** An `apply` line, where the scope holds features. Those that it may run are added to `features`. */
export function applied(scope: Scope, owner: string, features: string[]): string[] {
  const { world } = scope;
  const held = scope.paths().find(({ type }) => type.kind === "list" && type.of.kind === "feature");
  if (!held) return [];
  for (let left = world.random.int(1, 2); left > 0; left--) {
    const name = world.name("Feat");
    const params = world.random.some(0, 1, (): Field => ({ name: world.name("depth"), type: NUMBER }));
    const inner = scope.inside(params, 3);
    const head = params.length > 0 ? `(${params.map((param) => `${param.name}: number`)})` : "";
    const lines = [...world.random.some(0, 1, () => binding(inner)), modifier(inner) + guard(inner)];
    features.push(`feature ${name}${head} on ${owner} ${block(lines)}`);
    world.features.push({ name, params });
  }
  return [`apply ${held.name}`];
}

/** A loop that adds to a new tally. */
export function counting(scope: Scope): string {
  const { head, inner } = loop(scope);
  const name = scope.world.name("sum");
  const text = `${head} ${block([binding(inner), tally(inner, name)])}`;
  scope.names.push({ name, type: NUMBER });
  return text;
}

export function tally(scope: Scope, name: string): string {
  return `tally ${name} ${scope.world.random.pick(["+=", "+=", "-="])} ${formula(scope, NUMBER)}${guard(scope)}`;
}

export function rule(world: World): string {
  const { random } = world;
  const { name, params, head } = signature(world, "rule");
  const scope = new Scope(world, params, random.chance(40) ? purseFor(world) : undefined);
  const type = random.chance(70) ? scalarType(world) : inputType(world);
  const gives = type.kind === "optional" ? type.of : type;
  const body = random.chance(50)
    ? `= ${bare(scope, gives, 3)}`
    : block([
        ...refusal(scope),
        ...random.some(0, 2, () => (random.chance(70) ? binding(scope) : counting(scope))),
        ...random.some(0, 2, () => `gives ${formula(scope, gives)}${guard(scope, 100)}`),
        `gives ${bare(scope, gives)}`,
      ]);
  world.callables.push({
    name,
    kind: "rule",
    params,
    gives: [{ name: "", type: gives }],
    bits: scope.purse?.bits ?? 0,
  });
  return `rule ${head} ${body}`;
}

export function modifierBlock(world: World): string {
  const { random } = world;
  const { name, params, head } = signature(world, "bonus");
  const scope = new Scope(world, params, random.chance(30) ? purseFor(world) : undefined);
  const features: string[] = [];
  const lines = [
    ...random.some(0, 1, () => binding(scope)),
    ...random.some(1, 3, () => modifier(scope) + guard(scope)),
    ...random.some(0, 1, () => modifiers(scope)),
    ...applied(scope, name, features),
  ];
  const bits = scope.purse?.bits ?? 0;
  world.callables.push({ name, kind: "modifiers", params, gives: [{ name: "", type: NUMBER }], bits });
  return [`modifiers ${head} ${block(lines)}`, ...features].join("\n\n");
}

export function checklist(world: World): string {
  const { name, params, head } = signature(world, "legal");
  const scope = new Scope(world, params);
  const requirement = (where: Scope): string =>
    `require ${world.name("need")}: ${test(where)}${guard(where)} else ${formula(where, TEXT, 1)}`;
  const { head: each, inner } = loop(scope);
  const lines = [requirement(scope), `${each} ${block([requirement(inner)])}`];
  world.callables.push({ name, kind: "checklist", params, gives: [{ name: "passes", type: BOOLEAN }], bits: 0 });
  return `checklist ${head} ${block(lines)}`;
}
