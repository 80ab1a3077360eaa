import type { Comment } from "../../contracts/comment.ts";
import { compileCatalog } from "../../core/catalog/compile.ts";
import { type DomainFiles, readDomain } from "../../core/domain/read-domain.ts";
import { writeUsage } from "../../core/domain/usage-file.ts";
import type { TrainingData } from "../train/course.ts";
import { learnUsage } from "../usage/learn-usage.ts";
import type { MusicData } from "./data.ts";

/** The domain's usage file, counted afresh from some of the raw comments. */
export async function countUsage(files: DomainFiles, { catalog, other }: MusicData, raw: Comment[]): Promise<Buffer> {
  const bare = readDomain({ ...files, usage: undefined, model: undefined });
  return writeUsage(
    await learnUsage(
      await compileCatalog(catalog, bare),
      bare,
      () => [raw],
      () => [other.counted],
    ),
  );
}

/** What the shipped model learns from. */
export async function trainingData(files: DomainFiles, data: MusicData): Promise<TrainingData> {
  const domain = readDomain({ ...files, model: undefined });
  const compiled = await compileCatalog(data.catalog, domain);
  return {
    compiled,
    domain,
    labelled: data.train,
    unlabelled: data.raw,
    other: data.other.trained,
    seed: 1,
    progress: console.error,
  };
}
