import { block } from "./data.ts";
import { call, dice, formula, loop, test } from "./formulas.ts";
import { applied, binding, counting, guard, modifier, modifiers, refusal, signature, tally } from "./routines.ts";
import { NUMBERS, purseFor, Scope } from "./scope.ts";
import { BOOLEAN, type Callable, type Field, NUMBER, type RowSet, type Type, type World } from "./world.ts";

const number = (name: string): Field => ({ name, type: NUMBER });

/** One check, written stage by stage: what it works out first, its dice and modifiers, its outcomes, and its offers. */
class Check {
  readonly lines: string[] = [];
  readonly features: string[] = [];
  readonly self: Callable & { labels: string[] };
  readonly head: string;
  private readonly world: World;
  private readonly scope: Scope;
  private readonly earlier: Callable[];
  /** The named rolls, each with whether it is a pool with no modifiers. An unnamed roll has the empty name. */
  private readonly rolls = new Map<string, boolean>();
  /** The offers, which are yes or no values once they have all been asked. */
  private readonly answered: Field[] = [];
  private tiers: RowSet | undefined;
  private rerolls = false;

  constructor(world: World) {
    const { name, params, inputs, head } = signature(world, "check");
    const { random } = world;
    const purse = purseFor(world);
    this.world = world;
    this.scope = new Scope(world, params, purse);
    this.earlier = world.callables.filter(({ kind, pays }) => kind === "check" && !pays);
    this.self = { name, kind: "check", params, inputs, gives: [], bits: 0, labels: [] };

    this.lines.push(...refusal(this.scope));
    // A caller may fill any input from dice, which only a sheet can take to a `hide`.
    const sheets = params.filter(({ type }) => type.kind === "sheet");
    if (random.chance(20)) this.lines.push(`hide from Player${guard(new Scope(world, sheets).pure, 70)}`);
    const continues = random.chance(50) && this.continueFrom();
    for (let left = random.int(0, 2); left > 0; left--) this.prepare();
    if (!continues) this.roll();
    this.modify();
    if (continues) this.rejudge();
    else this.judge();
    this.conclude();

    this.self.bits = Math.max(1, purse.bits);
    this.head = this.tiers ? `${head} gives ${this.tiers.name}` : head;
  }

  private continueFrom(): boolean {
    const lead = this.world.random.pick(this.earlier.filter(({ plain }) => plain));
    const called = lead && call(this.scope.pure.inside([]), { ...lead, bits: 0 });
    if (!called || !this.scope.spend(lead.bits)) return false;
    const name = this.world.name("lead");
    this.lines.push(`let ${name} = ${called}`, `continue from ${name}`);
    this.scope.names.push(number(`${name}.total`), number(`${name}.natural`));
    this.self.outcomes = lead.outcomes;
    return true;
  }

  private prepare(): void {
    const { world, scope, lines } = this;
    const { random } = world;
    const callEarlier = (where: Scope): { text: string; callee: Callable } | undefined => {
      const callee = random.pick(this.earlier);
      const text = callee && call(where, callee);
      const without = callee?.asks && random.chance(40) ? ` without ${random.pick(["offers", ...callee.asks])}` : "";
      return text ? { text: text + without, callee } : undefined;
    };
    const bindCall = (where: Scope, into: string[]): void => {
      const called = callEarlier(where);
      if (!called) return;
      const name = world.name("sub");
      into.push(`let ${name} = ${called.text}`);
      where.names.push(...called.callee.gives.map((field) => ({ ...field, name: `${name}.${field.name}` })));
      where.names.push(...this.outcomeTests(`${name}.outcome`, called.callee.outcomes));
    };
    const newTally = (): string => {
      const name = world.name("sum");
      this.self.gives.push(number(name));
      return name;
    };

    random.pick([
      () => lines.push(binding(scope)),
      () => bindCall(scope, lines),
      () => {
        const { head, inner } = loop(scope);
        const called = callEarlier(inner);
        if (!called) return;
        const [aid, each, help] = [world.name("aid"), world.name("each"), world.name("help")];
        const fields = called.callee.gives.map((field) => ({ ...field, name: `${each}.${field.name}` }));
        const reads = new Scope(world, [...fields, ...this.outcomeTests(`${each}.outcome`, called.callee.outcomes)]);
        lines.push(`let ${aid} = ${called.text} ${head}`);
        lines.push(
          `let ${help} = sum(${formula(reads, NUMBER, 1)} for each ${each} in ${aid} where ${test(reads, 0)})`,
        );
        scope.names.push(number(help));
      },
      () => {
        lines.push(counting(scope));
        this.self.gives.push(scope.names.at(-1) as Field);
      },
      () => {
        const [passes, name] = [newTally(), newTally()];
        const most = random.int(1, world.small ? 2 : 5);
        const inner = scope.inside([number(passes), number(name)], most);
        const body = [`tally ${passes} += 1`];
        bindCall(inner, body);
        lines.push(
          `repeat until ${passes} >= ${most} or ${name} > ${random.int(0, 6)} ${block([...body, tally(inner, name)])}`,
        );
        scope.names.push(number(passes), number(name));
      },
      () => {
        const name = world.name("pick");
        const set = random.pick(world.sets);
        lines.push(
          `ask ${name} ${world.label()}: one of [${set.rows.join(", ")}] to GM reveals default ${set.rows[0]}`,
        );
        this.decision(name, set.rows);
        scope.names.push({ name, type: { kind: "row", set } });
      },
    ])();
  }

