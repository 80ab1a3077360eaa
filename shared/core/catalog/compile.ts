import { NamedropError } from "../../contracts/errors.ts";
import type { Domain } from "../domain/domain.ts";
import { Role } from "../domain/rules.ts";
import { buildUsage, Usage, type UsageData } from "../domain/usage.ts";
import { readUsage } from "../domain/usage-file.ts";
import { AliasMaker } from "../spot/aliases.ts";
import { Dictionary, type DictionaryData, FORM, lettersOf, NO_NAME } from "../spot/dictionary.ts";
import { Kind, kindOf } from "../spot/form.ts";
import { indexNames } from "../spot/index-names.ts";
import type { WordIndexData } from "../spot/word-index.ts";
import { digest } from "../tables/digest.ts";
import { Memo } from "../tables/memo.ts";
import { pack, unpack } from "../tables/pack.ts";
import { deflateTexts } from "../tables/texts.ts";
import { foldWords } from "../text/tokenize.ts";
import { Catalog, type CatalogData, NO_ENTITY } from "./catalog.ts";
import { Facts } from "./facts.ts";
import { type Links, mergePairs, readLinks } from "./links.ts";
import { type Profile, readProfile } from "./profile.ts";
import { readStanding, type Standing } from "./standing.ts";

/** The layout of a packed catalog's entities. */
export const CATALOG_FORMAT = 1;
/** Rises with every change to folding, aliases or the index's layout. An index made another way is rebuilt. */
const INDEX_FORMAT = 1;
/** A catalog of more entities than this is stored with its ids and names deflated, since memory then matters most. */
const PLAIN_UP_TO = 1_000_000;

/** A name that may not mean certain entities. */
export interface Block {
  entities: number[];
  /** Its postings with those entities still in, since a page or a restriction may go on naming them so. */
  name: number;
}

/** All that is derived from the entities and a domain. */
interface Index {
  recipe: string;
  profile: Profile;
  standing: Standing;
  usage: UsageData;
  dictionary: DictionaryData;
  words: WordIndexData;
  links: Links;
  /** Only in a corrected catalog, which is never packed. Blocks and rejected names are filed by their letters. */
  corrected?: { version: string; blocks: Map<string, Block>; rejected: Set<string> };
}

/** A catalog with the index that a domain makes of it. */
export class CompiledCatalog {
  readonly catalog: Catalog;
  readonly index: Index;
  /** The user's own usage file, kept so that the index can be rebuilt. */
  readonly learned?: Buffer;
  readonly version: string;
  readonly profile: Profile;
  readonly dictionary: Dictionary;
  readonly usage: Usage;
  readonly facts: Facts;

  constructor(catalog: Catalog, index: Index, learned?: Buffer) {
    this.catalog = catalog;
    this.index = index;
    this.learned = learned;
    this.version =
      digest([catalog.data.version, index.recipe]) + (index.corrected ? `~${index.corrected.version}` : "");
    this.profile = index.profile;
    this.dictionary = new Dictionary(index.dictionary);
    this.usage = new Usage(index.usage);
    this.facts = new Facts(catalog, index.profile);
  }

  /** Whether a correction says that this is no name to report as unknown. */
  rejects(name: string): boolean {
    return this.index.corrected?.rejected.has(lettersOf(name)) ?? false;
  }

  /** The entity with this id, else those with this name: owners first, then the best known. */
  lookUp(idOrName: string): number[] {
    const block = this.index.corrected?.blocks.get(lettersOf(idOrName));
    return lookUp(this.catalog, this.dictionary, this.profile, idOrName, block?.name);
  }
}

