import { uniformInt } from "pure-rand/distribution/uniformInt";
import { mersenne } from "pure-rand/generator/mersenne";

/** Seeded choices. A case is known by its seed alone, so any failure can be had again. */
export class Random {
  private readonly source;

  constructor(seed: number) {
    this.source = mersenne(seed);
  }

  int(low: number, high: number): number {
    return uniformInt(this.source, low, high);
  }

  chance(percent: number): boolean {
    return this.int(1, 100) <= percent;
  }

  /** Undefined if there are no items. */
  pick<T>(items: readonly T[]): T {
    return items[this.int(0, Math.max(0, items.length - 1))] as T;
  }

  some<T>(low: number, high: number, make: (index: number) => T): T[] {
    return Array.from({ length: this.int(low, high) }, (_, index) => make(index));
  }

  shuffled<T>(items: readonly T[]): T[] {
    const left = [...items];
    return items.map(() => left.splice(this.int(0, left.length - 1), 1)[0] as T);
  }

  /** Tries the makers in a random order, until one has something to give. */
  first<T>(makers: readonly (() => T | undefined | false)[]): T | undefined {
    for (const make of this.shuffled(makers)) {
      const made = make();
      if (made !== undefined && made !== false) return made;
    }
    return undefined;
  }
}
