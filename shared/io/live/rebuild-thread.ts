import { parentPort, workerData } from "node:worker_threads";
import { packCatalog, unpackCatalog } from "../../core/catalog/compile.ts";
import { type DomainFiles, readDomain } from "../../core/domain/read-domain.ts";
import { unpack } from "../../core/tables/pack.ts";
import type { RebuildJob } from "./rebuild.ts";

const { catalog, domain }: RebuildJob = workerData;
const compiled = await unpackCatalog(catalog, readDomain(unpack(domain) as DomainFiles));
// A small Buffer shares its memory with others, and so cannot be handed over.
const bytes = new Uint8Array(Buffer.concat(packCatalog(compiled)));
parentPort?.postMessage(bytes, [bytes.buffer]);
