import type { Comment } from "../../../shared/contracts/comment.ts";
import { type Identity, keyOf } from "../../../shared/contracts/identity.ts";
import { KeyTable, MISSING } from "../../../shared/core/tables/key-table.ts";
import { highHash, lowHash } from "../../../shared/core/text/hash.ts";
import type { Skipped } from "../../../shared/io/formats/format.ts";
import { packagePath } from "../../../shared/io/package-path.ts";
import { defineCommand } from "../command.ts";
import { printerFor } from "../print.ts";
import { Skips } from "../skips.ts";
import { catalogReport, counted, endProgress, note, noteBadLine, noteIfTyping, progress } from "../terminal.ts";

export const annotate = defineCommand({
  usage: "annotate [files...]",
  summary: "Annotate the comments of files or standard input. Needs no server.",
  example: "namedrop annotate --catalog roster.csv --format reddit comments.json > mentions.jsonl",
  settings: [
    "catalog",
    "domain",
    "model",
    "usage",
    "threshold",
    "restrict",
    "naive",
    "explain",
    "print",
    "format",
    "dateOrder",
  ],
  async run(files, settings) {
    const { Annotator } = await import("../../../shared/core/annotate/annotator.ts");
    const { readCommentFiles } = await import("../../../shared/io/comment-files.ts");
    const { write } = await import("../../../shared/io/files.ts");
    const { CommentReader } = await import("../../../shared/io/formats/comment-reader.ts");
    const { openCatalogs } = await import("../../../shared/io/open-catalogs.ts");
    const { flagRestrictions } = await import("../restrictions.ts");

    const reader = new CommentReader(settings);
    if (settings.catalog.length === 0) {
      note("Using the small sample catalog. Give your own with --catalog FILE.");
      settings.catalog = [packagePath("sample/catalog.jsonl")];
    }
    const { threshold, naive, explain } = settings;
    const catalogs = await openCatalogs(settings, catalogReport);
    const restrictions = flagRestrictions(settings.restrict, catalogs);
    const annotator = new Annotator({ catalogs, restrictions, threshold, naive, explain });
    const print = printerFor(settings.print);
    endProgress();
    noteIfTyping(files);

    const skips = new Skips();
    const printed = new KeyTable();
    const hashOf = (identity: Identity): [number, number] => [highHash(keyOf(identity)), lowHash(keyOf(identity))];
    const convert = (comment: Comment & Identity): string => {
      if (!reader.isPlain) printed.intern(...hashOf(comment));
      return print(annotator.annotate(comment));
    };
    // What is printed cannot be taken back, so an empty edit follows it.
    const onSkipped = (skipped: Skipped): string | undefined => {
      const identity = skips.add(skipped);
      if (!identity || printed.get(...hashOf(identity)) === MISSING) return undefined;
      return print(annotator.annotate({ ...identity, text: "", deleted: true }));
    };

    let count = 0;
    for await (const lines of readCommentFiles(files, convert, { reader, onBadLine: noteBadLine, onSkipped })) {
      await write(process.stdout, lines.join(""));
      count += lines.length;
      if (!process.stdout.isTTY) progress(`annotated ${counted(count, "comment")}`);
    }
    skips.report();
    if (annotator.unknownPages > 0) {
      note(`warning: "about" names nothing in the catalog in ${counted(annotator.unknownPages, "comment")}`);
    }
  },
});
