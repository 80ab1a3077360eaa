/** Keeps the first `limit` of what it is offered, in the order of `compare`, without sorting all of it. */
export class Best<T> {
  private readonly limit: number;
  private readonly compare: (a: T, b: T) => number;
  private items: T[] = [];
  private last?: T;

  constructor(limit: number, compare: (a: T, b: T) => number) {
    this.limit = limit;
    this.compare = compare;
  }

  offer(item: T): void {
    if (this.last !== undefined && this.compare(item, this.last) > 0) return;
    if (this.items.push(item) < this.limit * 2) return;
    this.items = this.sorted();
    this.last = this.items[this.limit - 1];
  }

  sorted(): T[] {
    return this.items.sort(this.compare).slice(0, this.limit);
  }
}
