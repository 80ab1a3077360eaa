import type { Named } from "../../contracts/charts.ts";
import type { Span } from "../../contracts/comment.ts";
import type { Owner } from "../../contracts/discover.ts";
import { NO_ENTITY } from "../catalog/catalog.ts";
import type { CompiledCatalog } from "../catalog/compile.ts";
import type { Catalogs } from "../chart/directory.ts";
import type { Domain } from "../domain/domain.ts";
import { Role, roleOfType } from "../domain/rules.ts";
import { FORM, NO_NAME } from "../spot/dictionary.ts";
import { Kind, kindOf } from "../spot/form.ts";
import { findCorrections } from "../spot/word-index.ts";
import { foldWords } from "../text/tokenize.ts";
import { commonest, type Witness } from "./rank.ts";
import { clusterNames } from "./variants/cluster.ts";

/** An owner within so many characters, as in "X by Y", outweighs the page. */
const BESIDE = 6;
/** So many of a name's newest people vote on its owner. */
const VOTERS = 200;
const SPELLINGS_TRIED = 3;
const MOST_NAMESAKES = 50;

type Company = Omit<Owner, "people">;

const distance = (a: Span, b: Span): number => Math.max(a.start - b.end, b.start - a.end);

function* postingsOf({ dictionary }: CompiledCatalog, name: string): Generator<{ entity: number; kind: number }> {
  for (let posting = dictionary.find(name); posting !== NO_NAME; posting = dictionary.next(posting)) {
    yield { entity: dictionary.postings[posting], kind: kindOf(dictionary.postings[posting + FORM]) };
  }
}

/** Guesses what an unknown name is, from the comments that use it and from the catalogs. */
export class Guesser {
  private readonly catalogs: Catalogs;
  private readonly domains: Domain[];
  private readonly owners = new Map<string, Company | undefined>();

  constructor(catalogs: Catalogs, domains: Domain[]) {
    this.catalogs = catalogs;
    this.domains = domains;
  }

  isOwner(type: string): boolean {
    return this.domains.some(({ rules }) => roleOfType(rules, type) === Role.Owner);
  }

  /** The owner that most people's comments point to. For a name that is an owner itself, that is the company it keeps. */
  company(witnesses: Witness[]): Owner | null {
    const votes = witnesses.slice(0, VOTERS).flatMap((witness) => this.vote(witness) ?? []);
    const most = commonest(votes, ({ entity, name }) => entity ?? foldWords(name).join(""));
    return most ? { ...most.item, people: most.count } : null;
  }

  /** Whether a catalog has the name in full, for an entity of that type and owner. */
  isListed(name: string, type: string, company: Owner | null): boolean {
    return this.catalogs.some(({ compiled }) =>
      postingsOf(compiled, name).some(({ entity, kind }) => {
        const { catalog } = compiled;
        const fits = this.isOwner(type) || catalog.id(catalog.owner(entity)) === company?.entity;
        return fits && kind <= Kind.Alias && catalog.type(entity) === type;
      }),
    );
  }

  /** The entity that the name is a variant of, or else a short form of, if it is the company's. */
  aliasOf(spellings: string[], type: string, company: Owner | null): Named | null {
    const tried = spellings.slice(0, SPELLINGS_TRIED);
    for (const { compiled, domain } of this.catalogs) {
      const { catalog } = compiled;
      const owner = company?.entity ? catalog.find(company.entity) : NO_ENTITY;
      const isNear = (entity: number): boolean => catalog.owner(entity) === owner;
      const isAlike = (entity: number): boolean => this.isOwner(catalog.type(entity)) === this.isOwner(type);
      const respelt = tried.flatMap((name) => {
        const words = foldWords(name);
        const mended = words.flatMap((typed, at) =>
          findCorrections(compiled.index.words, typed).map(({ word }) => words.with(at, word).join(" ")),
        );
        return [name, ...mended].flatMap((each) => [...postingsOf(compiled, each).take(MOST_NAMESAKES)]);
      });
      // Titles repeat, so a title is compared with its owner's alone.
      const owners = respelt.filter(({ entity, kind }) => kind <= Kind.Trimmed && catalog.owner(entity) === entity);
      const candidates = new Set([
        ...(owner === NO_ENTITY ? [] : catalog.owned(owner)),
        ...(this.isOwner(type) ? owners.map(({ entity }) => entity) : []),
      ]);
      const variant = variantAmong(tried, [...candidates].filter(isAlike), compiled, domain);
      const short = tried.flatMap((name) => [...postingsOf(compiled, name).filter(({ entity }) => isNear(entity))]);
      const entity = variant ?? short.find((posting) => isAlike(posting.entity))?.entity;
      if (entity !== undefined)
        return { entity: catalog.id(entity), name: catalog.name(entity), type: catalog.type(entity) };
    }
    return null;
  }

  /** An owner right beside the name, else the page's, else the nearest that the comment names or implies. */
  private vote({ sighting: { about, names, linked }, use }: Witness): Company | undefined {
    const others = [...linked, ...names.filter((other) => other !== use)];
    others.sort((a, b) => distance(a, use) - distance(b, use));
    const companyOf = (other: (typeof others)[number]): Company | undefined => {
      if (!("entity" in other))
        return this.isOwner(other.type)
          ? (this.ownerOf(other.text, true) ?? { entity: null, name: other.text })
          : undefined;
      return this.isOwner(other.type) ? { entity: other.entity, name: other.name } : this.ownerOf(other.entity);
    };
    const named = others.find(({ type }) => this.isOwner(type));
    if (named && distance(named, use) <= BESIDE) return companyOf(named);
    const page = about === null ? undefined : this.ownerOf(about);
    if (page) return page;
    if (about !== null && this.catalogs.length === 0) return { entity: null, name: about };
    return (named ? [named] : others).values().map(companyOf).find(Boolean);
  }

  /** The owner of the one entity that an id or a name means. With `isItself`, that entity must be an owner. */
  private ownerOf(idOrName: string, isItself = false): Company | undefined {
    return this.owners.getOrInsertComputed(`${isItself} ${idOrName}`, () => {
      for (const { compiled } of this.catalogs) {
        const [entity] = compiled.lookUp(idOrName);
        const owner = entity === undefined ? NO_ENTITY : compiled.catalog.owner(entity);
        if (owner === NO_ENTITY || (isItself && owner !== entity)) continue;
        return { entity: compiled.catalog.id(owner), name: compiled.catalog.name(owner) };
      }
      return undefined;
    });
  }
}

function variantAmong(
  spellings: string[],
  entities: number[],
  compiled: CompiledCatalog,
  domain: Domain,
): number | undefined {
  const { catalog, usage } = compiled;
  // A variant keeps the first letter of some word.
  const firsts = new Set(spellings.flatMap(foldWords).map((word) => word[0]));
  const listed = entities
    .flatMap((entity) => [catalog.name(entity), ...catalog.aliases(entity)].map((text) => ({ text, count: 1, entity })))
    .filter(({ text }) => foldWords(text).some((word, at) => at < 2 && firsts.has(word[0])));
  const asked = spellings.map((text) => ({ text, count: 1, entity: NO_ENTITY }));
  const { clusters } = clusterNames([...asked, ...listed], { language: domain.language, usage });
  const members = clusters
    .filter((cluster) => asked.some((name) => cluster.members.includes(name)))
    .flatMap((cluster) => cluster.members);
  return members.find(({ entity }) => entity !== NO_ENTITY)?.entity;
}
