import { hash } from 'node:crypto';

/** Chance that is the same for the same name, on every machine and in every run. */
export class Dice {
  private state: number;

  constructor(name: string) {
    this.state = parseInt(hash('sha256', name).slice(0, 8), 16);
  }

  /** From 0 up to 1. A linear congruential step, of which only the high bits matter here. */
  fraction(): number {
    this.state = (Math.imul(this.state, 1_664_525) + 1_013_904_223) >>> 0;
    return this.state / 2 ** 32;
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  below(limit: number): number {
    return Math.floor(this.fraction() * limit);
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)] as Item;
  }

  weighted<Key extends string>(weights: Partial<Record<Key, number>>): Key {
    const entries = Object.entries(weights) as [Key, number][];
    let left = this.fraction() * entries.reduce((total, [, weight]) => total + weight, 0);
    return (entries.find(([, weight]) => (left -= weight) < 0) ?? this.pick(entries))[0];
  }

  /** How many independent events happen where `mean` are expected. */
  count(mean: number): number {
    let count = 0;
    for (let left = mean; (left += Math.log(1 - this.fraction())) > 0;) count++;
    return count;
  }
}
