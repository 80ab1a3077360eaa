import {
  type AnnotatedComment,
  type Comment,
  type Mention,
  SCHEMA_VERSION,
  type Versions,
} from "../../contracts/comment.ts";
import { NamedropError } from "../../contracts/errors.ts";
import { checkLimit, MAX_MENTIONS, MAX_TEXT_LENGTH } from "../../contracts/limits.ts";
import { NO_ENTITY } from "../catalog/catalog.ts";
import { LIKELY, withoutOverlaps } from "../disambiguate/choose.ts";
import type { Candidate } from "../disambiguate/spot.ts";
import type { UnknownNames } from "../discover/unknown/unknown-names.ts";
import type { Domain } from "../domain/domain.ts";
import type { Restriction } from "../restrict/scope.ts";
import { digest } from "../tables/digest.ts";
import { Tokenizer } from "../text/tokenize.ts";
import { Finder, type Finding, type NamedCatalog } from "./finder.ts";
import { markUp } from "./markup.ts";
import { makeMention } from "./mention.ts";
import { round } from "./round.ts";
import { TopicClassifier } from "./topics/classifier.ts";
import type { TopicModel } from "./topics/model.ts";

export const THRESHOLDS = { precise: 0.85, balanced: 0.5, thorough: 0.25 } as const;

export interface AnnotatorOptions {
  /** The first one's domain judges spam and sentiment. */
  catalogs: NamedCatalog[];
  restrictions?: Restriction[];
  /** The least confidence of a mention. */
  threshold?: number | keyof typeof THRESHOLDS;
  /** Takes every exact name as a mention. */
  naive?: boolean;
  explain?: boolean;
  /** Adds the names that the catalogs lack. It comes from `loadUnknown`. */
  unknown?: (catalogs: NamedCatalog[]) => UnknownNames;
  topics?: TopicModel;
}

/** Annotates comments. The result depends on the comment and on `versions` alone. */
export class Annotator {
  readonly versions: Versions;
  readonly finders: readonly Finder[];
  /** How many comments had an `about` that no catalog knows. */
  unknownPages = 0;
  private readonly domain: Domain;
  private readonly naive: boolean;
  private readonly explain: boolean;
  private readonly unknown?: UnknownNames;
  private readonly topics?: TopicClassifier;
  private readonly isRejected: (name: string) => boolean;
  private readonly tokenizer = new Tokenizer();

  constructor({
    catalogs,
    restrictions = [],
    threshold = "balanced",
    naive = false,
    explain = false,
    unknown,
    topics,
  }: AnnotatorOptions) {
    const cut = typeof threshold === "string" ? THRESHOLDS[threshold] : threshold;
    if (!(cut >= 0 && cut <= 1)) {
      throw new NamedropError(
        "BAD_SETTING",
        `the threshold is from 0 to 1, or one of ${Object.keys(THRESHOLDS).join(", ")}`,
      );
    }
    if (catalogs.length === 0) throw new NamedropError("BAD_SETTING", "an annotator needs a catalog");
    if (naive && unknown) throw new NamedropError("BAD_SETTING", "unknown names cannot be found in naive mode");
    this.finders = catalogs.map((catalog) => new Finder(catalog, restrictions));
    this.domain = catalogs[0].domain;
    this.naive = naive;
    this.explain = explain;
    this.unknown = unknown?.(catalogs);
    this.topics = topics && new TopicClassifier(topics);
    this.isRejected = (name) => catalogs.some(({ compiled }) => compiled.rejects(name));
    const rules = restrictions
      .map(({ source, expression }) => JSON.stringify([source?.toLowerCase(), expression]))
      .sort();
    this.versions = Object.freeze({
      schema: SCHEMA_VERSION,
      catalog: catalogs.map(({ compiled }) => compiled.version).join("+"),
      model: naive ? "naive" : this.finders.map(({ model }) => model.version).join("+"),
      domain: catalogs.map(({ domain }) => `${domain.name}@${domain.version}`).join("+"),
      restrictions: rules.length > 0 ? digest(rules) : "none",
      threshold: cut,
      ...(this.unknown && { tagger: this.unknown.version }),
      ...(topics && { topics: topics.version }),
    });
  }

  annotate(comment: Comment): AnnotatedComment {
    const { text } = comment;
    const { sentiment, spam } = this.domain;
    const { threshold } = this.versions;
    checkLimit(text.length, MAX_TEXT_LENGTH, "characters of text");
    const tokens = this.tokenizer.comment(text);
    const findings = this.finders.map((finder) =>
      this.naive
        ? finder.findNaively(tokens, comment)
        : finder.find(tokens, comment, Math.min(threshold, LIKELY), this.explain),
    );
    if (comment.about && findings.every(({ scene }) => scene.setting.page === NO_ENTITY)) this.unknownPages++;

    // Overlaps are settled before the threshold is, so that raising it only ever removes mentions.
    const chosen = choose(findings).filter(({ strength }) => strength >= threshold);
    checkLimit(chosen.length, MAX_MENTIONS, "mentions");
    let mentions: Mention[] = [];
    for (let at = 0; at < chosen.length; at++) {
      const { finder, candidate } = chosen[at];
      const from = at === 0 ? 0 : mentions[at - 1].end;
      const to = at + 1 === chosen.length ? text.length : chosen[at + 1].spot.start;
      mentions.push(makeMention(text, finder.labels.get(candidate.entity), candidate, from, to));
    }
    if (this.unknown) {
      mentions = this.unknown.add(mentions, findings, threshold);
      mentions = mentions.filter(({ entity, name }) => entity || !this.isRejected(name));
      checkLimit(mentions.length, MAX_MENTIONS, "mentions");
    }
    if (mentions.length > 0) {
      for (const [at, feeling] of sentiment.toward(tokens, mentions).entries()) mentions[at].sentiment = feeling;
    }
    const spamScore = spam.score(tokens);
    const annotated: AnnotatedComment = {
      ...comment,
      ...(this.topics && { topics: this.topics.topicsOf(tokens) }),
      mentions,
      markup: markUp(text, mentions),
      spam: spamScore >= spam.threshold,
      spamScore: round(spamScore),
      versions: this.versions,
    };
    if (this.explain) {
      const accepted = new Set(chosen.map(({ spot }) => spot));
      annotated.explanation = findings.map(({ finder, scene, spots }) =>
        finder.explainer.explain(scene, spots, accepted),
      );
    } else if (comment.explanation !== undefined) delete annotated.explanation;
    return annotated;
  }
}

interface Choice extends Pick<Candidate, "spot" | "strength"> {
  candidate: Candidate;
  finder: Finder;
}

function choose(findings: Finding[]): Choice[] {
  const choices: Choice[] = [];
  for (const { finder, candidates } of findings) {
    for (const candidate of candidates)
      choices.push({ spot: candidate.spot, strength: candidate.strength, candidate, finder });
  }
  return withoutOverlaps(choices);
}
