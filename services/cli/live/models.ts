import { basename } from "node:path";
import { z } from "zod";
import { NamedropError } from "../../../shared/contracts/errors.ts";
import { addSeat, describeShares } from "../../../shared/core/compete/lineup.ts";
import { readModelFile } from "../../../shared/core/domain/read-domain.ts";
import { readWhole } from "../../../shared/io/files/files.ts";
import { changeModels } from "../../../shared/io/live/change-models.ts";
import { type Blob, uploadBlob } from "../../../shared/io/redis/blobs.ts";
import { editLineup, soleModel } from "../../../shared/io/redis/lineups.ts";
import type { CatalogRecord, StoredLineup } from "../../../shared/io/redis/setup.ts";
import { type StoreSettings, withStore } from "../../../shared/io/redis/store.ts";
import { note } from "../terminal.ts";
import type { CatalogOption } from "./options.ts";

export interface ModelOptions extends CatalogOption {
  name?: string;
  share?: string;
  shadow?: boolean;
}

export function readPercent(text: string, least: number): number {
  const percent = z
    .int()
    .min(least)
    .max(100)
    .safeParse(Number(/^\s*(\d+)\s*%?\s*$/.exec(text)?.[1]));
  if (percent.success) return percent.data;
  throw new NamedropError("BAD_SETTING", `expected a whole percentage from ${least} to 100, such as 20`);
}

export async function switchModels(
  settings: StoreSettings,
  options: CatalogOption,
  change: (record: CatalogRecord) => void,
): Promise<void> {
  const lineup = await withStore(settings, (store) => changeModels(store, options.in, change));
  note(`The models are now: ${describeShares(lineup)}${lineup.pinned ? `; ${lineup.pinned} is pinned` : ""}.`);
}

export function editModels(
  settings: StoreSettings,
  options: CatalogOption,
  cause: string,
  edit: (lineup: StoredLineup) => void,
): Promise<void> {
  return switchModels(settings, options, (record) => editLineup(record, cause, edit));
}

async function upload(
  path: string,
  settings: StoreSettings,
  options: ModelOptions,
): Promise<{ name: string; version: string; file: Blob }> {
  const name = options.name?.trim() ?? basename(path).replace(/(?:\.json)?(?:\.gz)?$/i, "");
  if (!/^\P{C}{1,100}$/u.test(name)) throw new NamedropError("BAD_SETTING", "--name: expected 1 to 100 characters");
  const bytes = await readWhole(path);
  const { version } = readModelFile(bytes);
  return { name, version, file: await withStore(settings, (store) => uploadBlob(store, [bytes])) };
}

export async function loadModel(path: string, settings: StoreSettings, options: ModelOptions): Promise<void> {
  const { name, version, file } = await upload(path, settings, options);
  await editModels(settings, options, `load ${name}`, (lineup) => {
    Object.assign(lineup, soleModel(lineup.domain, name, version, file));
  });
}

export async function addModel(path: string, settings: StoreSettings, options: ModelOptions): Promise<void> {
  if (options.shadow && options.share) throw new NamedropError("BAD_SETTING", "give --share or --shadow, not both");
  const given = options.share === undefined ? undefined : readPercent(options.share, 0);
  const model = await upload(path, settings, options);
  await editModels(settings, options, `add ${model.name}`, (lineup) => {
    addSeat(lineup, { ...model, share: options.shadow ? 0 : (given ?? lineup.floor) });
  });
}

export function resetModel(settings: StoreSettings, options: CatalogOption): Promise<void> {
  return editModels(settings, options, "reset", (lineup) => Object.assign(lineup, soleModel(lineup.domain)));
}
