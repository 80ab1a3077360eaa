import { NamedropError } from "../../../shared/contracts/errors.ts";
import type { Settings } from "../../../shared/contracts/settings.ts";
import type { Labeller } from "../../../shared/core/discover/grammar/labeller.ts";
import type { CrfModel } from "../../../shared/core/discover/grammar/tag.ts";
import type { GrammarSource } from "../../../shared/io/domain/grammar.ts";
import { defineCommand } from "../command.ts";
import { counted, note, noteBadLine, noteIfTyping, printable, table } from "../terminal.ts";

const SOURCE = ["domain", "grammar", "list"] as const;
const WITHOUT_CRF = { "--without-crf": "use the grammar and the lists alone" };

type Given = Pick<Settings, (typeof SOURCE)[number]> & Partial<Pick<Settings, "crf">>;

function sourceOf({ domain, grammar, list, crf }: Given): GrammarSource {
  if (domain.length > 1) throw new NamedropError("BAD_SETTING", "a grammar takes one --domain");
  const lists = list.map((item) => {
    const [, type, names = item] = /^([\p{L}\p{N}_-]+)=(.+)$/u.exec(item) ?? [];
    return { type, names };
  });
  return { domain: domain[0], grammar, lists, crf };
}

async function open(settings: Given, crf = false): Promise<{ labeller: Labeller; model?: CrfModel }> {
  const { openLabeller, openCrfModel } = await import("../../../shared/io/domain/grammar.ts");
  const source = sourceOf(settings);
  const labeller = await openLabeller(source);
  return { labeller, model: crf ? await openCrfModel(source, labeller) : undefined };
}

/** Prints records as JSON Lines, or as a table of their cells. */
async function printAll<T>(
  form: Settings["print"],
  records: T[],
  head: string[],
  cells: (record: T) => unknown[],
): Promise<void> {
  const { printsText } = await import("../print/comment.ts");
  if (printsText(form)) console.log(table([head, ...records.map((record) => cells(record).map(String))]));
  else process.stdout.write(records.map((record) => `${JSON.stringify(record)}\n`).join(""));
}

const patterns = defineCommand({
  usage: "patterns",
  summary: "Print the frequent patterns of word classes in a list of names.",
  example: "namedrop grammar patterns --domain jobs --list title=titles.txt",
  settings: [...SOURCE, "print"],
  async run(_, settings) {
    const { foldedWords } = await import("../../../shared/core/discover/grammar/words.ts");

    const { grammar, lists } = (await open(settings)).labeller;
    await printAll(settings.print, grammar.patterns, ["names", "pattern", "example"], ({ count, classes, example }) => [
      count,
      classes.join(" "),
      example,
    ]);
    const unparsed = lists.names(grammar.rules.type).filter((name) => !grammar.parse(foldedWords(name)));
    if (unparsed.length > 0)
      note(`No pattern fits ${counted(unparsed.length, "name")}, such as: ${unparsed.slice(0, 5).join("; ")}`);
  },
});

const derive = defineCommand({
  usage: "derive",
  summary: "Print the second list: what is left of the names without their heads, such as skills from job titles.",
  example: "namedrop grammar derive --domain jobs --list title=titles.txt",
  settings: [...SOURCE, "print"],
  async run(_, settings) {
    const { grammar, derived } = (await open(settings)).labeller;
    if (!grammar.rules.derives) throw new NamedropError("BAD_DOMAIN", 'the grammar names no type under "derives"');
    await printAll(
      settings.print,
      derived,
      ["names", grammar.rules.derives, "refused as"],
      ({ count, name, refusedAs }) => [count, name, refusedAs ?? ""],
    );
  },
});

const clean = defineCommand({
  usage: "clean",
  summary: "Print the lists as a catalog, cleaned of each other's entries and with the derived names.",
  example: "namedrop grammar clean --domain jobs --list skill=skills.txt > jobs.jsonl",
  settings: [...SOURCE, "print"],
  options: { "--removed": "print what cleaning removes instead" },
  async run(_, settings, options: { removed?: boolean }) {
    const { lists, removed } = (await open(settings)).labeller;
    if (options.removed) {
      return printAll(settings.print, removed, ["name", "listed as", "is"], ({ name, from, to }) => [
        name,
        from,
        to ?? "no name",
      ]);
    }
    const names = lists.types.flatMap((type) => lists.names(type).map((name) => ({ type, name })));
    await printAll(settings.print, names, ["type", "name"], Object.values);
    note(`Removed ${counted(removed.length, "entry", "entries")} from the lists; see --removed.`);
  },
});

