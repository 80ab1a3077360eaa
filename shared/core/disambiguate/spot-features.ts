import { Term } from "../domain/rules.ts";
import { Stat } from "../domain/usage.ts";
import { Cost } from "../spot/spelling.ts";
import { Gap } from "../text/fold.ts";
import { Shape } from "../text/tokens.ts";
import { F } from "./feature-names.ts";
import type { Scene } from "./scene.ts";
import type { Spot } from "./spot.ts";
import { Casing, casingOf, Edge, edgeAt, isQuoted } from "./writing.ts";

/** The ordinary rate of the commonest words. */
const TOP_RATE = 13;
/** By `Casing`, how much it speaks for a name. */
const CAPITALS_TELL = [0, 1, 2, 5, 3, 4, 2, 1];

/** Writes the features that all of a spot's candidates share. */
export function describeSpot(scene: Scene, spot: Spot, row: Float32Array): void {
  describeWords(scene, spot, row);
  describeSurroundings(scene, spot, row);
  describeTerms(scene, spot, row);
}

function describeWords(scene: Scene, { first, last, cost, row: phrase }: Spot, row: Float32Array): void {
  const { tokens, words } = scene;
  const { usage } = scene.compiled;
  const count = last - first + 1;
  let shapes = 0;
  let capitals = 0;
  let rarest = TOP_RATE;
  let surprise = 0;
  let capitalised = 0;
  for (let token = first; token <= last; token++) {
    const word = words[token];
    shapes |= tokens.shapes[token];
    if (tokens.shapes[token] & Shape.Upper) capitals++;
    rarest = Math.min(rarest, word.ordinaryRate);
    surprise += TOP_RATE - word.ordinaryRate;
    capitalised += word.capitalised;
  }
  row[F.ordinaryRate] = usage.stat(phrase, Stat.OrdinaryRate);
  row[F.domainRate] = usage.stat(phrase, Stat.DomainRate);
  row[F.domainLean] = row[F.domainRate] - row[F.ordinaryRate];
  row[F.usuallyCapitalised] = usage.stat(phrase, Stat.Capitalised);
  row[F.usuallyQuoted] = usage.stat(phrase, Stat.Quoted);
  row[F.rarestWordRate] = rarest;
  row[F.surprise] = Math.min(surprise, 40);
  row[F.wordsUsuallyCapitalised] = capitalised / (count || 1);

  row[F.words] = Math.min(count, 6);
  row[F.letters] = Math.min(tokens.length(first, last), 24);
  row[F.digits] = shapes & Shape.Digit ? (shapes & (Shape.Upper | Shape.Lower) ? 0.5 : 1) : 0;
  row[F.unspaced] = shapes & Shape.Unspaced ? 1 : 0;
  row[F.editCost] = cost > Cost.Respelling ? cost / Cost.Plain : 0;

  const opening = count > 0 ? tokens.shapes[first] : 0;
  const casing = casingOf(scene, first, last);
  const allCapitals = (shapes & (Shape.Upper | Shape.Lower)) === Shape.Upper;
  // In a comment that is shouted, capitals tell as little as in one that has none.
  const tells = allCapitals && casing === Casing.CapitalsThroughout ? 0 : 1;
  row[F.firstCapital] = opening & Shape.FirstCapital ? tells : 0;
  row[F.allCapitals] = allCapitals ? tells : 0;
  row[F.capitalShare] = (tells * capitals) / (count || 1);
  row[F.capitalsTell] =
    CAPITALS_TELL[shapes & Shape.Unspaced ? Casing.Capitalised : tells ? casing : Casing.LowerThroughout];
  row[F.sentenceStart] = opening & Shape.SentenceStart ? 1 : 0;
  row[F.commentHasCapitals] = scene.hasCapitals ? tells : 0;
  row[F.commentCapitalShare] = scene.capitalShare;
}

