import { defineCommand } from "../command.ts";
import { catalogReport, counted, note } from "../terminal.ts";

export const catalogCompile = defineCommand({
  usage: "compile <file> <output>",
  summary: "Write a catalog in a form that opens at once. Whatever takes a catalog takes either form.",
  example: "namedrop catalog compile music.jsonl.gz music.catalog",
  settings: ["domain", "usage", "dateOrder"],
  async run([file, output], settings) {
    const { packCatalog } = await import("../../../shared/core/catalog/compile.ts");
    const { checkNotInput, replaceFile } = await import("../../../shared/io/files/files.ts");
    const { openCatalogs } = await import("../../../shared/io/catalogs/open-catalogs.ts");

    await checkNotInput(output, file);
    const [{ compiled }] = await openCatalogs({ ...settings, catalog: [file] }, catalogReport);
    await replaceFile(output, packCatalog(compiled));
    note(`Wrote ${output}, version ${compiled.version}: ${counted(compiled.catalog.size, "entity", "entities")}.`);
  },
});
