import { NamedropError } from "../../contracts/errors.ts";
import { isFields } from "../../contracts/json.ts";

const MAGIC = Buffer.from("namedrop");
const HEAD = MAGIC.length + 4;
const ALIGN = 8;

const READERS = {
  Int32Array: (bytes: Buffer) => new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4),
  Float32Array: (bytes: Buffer) => new Float32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4),
  Uint8Array: (bytes: Buffer) => new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length),
  Buffer: (bytes: Buffer) => bytes,
};

interface Reference {
  $array: keyof typeof READERS;
  offset: number;
  bytes: number;
}

const aligned = (size: number): number => Math.ceil(size / ALIGN) * ALIGN;

/** Writes JSON data that holds typed arrays as a header followed by the arrays' own bytes, without copying them. */
export function pack(data: object): Uint8Array[] {
  const parts: Uint8Array[] = [];
  let offset = 0;
  const refer = (array: ArrayBufferView): object => {
    const bytes = array.byteLength;
    parts.push(new Uint8Array(array.buffer, array.byteOffset, bytes), new Uint8Array(aligned(bytes) - bytes));
    const reference = { $array: array.constructor.name, offset, bytes };
    offset += aligned(bytes);
    return reference;
  };
  // A replacer would come too late: `JSON.stringify` first turns a Buffer into a list of numbers.
  const replace = (value: unknown): unknown => {
    if (ArrayBuffer.isView(value)) return refer(value);
    if (Array.isArray(value)) return value.map(replace);
    if (!isFields(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, replace(inner)]));
  };
  const json = JSON.stringify(replace(data));
  const size = Buffer.byteLength(json);
  const header = Buffer.concat([MAGIC], aligned(HEAD + size));
  header.writeUInt32LE(size, MAGIC.length);
  header.write(json, HEAD);
  return [header, ...parts];
}

export function isPacked(bytes: Uint8Array): boolean {
  return MAGIC.equals(bytes.subarray(0, MAGIC.length));
}

/** Reads what `pack` wrote. The arrays are views of `source`. */
export function unpack(source: Uint8Array): unknown {
  const own = source.byteOffset % ALIGN === 0 ? source : new Uint8Array(source);
  const bytes = Buffer.from(own.buffer, own.byteOffset, own.length);
  const cut = (start: number, size: number): Buffer => {
    if (start + size > bytes.length) throw new NamedropError("BAD_FORMAT", "the stored data is cut short");
    return bytes.subarray(start, start + size);
  };
  if (!isPacked(bytes)) throw new NamedropError("BAD_FORMAT", "the data was not written by namedrop");
  const size = cut(MAGIC.length, 4).readUInt32LE();
  const body = aligned(HEAD + size);
  try {
    return JSON.parse(cut(HEAD, size).toString(), (_key, value: Reference | null) =>
      value?.$array ? READERS[value.$array](cut(body + value.offset, value.bytes)) : value,
    );
  } catch (cause) {
    if (cause instanceof NamedropError) throw cause;
    throw new NamedropError("BAD_FORMAT", "the stored data is damaged, or was written by a newer release", { cause });
  }
}
