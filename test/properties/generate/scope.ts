import { type Field, listOf, NUMBER, TEXT, type Type, type World } from "./world.ts";

/** What one rule has rolled so far, counted so that small rulesets stay small. */
export interface Purse {
  bits: number;
  limit: number;
}

/** The names that a formula may read, and whether it may roll. */
export class Scope {
  readonly world: World;
  readonly names: Field[];
  /** Absent where the formula must be pure. */
  readonly purse: Purse | undefined;
  /** The most times that the formula may be worked out in one run. */
  readonly times: number;

  constructor(world: World, names: readonly Field[] = [], purse?: Purse, times = 1) {
    this.world = world;
    this.names = [...names];
    this.purse = purse;
    this.times = times;
  }

  get pure(): Scope {
    return new Scope(this.world, this.names);
  }

  /** A scope inside this one, which runs up to `times` times. */
  inside(names: readonly Field[], times = 1): Scope {
    const outer = this.names.filter(({ name }) => !names.some((inner) => inner.name === name));
    return new Scope(this.world, [...outer, ...names], this.purse, this.times * times);
  }

  /** Takes dice out of the purse, if they fit. */
  spend(bits: number): boolean {
    if (bits === 0) return true;
    if (!this.purse || this.purse.bits + bits * this.times > this.purse.limit) return false;
    this.purse.bits += bits * this.times;
    return true;
  }

  /** Every name, and every path through the fields and cells of one. */
  paths(): Field[] {
    const within = ({ name, type }: Field): Field[] => [
      { name, type },
      ...members(type).flatMap((member) => within({ name: name + member.name, type: member.type })),
    ];
    return [...this.world.globals, ...this.names].flatMap(within);
  }
}

function members(type: Type): Field[] {
  const dotted = (fields: readonly Field[]): Field[] => fields.map((field) => ({ ...field, name: `.${field.name}` }));
  if (type.kind === "row") return dotted(type.set.columns);
  if (type.kind === "sheet") return dotted([...type.sheet.fields, ...type.sheet.derived]);
  return type.kind === "per" && type.set ? [{ name: `.${type.set.rows[0]}`, type: type.of }] : [];
}

/** A purse for one rule. A small rule's dice can fall in at most 1,024 ways. */
export function purseFor(world: World): Purse {
  return { bits: 0, limit: world.small ? 10 : 400 };
}

/** The types that a loop may run over. */
export function memberType(world: World): Type {
  const rows = world.sets.map((set): Type => ({ kind: "row", set }));
  const sheets = world.sheets.map((sheet): Type => ({ kind: "sheet", sheet }));
  return world.random.pick([NUMBER, NUMBER, NUMBER, TEXT, ...rows, ...sheets]);
}

export const NUMBERS = listOf(NUMBER);
