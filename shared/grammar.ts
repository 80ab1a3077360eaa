import { z } from "zod";
import type { DerivedName, LabelledText, NamePattern, RemovedName, Tag } from "./contracts/grammar.ts";
import { validate } from "./contracts/validate.ts";

export interface GrammarOptions {
  /** A shipped domain's name, or a folder. */
  domain?: string;
  /** The path of a `grammar.json`, or its contents. Without a `domain` it starts with no names. */
  grammar?: string | object;
  /** For each type, the path of a list or the names themselves. They replace the domain's names of that type. */
  lists?: Record<string, string | readonly string[]>;
  /** A file from `grammar train`. */
  crf?: string;
}

export interface NameGrammar {
  readonly patterns: NamePattern[];
  readonly derived: DerivedName[];
  readonly removed: RemovedName[];
  /** The cleaned lists, with the derived names. */
  readonly lists: Record<string, string[]>;
  /** Labels a text by the grammar and the lists alone. */
  label(text: string): Tag[];
  /** Tags a text with the CRF, if there is one, and otherwise labels it. */
  tag(text: string): Tag[];
  /** Trains the CRF that `tag` uses from then on, and returns what a file of it holds. */
  train(texts: { labelled?: readonly LabelledText[]; unlabelled?: readonly string[]; seed?: number }): string;
}

const optionsSchema = z.strictObject({
  domain: z.string().optional(),
  grammar: z.union([z.string(), z.looseObject({})]).optional(),
  lists: z.record(z.string(), z.union([z.string(), z.array(z.string())])).default({}),
  crf: z.string().optional(),
});
const textsSchema = z.strictObject({
  labelled: z.array(z.unknown()).default([]),
  unlabelled: z.array(z.string()).optional(),
  seed: z.int().optional(),
});

export async function createGrammar(options: GrammarOptions): Promise<NameGrammar> {
  const { openLabeller, openCrfModel } = await import("./io/domain/grammar.ts");
  const { tagText, writeCrfModel } = await import("./core/discover/grammar/tag.ts");
  const { readLabelled } = await import("./learn/evaluate/labels.ts");
  const { trainCrfModel } = await import("./learn/grammar/train.ts");

  const given = validate(optionsSchema, options, "BAD_SETTING");
  const source = { ...given, lists: Object.entries(given.lists).map(([type, names]) => ({ type, names })) };
  const labeller = await openLabeller(source);
  const { grammar, derived, removed, lists } = labeller;
  let model = await openCrfModel(source, labeller);
  const checked = (text: string): string => validate(z.string(), text, "BAD_COMMENT");
  return {
    patterns: grammar.patterns,
    derived,
    removed,
    lists: Object.fromEntries(lists.types.map((type) => [type, lists.names(type)])),
    label: (text) => tagText(labeller, checked(text)),
    tag: (text) => tagText(labeller, checked(text), model),
    train(texts) {
      const lessons = validate(textsSchema, texts, "BAD_LABELS");
      const labelled = lessons.labelled.map((text) => readLabelled({ ...(text as object) }));
      model = trainCrfModel(labeller, { ...lessons, labelled });
      return writeCrfModel(model);
    },
  };
}
