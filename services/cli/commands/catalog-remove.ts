import { defineCommand } from "../command.ts";
import { note } from "../terminal.ts";

export const catalogRemove = defineCommand({
  usage: "remove <name>",
  summary: "Remove a catalog from Redis.",
  example: "namedrop catalog remove music",
  settings: ["redisUrl", "namespace"],
  async run([name], settings) {
    const { listCatalogs, removeCatalog } = await import("../../../shared/io/redis/catalogs.ts");
    const { withStore } = await import("../../../shared/io/redis/store.ts");

    await withStore(settings, async (store) => {
      await removeCatalog(store, name);
      const last = (await listCatalogs(store)).length === 0;
      note(`Removed ${name}.${last ? " It was the last: running workers keep it until another is loaded." : ""}`);
    });
  },
});
