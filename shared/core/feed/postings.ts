import { doubled, IntList } from "../tables/int-list.ts";

/** A posting is a document, then how often the term is in it. A facet's has the place of a sentiment there. */
export const DOC_SHIFT = 6;
export const COUNT_MASK = (1 << DOC_SHIFT) - 1;
/** By count: its weight. */
export const TF = Float64Array.from({ length: COUNT_MASK + 1 }, (_, count) => count && 1 + Math.log(count));

/** A block starts with where its list's block before starts, and where it ends itself. */
const PREVIOUS = 0;
const END = 1;
const HEADER = 2;
const MAX_BLOCK = 512;
const NO_BLOCK = 0;

/** A list's tail is its last block, the next free cell there, and that block's end. */
const BLOCK = 0;
const NEXT = 1;
const FULL = 2;
const TAIL = 3;

/** Many growing lists of numbers in one array. Each is a chain of blocks that double, since most lists are short. */
export class Postings {
  private cells: Int32Array = new Int32Array(1024);
  private used = 1;
  private readonly tails = new IntList();

  add(list: number, value: number): void {
    const tail = list * TAIL;
    while (this.tails.length < tail + TAIL) this.tails.push(NO_BLOCK);
    const tails = this.tails.items;
    if (tails[tail + NEXT] === tails[tail + FULL]) {
      const block = tails[tail + BLOCK];
      const room = block === NO_BLOCK ? 2 : Math.min(MAX_BLOCK, (tails[tail + FULL] - block - HEADER) * 2);
      const start = this.used;
      this.used += HEADER + room;
      while (this.used > this.cells.length) this.cells = doubled(this.cells);
      this.cells[start + PREVIOUS] = block;
      this.cells[start + END] = this.used;
      tails[tail + BLOCK] = start;
      tails[tail + NEXT] = start + HEADER;
      tails[tail + FULL] = this.used;
    }
    this.cells[tails[tail + NEXT]++] = value;
  }

  /** Visits a list a block at a time, the newest first. */
  eachBlock(list: number, visit: (cells: Int32Array, from: number, to: number) => void): void {
    const { cells } = this;
    let to = this.tails.items[list * TAIL + NEXT];
    for (let block = this.tails.items[list * TAIL + BLOCK]; block !== NO_BLOCK; to = cells[block + END]) {
      visit(cells, block + HEADER, to);
      block = cells[block + PREVIOUS];
    }
  }
}
