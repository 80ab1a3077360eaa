import { entitiesOf, readCatalog } from "../../shared/io/catalogs/catalog-file.ts";
import { readCommentFiles } from "../../shared/io/comments/comment-files.ts";
import { CommentReader } from "../../shared/io/comments/comment-reader.ts";
import { loadDomain } from "../../shared/io/domain/domains.ts";
import { scratchFile } from "./scratch.ts";

const { rules } = await loadDomain();
const fromLine = (message: string) => message.replace(/.*?, line/, "line");

/** All that comes of a file of comments. */
export async function commentsIn(content, name = "file", settings = {}) {
  const [comments, errors, skipped] = [[], [], []];
  const options = {
    reader: new CommentReader(settings),
    onBadLine: ({ message }) => errors.push(fromLine(message)),
    onSkipped: ({ reason, id }) => void skipped.push(id ? `${reason} ${id}` : reason),
  };
  for await (const batch of readCommentFiles([scratchFile(content, name)], (comment) => comment, options)) {
    comments.push(...batch);
  }
  return { comments, errors, skipped };
}

/** The entities of a catalog file, and the warnings that it gave. */
export async function entitiesIn(content, name = "roster.csv", options = {}) {
  const warnings = [];
  const warn = (message) => warnings.push(fromLine(message));
  const entities = [...entitiesOf(await readCatalog(scratchFile(content, name), rules, { ...options, warn }))];
  return { entities, ids: entities.map(({ id }) => id), warnings };
}
