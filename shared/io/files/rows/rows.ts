import { NamedropError } from "../../../contracts/errors.ts";
import { describePath, peek, readChunks } from "../files.ts";
import { type Parse, readJsonLines } from "../jsonl.ts";
import { NEWLINE, type ReadOptions, readLines } from "../lines.ts";
import { type Columns, findHeader, type Header, hasSeveralColumns, NO_DELIMITER } from "./header.ts";
import { readJsonValues } from "./json-values.ts";
import { readTable } from "./table.ts";

const HEAD_BYTES = 1 << 16;
const HEAD_LINES = 20;
const RETURN = 0x0d;

const TABLE_NAME = /\.[ct]sv(?:\.gz)?$/i;
const JSON_NAME = /\.(?:jsonl?|ndjson)(?:\.gz)?$/i;

const NOT_TEXT: [signature: RegExp, cause: string][] = [
  [/^(?:504b0304|d0cf11e0)/, "a workbook or a zip archive; save the sheet as CSV UTF-8, or unpack the archive"],
  [/^(?:fffe|feff)/, "UTF-16; save it as UTF-8"],
  [/^fd377a585a00/, "an xz archive; unpack it, or give a MusicBrainz dump to `namedrop catalog import`"],
  [/^28b52ffd/, "a zstd archive; pipe it through `zstd -dc --long=31`"],
];

/** An array of objects or strings, or an object whose first line leaves it open. */
const JSON_DOCUMENT = /^(?:\[\s*(?:[{"]|\]?\s*$)|\{(?:[^\n]*[,[{])?[ \t\r]*\n\s*["\s])/;
const JSON_LINE = /^\s*\{\s*(?:["'}]|\w+:)/;

/** The start of a file as text, and its bytes without a byte order mark. */
async function openText(path: string, source: AsyncIterable<Buffer>): Promise<ReadOptions & { head: string }> {
  // What is typed or piped in is answered line by line, so this waits for one line only.
  const { head, chunks } = await peek(source, HEAD_BYTES, (bytes) => /[^\s[{\ufeff,][ \t\r]*\n/.test(bytes.toString()));
  const refusal = NOT_TEXT.find(([signature]) => signature.test(head.toString("hex", 0, 6)));
  if (refusal) throw new NamedropError("BAD_FILE", `${describePath(path)} is ${refusal[1]}`);
  const newline = head.includes(RETURN) && !head.includes(NEWLINE) ? RETURN : NEWLINE;
  const text = head.toString();
  const marked = text.startsWith("\ufeff");
  return { head: text.slice(Number(marked)), newline, chunks: marked ? skip(chunks, 3) : chunks };
}

/** The first chunk from `peek` holds the whole head. */
async function* skip(chunks: AsyncIterable<Buffer>, bytes: number): AsyncGenerator<Buffer> {
  let start = bytes;
  for await (const chunk of chunks) {
    yield chunk.subarray(start);
    start = 0;
  }
}

/** Whether every line has tabs, or the first is a row of bare headings of which one is known. */
function looksLikeTable(lines: string[], columns: Columns): boolean {
  const filled = lines.filter((line) => line.trim() !== "");
  const headings = /^\w+(?:[,;]\w+)+$/.test(lines[0]) ? lines[0].split(/[,;]/) : [];
  return (
    headings.some((heading) => columns.fieldOf(heading)) ||
    (filled.length > 1 && filled.every((line) => /\S\t+\S/.test(line)))
  );
}

/** Tells from a file's name and first lines whether it is JSON Lines, plain lines, or a table with this header. */
function shapeOf(path: string, lines: string[], columns: Columns): Header | "json" | "plain" {
  const first = lines.findIndex((line) => line.trim() !== "");
  if (first < 0 || JSON_NAME.test(path) || JSON_LINE.test(lines[first])) return "json";
  // Only a file named as a table may have a title above its header.
  const named = TABLE_NAME.test(path);
  const header = findHeader(named ? lines : lines.slice(0, first + 1), columns);
  // "like, comment, subscribe" is a comment.
  const isProse = ({ fields }: Header): boolean =>
    lines[first].includes(", ") && fields.filter((field) => columns.fieldOf(field)).length < 2;
  if (header && (named || !isProse(header))) return header;
  if (lines.some((line) => JSON_LINE.test(line))) return "json";
  if (!columns.plain || (named ? hasSeveralColumns(lines) : looksLikeTable(lines, columns))) {
    const cause = `is not JSON, and has no header row with ${columns.needs}`;
    throw new NamedropError("BAD_FILE", `${describePath(path)} ${cause}`);
  }
  return named ? { line: 0, delimiter: NO_DELIMITER, fields: [columns.plain] } : "plain";
}

/** Reads the records of a file in batches, whether it is JSON Lines, a JSON array, CSV, TSV or plain lines. */
export async function* readRows<T>(
  path: string,
  columns: Columns,
  parse: Parse<T>,
  { chunks = readChunks(path), onBadLine }: ReadOptions = {},
): AsyncGenerator<T[]> {
  const { head, ...opened } = await openText(path, chunks);
  const options = { ...opened, onBadLine };
  const { plain } = columns;
  const parsePlain: Parse<T> = (value, text, line) =>
    parse(plain && typeof value === "string" ? { [plain]: value } : value, text, line);

  if (JSON_DOCUMENT.test(head.trimStart())) return yield* readJsonValues(path, parsePlain, options);
  const shape = shapeOf(path, head.split(/\r\n?|\n/, HEAD_LINES), columns);
  if (shape === "json") return yield* readJsonLines(path, parse, options);
  if (shape !== "plain") return yield* readTable(path, shape, parse, options);
  const parseLine = (text: string, line: number): T => {
    // Read as text, a record would be passed on whole, whatever it holds.
    if (JSON_LINE.test(text)) throw new NamedropError("BAD_ROW", "a line of JSON in a file of plain text");
    return parsePlain(text, text, line);
  };
  yield* readLines(path, parseLine, options);
}
