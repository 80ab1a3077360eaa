import { Tag } from "./tagger.ts";
import type { Window } from "./window.ts";
import { Trait } from "./words.ts";

/** How a spot and another word are joined, whichever of the two is the head. */
export const Relation = { None: 0, Subject: 1, Object: 2, Modifier: 3, Apposition: 4, Compound: 5 } as const;
export const RELATION_NAMES = ["none", "subject", "object", "modifier", "apposition", "compound"] as const;

/** What the spot does in its clause, if it is a noun phrase. */
export const Role = { None: 0, Subject: 1, Object: 2, Prepositional: 3, Predicate: 4, Attribute: 5 } as const;
export const ROLE_NAMES = ["none", "subject", "object", "prepositional", "predicate", "attribute"] as const;

const NOWHERE = -1;
// An `'s` with no noun to own is short for `is`.
const LINKING = Trait.Linking | Trait.Possessive;

/** Finds the relations of a spot, taken as one noun, by walking outwards from it. */
export class Rules {
  /** The related tokens, each followed by its relation. */
  readonly links: number[] = [];
  readonly role: number;
  private readonly window: Window;

  constructor(window: Window) {
    this.window = window;
    this.role = this.readClause();
  }

  private readClause(): number {
    const { window } = this;
    const next = window.end + 1;
    const governor = this.phraseStart() - 1;
    // `you smile`: the words are a verb, whatever follows.
    if (window.has(window.start - 1, Trait.Doer)) return Role.None;
    if (this.readAttribute(next, governor)) return Role.Attribute;

    this.readPremodifiers(governor + 1);
    this.readPostmodifier(next);
    if (this.isPreposition(governor)) return this.readPreposition(governor);
    const governed = this.isVerb(governor);
    if (this.readPredicate(next, governed)) return Role.Subject;
    if (this.readCopula(governor)) return Role.Predicate;
    if (!governed) return Role.None;
    this.link(governor, Relation.Object);
    return Role.Object;
  }

  /** The first cell of the noun phrase that ends in the spot: `[your new album] Smile`. */
  private phraseStart(): number {
    const { window } = this;
    let cell = window.start - 1;
    if (window.tag(cell) === Tag.PUNCT && this.isNoun(cell - 1) && this.endsPhrase(window.end + 1)) cell--;
    while (this.isNoun(cell) && !this.isVerb(cell)) cell--;
    while (this.isPremodifier(cell) && !this.isProgressive(cell)) cell--;
    if (window.has(cell, Trait.Possessive)) {
      do cell--;
      while (this.isNoun(cell) && !this.isVerb(cell));
    }
    return this.isDeterminer(cell) ? cell : cell + 1;
  }

  /** `the amazing Smile`, `your album Smile`, `Lily's Smile`. */
  private readPremodifiers(from: number): void {
    const { window } = this;
    const nearest = window.start - (window.tag(window.start - 1) === Tag.PUNCT ? 2 : 1);
    for (let cell = from; cell <= nearest; cell++) {
      if (window.has(cell + 1, Trait.Possessive) || this.isAdjective(cell)) this.link(cell, Relation.Modifier);
      else if (cell === nearest && this.isNoun(cell)) {
        const named = cell === window.start - 1 && (window.tag(cell) === Tag.PROPN || window.isCapitalised(cell));
        this.link(cell, named ? Relation.Compound : Relation.Apposition);
      }
    }
  }

  /** `the Muse album`, `Muse's new album`: the spot only describes a later noun. */
  private readAttribute(next: number, governor: number): boolean {
    const { window } = this;
    if (window.has(next, Trait.Possessive)) {
      return !this.isDeterminer(next + 1) && this.link(this.headNoun(next + 1), Relation.Modifier);
    }
    if (!this.isNoun(next)) return false;
    const bare = governor === window.start - 1 && !this.isPreposition(governor) && !this.isVerb(governor);
    if (bare && this.isDisguisedVerb(next)) return false;
    const head = this.headNoun(next);
    // `Muse tour dates` is a chain of compounds.
    return this.link(next, Relation.Compound) && (head === next || this.link(head, Relation.Compound));
  }

  /** `Smile, a great song` and `Smile from the album`. */
  private readPostmodifier(next: number): void {
    const { window } = this;
    if (this.isPreposition(next)) this.link(this.headNoun(next + 1), Relation.Modifier);
    else if (window.tag(next) === Tag.PUNCT && (this.isDeterminer(next + 1) || this.isAdjective(next + 1))) {
      const head = this.headNoun(next + 1);
      if (window.tag(head + 1) !== Tag.AUX && window.tag(head + 1) !== Tag.VERB && head !== NOWHERE) {
        this.linkAdjectives(next + 1, head, Relation.Modifier);
        this.link(head, Relation.Apposition);
      }
    }
  }

  /** `a song by Muse`, `obsessed with Muse`. */
  private readPreposition(preposition: number): number {
    const head = this.skipAdverbs(preposition - 1, -1);
    if (this.isVerb(head) || this.window.tag(head) === Tag.ADJ) this.link(head, Relation.Object);
    else if (this.isNoun(head)) this.link(head, Relation.Modifier);
    return Role.Prepositional;
  }

  /** `Smile rocks`, `Smile has never been better`. After a verb, only a finite one opens a clause: `think Smile is`. */
  private readPredicate(next: number, governed: boolean): boolean {
    const { window } = this;
    let cell = this.skipAdverbs(next, 1);
    let helper = NOWHERE;
    while (window.tag(cell) === Tag.AUX || window.has(cell, LINKING)) {
      helper = cell;
      do cell = this.skipAdverbs(cell + 1, 1);
      while (window.tag(cell) === Tag.PART);
    }
    if (helper === NOWHERE) {
      const verb = window.tag(cell) === Tag.VERB || this.isDisguisedVerb(cell);
      return verb && (!governed || window.has(cell, Trait.Inflected)) && this.link(cell, Relation.Subject);
    }
    if (window.has(helper, LINKING)) this.readComplement(cell);
    else this.link(window.has(cell, Trait.CanBeVerb) ? cell : helper, Relation.Subject);
    return true;
  }

