import type { Span } from "../../contracts/comment.ts";
import { Gap } from "../text/fold.ts";
import { Shape, type Tokens } from "../text/tokens.ts";
import { type Lexicon, Role, valenceOf } from "./lexicon.ts";

/** Where something stands in a comment. */
export interface Place {
  first: number;
  last: number;
  clause: number;
  sentence: number;
}

/** A mention, or a list of them that shares what is said of it: "Smile, LDN and Alfie". */
export interface Target extends Place {
  size: number;
  /** For what follows "than": the opinion that it is measured by. */
  measure: Opinion | undefined;
}

/** A word, phrase or emoji that carries feeling. */
export interface Opinion extends Place {
  /** From -2 to 2, after negation. */
  valence: number;
  isVerb: boolean;
  /** It follows "if" or "would". */
  isUnreal: boolean;
  /** How many targets stand before it. */
  targetsBefore: number;
}

/** How many tokens a negator reaches over. */
const NEGATION_REACH = 4;
const LIST_REACH = 3;
const FAR = -1000;
const BREAKS_CLAUSE = Gap.Comma | Gap.Open | Gap.Close;
const MAY_HOLD_SIGN = Gap.Emoji | Gap.Colon | Gap.Symbol | Gap.Close | Gap.Emphasis;

/** Reads a comment from left to right into clauses, targets and opinions. A mention's own words are passed over. */
export class OpinionScanner {
  targets: Target[] = [];
  opinions: Opinion[] = [];
  private readonly lexicon: Lexicon;
  private clause = 0;
  private negatedAt = FAR;
  private comparedAt = FAR;
  private isUnreal = false;
  /** Whether only joiners have come since the last mention. */
  private inList = false;
  private nextHidden = 0;

  constructor(lexicon: Lexicon) {
    this.lexicon = lexicon;
  }

  scan(tokens: Tokens, mentions: readonly Span[]): void {
    this.targets = [];
    this.opinions = [];
    this.nextHidden = 0;
    this.inList = false;
    this.openClause();
    let token = 0;
    for (const { start, end } of mentions) {
      let first = token;
      while (first < tokens.count && tokens.ends[first] <= start) first++;
      this.readWords(tokens, token, first);
      this.readGap(tokens, first);
      for (token = first; token < tokens.count && tokens.starts[token] < end; ) token++;
      this.addMention(tokens, first, token - 1);
    }
    this.readWords(tokens, token, tokens.count);
    this.readGap(tokens, tokens.count);
  }

  private readWords(tokens: Tokens, from: number, to: number): void {
    for (let token = from; token < to; token = this.lexicon.last + 1) {
      if (tokens.gaps[token] !== Gap.Space) this.readGap(tokens, token);
      const role = this.lexicon.roleAt(tokens, token, to);
      if (role !== Role.joiner && (tokens.shapes[token] & Shape.Possessive) === 0) this.inList = false;
      if (role === Role.plain) continue;
      if (valenceOf(role) !== 0) this.addOpinion(tokens, token, this.lexicon.last, role);
      else if (role === Role.negator) this.negatedAt = this.lexicon.last;
      else if (role === Role.comparer) this.comparedAt = this.lexicon.last;
      else if (role === Role.condition) this.isUnreal = true;
      else if (role === Role.contrast) this.openClause();
    }
  }

  /** Reads what stands before a token. An emoji belongs to the words before it. */
  private readGap(tokens: Tokens, token: number): void {
    const gap = tokens.gaps[token];
    if ((gap & MAY_HOLD_SIGN) !== 0) this.readSigns(tokens, token);
    if ((gap & BREAKS_CLAUSE) !== 0 || (tokens.shapes[token] & Shape.SentenceStart) !== 0) this.openClause();
  }

  /** A run of emoji counts as its first that carries feeling. */
  private readSigns(tokens: Tokens, token: number): void {
    const { text, hidden } = tokens;
    const end = token < tokens.count ? tokens.starts[token] : text.length;
    for (let at = token > 0 ? tokens.ends[token - 1] : 0; at < end; at++) {
      while (this.nextHidden < hidden.length && hidden[this.nextHidden].end <= at) this.nextHidden++;
      if (this.nextHidden < hidden.length && hidden[this.nextHidden].start <= at) continue;
      const role = this.lexicon.signAt(text, at);
      if (role === Role.plain) continue;
      this.negatedAt = FAR;
      this.addOpinion(tokens, token - 1, token - 1, role);
      this.inList = false;
      this.openClause();
      return;
    }
  }

  private openClause(): void {
    this.clause++;
    this.negatedAt = this.comparedAt = FAR;
    this.isUnreal = false;
  }

  private addOpinion(tokens: Tokens, first: number, last: number, role: number): void {
    let valence = valenceOf(role);
    // "Not great" is mild blame, and "not bad" mild praise.
    if (first - this.negatedAt <= NEGATION_REACH) valence = -Math.sign(valence);
    const { clause, isUnreal } = this;
    const sentence = tokens.sentences[Math.max(first, 0)];
    const isVerb = role === Role.liking || role === Role.disliking;
    this.opinions.push({
      first,
      last,
      clause,
      sentence,
      valence,
      isVerb,
      isUnreal,
      targetsBefore: this.targets.length,
    });
  }

  private addMention(tokens: Tokens, first: number, last: number): void {
    const list = this.targets.at(-1);
    const sentence = tokens.sentences[first];
    if (list !== undefined && this.continues(tokens, list, first, last)) {
      this.clause = list.clause;
      list.last = last;
      list.size++;
    } else {
      const measure = first - this.comparedAt <= LIST_REACH ? this.opinions.at(-1) : undefined;
      this.targets.push({ first, last, clause: this.clause, sentence, size: 1, measure });
    }
    this.inList = true;
  }

  private continues(tokens: Tokens, list: Target, first: number, last: number): boolean {
    if (!this.inList || first - list.last > LIST_REACH || tokens.sentences[first] !== list.sentence) return false;
    // In "love Smile and LDN is dull", LDN is the subject of a new clause.
    const hasOpinion = this.opinions.at(-1)?.clause === list.clause;
    if (!hasOpinion || last + 1 >= tokens.count || this.lexicon.wordRole(tokens, last + 1) !== Role.copula) return true;
    this.openClause();
    return false;
  }
}
