import { defineCommand } from "../command.ts";
import { note, table } from "../terminal.ts";

export const catalogList = defineCommand({
  usage: "list",
  summary: "List the catalogs in Redis.",
  example: "namedrop catalog list",
  settings: ["redisUrl", "namespace"],
  async run(_, settings) {
    const { inUse } = await import("../../../shared/io/redis/catalogs.ts");
    const { readSetup } = await import("../../../shared/io/redis/setup.ts");
    const { withStore } = await import("../../../shared/io/redis/store.ts");

    const setup = await withStore(settings, readSetup);
    if (setup.catalogs.length === 0) return note("There is no catalog. Load one with: namedrop catalog load FILE");
    const rows = setup.catalogs.map((record) => {
      const { name, version, entities, corrections, domain, lineup, loadedAt } = inUse(setup, record);
      return [
        name,
        version,
        String(entities),
        String(corrections.length),
        domain.files ? `${domain.name} (stored)` : domain.name,
        lineup.models.map((model) => model.version ?? "(the domain's)").join(", "),
        loadedAt,
        record.editions[1]?.version ?? "",
      ];
    });
    console.log(
      table([["name", "version", "entities", "corrections", "domain", "model", "loaded", "previous"], ...rows]),
    );
  },
});
