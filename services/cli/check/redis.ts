import type { Redis } from "ioredis";
import { Annotator } from "../../../shared/core/annotate/annotator.ts";
import { loadUnknown } from "../../../shared/io/domain/unknown.ts";
import { describeMisfits, StoredCatalogs } from "../../../shared/io/live/stored-catalogs.ts";
import { listCatalogs } from "../../../shared/io/redis/catalogs.ts";
import { listRestrictions } from "../../../shared/io/redis/restrictions.ts";
import { type Store, withStore } from "../../../shared/io/redis/store.ts";
import type { WorkerSettings } from "../../worker/settings.ts";
import { counted } from "../terminal.ts";
import { attempt, type Finding, fault, type Mends, ok, tlsMends, warning } from "./finding.ts";

const MENDS: Mends = [
  ...tlsMends("redis"),
  [/sentinels/, "correct --redis-sentinels, their password, or the master's name in --redis-url"],
  [/ECONNREFUSED|ENOTFOUND|EAI_AGAIN/, "start Redis, or correct --redis-url"],
  [/WRONGPASS|NOAUTH/, "correct the user in --redis-url, or the password there or in --redis-password-file"],
  [/NOPERM/, "let the user run commands and scripts on the keys that begin with the namespace"],
  [/./, "see that --redis-url begins with rediss:// for a TLS port and redis:// for a plain one"],
];

export function checkRedis(settings: WorkerSettings): Promise<Finding[]> {
  return attempt(MENDS, () =>
    withStore(settings, async (store) => [
      ...(await store.run(checkServer)),
      ...(await attempt(MENDS, () => checkCatalogs(store, settings))),
    ]),
  );
}

async function checkServer(redis: Redis): Promise<Finding[]> {
  // Hosted Redis often has no CONFIG, and a user may be denied INFO.
  const text = await redis.info().catch((error) => (error.name === "ReplyError" ? undefined : Promise.reject(error)));
  if (!text) return [warning("Redis answers, and will not say if it is persistent or evicts", "let the user run INFO")];
  const info = Object.fromEntries(text.split("\r\n").map((line) => line.split(":")));
  const findings = [ok(`Redis ${info.redis_version} answers`)];
  if (info.cluster_enabled === "1") findings.push(fault("this is Redis Cluster", "use one Redis, or Sentinel"));
  if (info.role !== "master")
    findings.push(fault("this Redis is a replica", "give the master's address, or use --redis-sentinels"));

  if (info.aof_enabled === "1") findings.push(ok("Redis logs each change to disk"));
  else {
    const [, snapshots] = (await redis.config("GET", "save").catch(() => [])) as string[];
    const mend = "set appendonly yes";
    if (snapshots === "") findings.push(fault("Redis is not persistent: a restart loses all that it holds", mend));
    else findings.push(warning("Redis keeps no log of changes: a crash loses those since its last snapshot", mend));
  }
  if (info.aof_last_write_status === "err" || info.rdb_last_bgsave_status === "err") {
    findings.push(fault("Redis could not write to its disk", "free some space, and read Redis's log"));
  }

  if (info.maxmemory_policy === "noeviction") findings.push(ok("Redis never evicts"));
  else {
    const level = info.maxmemory === "0" ? warning : fault;
    findings.push(
      level(`Redis evicts keys at its memory limit (${info.maxmemory_policy})`, "set maxmemory-policy noeviction"),
    );
  }
  return findings;
}

/** Opens them as a worker does. */
async function checkCatalogs(store: Store, settings: WorkerSettings): Promise<Finding[]> {
  const stored = await listCatalogs(store);
  if (stored.length === 0)
    return [fault(`the namespace ${settings.namespace} has no catalog`, "run namedrop catalog load FILE")];
  const restrictions = await listRestrictions(store);
  const catalogs = await new StoredCatalogs(store, settings).open(stored);
  const unknown = await loadUnknown(settings);
  const { versions } = new Annotator({ catalogs, restrictions, threshold: settings.threshold, unknown });
  return [
    ...stored.map(({ name, entities }) =>
      ok(`the catalog ${name} opens, with ${counted(entities, "entity", "entities")}`),
    ),
    ok(`the model ${versions.model} and ${counted(restrictions.length, "restriction")} apply`),
    ...describeMisfits(catalogs, restrictions).map((misfit) => warning(misfit, "change or remove it")),
  ];
}