function describeSurroundings(scene: Scene, { first, last }: Spot, row: Float32Array): void {
  const { tokens, words } = scene;
  const { usage } = scene.compiled;
  const left = edgeAt(tokens, first);
  const right = edgeAt(tokens, last + 1);
  const possessive = right === Edge.Joined && (tokens.shapes[last + 1] & Shape.Possessive) !== 0;
  row[F.inQuotes] = isQuoted(tokens, first, last) ? 1 : 0;
  row[F.leftEdge] = left;
  row[F.rightEdge] = possessive ? Edge.Pause : right;
  row[F.bothEdges] = Math.min(left, row[F.rightEdge]);
  row[F.possessive] = possessive ? 1 : 0;
  row[F.shareOfComment] = (last - first + 1) / (tokens.count || 1);
  row[F.commentWords] = Math.log1p(Math.min(tokens.count, 100));

  const before = left <= Edge.Joined ? first - 1 : -1;
  const after = right <= Edge.Joined && !possessive ? last + 1 : -1;
  row[F.capitalBefore] = capitalOf(scene, before);
  row[F.capitalAfter] = capitalOf(scene, after);
  row[F.rateBefore] = before < 0 ? TOP_RATE + 1 : words[before].ordinaryRate;
  row[F.rateAfter] = after < 0 ? TOP_RATE + 1 : words[after].ordinaryRate;
  row[F.nameLikeBefore] = before < 0 ? 0 : words[before].capitalised;
  row[F.nameLikeAfter] = after < 0 ? 0 : words[after].capitalised;
  // How often the words on either side of the spot's edge form an ordinary phrase.
  row[F.phraseBefore] = before < 0 ? -1 : usage.stat(usage.ofTokens(tokens, before, before + 1), Stat.OrdinaryRate);
  row[F.phraseAfter] = after < 1 ? -1 : usage.stat(usage.ofTokens(tokens, after - 1, after), Stat.OrdinaryRate);
}

function capitalOf({ tokens, words }: Scene, token: number): number {
  if (token < 0 || !(tokens.shapes[token] & Shape.FirstCapital)) return 0;
  return tokens.shapes[token] & Shape.SentenceStart || words[token].text === "i" ? 0.5 : 1;
}

function describeTerms(scene: Scene, { first, last }: Spot, row: Float32Array): void {
  const { tokens, sentenceStarts, termsBefore, feelingsBefore } = scene;
  const sentence = tokens.count === 0 ? 0 : tokens.sentences[Math.min(first, tokens.count - 1)];
  const start = sentenceStarts[sentence];
  const end = Math.max(sentenceStarts[sentence + 1], last + 1);
  const terms = termsBefore[end] - termsBefore[start];
  const feelings = feelingsBefore[end] - feelingsBefore[start];
  row[F.termInSentence] = Math.min(terms - termsBefore[last + 1] + termsBefore[first], 3);
  row[F.termElsewhere] = Math.min(termsBefore[tokens.count] - terms, 3);
  row[F.feelingInSentence] = Math.min(feelings - feelingsBefore[last + 1] + feelingsBefore[first], 3);
  row[F.feelingElsewhere] = Math.min(feelingsBefore[tokens.count] - feelings, 3);

  let lean = scene.topicality;
  for (let token = first; token <= last; token++)
    lean -= scene.words[token].domainRate - scene.words[token].ordinaryRate;
  row[F.topicality] = lean / (tokens.count - (last - first) + 2);
  row[F.awayTerms] = Math.min(scene.termCounts[Term.Away], 2) / (1 + termsBefore[tokens.count]);
  row[F.ordinariness] = scene.ordinariness;
}

/** The term that the word at a spot's edge is, if only a space or quotes lie between them. */
export function termBeside({ tokens, words }: Scene, token: number, boundary: number): number {
  const apart = token < 0 || token >= tokens.count || tokens.gaps[boundary] & (Gap.Stop | Gap.Wall | Gap.Comma);
  return apart ? -1 : words[token].term;
}
