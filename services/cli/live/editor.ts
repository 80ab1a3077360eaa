import { type Correction, describeCorrection } from "../../../shared/core/catalog/edit/correction.ts";
import type { OpenCatalog } from "../../../shared/io/catalogs/open-catalogs.ts";
import { storeCorrections } from "../../../shared/io/live/correcting.ts";
import { Editor } from "../../../shared/io/live/editor.ts";
import { StoredCatalogs } from "../../../shared/io/live/stored-catalogs.ts";
import { readSetup } from "../../../shared/io/redis/setup.ts";
import { type StoreSettings, withStore } from "../../../shared/io/redis/store.ts";
import { catalogReport, counted, note } from "../terminal.ts";
import type { CorrectionOptions } from "./options.ts";

export function withEditor<T>(settings: StoreSettings, work: (editor: Editor) => Promise<T>): Promise<T> {
  return withStore(settings, async (store) =>
    work(new Editor(store, await readSetup(store), new StoredCatalogs(store), catalogReport.warn)),
  );
}

/** Stores the correction that `write` makes for a catalog, unless it would have no effect. */
export function correct(
  settings: StoreSettings,
  options: CorrectionOptions,
  write: (catalog: OpenCatalog) => Correction,
): Promise<void> {
  return withEditor(settings, async (editor) => {
    const before = await editor.open(options.in);
    const change = write(before);
    const { number, after } = await storeCorrections(editor, before.name, [change], options.note);
    const owned = before.compiled.catalog.entities.length - after.compiled.catalog.entities.length - 1;
    const further = owned > 0 ? `, with ${counted(owned, "entity", "entities")} that it owns` : "";
    note(`Correction ${number}: ${describeCorrection(change)}${further}.`);
  });
}