  private roll(): void {
    const { world, scope } = this;
    const { random } = world;
    // A reroll may draw again whatever is rolled from here on.
    this.rerolls = random.chance(40);
    const drawing = scope.inside([], this.rerolls ? 2 : 1);
    for (const name of random.chance(75) ? [""] : [world.name("pool"), world.name("pool")]) {
      const rolled = dice(drawing) ?? dice(drawing) ?? (drawing.spend(1) ? "d2" : undefined);
      const chosen = rolled && random.chance(15) && `if ${test(scope.pure)} then ${rolled} else ${random.int(1, 6)}`;
      this.lines.push(`roll ${name && `${name} = `}${chosen || (rolled ?? random.int(1, 6))}`);
      this.rolls.set(name, !chosen && /^\d*d\d+$/.test(rolled ?? ""));
      scope.names.push(number(name || "natural"), { name: name ? `${name}.kept` : "kept", type: NUMBERS });
    }
  }

  private modify(): void {
    const { world, lines } = this;
    const scope = this.scope.inside([], this.rerolls ? 2 : 1);
    // What follows from the dice must be worked out again after a reroll.
    for (const keyword of world.random.some(0, 2, () => world.random.pick(["let", "result"]))) {
      const pure = scope.pure;
      lines.push(binding(pure, keyword));
      const field = pure.names.at(-1) as Field;
      for (const each of [scope, this.scope]) each.names.push(field);
      if (keyword === "result") this.self.gives.push(field);
    }
    for (let left = world.random.int(1, 3); left > 0; left--) {
      const label = world.label();
      this.self.labels.push(label);
      lines.push(modifier(scope, label) + guard(scope));
    }
    if (world.random.chance(50)) lines.push(modifiers(scope));
    lines.push(...applied(scope, this.self.name, this.features));
  }

  private judge(): void {
    const { world, scope, lines, self } = this;
    const { random } = world;
    const ownTotal = random.chance(20);
    if (ownTotal) lines.push(`total = ${formula(scope.pure, NUMBER)} + modifiers`);
    const judged = [number("total")];
    if (random.chance(70)) {
      lines.push(`against ${formula(scope.pure, NUMBER, 1)}${random.chance(20) ? " or under" : ""}`);
      judged.push(number("margin"));
    }
    scope.names.push(...judged);
    self.gives.push(...judged);
    if (random.chance(15)) return;

    this.tiers = random.chance(30) ? world.sets.find(({ keyword }) => keyword === "tiers") : undefined;
    const outcomes = this.tiers?.rows ?? random.some(2, 4, () => world.name("Outcome"));
    for (const [index, name] of outcomes.entries()) {
      const why = random.chance(20) ? ` as ${world.label()}` : "";
      const when = `when ${this.reachable(index)}`;
      lines.push(`outcome ${name}${why} ${index < outcomes.length - 1 ? when : "otherwise"}`);
    }
    if (this.tiers && random.chance(70)) {
      lines.push(`shift ${random.pick(["up", "down", "up by 2"])} as ${world.label()}${guard(scope.pure, 100)}`);
    }
    self.outcomes = outcomes;
    self.plain = !ownTotal && this.rolls.has("") && !this.tiers;
    scope.names.push(...this.outcomeTests("outcome", outcomes));
    if (this.rerolls) this.offer(this.reroll());
    for (let left = random.int(0, 2); left > 0; left--) this.offer();
  }

