import type { Span } from "../../../contracts/comment.ts";
import { Gap } from "../../text/fold.ts";
import { Shape, type Tokens } from "../../text/tokens.ts";
import { type Lexicon, Role, valenceOf } from "./lexicon.ts";

/** Where something stands in a comment. */
interface Place {
  first: number;
  last: number;
  clause: number;
  sentence: number;
}

/** A mention, or a list of them that shares what is said of it: "Smile, LDN and Alfie". */
export interface Target extends Place {
  /** The number of mentions. */
  size: number;
  /** The valence of the comparison that it is the yardstick of: 1 in "better than Smile". */
  measure: number;
  /** The roles of the words on either side. */
  roleBefore: number;
  roleAfter: number;
  isAsked: boolean;
}

/** How an opinion is held. */
export const Mood = {
  Stated: 0,
  /** In a question, or after "if" or "would". */
  Unreal: 1,
  /** "People hate ..." */
  Reported: 2,
  /** Said of a picture, a cover or the like. */
  Elsewhere: 3,
} as const;

/** A word, phrase or emoji that carries feeling. */
export interface Opinion extends Place {
  role: number;
  /** From -2 to 2, after negation. */
  valence: number;
  mood: number;
  /** How many targets stand before it. */
  targetsBefore: number;
}

// How many tokens on each of these has an effect.
const NEGATOR_REACH = 4;
const SUBJECT_REACH = 2;
const THING_REACH = 3;
const LIST_REACH = 3;
const FAR = -1000;

const BREAKS_CLAUSE = Gap.Comma | Gap.Open | Gap.Close;
const MAY_HOLD_SIGN = Gap.Emoji | Gap.Colon | Gap.Symbol | Gap.Close | Gap.Emphasis | Gap.Stop;
const QUESTION_MARK = 63;
const ASCII = 128;
// One `>` alone also joins the songs of a set list.
const OUTRANKS = />>|&gt;&gt;/y;

export const isVerb = (role: number): boolean => role === Role.liking || role === Role.disliking;

/** Reads a comment from left to right into clauses, targets and opinions. A mention's own words are passed over. */
export class OpinionScanner {
  targets: Target[] = [];
  opinions: Opinion[] = [];
  hasQuestion = false;
  private readonly lexicon: Lexicon;
  private clause = 0;
  private negatorAt = FAR;
  private comparerAt = FAR;
  private subjectAt = FAR;
  private isUnreal = false;
  /** Whether only joiners have come since the last mention. */
  private inList = false;
  private lastRole: number = Role.plain;
  private nextHidden = 0;
  private mentionEnd = 0;
  /** The last sentence that was found to be a question. */
  private asked = FAR;

  constructor(lexicon: Lexicon) {
    this.lexicon = lexicon;
  }

  scan(tokens: Tokens, mentions: readonly Span[]): void {
    this.targets = [];
    this.opinions = [];
    this.nextHidden = this.mentionEnd = 0;
    this.asked = FAR;
    this.inList = this.hasQuestion = false;
    this.openClause();
    let token = 0;
    for (const { start, end } of mentions) {
      let first = token;
      while (first < tokens.count && tokens.ends[first] <= start) first++;
      this.readWords(tokens, token, first);
      for (token = first; token < tokens.count && tokens.starts[token] < end; ) token++;
      // A name with no words, such as "+", leaves its gap to the word after it.
      if (token > first) this.readGap(tokens, first, start);
      this.addMention(tokens, first, token - 1);
      this.mentionEnd = end;
    }
    this.readWords(tokens, token, tokens.count);
    this.readGap(tokens, tokens.count, tokens.text.length);
  }

  private readWords(tokens: Tokens, from: number, to: number): void {
    const { lexicon } = this;
    for (let token = from; token < to; token = lexicon.last + 1) {
      if (tokens.gaps[token] !== Gap.Space) this.readGap(tokens, token, tokens.starts[token]);
      const role = lexicon.roleAt(tokens, token, to);
      if (role !== Role.plain) this.act(tokens, token, lexicon.last, role);
      this.lastRole = role;
      if (!this.inList || role === Role.joiner || (tokens.shapes[token] & Shape.Possessive) !== 0) continue;
      this.inList = false;
      if (tokens.gaps[token] === Gap.Space || role === Role.copula)
        this.targets[this.targets.length - 1].roleAfter = role;
    }
  }

  private act(tokens: Tokens, first: number, last: number, role: number): void {
    if (valenceOf(role) !== 0) this.addOpinion(tokens, first, last, role);
    else if (role === Role.negator) this.negatorAt = last;
    else if (role === Role.other) this.subjectAt = last;
    else if (role === Role.condition) this.isUnreal = true;
    else if (role === Role.contrast) this.openClause();
    else if (role === Role.thing) this.divertOpinion(first);
    else if (this.compares(role)) this.comparerAt = last;
  }

  private compares(role: number): boolean {
    if (role === Role.ranker) return this.inList && this.lastOpinion(this.clause)?.role === Role.liking;
    return role === Role.comparer || (role === Role.likener && this.negatorAt !== FAR);
  }

