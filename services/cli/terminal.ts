import type { NamedropError } from "../../shared/contracts/errors.ts";

/** The exit status when some lines were bad and the rest were processed. */
const SOME_LINES_BAD = 2;
const CLEAR_LINE = "\r\x1b[K";

let progressShown = false;
let progressAt = performance.now();

/** Shows as text the characters that would steer a terminal or reorder its lines. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, (character) =>
    character === "\r" ? "" : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Writes a line to standard error. */
export function note(message: string): void {
  endProgress();
  process.stderr.write(`${printable(message)}\n`);
}

/** Shows how far long work has come: in place on a terminal, else as a line every two seconds. */
export function progress(message: string): void {
  const { isTTY, columns } = process.stderr;
  if (performance.now() - progressAt < (isTTY ? 200 : 2000)) return;
  progressAt = performance.now();
  progressShown = isTTY;
  process.stderr.write(isTTY ? CLEAR_LINE + printable(message).slice(1 - (columns || 80)) : `${printable(message)}\n`);
}

export function endProgress(): void {
  if (progressShown) process.stderr.write(CLEAR_LINE);
  progressShown = false;
}

export const catalogReport = { progress, warn: (message: string): void => note(`warning: ${message}`) };

export function noteError({ code, message }: NamedropError): void {
  note(`error: ${message} [${code}]`);
}

/** Reports a bad line of a file, and makes the exit status say that there was one. */
export function noteBadLine(error: NamedropError): void {
  noteError(error);
  process.exitCode = SOME_LINES_BAD;
}

export function noteIfTyping(files: string[]): void {
  if (files.length === 0 && process.stdin.isTTY) note("Type a comment a line, and end with Ctrl-D.");
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/** Lines up rows of cells in columns. */
export function table(rows: string[][]): string {
  const cells = rows.map((row) => row.map(printable));
  const widths = cells[0].map((_, column) => Math.max(...cells.map((row) => row[column].length)));
  const line = (row: string[]): string => row.map((cell, column) => cell.padEnd(widths[column])).join("  ");
  return cells.map((row) => line(row).trimEnd()).join("\n");
}
