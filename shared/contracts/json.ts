import { isUtf8 } from "node:buffer";
import { NamedropError } from "./errors.ts";

const LONG_NUMBER = /[:,[]\s*-?\d{16}/;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

export type Fields = Record<string, unknown>;

export const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const isMissing = (value: unknown): boolean =>
  value == null || (typeof value === "string" && value.trim() === "");

/** A key or a column's heading without its case, spaces and punctuation. */
export const foldKey = (key: string): string =>
  key
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");

/** Reads UTF-8, without a leading byte order mark. Other bytes are refused, since a guess would change names. */
export function decodeText(bytes: Buffer): string {
  if (!isUtf8(bytes)) throw new NamedropError("BAD_JSON", "the text is not UTF-8; save or send it as UTF-8");
  const text = bytes.toString();
  return text.charCodeAt(0) === 0xfeff ? text.slice(1) : text;
}

const quoteIfUnsafe = (token: string): string =>
  /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${token}"` : token;

/** Parses JSON. An integer that a number would round, such as a 64-bit id, becomes a string of its digits. */
export function parseJson(text: string): unknown {
  try {
    const value = JSON.parse(text);
    return LONG_NUMBER.test(text) ? JSON.parse(text.replace(STRING_OR_NUMBER, quoteIfUnsafe)) : value;
  } catch (error) {
    // V8's message may quote the text, and what people wrote stays out of errors and logs.
    const position = /at position \d+$/.exec((error as Error).message);
    throw new NamedropError(
      "BAD_JSON",
      `not valid JSON${position ? ` ${position[0]}` : ""}; each line or record must be one whole object`,
    );
  }
}
