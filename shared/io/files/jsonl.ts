import { parseJson } from "../../contracts/json.ts";
import { type ReadOptions, readLines } from "./lines.ts";

/** Makes something of a file's record, given its value, its text and the number of its first line. */
export type Parse<T> = (value: unknown, text: string, line: number) => T;

export function readJsonLines<T>(path: string, parse: Parse<T>, options?: ReadOptions): AsyncGenerator<T[]> {
  return readLines(path, (text, line) => parse(parseJson(text), text, line), options);
}

/** Reads a whole file of JSON Lines. The first bad line is an error. */
export async function readAllJsonLines<T>(path: string, parse: (value: unknown) => T): Promise<T[]> {
  const batches: T[][] = [];
  for await (const batch of readJsonLines(path, (value) => parse(value))) batches.push(batch);
  return batches.flat();
}
