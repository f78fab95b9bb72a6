import { block, declared, grid } from "./data.ts";
import { bare } from "./formulas.ts";
import { guard, modifier } from "./routines.ts";
import { Scope } from "./scope.ts";
import { literal, scalarType } from "./values.ts";
import type { World } from "./world.ts";

/** Up to one amendment of each kind, to the ruleset that `world` describes. */
export function amendments(world: World): string[] {
  const { random } = world;
  // A formula in a variant calls nothing, so that it can't make a cycle.
  const callables = world.callables.splice(0);
  const makers: (() => string | undefined)[] = [
    () => {
      const option = random.pick(world.options);
      return option && `set ${option.name} = ${literal(world, option.type)}`;
    },
    () => {
      const { name, rows, columns } = random.pick(world.sets);
      const column = random.pick(columns);
      return column && `set ${name}.${random.pick(rows)}.${column.name} = ${literal(world, column.type)}`;
    },
    () => {
      const rule = random.pick(callables.filter(({ kind }) => kind === "rule"));
      const type = rule?.gives[0]?.type;
      return type && `set ${rule.name} = ${bare(new Scope(world, rule.params), type)}`;
    },
    () => {
      const sheet = random.pick(world.sheets);
      const field = { name: world.name("field"), type: scalarType(world), hasDefault: false };
      let line: string;
      do line = declared(world, field);
      while (!field.hasDefault);
      return sheet && `extend ${sheet.name} ${block([line])}`;
    },
    () => {
      const check = random.pick(callables.filter(({ labels }) => labels?.length));
      if (!check) return undefined;
      const scope = new Scope(world, check.params);
      const added = (): string => modifier(scope) + guard(scope);
      const edits = (check.labels ?? []).map((label) =>
        random.pick([`replace ${label} with`, `before ${label}`, `after ${label}`]),
      );
      const lines = edits.map((edit) => `${edit} ${added()}`);
      return `change ${check.name} ${block(lines.length > 1 && random.chance(30) ? lines.with(0, `remove ${check.labels?.[0]}`) : lines)}`;
    },
    () => {
      const { name, rows } = random.pick(world.sets);
      const type = scalarType(world);
      return `extend ${name}\n${grid([["name", world.name("column")], ...rows.map((row) => [row, literal(world, type)])])}`;
    },
  ];
  const made = makers.flatMap((make) => (random.chance(70) ? (make() ?? []) : []));

  // Last, because the lines above use the old name, as the inputs go on doing.
  const set = random.pick(world.sets);
  if (made.length === 0 || random.chance(20))
    made.push(`rename ${set.name}.${random.pick(set.rows)} to ${world.name("Row")}`);
  world.callables.push(...callables);
  return made;
}
