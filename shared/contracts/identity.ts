import { isUtf8 } from "node:buffer";

/** What makes two records the same comment. */
export interface Identity {
  source?: string;
  id: string;
}

/** The Kafka key of an identity: `["source","id"]`, or the bare id when there is no source. No two share one. */
export function keyOf({ source, id }: Identity): string {
  return source === undefined && !id.startsWith("[") ? id : JSON.stringify([source ?? null, id]);
}

/** The identity that a record's key names. A key that `keyOf` did not write is an id, in hexadecimal if not text. */
export function identityOf(key: Buffer): Identity {
  const text = key.toString(isUtf8(key) ? "utf8" : "hex");
  return (text.startsWith("[") && readPair(text)) || { id: text };
}

function readPair(text: string): Identity | undefined {
  try {
    const [source, id, ...rest] = JSON.parse(text);
    const valid = (source === null || typeof source === "string") && typeof id === "string" && rest.length === 0;
    return valid ? { source: source ?? undefined, id } : undefined;
  } catch {
    return undefined;
  }
}
