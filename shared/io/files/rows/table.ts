import { CsvError, parse as parseCsv } from "csv-parse/sync";
import { NamedropError } from "../../../contracts/errors.ts";
import { decodeText } from "../../../contracts/json.ts";
import type { Parse } from "../jsonl.ts";
import { failLine, type ReadOptions, splitLines } from "../lines.ts";
import { cellsOf, type Header } from "./header.ts";

/** A quote still open after so many characters is taken to be a stray one. */
const MAX_OPEN_QUOTE = 1 << 20;
/** A long number as a spreadsheet saves it. Different ids then come out the same. */
const ROUNDED = /^\d(?:[.,]\d+)?e\+\d+$/i;
const CODE_FENCE = /^```\w*$/;

interface Line {
  number: number;
  text: string;
  error?: NamedropError;
}

interface Row {
  line: number;
  cells: string[];
  error?: NamedropError;
}

function toLine(bytes: Buffer | NamedropError, number: number): Line {
  if (bytes instanceof NamedropError) return { number, text: "", error: bytes };
  try {
    return { number, text: decodeText(bytes).replace(/\r$/, "") };
  } catch (error) {
    // Its quotes still say where the row ends.
    return { number, text: bytes.toString().replace(/\r$/, ""), error: error as NamedropError };
  }
}

/**
 * Takes the whole rows off the front of `lines`. Where the quotes break the rules, that one line is read leniently or
 * refused and parsing starts again on the next, so a stray quote never swallows the rows below it.
 */
function takeRows(lines: Line[], delimiter: string, atEnd: boolean): Row[] {
  const rows: Row[] = [];
  const take = (cells: string[]): null => {
    const own = lines.splice(0, cells.join("").split("\n").length);
    rows.push({ line: own[0].number, cells, error: own.find(({ error }) => error)?.error });
    return null;
  };
  while (lines.length > 0) {
    const text = lines.map((line) => `${line.text}\n`).join("");
    try {
      parseCsv(text, { delimiter, record_delimiter: "\n", ltrim: true, relax_column_count: true, on_record: take });
      break;
    } catch (error) {
      if (!(error instanceof CsvError)) throw error;
      const open = lines.reduce((size, line) => size + line.text.length, 0);
      if (error.code === "CSV_QUOTE_NOT_CLOSED" && !atEnd && open < MAX_OPEN_QUOTE) break;
      const cells = cellsOf(lines[0].text, delimiter);
      if (!cells)
        lines[0].error ??= new NamedropError("BAD_ROW", 'a quote is not closed; inside quotes, write " as ""');
      take(cells ?? []);
    }
  }
  return rows;
}

/** The row's filled cells by field, or nothing for an empty row or a repeat of the header. */
function toRecord({ cells, error }: Row, fields: string[], headings: string[]): [string, string][] {
  if (error) throw error;
  if (headings.length > 1 && headings.every((heading, column) => heading === cells[column])) return [];
  if (cells.length === 1 && CODE_FENCE.test(cells[0])) return [];
  const filled = cells.findLastIndex((cell) => cell.trim() !== "") + 1;
  if (filled > fields.length) {
    const cause = `the row has ${filled} cells and the header ${fields.length}; quote a cell that holds the separator`;
    throw new NamedropError("BAD_ROW", cause);
  }
  return fields.flatMap((field, column) => {
    const cell = cells[column]?.trim();
    if (field === "id" && ROUNDED.test(cell)) {
      throw new NamedropError("BAD_ROW", "id: a spreadsheet has rounded it; export the column as text");
    }
    return field && cell ? [[field, cell] as [string, string]] : [];
  });
}

/** Reads the rows of CSV or TSV below the header, each as an object of its filled cells. */
export async function* readTable<T>(
  path: string,
  { line: headerLine, delimiter, fields }: Header,
  parse: Parse<T>,
  options: ReadOptions,
): AsyncGenerator<T[]> {
  const twice = fields.find((field, column) => field !== "" && fields.indexOf(field) < column);
  if (twice) failLine(new NamedropError("BAD_ROW", `two columns are called ${twice}`), path, headerLine);

  let headings: string[] = [];
  const read = (row: Row): T[] => {
    try {
      if (row.line === headerLine) headings = row.cells;
      const entries = row.line === headerLine ? [] : toRecord(row, fields, headings);
      if (entries.length === 0) return [];
      return [parse(Object.fromEntries(entries), JSON.stringify(entries.sort()), row.line)];
    } catch (error) {
      failLine(error, path, row.line, options);
      return [];
    }
  };
  const lines: Line[] = [];
  let number = 0;
  for await (const batch of splitLines(path, options)) {
    for (const bytes of batch) if (++number >= headerLine) lines.push(toLine(bytes, number));
    yield takeRows(lines, delimiter, false).flatMap(read);
  }
  yield takeRows(lines, delimiter, true).flatMap(read);
}
