import type { Mention } from "../../../contracts/comment.ts";
import { NamedropError } from "../../../contracts/errors.ts";
import type { Finding, NamedCatalog } from "../../annotate/finder.ts";
import { round } from "../../annotate/round.ts";
import { overlap } from "../../disambiguate/spot.ts";
import { roleOfType } from "../../domain/rules.ts";
import { readClues } from "./clues.ts";
import { type Tagger, tagNames } from "./tagger.ts";
import { readTagger } from "./tagger-file.ts";

const taggers = new WeakMap<Buffer, ReturnType<typeof readTagger>>();

/** Finds the names that the catalogs lack. */
export class UnknownNames {
  readonly version: string;
  /** One for each catalog whose domain has one. */
  private readonly taggers: (Tagger | undefined)[];

  /** `file` stands in for the first domain's tagger. */
  constructor(catalogs: readonly NamedCatalog[], file?: Buffer) {
    const read = catalogs.map(({ domain }, at) => {
      const bytes = (at === 0 && file) || domain.tagger;
      if (!bytes || catalogs.slice(0, at).some((earlier) => earlier.domain.name === domain.name)) return undefined;
      const tagger = taggers.getOrInsertComputed(bytes, readTagger);
      const foreign = tagger.types.find((type) => roleOfType(domain.rules, type) < 0);
      if (foreign === undefined) return tagger;
      throw new NamedropError(
        "BAD_MODEL",
        `the tagger finds the type ${foreign}, which the domain ${domain.name} lacks`,
      );
    });
    if (!read.some(Boolean)) {
      const cause = `the domain ${catalogs[0].domain.name} has no tagger for unknown names; run namedrop train --unknown`;
      throw new NamedropError("BAD_MODEL", cause);
    }
    this.taggers = read;
    this.version = read.map((tagger) => tagger?.version ?? "none").join("+");
  }

  /** The `linked` mentions, and the unknown names between them that reach the threshold, in order. */
  add(linked: readonly Mention[], findings: readonly Finding[], threshold: number): Mention[] {
    const { text } = findings[0].scene.tokens;
    let mentions = [...linked];
    for (const [at, tagger] of this.taggers.entries()) {
      for (const name of tagger ? tagNames(readClues(findings[at], tagger.habits), tagger, mentions) : []) {
        const { start, end, type } = name;
        const surface = text.slice(start, end);
        const confidence = round(name.confidence);
        if (confidence < threshold) continue;
        const written = surface.replace(/\s+/g, " ");
        mentions = mentions.filter((mention) => !overlap(mention, name));
        mentions.push({ start, end, surface, entity: null, type, name: written, confidence, sentiment: "neutral" });
      }
    }
    return mentions.sort((a, b) => a.start - b.start);
  }
}
