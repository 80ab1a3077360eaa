import { defineCommand } from "../command.ts";
import { CATALOG_OPTION, type CatalogOption, STORE_SETTINGS } from "../live/options.ts";

export const domainLoad = defineCommand({
  usage: "load <name|dir>",
  summary: "Give a catalog in Redis a bundled domain, or the files of a folder. catalog rollback undoes it.",
  example: "namedrop domain load ./my-domain",
  settings: STORE_SETTINGS,
  options: CATALOG_OPTION,
  async run([domain], settings, options: CatalogOption) {
    const { loadDomain } = await import("../live/load.ts");

    await loadDomain(domain, settings, options.in);
  },
});
