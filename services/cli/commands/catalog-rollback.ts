import { defineCommand } from "../command.ts";
import { CATALOG_OPTION, type CatalogOption, STORE_SETTINGS } from "../live/options.ts";
import { note } from "../terminal.ts";

export const catalogRollback = defineCommand({
  usage: "rollback",
  summary: "Go back to the catalog and domain that were in use before the last load. Corrections stay.",
  example: "namedrop catalog rollback",
  settings: STORE_SETTINGS,
  options: CATALOG_OPTION,
  async run(_, settings, options: CatalogOption) {
    const { pickCatalog, rollBack } = await import("../../../shared/io/redis/catalogs.ts");
    const { withEditor } = await import("../live/editor.ts");
    const { describeCatalog } = await import("../live/load.ts");

    const catalog = await withEditor(settings, (editor) =>
      editor.switch(options.in, (setup) => rollBack(pickCatalog(setup, options.in))),
    );
    note(`Went back to ${describeCatalog(catalog)}.`);
  },
});
