import { defineCommand } from "../command.ts";
import { note } from "../terminal.ts";

export const catalogRemove = defineCommand({
  usage: "remove <name>",
  summary: "Remove a catalog from Redis, with its earlier version and models. Its corrections stay.",
  example: "namedrop catalog remove music",
  settings: ["redisUrl", "namespace"],
  async run([name], settings) {
    const { removeCatalog } = await import("../../../shared/io/redis/catalogs.ts");
    const { withEditor } = await import("../live/editor.ts");

    await withEditor(settings, async (editor) => {
      await editor.commit((setup) => removeCatalog(setup, name));
      const last = editor.setup.catalogs.length === 1;
      note(`Removed ${name}.${last ? " It was the last: running workers keep it until another is loaded." : ""}`);
    });
  },
});
