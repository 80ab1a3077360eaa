import type { Domain } from "../../domain/domain.ts";
import { AliasMaker } from "../../spot/aliases.ts";
import { indexNames } from "../../spot/index-names.ts";
import { mergeWordIndexes } from "../../spot/word-index.ts";
import { digest } from "../../tables/digest.ts";
import { type Block, CompiledCatalog } from "../compile.ts";
import { readLinks } from "../links.ts";
import { readProfile } from "../profile.ts";
import { readStanding } from "../standing.ts";
import type { Correction } from "./correction.ts";
import { DictionaryEditor } from "./dictionary-editor.ts";
import { Draft } from "./draft.ts";
import { reviseCatalog } from "./revise-catalog.ts";

export interface Corrected {
  compiled: CompiledCatalog;
  /** By place in the list: why a correction had no effect. */
  idle: Map<number, string>;
}

/**
 * Applies corrections, in order, to a catalog that has none, and leaves that one as it was. Only the entities that they
 * touch are indexed again, and the result has the same flat layout, so annotating with it costs no more.
 */
export function correctCatalog(base: CompiledCatalog, domain: Domain, corrections: Correction[]): Corrected {
  const draft = new Draft(base.catalog);
  const idle = new Map<number, string>();
  for (const [place, correction] of corrections.entries()) {
    const cause = draft.apply(correction);
    if (cause) idle.set(place, cause);
  }
  const applied = corrections.filter((_, place) => !idle.has(place));
  if (applied.length === 0) return { compiled: base, idle };
  return { compiled: compileDraft(base, domain, draft, digest([JSON.stringify(applied)])), idle };
}

function compileDraft(base: CompiledCatalog, domain: Domain, draft: Draft, version: string): CompiledCatalog {
  const { index, usage } = base;
  const catalog = reviseCatalog(draft);
  const hasNewRows = draft.written.size > 0;
  const profile = hasNewRows ? readProfile(catalog, domain.rules, index.profile) : index.profile;
  const standing = hasNewRows ? readStanding(catalog, profile.roles, usage, () => 0, index.standing) : index.standing;

  const touched = new Set([...draft.aliases.keys(), ...draft.moved, ...draft.removed]);
  const old = [...touched].filter((entity) => entity < base.catalog.size);
  const kept = [...touched].filter((entity) => !draft.removed.has(entity));
  const aliases = new AliasMaker(domain, usage);
  const last = indexNames(base.catalog, index.profile.roles, index.standing, aliases, old);
  const next = indexNames(catalog, profile.roles, standing, aliases, kept);
  const editor = new DictionaryEditor(index.dictionary);
  editor.respell(touched, last.dictionary, next.dictionary);
  const blocks = new Map<string, Block>();
  for (const [letters, entities] of draft.blocks) {
    blocks.set(letters, { entities: [...entities], name: editor.block(letters, entities) });
  }

  const revised = {
    ...index,
    profile,
    standing,
    dictionary: editor.finish(),
    words: mergeWordIndexes(index.words, next.words),
    corrected: { version, blocks, rejected: draft.rejected },
  };
  const compiled = new CompiledCatalog(catalog, revised, base.learned);
  if (touched.size > 0) {
    const lookUp = (name: string): number[] => compiled.lookUp(name);
    revised.links = readLinks(catalog, profile, domain.rules.attrs.members, new Map(), lookUp, index.links);
  }
  return compiled;
}
