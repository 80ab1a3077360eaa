// Annotates the batches that a pool sends it.
import { parentPort, workerData } from "node:worker_threads";
import { Annotator } from "../../../shared/core/annotate/annotator.ts";
import { unpackCatalog } from "../../../shared/core/catalog/compile.ts";
import { type DomainFiles, readDomain } from "../../../shared/core/domain/read-domain.ts";
import { unpack } from "../../../shared/core/tables/pack.ts";
import { loadUnknown } from "../../../shared/io/domain/unknown.ts";
import { printJson } from "../print/comment.ts";
import { printBatch } from "./batch.ts";
import type { Reply, ThreadSetup } from "./pool.ts";

const setup: ThreadSetup = workerData;
const catalogs = await Promise.all(
  setup.catalogs.map(async ({ name, packed, files }) => {
    const domain = readDomain(unpack(files) as DomainFiles);
    return { name, domain, compiled: await unpackCatalog(packed, domain) };
  }),
);
const annotator = new Annotator({ ...setup, unknown: await loadUnknown(setup), catalogs });

parentPort?.on("message", (json: string) => {
  annotator.unknownPages = 0;
  const bytes = printBatch(JSON.parse(json), annotator, printJson);
  parentPort?.postMessage({ bytes, unknownPages: annotator.unknownPages } satisfies Reply, [bytes.buffer]);
});
parentPort?.postMessage("ready");
