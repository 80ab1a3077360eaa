import { Gap } from "../../text/fold.ts";
import { keyOf, MAX_WORDS, type Word } from "./words.ts";

/** Words from `start` up to `end` that the lists of these types hold. */
export interface Listed {
  start: number;
  end: number;
  types: readonly string[];
}

const BREAKS = Gap.Wall | Gap.Comma | Gap.Colon | Gap.Open | Gap.Close;

/** Calls `visit` with every row of words that could be a name. */
export function eachRow(words: readonly Word[], visit: (start: number, end: number) => void): void {
  for (let start = 0; start < words.length; start++) {
    for (let end = start + 1; end <= Math.min(words.length, start + MAX_WORDS); end++) {
      visit(start, end);
      if (words[end]?.gap & BREAKS) break;
    }
  }
}

/** A list of names for each type. */
export class Lists {
  /** For each type, its names by their keys. */
  readonly #lists = new Map<string, Map<string, string>>();

  constructor(lists: Readonly<Record<string, Iterable<string>>> = {}) {
    for (const [type, names] of Object.entries(lists)) for (const name of names) this.add(type, name);
  }

  get types(): string[] {
    return [...this.#lists.keys()];
  }

  names(type: string): string[] {
    return [...(this.#lists.get(type)?.values() ?? [])];
  }

  add(type: string, name: string): void {
    const key = keyOf(name);
    if (key) this.#lists.getOrInsertComputed(type, () => new Map()).getOrInsert(key, name);
  }

  remove(type: string, name: string): void {
    this.#lists.get(type)?.delete(keyOf(name));
  }

  typesOf(key: string): string[] {
    const types: string[] = [];
    for (const [type, names] of this.#lists) if (names.has(key)) types.push(type);
    return types;
  }

  /** Every listed name among the words, by its start and then by its end. */
  find(words: readonly Word[]): Listed[] {
    const found: Listed[] = [];
    let key = "";
    eachRow(words, (start, end) => {
      key = (end === start + 1 ? "" : key) + words[end - 1].folded;
      const types = this.typesOf(key);
      if (types.length > 0) found.push({ start, end, types });
    });
    return found;
  }
}