  /** An outcome's test. An input of 100 or more picks the outcome by itself, so that none is out of reach. */
  private reachable(index: number): string {
    const { pure } = this.scope;
    const input = this.self.params[0]?.name;
    const usual = `total ${this.world.random.pick([">=", "is"])} ${formula(pure, NUMBER, 1)} or ${test(pure)}`;
    return `(${usual}) and ${input} < 100 or ${input} is ${100 + index}`;
  }

  private rejudge(): void {
    const { world, scope, self } = this;
    scope.names.push(number("total"));
    self.gives.push(number("total"));
    if (world.random.chance(50)) {
      const name = world.name("Outcome");
      this.lines.push(`outcome ${name} when ${this.reachable(0)}`);
      self.outcomes = [name, ...(self.outcomes ?? [])];
    }
    self.plain = true;
    if (world.random.chance(40)) this.offer();
  }

  private reroll(): string {
    const { random } = this.world;
    const [name, plain] = random.pick([...this.rolls]);
    if (plain && random.chance(50)) return `reroll ${name} where it ${random.pick(["< 2", "in 1..2", "is not 2"])}`;
    return `reroll ${random.chance(50) ? name : [...this.rolls.keys()].join(", ")}`.trim();
  }

  private offer(action?: string): void {
    const { world, scope, self } = this;
    const { random } = world;
    const name = world.name("offer");
    const purse = scope.paths().find(({ name, type }) => {
      const [owner, field, more] = name.split(".");
      const held = self.params.find((param) => param.name === owner)?.type;
      return (
        type.kind === "number" && !more && held?.kind === "sheet" && held.sheet.fields.some((f) => f.name === field)
      );
    });
    // One place can't be both paid from and set.
    const isSet = /[13579]$/.test(purse?.name ?? "");
    const times = !action && random.chance(20) ? 2 : 1;
    const then =
      action ??
      random.first([
        () => modifier(scope.inside([], times)),
        () => `outcome ${random.pick(self.outcomes ?? [])}`,
        () => `total = ${formula(scope.pure, NUMBER, 1)}`,
        () => purse && isSet && `set ${purse.name} = ${formula(scope.pure, purse.type, 1)}`,
      ]);
    const cost = random.chance(50)
      ? ` costs ${random.int(1, 2)} Luck${purse && !isSet && random.chance(60) ? ` from ${purse.name}` : ""}`
      : "";
    self.pays ||= cost.includes(" from ") || then?.startsWith("set ");
    const head = `offer ${name} ${world.label()} to ${random.pick(["Player", "GM"])}${cost}`;
    const when = random.chance(60) ? `\n  when ${test(scope.pure)}` : "";
    this.lines.push(`${head}${times > 1 ? " up to 2 times" : ""} reveals${when}\n  then ${then}`);
    this.decision(name, [true, true, false]);
    this.answered.push({ name, type: BOOLEAN });
  }

  private conclude(): void {
    const { world, scope, lines, self } = this;
    const { random } = world;
    scope.names.push(...this.answered);
    for (let left = random.int(0, 2); left > 0; left--) {
      const when = guard(scope, 25);
      lines.push(binding(scope, "result") + when);
      const field = scope.names.pop() as Field;
      const type: Type = when ? { kind: "optional", of: field.type } : field.type;
      scope.names.push({ ...field, type });
      self.gives.push({ ...field, type });
    }
    const effects = world.sets.find(({ keyword }) => keyword === "effects");
    if (effects && random.chance(25)) {
      const name = world.name("bought");
      const budget = `${world.small ? "3 + " : ""}min(4, abs(${formula(scope.pure, NUMBER, 1)}))`;
      lines.push(`spend ${budget} on ${effects.name} as ${name} to Player reveals`);
      this.decision(effects.name, [[], ...effects.rows.slice(0, 2).map((row) => [row])]);
    }
    if (lines[0]?.startsWith("hide") && random.chance(50)) lines.push(`show total to Player${guard(scope.pure)}`);
  }

  private decision(name: string, answers: unknown[]): void {
    this.world.decisions.push({ name, answers });
    this.self.asks = [...(this.self.asks ?? []), name];
  }

  private outcomeTests(read: string, outcomes: readonly string[] = []): Field[] {
    return outcomes.slice(0, 2).map((name) => ({ name: `(${read} is ${name})`, type: BOOLEAN }));
  }
}

export function check(world: World): string {
  const { self, head, lines, features } = new Check(world);
  world.callables.push(self);
  return [`check ${head} ${block(lines)}`, ...features].join("\n\n");
}
