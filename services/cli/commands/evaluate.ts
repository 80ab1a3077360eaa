import { NamedropError } from "../../../shared/contracts/errors.ts";
import { defineCommand } from "../command.ts";
import { catalogReport, endProgress, printable } from "../terminal.ts";

type Options = Partial<Record<"labels" | "other" | "plot" | "restrictionPlot" | "errors", string>> & { json?: boolean };

export const evaluate = defineCommand({
  usage: "evaluate [labelled...]",
  summary: "Score a model against labelled comments.",
  example: "namedrop evaluate --catalog music.jsonl dev.jsonl --plot curve.svg --errors errors.jsonl",
  settings: ["catalog", "domain", "model", "usage", "threshold", "restrict", "unknown", "tagger", "naive", "dateOrder"],
  options: {
    "--labels <file>": "labelled comments, as the arguments are",
    "--other <file>": "comments on other subjects, to count false alarms in",
    "--plot <file>": "write precision against recall as SVG",
    "--restriction-plot <file>": "write naive precision against the share of the catalog kept as SVG, with --restrict",
    "--errors <file>": "write each error as a line of JSON",
    "--json": "print the figures as JSON",
  },
  async run(files, settings, options: Options) {
    const { Annotator } = await import("../../../shared/core/annotate/annotator.ts");
    const { checkNotInput, replaceFile } = await import("../../../shared/io/files/files.ts");
    const { openCatalogs } = await import("../../../shared/io/catalogs/open-catalogs.ts");
    const { loadUnknown } = await import("../../../shared/io/domain/unknown.ts");
    const { curvePlot } = await import("../../../shared/learn/evaluate/curve-plot.ts");
    const { readLabelledFiles } = await import("../../../shared/learn/evaluate/labels.ts");
    const { summarise } = await import("../../../shared/learn/evaluate/report.ts");
    const { reportText } = await import("../../../shared/learn/evaluate/report-text.ts");
    const { falseAlarms, LEAST_CONFIDENCE, tryComments } = await import("../../../shared/learn/evaluate/trial.ts");
    const { restrictionPlot } = await import("../../../shared/learn/study/restriction-plot.ts");
    const { summariseUnknown, unknownText } = await import("../../../shared/learn/unknown/report.ts");
    const { allComments } = await import("../learn/learning.ts");
    const { flagRestrictions } = await import("../restrictions.ts");

    const paths = options.labels ? [...files, options.labels] : files;
    if (paths.length === 0 || settings.catalog.length === 0) {
      throw new NamedropError("BAD_SETTING", "give a file of labelled comments, and --catalog FILE");
    }
    for (const output of [options.plot, options.restrictionPlot, options.errors]) {
      for (const input of [...paths, ...settings.catalog, options.other])
        if (output && input) await checkNotInput(output, input);
    }
    const comments = await readLabelledFiles(paths);
    const catalogs = await openCatalogs(settings, catalogReport);
    const chosen = {
      catalogs,
      restrictions: flagRestrictions(settings.restrict, catalogs),
      naive: settings.naive,
    };
    const annotator = new Annotator({ ...chosen, threshold: settings.threshold });
    const { threshold } = annotator.versions;
    const trials = tryComments(
      comments,
      (least) => new Annotator({ ...chosen, threshold: least }),
      Math.min(threshold, LEAST_CONFIDENCE),
    );
    const report = summarise(trials, threshold);
    const { mistakes, ...figures } = report;
    const tagging = await loadUnknown(settings);
    const tagged = tagging && new Annotator({ ...chosen, threshold, unknown: tagging });
    const unknown = tagged && summariseUnknown(comments, (comment) => tagged.annotate(comment).mentions);
    const otherSubjects = options.other
      ? falseAlarms(tagged ?? annotator, await allComments(options.other, settings))
      : undefined;

    if (options.plot) await replaceFile(options.plot, curvePlot({ [annotator.versions.model]: report.curve }));
    if (options.restrictionPlot)
      await replaceFile(options.restrictionPlot, restrictionPlot(comments, catalogs, settings.restrict));
    if (options.errors)
      await replaceFile(options.errors, mistakes.map((mistake) => `${JSON.stringify(mistake)}\n`).join(""));
    endProgress();
    const alarms = otherSubjects === undefined ? "" : `\nComments on other subjects with a mention: ${otherSubjects}%`;
    const text = reportText(report) + (unknown ? `\n${unknownText(unknown)}` : "") + alarms;
    console.log(options.json ? JSON.stringify({ ...figures, unknown, otherSubjects }) : printable(text));
  },
});
