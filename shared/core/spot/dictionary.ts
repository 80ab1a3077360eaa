import { groupByKey } from "../tables/groups.ts";
import { IntList } from "../tables/int-list.ts";
import { KeyTable, MISSING } from "../tables/key-table.ts";
import { foldChar } from "../text/fold.ts";
import { highHash, joinHigh, joinLow, lowHash } from "../text/hash.ts";
import { foldWords } from "../text/tokenize.ts";
import { Form, kindOf, rankOf } from "./form.ts";

/** A posting is three numbers: an entity, its owner, and a form. */
export const POSTING = 3;
export const OWNER = 1;
export const FORM = 2;

/** The low bit of a table value says that a longer name starts this way; the rest is the name, or 0. */
export const EXTENDS = 1;
export const NO_NAME = 0;

/** Longer names are not spotted. */
export const MAX_NAME_TOKENS = 48;

/** Most look-ups miss, and a miss ends sooner in an emptier table; a table of more keys than this is kept tight. */
const ROOMY_UP_TO = 3_000_000;
/** The room that each gets, against a table's usual. */
const ROOMY = 2;
const TIGHT = 0.85;

export interface DictionaryData {
  slots: Int32Array;
  postings: Int32Array;
}

/**
 * Every name and every prefix of whole words, keyed by the hash of its letters without spaces.
 * A name is the place in `postings` where its entities start, best first.
 */
export class Dictionary {
  readonly table: KeyTable;
  readonly postings: Int32Array;

  constructor({ slots, postings }: DictionaryData) {
    this.table = new KeyTable(slots);
    this.postings = postings;
  }

  get data(): DictionaryData {
    return { slots: this.table.slots, postings: this.postings };
  }

  /** The name that a whole text spells, or `NO_NAME`. */
  find(text: string): number {
    const letters = lettersOf(text);
    const value = this.table.get(highHash(letters), lowHash(letters));
    return value === MISSING ? NO_NAME : value >> 1;
  }

  /** The posting after this one in the same name, or `NO_NAME`. */
  next(posting: number): number {
    return this.postings[posting + FORM] & Form.Last ? NO_NAME : posting + POSTING;
  }
}

/** The folded words of a name. A name made of symbols is one word. */
export function nameWords(text: string): string[] {
  const words = foldWords(text);
  return words.length > 0 ? words : [foldSymbols(text)];
}

/** What a name is filed under. */
export const lettersOf = (text: string): string => nameWords(text).join("");

/** The postings of a name come in rising order of this, and then of entity. */
export const orderOf = (form: number): number => (form & Form.NeedsOwner ? 4096 : 0) - rankOf(form) * 16 + kindOf(form);

export function foldSymbols(text: string): string {
  let folded = "";
  for (const char of text) folded += foldChar(char.codePointAt(0) as number).text.trim();
  return folded.replace(/[\p{Pd}−]/gu, "-");
}

export class DictionaryBuilder {
  private readonly table = new KeyTable();
  private readonly names = new IntList();
  private readonly entities = new IntList();
  private readonly forms = new IntList();
  private nameCount = 0;

  /** An entity's spellings must come together, the fullest first: it keeps one posting for each name. */
  add(words: readonly string[], entity: number, form: number): void {
    if (words.length > MAX_NAME_TOKENS || !words[0]) return;
    const { table, names, entities } = this;
    let high = 0;
    let low = 0;
    let value = 0;
    words.forEach((word, at) => {
      if (at > 0 && !(value & EXTENDS)) table.set(high, low, value | EXTENDS);
      high = joinHigh(high, highHash(word), word.length);
      low = joinLow(low, lowHash(word), word.length);
      value = Math.max(table.get(high, low), 0);
    });
    if (value >> 1 === NO_NAME) {
      value |= ++this.nameCount << 1;
      table.set(high, low, value);
    }
    for (let at = names.length - 1; at >= 0 && entities.items[at] === entity; at--) {
      if (names.items[at] === value >> 1) return;
    }
    names.push(value >> 1);
    entities.push(entity);
    this.forms.push(form);
  }

  finish(owners: Int32Array): Dictionary {
    const { starts, items } = groupByKey(this.names.items.subarray(0, this.names.length), this.nameCount + 1);
    const [forms, entities] = [this.forms.items, this.entities.items];
    const order = (at: number): number => orderOf(forms[at]);
    // Place 0 stays empty, so that it can mean no name.
    const postings = new Int32Array((items.length + 1) * POSTING);
    for (let name = 1; name <= this.nameCount; name++) {
      const [start, end] = [starts[name], starts[name + 1]];
      if (end - start > 1) items.subarray(start, end).sort((a, b) => order(a) - order(b) || a - b);
      for (let at = start; at < end; at++) {
        const posting = (at + 1) * POSTING;
        postings[posting] = entities[items[at]];
        postings[posting + OWNER] = owners[entities[items[at]]];
        postings[posting + FORM] = forms[items[at]] | (at === end - 1 ? Form.Last : 0);
      }
    }
    const room = this.table.size * (this.table.size < ROOMY_UP_TO ? ROOMY : TIGHT);
    // Wrapped as a stored table, it fills without growing.
    const table = new KeyTable(new KeyTable(room).slots);
    this.table.forEach((high, low, value) => {
      const name = value >> 1 === NO_NAME ? NO_NAME : (starts[value >> 1] + 1) * POSTING;
      table.set(high, low, (name << 1) | (value & EXTENDS));
    });
    return new Dictionary({ slots: table.slots, postings });
  }
}
