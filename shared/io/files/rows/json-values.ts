import { NamedropError } from "../../../contracts/errors.ts";
import { decodeText, parseJson } from "../../../contracts/json.ts";
import { readChunks } from "../files.ts";
import type { Parse } from "../jsonl.ts";
import { failLine, NEWLINE, Pieces, type ReadOptions } from "../lines.ts";

const [QUOTE, BACKSLASH, COMMA, COLON, SPACE] = Buffer.from('"\\,: ');
const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from("[]{}");

interface Value {
  line: number;
  bytes: Buffer | NamedropError;
}

/**
 * Cuts JSON into the elements of its outer arrays, and the objects outside any. It only counts brackets, so that each
 * value is parsed alone and a bad one spoils no other.
 */
class Splitter {
  line = 1;
  private inList = false;
  private column = 0;
  private readonly value = new Pieces();
  /** The line on which the value in hand began, or 0. */
  private began = 0;
  /** The column at which it began, if it is an object, or 0. */
  private margin = 0;
  /** Its last byte outside strings and white space. */
  private previous = 0;
  private depth = 0;
  private inString = false;
  private escaped = false;

  get isOpen(): boolean {
    return this.inList || this.depth > 0;
  }

  split(chunk: Buffer): Value[] {
    const values: Value[] = [];
    let start = 0;
    for (let at = 0; at < chunk.length; at++) {
      const byte = chunk[at];
      if (byte === NEWLINE) this.line++;
      this.column = byte === NEWLINE ? 0 : this.column + 1;
      if (this.inString) {
        // No string holds a line break, so a missing quote ends with its line.
        this.inString = byte !== NEWLINE && (this.escaped || byte !== QUOTE);
        this.escaped = !this.escaped && byte === BACKSLASH;
      } else if (this.depth === 0 && (byte === COMMA || byte === NEWLINE || byte === CLOSE_LIST)) {
        values.push(...this.end(chunk.subarray(start, at)));
        if (byte === CLOSE_LIST) this.inList = false;
      } else if (byte === OPEN_LIST && !this.inList && this.began === 0) {
        this.inList = true;
      } else if (byte > SPACE) {
        if (byte === OPEN_OBJECT && this.isCutShort()) values.push(...this.end(chunk.subarray(start, at)));
        if (this.began === 0) {
          [this.began, start] = [this.line, at];
          this.margin = byte === OPEN_OBJECT ? this.column : 0;
        }
        this.previous = byte;
        if (byte === QUOTE) this.inString = true;
        else if (byte === OPEN_LIST || byte === OPEN_OBJECT) this.depth++;
        else if (this.depth > 0 && (byte === CLOSE_LIST || byte === CLOSE_OBJECT) && --this.depth === 0) {
          values.push(...this.end(chunk.subarray(start, at + 1)));
        }
      }
    }
    if (this.began > 0) this.value.add(chunk.subarray(start));
    return values;
  }

  end(last?: Buffer): Value[] {
    const line = this.began;
    this.began = this.depth = 0;
    return line > 0 ? [{ line, bytes: this.value.finish(last) }] : [];
  }

  /** Whether an object that opens here is the next record: it is no field's value, and is not indented as a part. */
  private isCutShort(): boolean {
    return this.depth === 1 && this.previous !== COLON && this.column <= this.margin;
  }
}

/** Reads a JSON array, or objects that span lines, one value at a time. */
export async function* readJsonValues<T>(path: string, parse: Parse<T>, options: ReadOptions): AsyncGenerator<T[]> {
  const read = ({ line, bytes }: Value): T[] => {
    try {
      if (bytes instanceof NamedropError) throw bytes;
      const text = decodeText(bytes);
      return [
        parse(
          parseJson(text),
          text
            .split("\n")
            .map((part) => part.trim())
            .join(""),
          line,
        ),
      ];
    } catch (error) {
      failLine(error, path, line, options);
      return [];
    }
  };
  const splitter = new Splitter();
  for await (const chunk of options.chunks ?? readChunks(path)) yield splitter.split(chunk).flatMap(read);
  const { isOpen } = splitter;
  const rest = splitter.end();
  if (isOpen) {
    const cause = "the JSON never closes, so nothing from here on was read: the file is cut short, or lacks a bracket";
    failLine(new NamedropError("BAD_JSON", cause), path, rest[0]?.line ?? splitter.line, options);
  } else yield rest.flatMap(read);
}