  /** What follows `is`: `good and loud`, `overrated`, `my favourite song`, `one of the best`. */
  private readComplement(from: number): void {
    const { window } = this;
    let start = window.tag(from) === Tag.NUM && this.isPreposition(from + 1) ? from + 2 : from;
    if (window.tag(start) === Tag.VERB) {
      this.link(start, Relation.Subject);
      // Before an adjective it only adds force: `is freaking good`.
      if (window.tag(++start) !== Tag.ADJ) return;
    }
    const end = this.skipPremodifiers(start);
    this.linkAdjectives(start, end, Relation.Subject);
    this.link(this.headNoun(end), Relation.Subject);
  }

  /** `the best song is Smile`. */
  private readCopula(governor: number): boolean {
    const verb = this.skipAdverbs(this.window.tag(governor) === Tag.PART ? governor - 1 : governor, -1);
    if (!this.window.has(verb, Trait.Linking)) return false;
    let cell = this.skipAdverbs(verb - 1, -1);
    if (this.isNoun(cell)) this.link(cell--, Relation.Subject);
    while (this.isAdjective(cell)) this.link(cell--, Relation.Subject);
    return true;
  }

  /** The last noun of the noun phrase that starts at the cell, or `NOWHERE`. */
  private headNoun(from: number): number {
    let cell = this.skipPremodifiers(from);
    if (!this.isNoun(cell)) return NOWHERE;
    while (this.isNoun(cell + 1)) cell++;
    return cell;
  }

  private skipPremodifiers(from: number): number {
    let cell = from;
    while (this.isDeterminer(cell) || this.isPremodifier(cell)) cell++;
    return cell;
  }

  private skipAdverbs(from: number, step: number): number {
    let cell = from;
    while (this.window.tag(cell) === Tag.ADV && !this.window.has(cell, Trait.Clause)) cell += step;
    return cell;
  }

  private isNoun(cell: number): boolean {
    const tag = this.window.tag(cell);
    return tag === Tag.NOUN || tag === Tag.PROPN;
  }

  /** An adjective, or a participle in the place of one: `the haunting Smile`. */
  private isAdjective(cell: number): boolean {
    const tag = this.window.tag(cell);
    return tag === Tag.ADJ || (tag === Tag.VERB && this.window.has(cell - 1, Trait.Determiner));
  }

  /** Any word of `two really good and catchy`. */
  private isPremodifier(cell: number): boolean {
    const tag = this.window.tag(cell);
    if (tag === Tag.NUM || this.isAdjective(cell)) return true;
    const joins = tag === Tag.ADV || (tag === Tag.CCONJ && this.window.tag(cell - 1) === Tag.ADJ);
    return joins && cell + 1 !== this.window.start && this.window.tag(cell + 1) === Tag.ADJ;
  }

  private isDeterminer(cell: number): boolean {
    const { window } = this;
    return window.has(cell, Trait.Determiner) || (window.tag(cell) === Tag.DET && !window.has(cell, Trait.Clause));
  }

  private isPreposition(cell: number): boolean {
    const { window } = this;
    if (window.has(cell, Trait.To)) return !window.has(cell - 1, Trait.TakesInfinitive);
    return window.tag(cell) === Tag.ADP && !window.has(cell, Trait.Clause) && !this.isVerb(cell);
  }

  /** A verb before the spot. wink misses those of `i really like` and of `love Smile`, which has no subject. */
  private isVerb(cell: number): boolean {
    const { window } = this;
    if (window.has(cell, Trait.Linking)) return false;
    if (window.tag(cell) === Tag.VERB || this.isProgressive(cell)) return true;
    if (!window.has(cell, Trait.CanBeVerb)) return false;
    const before = this.skipAdverbs(cell - 1, -1);
    const opens = window.tag(before) === Tag.NONE || window.tag(before) === Tag.INTJ;
    return window.has(before, Trait.Doer) || (opens && this.isNoun(cell));
  }

  /** The `loving` of `i am loving Smile`, which wink takes for an adjective. */
  private isProgressive(cell: number): boolean {
    const { window } = this;
    const beside = cell === window.start - 1 && window.tag(cell) === Tag.ADJ;
    return beside && window.has(cell, Trait.EndsInIng) && window.has(this.skipAdverbs(cell - 1, -1), Trait.Linking);
  }

  /** A verb after the spot that wink takes for a plural: `Muse rocks`, but not `Muse fans are`. */
  private isDisguisedVerb(cell: number): boolean {
    const { window } = this;
    const following = window.tag(cell + 1);
    const inflected = window.has(cell, Trait.CanBeVerb) && window.has(cell, Trait.Inflected);
    return inflected && following !== Tag.AUX && following !== Tag.VERB;
  }

  private endsPhrase(cell: number): boolean {
    const tag = this.window.tag(cell);
    return tag === Tag.NONE || tag === Tag.PUNCT;
  }

  private linkAdjectives(from: number, to: number, relation: number): void {
    for (let cell = from; cell < to; cell++) if (this.isAdjective(cell)) this.link(cell, relation);
  }

  private link(cell: number, relation: number): boolean {
    if (cell === NOWHERE) return false;
    this.links.push(this.window.token(cell), relation);
    return true;
  }
}
