// Small checks that lean on what the odds engine merges or skips: lists, caps, tallies, repeats and failures.
import { Random } from "../../properties/generate/random.ts";

/** A check `tangle(n, dc, xs)`, with the results `a`, `b` and `c`. */
export function tangle(seed: number): string {
  const random = new Random(seed);
  const one = (...makers: (() => string)[]) => random.pick(makers)();
  const small = () => String(random.int(0, 4));
  const die = () => random.pick(["d2", "d2", "d3", "d[-1,2]", "(d2 - 1)"]);
  const numbers = ["n", "dc"];
  const lists = ["xs"];
  let names = 0;

  const within = (name: string, make: () => string) => {
    numbers.push(name);
    const text = make();
    numbers.pop();
    return text;
  };
  const recent = (some: string[]) => some[Math.max(...random.some(3, 3, () => random.int(0, some.length - 1)))];
  const test = (depth: number): string =>
    one(
      () => `${number(depth)} ${random.pick(["<", "<=", ">", ">=", "is", "is not"])} ${small()}`,
      () => `${number(depth)} ${random.pick(["<", ">=", "is"])} ${number(depth)}`,
      () => `${small()} ${random.pick(["<", "<=", ">", ">="])} ${number(depth)}`,
      () => (depth > 0 ? `(${test(depth - 1)} ${random.pick(["and", "or"])} ${test(depth - 1)})` : `${number(0)} > 1`),
      () => (depth > 0 ? each(depth, (item) => `${random.pick(["any", "all"])}(${item} > ${number(0)}`) : "n > 1"),
      () => `${number(depth)} in ${list(depth - 1)}`,
    );
  const each = (depth: number, start: (item: string) => string) => {
    const item = `x${++names}`;
    const source = list(depth - 1);
    return within(item, () => `${start(item)} for each ${item} in ${source}${filter(depth)})`);
  };
  const filter = (depth: number) => (random.chance(40) ? ` where ${test(depth - 1)}` : "");
  const list = (depth: number): string =>
    depth <= 0 || random.chance(55)
      ? recent(lists)
      : one(
          () => each(depth, () => `(${number(depth - 1)}`),
          () => `(${list(depth - 1)} + ${random.pick([`[${number(0)}]`, list(0)])})`,
          () => `(if ${test(0)} then ${list(depth - 1)} else ${list(0)})`,
          () => `(all ${random.pick(["highest", "lowest"])} of ${list(depth - 1)} by min(it, ${number(0)}))`,
        );
  const filled = (depth: number) => (random.chance(75) ? `(${list(depth)} + [1, 0])` : list(depth));
  const number = (depth: number): string =>
    depth <= 0
      ? recent(numbers)
      : one(
          () => recent(numbers),
          () => `(${number(depth - 1)} ${random.pick(["+", "+", "-", "*"])} ${number(depth - 1)})`,
          () => `(${number(0)} + ${number(0)} + ${number(depth - 1)})`,
          () => `${random.pick(["min", "max"])}(${small()}, ${number(depth - 1)})`,
          () => `(if ${test(depth - 1)} then ${number(depth - 1)} else ${number(0)})`,
          () => `${random.pick(["sum", "count"])}(${list(depth)})`,
          () => `count(${list(depth - 1)} where it >= ${random.pick([small(), number(depth - 1)])})`,
          () => each(depth, () => `sum(${random.pick([small(), number(depth - 1), `abs(${number(0)})`])}`),
          () => `${random.pick(["highest", "lowest", "first"])}(${filled(depth)})`,
          () => `${filled(depth)}[${random.pick(["1", "2", "2", "n"])}]`,
          () => `(if ${number(0)} > 0 then floor(6 / ${random.pick(["2", number(0)])}) else 0)`,
          () => `tell(${list(depth - 1)}, ${number(0)})`,
        );

  const guard = () => (random.chance(50) ? ` when ${test(1)}` : "");
  const named = (some: string[], write: (name: string) => string) => {
    const name = `v${++names}`;
    const text = write(name);
    some.push(name);
    return text;
  };
  const tally = (name: string) =>
    `tally ${name} += ${random.pick(["1", "1", "d2", "d2", die(), number(0)])}${random.pick(["", " when d2 is 1", " when d2 is 1", guard()])}`;
  const collect = () => {
    const member = within("x", () =>
      one(
        () => `${die()} + ${number(1)}`,
        () => `part(${number(0)}, x).${random.pick(["total", "extra"])}`,
      ),
    );
    return named(lists, (name) => `let ${name} = ${member} for each x in xs`);
  };
  const statement = () =>
    one(
      () => named(numbers, (name) => `let ${name} = ${die()} + ${random.pick([small(), number(1)])}`),
      () => named(numbers, (name) => `let ${name} = if ${test(1)} then ${die()} else ${number(1)}`),
      () => named(numbers, (name) => `let ${name} = ${number(2)}`),
      collect,
      () => named(numbers, (name) => `for each y in xs { ${within("y", () => tally(name))} }`),
      () => named(numbers, (name) => `repeat until ${name} >= ${random.pick(["1", "2", "n"])} { ${tally(name)} }`),
      () => {
        const other = `w${++names}`;
        const until = (name: string) => `${name} >= 2${random.pick(["", ` or ${other} >= 2`, ` and ${other} >= 1`])}`;
        const text = named(numbers, (name) => `repeat until ${until(name)} {\n${tally(name)}\n${tally(other)}\n}`);
        numbers.push(other);
        return text;
      },
      () => (random.chance(30) ? `refuse "No." when ${number(2)} is ${random.int(3, 9)}` : ""),
    );

  const lines: string[] = [];
  if (random.chance(50)) lines.push(collect());
  else {
    lines.push(`roll ${random.pick(["2d3", "3d2", "(n)d3", "3d3kh2", "3d2dl1", "2d3ro1"])}`);
    numbers.push("natural");
    lists.push("kept");
  }
  lines.push(...random.some(1, 3, statement), `result a = ${number(3)}`, `result b = ${test(2)}`);
  lines.push(`result c = ${random.pick([number(2), list(2)])}${guard()}`);
  return `
rule tell(some: list of number, least: number) = count(some where it > least)

check part(bonus: number, dc: number) {
  roll d2
  add bonus as "Bonus"
  result extra = if total > dc + 1 then d2 else 0
}

check tangle(n: number, dc: number, xs: list of number) {
${lines.join("\n")}
}`;
}
