import { NamedropError } from "../../../shared/contracts/errors.ts";
import type { Setup } from "../../../shared/io/redis/setup.ts";
import { defineCommand } from "../command.ts";
import { STORE_SETTINGS } from "../live/options.ts";
import { counted, note } from "../terminal.ts";

const isEmpty = ({ catalogs, restrictions, corrections }: Setup): boolean =>
  catalogs.length + restrictions.length + corrections.length === 0;

const describe = ({ catalogs, restrictions, corrections }: Setup): string =>
  `${counted(catalogs.length, "catalog")}, ${counted(restrictions.length, "restriction")} and ${counted(corrections.length, "correction")}`;

export const exportSetup = defineCommand({
  usage: "export <file>",
  summary: "Write a namespace's catalogs, models, corrections and all else but its counts to one file.",
  example: "namedrop export backup.gz",
  settings: STORE_SETTINGS,
  async run([path], settings) {
    const { Readable } = await import("node:stream");
    const { createGzip } = await import("node:zlib");
    const { replaceFile } = await import("../../../shared/io/files/files.ts");
    const { packSetup } = await import("../../../shared/io/redis/export.ts");
    const { withEditor } = await import("../live/editor.ts");

    await withEditor(settings, async ({ store, setup }) => {
      // A nightly export must not put nothing in place of the last good one.
      if (setup.catalogs.length === 0) {
        throw new NamedropError(
          "NO_CATALOG",
          `the namespace ${settings.namespace} has no catalog; ${path} is as it was`,
        );
      }
      // gzip also gives the file a checksum.
      await replaceFile(path, Readable.from(await packSetup(store, setup)).pipe(createGzip({ level: 1 })));
      note(`Wrote ${describe(setup)} to ${path}.`);
    });
  },
});

export const importSetup = defineCommand({
  usage: "import <file>",
  summary: "Put what namedrop export wrote into a namespace.",
  example: "namedrop import backup.gz --namespace trial",
  settings: STORE_SETTINGS,
  options: { "--replace": "drop what the namespace holds, except its counts" },
  async run([path], settings, options: { replace?: boolean }) {
    const { readWhole } = await import("../../../shared/io/files/files.ts");
    const { unpackSetup } = await import("../../../shared/io/redis/export.ts");
    const { dropErased } = await import("../../../shared/core/compete/erase.ts");
    const { RedisBook } = await import("../../../shared/io/redis/book.ts");
    const { RedisLedger } = await import("../../../shared/io/redis/ledger.ts");
    const { listCarried, writeCarried } = await import("../../../shared/io/redis/carried.ts");
    const { withEditor } = await import("../live/editor.ts");

    const checkRoom = (present: Setup, others: string[] = []): void => {
      const held = isEmpty(present) ? others.join(", ") : describe(present);
      if (options.replace || !held) return;
      const cause = `the namespace ${settings.namespace} holds ${held}; give --replace, or another --namespace`;
      throw new NamedropError("NOT_EMPTY", cause);
    };
    const bytes = await readWhole(path);
    await withEditor(settings, async (editor) => {
      checkRoom(editor.setup, await listCarried(editor.store));
      const { setup: imported, carried } = await unpackSetup(editor.store, bytes);
      const replace = (setup: Setup): void => {
        checkRoom(setup);
        Object.assign(setup, imported);
      };
      for (const { name } of imported.catalogs) await editor.preview(name, replace);
      await editor.commit(replace);
      await writeCarried(editor.store, carried);
      const book = new RedisBook(editor.store);
      await book.touch();
      await book.use((each) => dropErased(each, new RedisLedger(editor.store)));
      note(`Imported ${describe(imported)}.`);
    });
  },
});