  /** Reads what stands before a token, as far as the character `end`. */
  private readGap(tokens: Tokens, token: number, end: number): void {
    const gap = tokens.gaps[token];
    if ((gap & MAY_HOLD_SIGN) !== 0) this.readSigns(tokens, token, end);
    // The `!` of "Help! is great" is the name's own.
    const followsName = token > 0 && tokens.ends[token - 1] < this.mentionEnd && end === this.mentionEnd + 1;
    if (followsName && (tokens.shapes[token] & Shape.FirstCapital) === 0) return;
    if ((gap & BREAKS_CLAUSE) !== 0 || (tokens.shapes[token] & Shape.SentenceStart) !== 0) this.openClause();
  }

  /** Signs belong to the words before them. A run of emoji counts as its first that carries feeling. */
  private readSigns(tokens: Tokens, token: number, end: number): void {
    const { text, hidden, gaps } = tokens;
    for (let at = Math.max(token > 0 ? tokens.ends[token - 1] : 0, this.mentionEnd); at < end; at++) {
      while (this.nextHidden < hidden.length && hidden[this.nextHidden].end <= at) this.nextHidden++;
      if (this.nextHidden < hidden.length && hidden[this.nextHidden].start <= at) continue;
      if (text.charCodeAt(at) === QUESTION_MARK && token > 0) this.markQuestion(tokens.sentences[token - 1]);
      // The `:D` of "song:Dive" is no smile.
      if (at + 1 === end && token < tokens.count && tokens.length(token) > 1 && text.charCodeAt(at) < ASCII) return;
      OUTRANKS.lastIndex = at;
      const outranks = this.inList && (gaps[token] & Gap.Symbol) !== 0 && OUTRANKS.test(text);
      const role = outranks ? Role.approval : this.lexicon.signAt(text, at);
      if (role === Role.plain) continue;
      this.negatorAt = FAR;
      this.addOpinion(tokens, token - 1, token - 1, role);
      this.inList = false;
      if (outranks) this.comparerAt = token;
      else if (token > 0) this.openClause();
      return;
    }
  }

  private markQuestion(sentence: number): void {
    if (sentence === this.asked) return;
    this.asked = sentence;
    this.hasQuestion = true;
    const { opinions, targets } = this;
    for (let at = opinions.length - 1; at >= 0 && opinions[at].sentence === sentence; at--)
      opinions[at].mood = Mood.Unreal;
    for (let at = targets.length - 1; at >= 0 && targets[at].sentence === sentence; at--) targets[at].isAsked = true;
  }

  private openClause(): void {
    this.clause++;
    this.negatorAt = this.comparerAt = this.subjectAt = FAR;
    this.isUnreal = false;
    this.lastRole = Role.plain;
  }

  private addOpinion(tokens: Tokens, first: number, last: number, role: number): void {
    // "Not great" is mild blame, and "not bad" mild praise.
    const valence = first - this.negatorAt <= NEGATOR_REACH ? -Math.sign(valenceOf(role)) : valenceOf(role);
    const isReported = isVerb(role) && first - this.subjectAt <= SUBJECT_REACH;
    const mood = isReported ? Mood.Reported : this.isUnreal ? Mood.Unreal : Mood.Stated;
    const sentence = tokens.sentences[Math.max(first, 0)];
    const targetsBefore = this.targets.length;
    this.opinions.push({ first, last, clause: this.clause, sentence, role, valence, mood, targetsBefore });
  }

  /** The opinion in this clause that came last. */
  private lastOpinion(clause: number): Opinion | undefined {
    const opinion = this.opinions.at(-1);
    return opinion?.clause === clause ? opinion : undefined;
  }

  /** Gives the last opinion to the thing at `token`, if only a word or a name stands between them. */
  private divertOpinion(token: number): void {
    const opinion = this.lastOpinion(this.clause);
    if (opinion === undefined) return;
    const name = this.targets.at(opinion.targetsBefore);
    if (token - opinion.last - (name ? name.last - name.first : 0) <= THING_REACH) opinion.mood = Mood.Elsewhere;
  }

  private addMention(tokens: Tokens, first: number, last: number): void {
    const list = this.targets.at(-1);
    if (list !== undefined && this.continues(tokens, list, first, last)) {
      this.clause = list.clause;
      list.last = last;
      list.size++;
    } else {
      const opinion = this.lastOpinion(this.clause);
      const isYardstick =
        opinion !== undefined && opinion.last < this.comparerAt && first - this.comparerAt <= LIST_REACH;
      this.targets.push({
        first,
        last,
        clause: this.clause,
        sentence: tokens.count === 0 ? 0 : tokens.sentences[Math.min(first, tokens.count - 1)],
        size: 1,
        measure: isYardstick ? opinion.valence : 0,
        roleBefore: this.lastRole,
        roleAfter: Role.plain,
        isAsked: false,
      });
    }
    this.inList = true;
  }

  /** Whether a mention is the next name of a list, which may have a name on each line. */
  private continues(tokens: Tokens, list: Target, first: number, last: number): boolean {
    if (!this.inList || first - list.last > LIST_REACH) return false;
    for (let token = list.last + 1; token <= first && token < tokens.count; token++) {
      if ((tokens.gaps[token] & Gap.Stop) !== 0 && (tokens.shapes[token] & Shape.SentenceStart) !== 0) return false;
    }
    // In "love Smile and LDN is dull", LDN is the subject of a new clause.
    const isSubject = last + 1 < tokens.count && this.lexicon.wordRole(tokens, last + 1) === Role.copula;
    if (!isSubject || this.lastOpinion(list.clause) === undefined) return true;
    this.openClause();
    return false;
  }
}
