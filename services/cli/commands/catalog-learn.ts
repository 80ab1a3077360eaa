import { NamedropError } from "../../../shared/contracts/errors.ts";
import { defineCommand } from "../command.ts";
import { catalogReport, counted, note } from "../terminal.ts";

export const catalogLearn = defineCommand({
  usage: "learn <comments...>",
  summary: "Learn from unlabelled comments which entities go with which page, and how ordinary each name is.",
  example: "namedrop catalog learn --catalog music.jsonl forum.jsonl --out usage.json.gz",
  settings: ["catalog", "domain", "format", "dateOrder"],
  options: {
    "--other <file>": "comments on other subjects, as a sample of ordinary language",
    "--out <file>": "the usage file to write (default: usage.json.gz)",
  },
  async run(files, settings, { other, out = "usage.json.gz" }: { other?: string; out?: string }) {
    const { writeUsage } = await import("../../../shared/core/domain/usage-file.ts");
    const { checkNotInput, replaceFile, STANDARD_INPUT } = await import("../../../shared/io/files/files.ts");
    const { learnUsage } = await import("../../../shared/learn/usage/learn-usage.ts");
    const { commentsOf, openOneCatalog } = await import("../learn/learning.ts");

    if (files.includes(STANDARD_INPUT))
      throw new NamedropError("BAD_SETTING", "the comments are read twice, so they must be in a file");
    for (const input of [...files, ...settings.catalog, other]) if (input) await checkNotInput(out, input);
    const { compiled, domain } = await openOneCatalog(settings, catalogReport);
    const usage = await learnUsage(
      compiled,
      domain,
      commentsOf(files, settings),
      commentsOf(other ? [other] : [], settings),
    );
    await replaceFile(out, [writeUsage(usage)]);
    const learned = `${counted(usage.phrases.length, "phrase")}, and what goes with ${counted(usage.pairs.length, "owner")}`;
    note(`Wrote ${out}: ${learned}. Give it to annotate or catalog load with --usage ${out}.`);
  },
});
