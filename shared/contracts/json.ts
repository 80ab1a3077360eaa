import { isUtf8 } from "node:buffer";
import { NamedropError } from "./errors.ts";

/** Reads UTF-8, without a leading byte order mark. Other bytes are refused, since a guess would change names. */
export function decodeText(bytes: Buffer): string {
  if (!isUtf8(bytes)) throw new NamedropError("BAD_JSON", "the text is not UTF-8; save or send it as UTF-8");
  const text = bytes.toString();
  return text.charCodeAt(0) === 0xfeff ? text.slice(1) : text;
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    // V8 quotes the text around the fault; what people wrote stays out of errors and logs.
    const reason = (cause as Error).message.replace(/(, (\.\.\.)?|^)".*/s, "") || "not a JSON value";
    throw new NamedropError("BAD_JSON", `not valid JSON (${reason})`);
  }
}
