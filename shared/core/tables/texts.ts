import { deflateRawSync, inflateRawSync } from "node:zlib";
import { Memo } from "./memo.ts";
import { reviseBytes, reviseStrings } from "./revise.ts";
import { type Strings, stringAt } from "./strings.ts";

const BLOCK_ROWS = 64;
const KEPT_STRINGS = 50_000;
/** A block is small, and so is the state that zlib must set up for each. */
const ZLIB = { windowBits: 12, memLevel: 5, chunkSize: 2048 };

/** Strings that may be deflated. Then each item is a block of rows, as a JSON array; one of empty rows has no bytes. */
export interface Texts extends Strings {
  deflated?: boolean;
}

function deflateBlock(rows: string[]): Buffer {
  return rows.some(Boolean) ? deflateRawSync(JSON.stringify(rows), ZLIB) : Buffer.alloc(0);
}

function inflateBlock({ starts, bytes }: Strings, block: number): string[] {
  if (!(starts[block] < starts[block + 1])) return [];
  return JSON.parse(inflateRawSync(bytes.subarray(starts[block], starts[block + 1]), ZLIB).toString());
}

/** Ids and names shrink to well under half their size, and take some microseconds to read. */
export function deflateTexts(texts: Texts): Texts {
  if (texts.deflated) return texts;
  const count = texts.starts.length - 1;
  const starts = new Int32Array(Math.ceil(count / BLOCK_ROWS) + 1);
  const blocks: Buffer[] = [];
  for (let first = 0; first < count; first += BLOCK_ROWS) {
    const rows: string[] = [];
    for (let row = first; row < Math.min(first + BLOCK_ROWS, count); row++) rows.push(stringAt(texts, row));
    const block = deflateBlock(rows);
    starts[blocks.length + 1] = starts[blocks.length] + block.length;
    blocks.push(block);
  }
  return { starts, bytes: Buffer.concat(blocks), deflated: true };
}

/** Reads rows. Deflated ones are quick in order, or when asked for again. */
export function textReader(texts: Texts): (row: number) => string {
  const { starts, deflated } = texts;
  if (!deflated) return (row) => (starts[row] === starts[row + 1] ? "" : stringAt(texts, row));
  let block = -1;
  let rows: string[] = [];
  const blockOf = (row: number): number => Math.floor(row / BLOCK_ROWS);
  const known = new Memo(KEPT_STRINGS, (row: number) => {
    block = blockOf(row);
    rows = inflateBlock(texts, block);
    return rows[row % BLOCK_ROWS] ?? "";
  });
  return (row) => (blockOf(row) === block ? (rows[row % BLOCK_ROWS] ?? "") : known.get(row));
}

/** A copy with some rows changed or added. */
export function reviseTexts(texts: Texts, changes: Map<number, string>): Texts {
  if (!texts.deflated || changes.size === 0) return reviseStrings(texts, changes);
  const blocks = new Map<number, string[]>();
  for (const [row, text] of changes) {
    const block = Math.floor(row / BLOCK_ROWS);
    const rows = blocks.get(block) ?? inflateBlock(texts, block);
    rows[row % BLOCK_ROWS] = text.toWellFormed();
    blocks.set(block, rows);
  }
  const deflated = new Map(Array.from(blocks, ([block, rows]) => [block, deflateBlock(rows)]));
  return { ...reviseBytes(texts, deflated), deflated: true };
}
