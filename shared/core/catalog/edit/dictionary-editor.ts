import {
  Dictionary,
  type DictionaryData,
  EXTENDS,
  FORM,
  NO_NAME,
  OWNER,
  orderOf,
  POSTING,
} from "../../spot/dictionary.ts";
import { Form } from "../../spot/form.ts";
import { resized } from "../../tables/revise.ts";
import { highHash, lowHash } from "../../text/hash.ts";

interface Posting {
  entity: number;
  owner: number;
  form: number;
}

/** Changes a copy of a dictionary. A name that changes gets new postings at the end, and its old ones stay unused. */
export class DictionaryEditor {
  private dictionary: Dictionary;
  private used: number;

  constructor({ slots, postings }: DictionaryData) {
    // The postings are full, so the first addition copies them.
    this.dictionary = new Dictionary({ slots: slots.slice(), postings });
    this.used = postings.length;
  }

  /** Gives entities the spellings in `next` in place of those in `last`. */
  respell(entities: Set<number>, last: Dictionary, next: Dictionary): void {
    const change = (high: number, low: number): void => {
      const value = Math.max(next.table.get(high, low), 0);
      const kept = postingsOf(this.dictionary, this.valueOf(high, low) >> 1).filter(
        ({ entity }) => !entities.has(entity),
      );
      this.write(high, low, [...kept, ...postingsOf(next, value >> 1)], value & EXTENDS);
    };
    last.table.forEach((high, low, value) => {
      if (value >> 1 !== NO_NAME && next.table.get(high, low) < 0) change(high, low);
    });
    next.table.forEach(change);
  }

  /** Takes entities out of a name, and returns the name as it was. */
  block(letters: string, entities: Set<number>): number {
    const [high, low] = [highHash(letters), lowHash(letters)];
    const name = this.valueOf(high, low) >> 1;
    const kept = postingsOf(this.dictionary, name).filter(({ entity }) => !entities.has(entity));
    if (name !== NO_NAME) this.write(high, low, kept, 0);
    return name;
  }

  finish(): DictionaryData {
    const { slots, postings } = this.dictionary.data;
    return { slots, postings: postings.subarray(0, this.used) };
  }

  private valueOf(high: number, low: number): number {
    return Math.max(this.dictionary.table.get(high, low), 0);
  }

  private write(high: number, low: number, list: Posting[], extended: number): void {
    const name = list.length > 0 ? this.used : NO_NAME;
    this.reserve(list.length * POSTING);
    const { table, postings } = this.dictionary;
    list.sort((a, b) => orderOf(a.form) - orderOf(b.form) || a.entity - b.entity);
    for (const [at, { entity, owner, form }] of list.entries()) {
      postings[this.used] = entity;
      postings[this.used + OWNER] = owner;
      postings[this.used + FORM] = at === list.length - 1 ? form | Form.Last : form & ~Form.Last;
      this.used += POSTING;
    }
    table.set(high, low, (name << 1) | extended | (this.valueOf(high, low) & EXTENDS));
  }

  private reserve(more: number): void {
    const { slots, postings } = this.dictionary.data;
    if (this.used + more <= postings.length) return;
    this.dictionary = new Dictionary({ slots, postings: resized(postings, this.used + more + (this.used >> 3)) });
  }
}

function postingsOf(dictionary: Dictionary, name: number): Posting[] {
  const { postings } = dictionary;
  const list: Posting[] = [];
  for (let at = name; at !== NO_NAME; at = dictionary.next(at)) {
    list.push({ entity: postings[at], owner: postings[at + OWNER], form: postings[at + FORM] });
  }
  return list;
}
