import type { Comment } from "../../contracts/comment.ts";
import { NamedropError } from "../../contracts/errors.ts";
import { foldKey, isFields } from "../../contracts/json.ts";
import { readComment } from "../../contracts/read-comment.ts";
import type { Settings } from "../../contracts/settings.ts";
import type { Columns } from "../files/rows/header.ts";
import { discourse } from "./discourse.ts";
import { type Format, Skipped } from "./format.ts";
import { mappedFormat } from "./mapping.ts";
import { mastodon } from "./mastodon.ts";
import { reddit } from "./reddit.ts";
import { youtube } from "./youtube.ts";

const PLATFORMS = { reddit, youtube, discourse, mastodon };

/** The headers of a Kafka record that `send` has converted, which a worker then takes as it stands. */
export const CONVERTED = { format: "comment" };

/** The headings that people give each field, folded. */
const HEADINGS = {
  text: "text comment commenttext body message post review tweet",
  id: "id commentid",
  about: "about",
  author: "author user username authorname",
  source: "source",
  thread: "thread threadtitle",
  createdAt: "createdat created createdutc date datetime timestamp publishedat postedat",
  updatedAt: "updatedat updated editedat",
};
const FIELD_BY_HEADING = new Map(
  Object.entries(HEADINGS).flatMap(([field, headings]) => headings.split(" ").map((heading) => [heading, field])),
);

const COMMENT_COLUMNS: Columns = {
  plain: "text",
  fieldOf: (heading) => FIELD_BY_HEADING.get(foldKey(heading)),
  suffice: (fields) => fields.includes("text"),
  needs: "a column called text; name another with --field text=COLUMN",
};

const PLATFORM_COLUMNS: Columns = {
  fieldOf: (heading) => heading.toLowerCase().replaceAll(" ", "_"),
  suffice: (fields) => ["body", "title", "cooked", "raw", "content"].some((field) => fields.includes(field)),
  needs: "the platform's own field names; map others with --field in place of --format",
};

export type FormatSettings = Partial<Pick<Settings, "format" | "field" | "source" | "about" | "dateOrder">>;

/** What one post of a payload turned out to be. */
export type Reading = Comment | Skipped | NamedropError;

/** Turns payloads into comments, as the settings say. Files and Kafka records go through the same one. */
export class CommentReader {
  readonly columns: Columns = COMMENT_COLUMNS;
  /** The source of comments that name none. */
  readonly source?: string;
  /** Whether a payload may hold a private post, and so must not be copied anywhere. */
  readonly isGuarded: boolean = false;
  private readonly format?: Format;
  private readonly settings: FormatSettings;

  constructor(settings: FormatSettings = {}) {
    const { format = "comment", field = [], source } = settings;
    this.settings = settings;
    this.source = source;
    if (format !== "comment") {
      if (field.length > 0) throw new NamedropError("BAD_SETTING", "give either --format or --field, not both");
      this.format = PLATFORMS[format];
      this.columns = PLATFORM_COLUMNS;
      this.source ??= format;
      this.isGuarded = true;
    } else if (field.length > 0) {
      const mapped = mappedFormat(field);
      this.format = mapped;
      this.columns = mapped.columns;
      this.isGuarded = mapped.hasPrivate;
    }
  }

  /** Whether payloads are comments as they stand. */
  get isPlain(): boolean {
    return this.format === undefined;
  }

  /** The posts of a payload. A bad one is given as its error, so that the others are not lost with it. */
  read(payload: unknown, event?: string): Reading[] {
    const { format } = this;
    if (!format) return [this.complete(refusePlatforms(payload))];
    const posts = (Array.isArray(payload) ? payload : [payload]).flatMap((part) =>
      isFields(part) ? format.unwrap(part, event) : [part],
    );
    return posts.map((post) => {
      try {
        if (!isFields(post)) throw new NamedropError("BAD_COMMENT", "expected an object");
        const read = post instanceof Skipped ? post : format.read(post);
        if (!(read instanceof Skipped)) return this.complete(read);
        read.source ??= this.source;
        return read;
      } catch (error) {
        if (error instanceof NamedropError) return error;
        throw error;
      }
    });
  }

  private complete(fields: unknown): Comment {
    const { about, dateOrder } = this.settings;
    const comment = readComment(fields, dateOrder);
    if (this.source !== undefined) comment.source ??= this.source;
    if (about !== undefined) comment.about ??= about;
    return comment;
  }
}

function refusePlatforms(payload: unknown): unknown {
  if (!isFields(payload) || payload.text != null) return payload;
  const [name] = Object.entries(PLATFORMS).find(([, platform]) => platform.recognises(payload)) ?? [];
  if (name) throw new NamedropError("NEEDS_FORMAT", `text: missing; this looks like a payload for --format ${name}`);
  return payload;
}
