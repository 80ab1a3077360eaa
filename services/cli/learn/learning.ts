import type { Comment } from "../../../shared/contracts/comment.ts";
import { NamedropError } from "../../../shared/contracts/errors.ts";
import { type OpenCatalog, openCatalogs } from "../../../shared/io/catalogs/open-catalogs.ts";
import { readCommentFiles } from "../../../shared/io/comments/comment-files.ts";
import { CommentReader } from "../../../shared/io/comments/comment-reader.ts";
import { counted, noteBadLine, progress } from "../terminal.ts";

type ReadSettings = ConstructorParameters<typeof CommentReader>[0];

export async function openOneCatalog(...[settings, report]: Parameters<typeof openCatalogs>): Promise<OpenCatalog> {
  if (settings.catalog.length !== 1) throw new NamedropError("BAD_SETTING", "give one --catalog FILE");
  return (await openCatalogs(settings, report))[0];
}

/** Reads the files anew at each call. Bad lines are reported the first time. */
export function commentsOf(paths: string[], settings: ReadSettings): () => AsyncGenerator<Comment[]> {
  let passes = 0;
  return async function* () {
    if (paths.length === 0) return;
    const onBadLine = passes++ === 0 ? noteBadLine : (): void => {};
    let count = 0;
    for await (const batch of readCommentFiles(paths, (comment) => comment, {
      reader: new CommentReader(settings),
      onBadLine,
    })) {
      count += batch.length;
      progress(`${paths.join(", ")}: read ${counted(count, "comment")}`);
      yield batch;
    }
  };
}

export async function allComments(path: string | undefined, settings: ReadSettings): Promise<Comment[]> {
  const batches: Comment[][] = [];
  for await (const batch of commentsOf(path ? [path] : [], settings)()) batches.push(batch);
  return batches.flat();
}
