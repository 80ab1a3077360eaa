import { join } from "node:path";
import type { Comment, LabelledComment } from "../../contracts/comment.ts";
import { readComment } from "../../contracts/read-comment.ts";
import type { Catalog } from "../../core/catalog/catalog.ts";
import type { Rules } from "../../core/domain/rules.ts";
import { readCatalog } from "../../io/catalogs/catalog-file.ts";
import { readAllJsonLines } from "../../io/files/jsonl.ts";
import { readLabelledFiles } from "../evaluate/labels.ts";

/** More everyday talk to count usage in; their labels are not read. */
const EVERYDAY_SETS = ["goemotions/train", "goemotions/dev", "goemotions/test", "vader-tweets/all"];

export interface MusicData {
  catalog: Catalog;
  train: LabelledComment[];
  dev: LabelledComment[];
  /** The music comments, less every labelled one. */
  raw: Comment[];
  /** The comments on other subjects: 60% to count usage in, 20% to train on, and 20% that nothing learns from. */
  other: Record<"counted" | "trained" | "heldOut", Comment[]>;
}

export function splitOther(other: Comment[]): MusicData["other"] {
  const tenths = (from: number, to: number): Comment[] => other.filter((_, at) => at % 10 >= from && at % 10 < to);
  return { counted: tenths(0, 6), trained: tenths(6, 8), heldOut: tenths(8, 10) };
}

/** Reads the sets that the music domain is built from, split so that nothing is scored on what it learned from. */
export async function readMusicData(folder: string, rules: Rules): Promise<MusicData> {
  const path = (name: string): string => join(folder, `${name}.jsonl.gz`);
  const train = await readLabelledFiles([path("labelled/fan-comments/train")]);
  const dev = await readLabelledFiles([path("labelled/fan-comments/dev")]);
  const labelled = new Set([...train, ...dev].flatMap(({ id, text }) => [id, text]));
  const music = await readAllJsonLines(path("comments/music"), readComment);
  const other = splitOther(await readAllJsonLines(path("comments/other"), readComment));
  const everyday = await Promise.all(
    EVERYDAY_SETS.map((name) => readAllJsonLines(path(`labelled/${name}`), readComment)),
  );
  return {
    catalog: await readCatalog(path("catalog/music"), rules),
    train,
    dev,
    raw: music.filter(({ id, text }) => !labelled.has(id) && !labelled.has(text)),
    other: { ...other, counted: [...other.counted, ...everyday.flat()] },
  };
}
