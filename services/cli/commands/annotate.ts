import type { Comment } from "../../../shared/contracts/comment.ts";
import type { Identity } from "../../../shared/contracts/identity.ts";
import { ANNOTATION_SETTINGS } from "../../../shared/contracts/settings.ts";
import type { Skipped } from "../../../shared/io/comments/format.ts";
import { loadUnknown } from "../../../shared/io/domain/unknown.ts";
import { packagePath } from "../../../shared/io/package-path.ts";
import { openTopicModel } from "../../../shared/io/topics/model-file.ts";
import type { Output } from "../annotate-output.ts";
import { defineCommand } from "../command.ts";
import { Skips } from "../skips.ts";
import { catalogReport, counted, endProgress, note, noteBadLine, noteIfTyping, progress } from "../terminal.ts";

export const annotate = defineCommand({
  usage: "annotate [files...]",
  summary: "Annotate the comments of files or standard input. Needs no server.",
  example: "namedrop annotate --catalog roster.csv --format reddit comments.json > mentions.jsonl",
  settings: [
    "catalog",
    ...ANNOTATION_SETTINGS,
    "restrict",
    "naive",
    "explain",
    "threads",
    "print",
    "format",
    "dateOrder",
  ],
  options: { "--chart": "print a chart of the most mentioned, in place of the comments" },
  async run(files, settings, options: { chart?: boolean }) {
    const { CommentReader } = await import("../../../shared/io/comments/comment-reader.ts");
    const { openCatalogs } = await import("../../../shared/io/catalogs/open-catalogs.ts");

    const reader = new CommentReader(settings);
    if (settings.catalog.length === 0) {
      const { domainFile } = await import("../../../shared/io/domain/domains.ts");
      note("Using the small sample catalog. Give your own with --catalog FILE.");
      settings.catalog = [domainFile(settings.domain[0], "names") ?? packagePath("sample/catalog.jsonl")];
    }
    const { threshold, naive, explain, threads, unknown, tagger } = settings;
    // The rest of the code loads while the catalog is read.
    const [catalogs, { Annotator }, { readCommentFiles }, { chartOutput, lineOutput }, { flagRestrictions }] =
      await Promise.all([
        openCatalogs(settings, catalogReport),
        import("../../../shared/core/annotate/annotator.ts"),
        import("../../../shared/io/comments/comment-files.ts"),
        import("../annotate-output.ts"),
        import("../restrictions.ts"),
      ]);
    const restrictions = flagRestrictions(settings.restrict, catalogs);
    const topics = await openTopicModel(settings.topics);
    const setup = { catalogs, restrictions, threshold, naive, explain, threads, unknown, tagger, topics };
    const annotator = new Annotator({ ...setup, unknown: await loadUnknown(setup) });
    endProgress();
    noteIfTyping(files);

    const output: Output<unknown> = options.chart
      ? await chartOutput(settings.print, annotator, catalogs)
      : lineOutput(settings.print, annotator, setup, !reader.isPlain);
    const skips = new Skips();
    const onSkipped = (skipped: Skipped): unknown => {
      const identity = skips.add(skipped);
      return identity && output.erase(identity);
    };
    let count = 0;
    const convert = (comment: Comment & Identity): unknown => {
      count++;
      return output.add(comment);
    };

    try {
      for await (const items of readCommentFiles(files, convert, { reader, onBadLine: noteBadLine, onSkipped })) {
        await output.write(items);
        if (options.chart || !process.stdout.isTTY) progress(`annotated ${counted(count, "comment")}`);
      }
    } finally {
      await output.drain?.();
    }
    endProgress();
    await output.finish?.();
    skips.report();
    if (annotator.unknownPages > 0) {
      note(`warning: "about" names nothing in the catalog in ${counted(annotator.unknownPages, "comment")}`);
    }
  },
});
