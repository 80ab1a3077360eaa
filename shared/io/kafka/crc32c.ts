const CASTAGNOLI = 0x82f63b78;

/** Eight tables of 256. Table `n` gives what a byte adds to the checksum when `n` more follow it. */
const TABLES = new Int32Array(8 * 256);
for (let entry = 0; entry < TABLES.length; entry++) {
  let crc = entry < 256 ? entry : TABLES[entry - 256];
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? CASTAGNOLI : 0);
  TABLES[entry] = crc;
}

const spread = (word: number, table: number): number =>
  TABLES[(table + 3) * 256 + (word & 255)] ^
  TABLES[(table + 2) * 256 + ((word >>> 8) & 255)] ^
  TABLES[(table + 1) * 256 + ((word >>> 16) & 255)] ^
  TABLES[table * 256 + (word >>> 24)];

/** The checksum of a record batch, eight bytes at a step. */
export function crc32c(bytes: Uint8Array): number {
  const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let crc = -1;
  let at = 0;
  for (; at + 8 <= bytes.length; at += 8) {
    crc = spread(crc ^ words.getInt32(at, true), 4) ^ spread(words.getInt32(at + 4, true), 0);
  }
  for (; at < bytes.length; at++) crc = TABLES[(crc ^ bytes[at]) & 255] ^ (crc >>> 8);
  return ~crc >>> 0;
}