function lookUp(
  catalog: Catalog,
  dictionary: Dictionary,
  { roles }: Profile,
  idOrName: string,
  name = dictionary.find(idOrName),
): number[] {
  const byId = catalog.find(idOrName);
  if (byId !== NO_ENTITY) return [byId];
  const found: { entity: number; order: number }[] = [];
  for (let posting = name; posting !== NO_NAME; posting = dictionary.next(posting)) {
    const entity = dictionary.postings[posting];
    const kind = kindOf(dictionary.postings[posting + FORM]);
    if (kind > Kind.Trimmed) continue;
    found.push({ entity, order: (roles[entity] === Role.Owner ? 0 : 2) + Number(kind > Kind.Alias) });
  }
  found.sort((a, b) => a.order - b.order);
  return found.filter(({ order }) => order === found[0].order).map(({ entity }) => entity);
}

const recipeOf = (domain: Domain, learned?: Buffer): string =>
  digest([`${INDEX_FORMAT}`, domain.indexVersion, learned ?? ""]);

interface Counts {
  usage: Usage;
  pairs: ReturnType<typeof mergePairs>;
}

/** Reads and adds up a domain's usage files. */
export function readCounts(domain: Domain): Counts {
  const files = [domain.usage, domain.learned].flatMap((bytes) => (bytes ? readUsage(bytes) : []));
  return { usage: buildUsage(files, domain.language.greetings), pairs: mergePairs(files) };
}

export interface CompileOptions {
  /** The domain's counts, when many small catalogs share them. */
  counts?: Counts;
  /** Index names and listed aliases only. */
  exact?: boolean;
}

export async function compileCatalog(
  catalog: Catalog,
  domain: Domain,
  { exact, counts = readCounts(domain) }: CompileOptions = {},
): Promise<CompiledCatalog> {
  const { usage, pairs } = counts;
  const profile = readProfile(catalog, domain.rules);
  const spell = (entity: number): string => foldWords(catalog.name(entity)).join(" ");
  const partners = new Memo(100_000, (owner: number) => pairs.get(spell(owner)) ?? null);
  const standing = readStanding(catalog, profile.roles, usage, (entity) => {
    return partners.get(catalog.owner(entity))?.get(spell(entity)) ?? 0;
  });
  const aliases = exact ? undefined : new AliasMaker(domain, usage);
  const { dictionary, words } = indexNames(catalog, profile.roles, standing, aliases);
  const links = readLinks(catalog, profile, domain.rules.attrs.members, pairs, (name) =>
    lookUp(catalog, dictionary, profile, name),
  );
  const recipe = exact ? "exact" : recipeOf(domain, domain.learned);
  const index = { recipe, profile, standing, usage: usage.data, dictionary: dictionary.data, words, links };
  return new CompiledCatalog(catalog, index, domain.learned);
}

interface Packed {
  format: number;
  catalog: CatalogData;
  learned?: Buffer;
  index: Index;
}

/** The parts of a compiled catalog's bytes, to be stored end to end. */
export function packCatalog({ catalog, learned, index }: CompiledCatalog): Uint8Array[] {
  const data = { ...catalog.data };
  if (catalog.size > PLAIN_UP_TO) {
    for (const column of ["ids", "names", "aliases"] as const) data[column] = deflateTexts(data[column]);
  }
  const packed: Packed = { format: CATALOG_FORMAT, catalog: data, learned, index };
  return pack(packed);
}

/** Opens a packed catalog without copying it. If its index was made by other rules, it is rebuilt from the entities. */
export async function unpackCatalog(
  bytes: Uint8Array,
  domain: Domain,
  rebuild: (catalog: Catalog, domain: Domain) => Promise<CompiledCatalog> = compileCatalog,
): Promise<CompiledCatalog> {
  const packed = unpack(bytes) as Packed;
  if (packed.format !== CATALOG_FORMAT) {
    throw new NamedropError(
      "BAD_FORMAT",
      `the catalog has format ${packed.format}; this release reads ${CATALOG_FORMAT}`,
    );
  }
  const catalog = new Catalog(packed.catalog);
  const learned = domain.learned ?? packed.learned;
  if (packed.index.recipe === recipeOf(domain, learned)) return new CompiledCatalog(catalog, packed.index, learned);
  return rebuild(catalog, { ...domain, learned });
}
