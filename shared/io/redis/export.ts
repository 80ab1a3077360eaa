import { NamedropError } from "../../contracts/errors.ts";
import { parseJson } from "../../contracts/json.ts";
import { validate } from "../../contracts/validate.ts";
import { isPacked, pack, unpack } from "../../core/tables/pack.ts";
import { fetchBlob, uploadBlob } from "./blobs.ts";
import { type Carried, readCarried } from "./carried.ts";
import { blobsOf, type Setup, setupSchema } from "./setup.ts";
import type { Store } from "./store.ts";

const EXPORT_FORMAT = 1;

interface Export {
  exportFormat: number;
  /** As JSON, since it holds users' attributes, which `unpack` must not read. */
  setup: string;
  /** By id. */
  blobs: Record<string, Buffer>;
  carried: Carried;
}

/** The parts of a file that holds a setup, every blob that it names, and the carried hashes. */
export async function packSetup(store: Store, setup: Setup): Promise<Uint8Array[]> {
  const carried = await readCarried(store);
  const content: Export = { exportFormat: EXPORT_FORMAT, setup: JSON.stringify(setup), blobs: {}, carried };
  for (const blob of blobsOf(setup)) content.blobs[blob.id] ??= await fetchBlob(store, blob);
  return pack(content);
}

/** Uploads the blobs of such a file, and returns the rest, which is not yet in use. */
export async function unpackSetup(store: Store, bytes: Buffer): Promise<{ setup: Setup; carried: Carried }> {
  const { exportFormat, setup: json, blobs, carried } = (isPacked(bytes) ? unpack(bytes) : {}) as Export;
  if (exportFormat === undefined) {
    throw new NamedropError(
      "BAD_FORMAT",
      "the file is not from namedrop export; for a catalog, see namedrop catalog load",
    );
  }
  if (exportFormat !== EXPORT_FORMAT) {
    throw new NamedropError(
      "BAD_FORMAT",
      `the file has format ${exportFormat} and this release reads ${EXPORT_FORMAT}: upgrade`,
    );
  }
  const setup = validate(setupSchema, parseJson(json), "BAD_FORMAT");
  const named = blobsOf(setup);
  for (const id of new Set(named.map((blob) => blob.id))) {
    if (!Buffer.isBuffer(blobs[id])) throw new NamedropError("BAD_FORMAT", "a part of the file is missing");
    // Under a new id, since the old one may be in use, and an upload expires.
    const uploaded = await uploadBlob(store, [blobs[id]]);
    for (const blob of named) if (blob.id === id) Object.assign(blob, uploaded);
  }
  return { setup, carried };
}
