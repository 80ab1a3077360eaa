import { defineCommand } from "../command.ts";
import { catalogReport, counted, note, progress } from "../terminal.ts";

export const catalogLoad = defineCommand({
  usage: "load <file>",
  summary: "Put a catalog into Redis, in place of the one of that name. Running workers switch to it.",
  example: "namedrop catalog load music.jsonl.gz",
  settings: ["domain", "usage", "dateOrder", "redisUrl", "namespace"],
  options: {
    "--name <name>": "the catalog's name (default: its domain's)",
    "--if-none": "do nothing if Redis holds any catalog",
  },
  async run([file], settings, options: { name?: string; ifNone?: boolean }) {
    const { packCatalog } = await import("../../../shared/core/compile.ts");
    const { openCatalogs } = await import("../../../shared/io/open-catalogs.ts");
    const { listCatalogs, saveCatalog } = await import("../../../shared/io/redis/catalogs.ts");
    const { withStore } = await import("../../../shared/io/redis/store.ts");
    const { locateDomain } = await import("../../../shared/io/stored-catalogs.ts");

    // This also fails before the long work. The upload gets a new connection, since Redis may close an idle one.
    const present = await withStore(settings, listCatalogs);
    if (options.ifNone && present.length > 0) return note("Redis holds a catalog already.");
    const [{ compiled, domain }] = await openCatalogs({ ...settings, catalog: [file] }, catalogReport);
    const catalog = {
      name: options.name || domain.name,
      version: compiled.version,
      entities: compiled.catalog.size,
      domain: { name: domain.name, location: settings.domain.map(locateDomain)[0] ?? domain.name },
    };
    const onProgress = (share: number): void => progress(`uploading: ${Math.round(share * 100)}%`);
    await withStore(settings, (store) => saveCatalog(store, catalog, packCatalog(compiled), onProgress));
    note(`Loaded ${catalog.name}, version ${catalog.version}: ${counted(catalog.entities, "entity", "entities")}.`);
  },
});
