import { readDomain } from "../../../shared/core/domain/read-domain.ts";
import { readWhole } from "../../../shared/io/files.ts";
import { uploadBlob } from "../../../shared/io/redis/blobs.ts";
import { type CatalogRecord, pickCatalog, putModel, rollBack } from "../../../shared/io/redis/catalogs.ts";
import type { StoreSettings } from "../../../shared/io/redis/store.ts";
import { note } from "../terminal.ts";
import { type Editor, withEditor } from "./editor.ts";

async function switchModel(
  editor: Editor,
  catalog: string | undefined,
  change: (record: CatalogRecord) => void,
): Promise<void> {
  const { name, domain } = await editor.switch(catalog, (setup) => change(pickCatalog(setup, catalog)));
  note(`The catalog ${name} now has the model ${domain.model?.version}.`);
}

export function loadModel(path: string, settings: StoreSettings, catalog?: string): Promise<void> {
  return withEditor(settings, async (editor) => {
    const [{ domain }] = pickCatalog(editor.setup, catalog).editions;
    const bytes = await readWhole(path);
    const { model } = readDomain({ ...(await editor.stored.domainFiles({ domain, model: null })), model: bytes });
    const stored = { version: `${model?.version}`, domain: domain.name, file: await uploadBlob(editor.store, [bytes]) };
    await switchModel(editor, catalog, (record) => putModel(record, stored));
  });
}

export function rollBackModel(settings: StoreSettings, catalog?: string): Promise<void> {
  return withEditor(settings, (editor) => switchModel(editor, catalog, (record) => rollBack(record, "models")));
}

export function resetModel(settings: StoreSettings, catalog?: string): Promise<void> {
  return withEditor(settings, (editor) => switchModel(editor, catalog, (record) => putModel(record, null)));
}
