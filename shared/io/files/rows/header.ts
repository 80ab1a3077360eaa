import { parse } from "csv-parse/sync";
import { foldKey } from "../../../contracts/json.ts";

const DELIMITERS = [",", "\t", ";", "|"];
/** A table of one column has no delimiter: its commas are text. */
export const NO_DELIMITER = "\x1f";

/** The columns that a reader knows. */
export interface Columns {
  /** The field that a plain line or string fills, if one will do as a record. */
  plain?: string;
  /** The field under a heading, if it is known. */
  fieldOf(heading: string): string | undefined;
  /** Whether a table with these fields can be read. */
  suffice(fields: string[]): boolean;
  /** What a header needs, for an error message. */
  needs: string;
}

export interface Header {
  /** 0 if the table has no header. */
  line: number;
  delimiter: string;
  /** Empty for a column without a heading. */
  fields: string[];
}

export function cellsOf(line: string, delimiter: string): string[] | undefined {
  try {
    return parse(line, { delimiter, record_delimiter: "\n", ltrim: true, relax_quotes: true })[0];
  } catch {
    return undefined;
  }
}

/** Finds the header among a file's first lines: the widest that names the columns needed, so that a title is not it. */
export function findHeader(lines: string[], columns: Columns): Header | undefined {
  let best: Header | undefined;
  let widest = 0;
  for (const [at, line] of lines.entries()) {
    for (const delimiter of [NO_DELIMITER, ...DELIMITERS.filter((mark) => line.includes(mark))]) {
      const headings = (cellsOf(line, delimiter) ?? []).map((cell) => cell.trim());
      const width = headings.filter(Boolean).length;
      // Further down a list, a lone "Name" is one of the names.
      const isInList = headings.length === 1 && at > 0 && lines[at - 1].trim() !== "";
      if (width <= widest || isInList) continue;
      const fields = nameFields(headings, columns);
      if (columns.suffice(fields)) [best, widest] = [{ line: at + 1, delimiter, fields }, width];
    }
  }
  return best;
}

/** Of several headings for one field, the field's own name takes it, else the first. The others keep their heading. */
function nameFields(headings: string[], columns: Columns): string[] {
  const meanings = headings.map((heading) => columns.fieldOf(heading));
  const folded = headings.map(foldKey);
  return meanings.map((field, column) => {
    if (field === undefined) return headings[column];
    const own = folded.indexOf(foldKey(field));
    return column === (own >= 0 ? own : meanings.indexOf(field)) ? field : headings[column];
  });
}

/** Whether lines that have no header look like several columns, rather than a list. */
export function hasSeveralColumns(lines: string[]): boolean {
  const filled = lines.filter((line) => line.trim() !== "");
  return DELIMITERS.some(
    (mark) => filled.filter((line) => (cellsOf(line, mark)?.length ?? 0) > 1).length > filled.length / 2,
  );
}
