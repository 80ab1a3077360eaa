/** A word of a treebank sentence. */
export interface GoldWord {
  /** Offsets in the sentence's text; -1 for a word that is not spelled there. */
  start: number;
  end: number;
  tag: string;
  /** The index of the word that it depends on; -1 for a root. */
  head: number;
  /** Its dependency on that word, without the subtype. */
  dependency: string;
}

export interface GoldSentence {
  text: string;
  words: GoldWord[];
}

/** Reads CoNLL-U, leaving out multiword ranges and empty nodes. */
export function parseTreebank(conllu: string): GoldSentence[] {
  return conllu
    .trim()
    .split(/\n{2,}/)
    .map(parseSentence);
}

function parseSentence(block: string): GoldSentence {
  const text = /^# text = (.*)$/m.exec(block)?.[1] ?? "";
  const words: GoldWord[] = [];
  let cursor = 0;
  for (const line of block.split("\n")) {
    const [id, form, , tag, , , head, dependency] = line.split("\t");
    if (!/^\d+$/.test(id)) continue;
    const start = text.indexOf(form, cursor);
    const end = start < 0 ? -1 : start + form.length;
    cursor = Math.max(cursor, end);
    words.push({ start, end, tag, head: Number(head) - 1, dependency: dependency.split(":")[0] });
  }
  return { text, words };
}
