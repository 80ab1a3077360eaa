import { packagePath } from "../../../shared/io/package-path.ts";
import { defineCommand } from "../command.ts";
import { printerFor } from "../print.ts";
import { catalogReport, counted, endProgress, note, noteBadLine, noteIfTyping, progress } from "../terminal.ts";

export const annotate = defineCommand({
  usage: "annotate [files...]",
  summary: "Annotate the comments of files or standard input. Needs no server.",
  example: "namedrop annotate --catalog music.jsonl comments.jsonl > mentions.jsonl",
  settings: ["catalog", "domain", "model", "usage", "threshold", "restrict", "naive", "explain", "print"],
  async run(files, settings) {
    const { Annotator } = await import("../../../shared/core/annotate/annotator.ts");
    const { readCommentFiles } = await import("../../../shared/io/comment-files.ts");
    const { write } = await import("../../../shared/io/files.ts");
    const { openCatalogs } = await import("../../../shared/io/open-catalogs.ts");
    const { checkRestriction, describeRemainder } = await import("../restrictions.ts");

    if (settings.catalog.length === 0) {
      note("Using the small sample catalog. Give your own with --catalog FILE.");
      settings.catalog = [packagePath("sample/catalog.jsonl")];
    }
    const { threshold, naive, explain } = settings;
    const restrictions = settings.restrict.map((expression, place) => ({ name: `restrict-${place + 1}`, expression }));
    const catalogs = await openCatalogs(settings, catalogReport);
    for (const { expression } of restrictions) {
      checkRestriction(expression, catalogs);
      note(`The restriction leaves ${describeRemainder(expression, catalogs)}.`);
    }
    const annotator = new Annotator({ catalogs, restrictions, threshold, naive, explain });
    const print = printerFor(settings.print);
    endProgress();
    noteIfTyping(files);

    let count = 0;
    for await (const lines of readCommentFiles(files, (comment) => print(annotator.annotate(comment)), noteBadLine)) {
      await write(process.stdout, lines.join(""));
      count += lines.length;
      if (!process.stdout.isTTY) progress(`annotated ${counted(count, "comment")}`);
    }
    if (annotator.unknownPages > 0) {
      note(`warning: "about" names nothing in the catalog in ${counted(annotator.unknownPages, "comment")}`);
    }
  },
});
