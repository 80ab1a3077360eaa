import { NamedropError } from "../../../shared/contracts/errors.ts";
import { defineCommand } from "../command.ts";
import { catalogReport, note, progress } from "../terminal.ts";

export const train = defineCommand({
  usage: "train [labelled...]",
  summary: "Learn a model from labelled comments, from unlabelled ones, or from both.",
  example: "namedrop train --catalog music.jsonl labelled.jsonl --unlabelled forum.jsonl --out model.json",
  settings: ["catalog", "domain", "usage", "format", "dateOrder"],
  options: {
    "--labels <file>": "labelled comments, as the arguments are",
    "--unlabelled <file>": "raw comments on the domain, which patterns label",
    "--other <file>": "comments on other subjects, which mention nothing",
    "--unknown": "learn a tagger of names that the catalog lacks, in place of a model",
    "--out <file>": "the file to write (default: model.json, or tagger.json.gz)",
    "--seed <number>": "the same seed and files give the same model (default: 1)",
  },
  async run(
    files,
    settings,
    options: Partial<Record<"labels" | "unlabelled" | "other" | "out" | "seed", string>> & { unknown?: boolean },
  ) {
    const { writeModel } = await import("../../../shared/core/disambiguate/model.ts");
    const { checkNotInput, replaceFile } = await import("../../../shared/io/files/files.ts");
    const { readLabelledFiles } = await import("../../../shared/learn/evaluate/labels.ts");
    const { reportText } = await import("../../../shared/learn/evaluate/report-text.ts");
    const learn = await import("../../../shared/learn/train/train.ts");
    const { allComments, openOneCatalog } = await import("../learn/learning.ts");

    const { labels, unlabelled, other, out = options.unknown ? "tagger.json.gz" : "model.json" } = options;
    const labelled = labels ? [...files, labels] : files;
    const seed = Number(options.seed ?? 1);
    if (labelled.length === 0 && !unlabelled)
      throw new NamedropError("BAD_SETTING", "give labelled comments, or --unlabelled FILE");
    if (!Number.isInteger(seed)) throw new NamedropError("BAD_SETTING", "--seed takes a whole number");
    for (const input of [...labelled, ...settings.catalog, unlabelled, other])
      if (input) await checkNotInput(out, input);

    const catalog = await openOneCatalog(settings, catalogReport);
    const data = {
      labelled: await readLabelledFiles(labelled),
      unlabelled: await allComments(unlabelled, settings),
      other: await allComments(other, settings),
      seed,
      progress,
    };
    if (options.unknown) {
      const { writeTrainedTagger } = await import("../learn/train-tagger.ts");
      return writeTrainedTagger({ ...data, catalog }, out);
    }
    const { model, crossValidation } = await learn.train({ ...catalog, ...data });
    await replaceFile(out, writeModel(model));
    note(`Wrote ${out}, version ${model.version}. Use it with --model ${out}.`);
    const against = labelled.length > 0 ? "by page" : "against the patterns' own labels, which flatters it";
    console.log(`Cross-validation ${against}: ${reportText(crossValidation)}`);
  },
});
