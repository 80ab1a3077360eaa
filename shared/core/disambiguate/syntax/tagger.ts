// biome-ignore lint/style/noRestrictedImports: loads a library on first use, which `import` cannot do synchronously
import { createRequire } from "node:module";
import type { Model, WinkMethods } from "wink-nlp";

/** The Universal Dependencies parts of speech, after a name for "no word here". */
// biome-ignore format: one list
export const TAG_NAMES = [
  "NONE", "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN",
  "NUM", "PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X",
] as const;

export const Tag = Object.fromEntries(TAG_NAMES.map((name, tag) => [name, tag])) as Readonly<
  Record<(typeof TAG_NAMES)[number], number>
>;

const TAGS = new Map<string, number>(Object.entries(Tag));

/** What we read of wink's core model. Its API tells neither which words it knows nor which tags they can take. */
interface Core {
  lexicon: Uint32Array;
  packing: { size: number; layout: { lexemeCID: [cell: number, mask: number, shift: number] } };
  pos: { hash: Record<string, number> };
  features: {
    lexeme: { hash: Record<string, number | undefined>; intrinsicSize: number };
    posClusters: { list: Set<number>[] };
  };
}

/**
 * wink-nlp's tagger. wink keeps every new word for ever, and splits later text by what it has kept, so callers
 * pass only words that it `knows` and a fixed set of stand-ins.
 */
class Tagger {
  private readonly core: Core;
  private readonly nlp: WinkMethods;

  constructor() {
    const require = createRequire(import.meta.url);
    const model: Model = require("wink-eng-lite-web-model");
    this.core = (model.core as () => Core)();
    this.nlp = require("wink-nlp")({ ...model, core: () => this.core }, ["pos"]);
  }

  knows(word: string): boolean {
    const { hash, intrinsicSize } = this.core.features.lexeme;
    return (hash[word] ?? intrinsicSize) < intrinsicSize;
  }

  /** Whether the lexicon allows the word this tag in any context. */
  allows(word: string, tag: number): boolean {
    if (!this.knows(word)) return false;
    const { lexicon, packing, features, pos } = this.core;
    const [cell, mask, shift] = packing.layout.lexemeCID;
    const cluster = (lexicon[(features.lexeme.hash[word] as number) * packing.size + cell] & mask) >>> shift;
    return features.posClusters.list[cluster].has(pos.hash[TAG_NAMES[tag]]);
  }

  /** The words that a contraction stands for; any other word alone. */
  expand(word: string): string[] {
    const parts = this.nlp.readDoc(word).tokens().out(this.nlp.its.normal);
    return parts.length > 1 ? parts : [word];
  }

  /** Writes the tag of each of the space-separated words into `tags`. */
  tag(words: string, tags: Uint8Array): void {
    const names = this.nlp.readDoc(words).tokens().out(this.nlp.its.pos);
    for (let at = 0; at < names.length; at++) tags[at] = TAGS.get(names[at]) ?? Tag.X;
  }
}

let loaded: Tagger | undefined;

/** The one tagger, loaded on first use. One is all we may have: each further wink instance costs twice the last. */
export function tagger(): Tagger {
  loaded ??= new Tagger();
  return loaded;
}
