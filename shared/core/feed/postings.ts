import { doubled, IntList } from "../tables/int-list.ts";

/** A block starts with where its list's block before starts, and where it ends itself. */
const PREVIOUS = 0;
const END = 1;
const HEADER = 2;
const MAX_BLOCK = 512;
const NO_BLOCK = 0;

/** Many growing lists of numbers in one array. Each is a chain of blocks that double, since most lists are short. */
export class Postings {
  private cells: Int32Array = new Int32Array(1024);
  private used = 1;
  /** Two for each list: its last block, and the next free cell there. */
  private readonly tails = new IntList();

  add(list: number, value: number): void {
    while (this.tails.length <= list * 2 + 1) this.tails.push(NO_BLOCK);
    const tails = this.tails.items;
    const block = tails[list * 2];
    if (block === NO_BLOCK || tails[list * 2 + 1] === this.cells[block + END]) {
      const room = block === NO_BLOCK ? 2 : Math.min(MAX_BLOCK, (this.cells[block + END] - block - HEADER) * 2);
      const start = this.used;
      this.used += HEADER + room;
      while (this.used > this.cells.length) this.cells = doubled(this.cells);
      this.cells[start + PREVIOUS] = block;
      this.cells[start + END] = this.used;
      tails[list * 2] = start;
      tails[list * 2 + 1] = start + HEADER;
    }
    this.cells[tails[list * 2 + 1]++] = value;
  }

  /** Visits a list a block at a time, the newest first. */
  eachBlock(list: number, visit: (cells: Int32Array, from: number, to: number) => void): void {
    const { cells } = this;
    const tails = this.tails.items;
    for (let block = tails[list * 2], to = tails[list * 2 + 1]; block !== NO_BLOCK; to = cells[block + END]) {
      visit(cells, block + HEADER, to);
      block = cells[block + PREVIOUS];
    }
  }
}
