import { defineCommand } from "../command.ts";
import { note, table } from "../terminal.ts";

export const catalogList = defineCommand({
  usage: "list",
  summary: "List the catalogs in Redis.",
  example: "namedrop catalog list",
  settings: ["redisUrl", "namespace"],
  async run(_, settings) {
    const { listCatalogs } = await import("../../../shared/io/redis/catalogs.ts");
    const { withStore } = await import("../../../shared/io/redis/store.ts");

    const catalogs = await withStore(settings, listCatalogs);
    if (catalogs.length === 0) return note("There is no catalog. Load one with: namedrop catalog load FILE");
    const rows = catalogs.map(({ name, version, entities, domain, loadedAt }) => [
      name,
      version,
      String(entities),
      domain.location,
      loadedAt,
    ]);
    console.log(table([["name", "version", "entities", "domain", "loaded"], ...rows]));
  },
});