const tag = defineCommand({
  usage: "tag [files...]",
  summary: "Tag the short texts of files or standard input, such as search queries.",
  example: 'echo "senior data scientist google mountain view" | namedrop grammar tag --domain jobs',
  settings: [...SOURCE, "crf", "print", "format", "dateOrder"],
  options: WITHOUT_CRF,
  async run(files, settings, options: { withoutCrf?: boolean }) {
    const { tagText } = await import("../../../shared/core/discover/grammar/tag.ts");
    const { readCommentFiles } = await import("../../../shared/io/comments/comment-files.ts");
    const { write } = await import("../../../shared/io/files/files.ts");
    const { CommentReader } = await import("../../../shared/io/comments/comment-reader.ts");
    const { printsText } = await import("../print/comment.ts");

    const { labeller, model } = await open(settings, !options.withoutCrf);
    const print = (comment: { text: string }): string => {
      const mentions = tagText(labeller, comment.text, model);
      if (!printsText(settings.print)) return `${JSON.stringify({ ...comment, mentions })}\n`;
      const rows = mentions.map(({ type, surface, confidence }) => ["  ", type, surface, confidence?.toFixed(2) ?? ""]);
      return `${printable(comment.text)}\n${rows.length > 0 ? `${table(rows)}\n` : ""}\n`;
    };
    noteIfTyping(files);
    const reading = { reader: new CommentReader(settings), onBadLine: noteBadLine };
    for await (const lines of readCommentFiles(files, print, reading)) await write(process.stdout, lines.join(""));
  },
});

const train = defineCommand({
  usage: "train [labelled...]",
  summary: "Train a CRF on labelled texts, on texts that the grammar labels, or on both.",
  example: "namedrop grammar train --domain jobs labelled.jsonl --unlabelled queries.txt --out crf.json",
  settings: [...SOURCE, "format", "dateOrder"],
  options: {
    "--unlabelled <file>": "texts for the grammar to label",
    "--out <file>": "the file to write (default: crf.json)",
    "--seed <number>": "the same seed and files give the same CRF (default: 1)",
  },
  async run(files, settings, options: Partial<Record<"unlabelled" | "out" | "seed", string>>) {
    const { writeCrfModel } = await import("../../../shared/core/discover/grammar/tag.ts");
    const { checkNotInput, replaceFile } = await import("../../../shared/io/files/files.ts");
    const { readLabelledFiles } = await import("../../../shared/learn/evaluate/labels.ts");
    const { trainCrfModel } = await import("../../../shared/learn/grammar/train.ts");
    const { allComments } = await import("../learn/learning.ts");

    const { out = "crf.json" } = options;
    const seed = Number(options.seed ?? 1);
    if (files.length === 0 && !options.unlabelled)
      throw new NamedropError("BAD_SETTING", "give labelled texts, or --unlabelled FILE");
    if (!Number.isInteger(seed)) throw new NamedropError("BAD_SETTING", "--seed takes a whole number");
    const lists = sourceOf(settings).lists?.map(({ names }) => String(names)) ?? [];
    for (const input of [...files, ...lists, options.unlabelled, settings.grammar])
      if (input) await checkNotInput(out, input);

    const { labeller } = await open(settings);
    const unlabelled = (await allComments(options.unlabelled, settings))?.map(({ text }) => text);
    await replaceFile(
      out,
      writeCrfModel(trainCrfModel(labeller, { labelled: await readLabelledFiles(files), unlabelled, seed })),
    );
    note(`Wrote ${out}. Use it with --crf ${out}, beside the same grammar and lists.`);
  },
});

const evaluate = defineCommand({
  usage: "evaluate <labelled...>",
  summary: "Score the tags against labelled texts, by exact span and type.",
  example: "namedrop grammar evaluate --domain jobs --crf crf.json held-out.jsonl",
  settings: [...SOURCE, "crf", "print"],
  options: WITHOUT_CRF,
  async run(files, settings, options: { withoutCrf?: boolean }) {
    const { readLabelledFiles } = await import("../../../shared/learn/evaluate/labels.ts");
    const { scoreTags } = await import("../../../shared/learn/grammar/score.ts");

    const { labeller, model } = await open(settings, !options.withoutCrf);
    const { micro, types } = scoreTags(labeller, await readLabelledFiles(files), model);
    const scores = [...Object.entries(types), ["all", micro] as const].map(([type, score]) => ({ type, ...score }));
    await printAll(settings.print, scores, ["type", "precision", "recall", "F1", "labels"], Object.values);
  },
});

export const grammarCommands = [patterns, derive, clean, tag, train, evaluate];
