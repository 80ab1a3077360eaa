import type { Entity } from "../../../shared/contracts/entity.ts";
import { NamedropError } from "../../../shared/contracts/errors.ts";
import { defineCommand, stopSignal } from "../command.ts";
import { catalogReport, counted, note } from "../terminal.ts";

/** Leaves out empty lists and objects. */
function toLine({ aliases, parents, popularity, attrs, ...required }: Entity): string {
  const filled = <T extends object>(value?: T | null): T | undefined =>
    value && Object.keys(value).length > 0 ? value : undefined;
  const optional = { aliases: filled(aliases), parents: filled(parents), popularity, attrs: filled(attrs) };
  return `${JSON.stringify({ ...required, ...optional })}\n`;
}

export const catalogImport = defineCommand({
  usage: "import <files...>",
  summary: "Turn MusicBrainz JSON dumps, or a catalog in any other form, into JSON Lines of entities.",
  example: "namedrop catalog import artist.tar.xz release-group.tar.xz release.tar.xz --output music.jsonl.gz",
  settings: ["domain", "dateOrder"],
  options: { "-o, --output <file>": "the file to write, gzipped if it ends in .gz (default: standard output)" },
  async run(files, settings, { output }: { output?: string }) {
    const { gzipSync } = await import("node:zlib");
    const { importCatalog } = await import("../../../shared/io/catalogs/import-catalog.ts");
    const { checkNotInput, replaceFile, write } = await import("../../../shared/io/files/files.ts");

    if (output) for (const file of files) await checkNotInput(output, file);
    // Stopping in good order removes the temporary files.
    const signal = stopSignal();
    const types = new Map<string, number>();
    async function* texts(): AsyncGenerator<string> {
      for await (const entities of importCatalog(files, settings, { ...catalogReport, signal })) {
        for (const { type } of entities) types.set(type, (types.get(type) ?? 0) + 1);
        yield entities.map(toLine).join("");
      }
      if (types.size === 0) throw new NamedropError("BAD_ENTITY", "the files hold no entities");
    }
    async function* zipped(): AsyncGenerator<Buffer> {
      for await (const text of texts()) yield gzipSync(text);
    }
    try {
      if (output) await replaceFile(output, /\.gz$/i.test(output) ? zipped() : texts());
      else for await (const text of texts()) await write(process.stdout, text);
    } catch (error) {
      throw signal.aborted ? new NamedropError("BAD_FILE", "the import was stopped") : error;
    }
    note(
      `Wrote ${[...types]
        .sort()
        .map(([type, count]) => counted(count, type))
        .join(", ")}.`,
    );
  },
});
