// Measures the clustering of name variants. See docs/variants.md.
import { join } from "node:path";
import type { LabelledComment, Mention } from "../../contracts/comment.ts";
import { readCounts } from "../../core/catalog/compile.ts";
import { clusterNames } from "../../core/discover/variants/cluster.ts";
import { namesOf } from "../../core/discover/variants/duplicates.ts";
import { foldWords } from "../../core/text/tokenize.ts";
import { readCatalog } from "../../io/catalogs/catalog-file.ts";
import { loadDomain } from "../../io/domain/domains.ts";
import { dataFolder, dataOption } from "../data-folder.ts";
import { percent } from "../evaluate/score.ts";
import { seededRandom, shuffle } from "../logistic.ts";
import { pick, VARIATIONS } from "./made-up.ts";
import { isRight, type Labelled, labelled, pairsOf, scorePairs } from "./pairs.ts";

const SCRIPT = "study:variants";
const LATIN = /^[\p{sc=Latin}\P{L}]+$/u;
const MILLION = 1_000_000;

const domain = await loadDomain();
const background = { language: domain.language, usage: readCounts(domain).usage };
const catalog = await readCatalog(join(dataOption(SCRIPT), "catalog/music.jsonl.gz"), domain.rules);
const cluster = (names: Labelled[]): Labelled[][] =>
  clusterNames(names, background).clusters.map(({ members }) => members);

async function surfaces(split: string): Promise<Labelled[]> {
  const comments = await dataFolder(SCRIPT)<LabelledComment>(`labelled/fan-comments/${split}`);
  const mentions = comments.flatMap(({ mentions }) => mentions as Mention[]);
  return labelled(mentions.map(({ surface, name }) => ({ text: surface, meaning: foldWords(name).join("") || name })));
}

function catalogNames(type: string): Labelled[] {
  const entities = catalog.entities.filter((entity) => catalog.type(entity) === type);
  const names = namesOf(catalog, entities).filter(({ text }) => LATIN.test(text));
  return labelled(names.map(({ text, scope, entity }) => ({ text, scope, meaning: String(entity) })));
}

function scoreReal(names: Labelled[]): object {
  const folded = Map.groupBy(names, ({ scope, text }) => `${scope}\n${foldWords(text).join("") || text}`);
  const { precision, recall } = scorePairs([...folded.values()]);
  return { names: names.length, ...scorePairs(cluster(names)), "folding alone": `${precision} / ${recall}` };
}

/** Each artist's name is used three times, and a fifth of them once more, varied. */
function scoreMadeUp(artists: string[], size: number): Record<string, number> {
  const random = seededRandom(size);
  const kinds = new Map<string, string>();
  const clusters = Array.from({ length: Math.ceil(20_000 / size) }, () => {
    const uses = Array.from({ length: size }, () => pick(artists, random)).flatMap((name) => {
      const kind = pick(Object.keys(VARIATIONS), random);
      const variant = random() < 0.2 ? VARIATIONS[kind](name, random) : name;
      if (variant.toLowerCase() !== name.toLowerCase()) kinds.set(variant, kind);
      return [name, name, name, variant].map((text) => ({ text, meaning: name }));
    });
    return cluster(labelled(uses));
  }).flat();
  const variants = clusters.flatMap((members) =>
    members
      .filter(({ text, meanings }) => kinds.has(text) && !meanings.has(text))
      .map((name) => ({ ...name, isFound: members.some(({ text }) => name.meanings.has(text)) })),
  );
  const pairs = clusters.flatMap(pairsOf);
  const row: Record<string, number> = { precision: percent(pairs.filter(isRight).length, pairs.length) };
  for (const kind of Object.keys(VARIATIONS)) {
    const group = variants.filter(({ text }) => kinds.get(text) === kind);
    row[kind] = percent(group.filter(({ isFound }) => isFound).length, group.length);
  }
  return row;
}

/** The catalog's names, and made-up variants of them, until there are a million different ones. */
function timeMillion(): object {
  const random = seededRandom(1);
  const real = Array.from(catalog.entities, catalog.name);
  const names = new Set(real);
  while (names.size < MILLION) names.add(pick(Object.values(VARIATIONS), random)(pick(real, random), random));
  const written = shuffle([...names], random).map((text) => ({ text, count: 1 }));
  const start = process.cpuUsage();
  const { clusters } = clusterNames(written, background);
  const { user, system } = process.cpuUsage(start);
  return { names: names.size, clusters: clusters.length, "CPU seconds": Math.round((user + system) / 1e5) / 10 };
}

const artists = catalogNames("artist");
console.table({
  "fans' spellings, train (tuned on)": scoreReal(await surfaces("train")),
  "fans' spellings, dev": scoreReal(await surfaces("dev")),
  "artists and aliases (tuned on)": scoreReal(artists),
  "albums and aliases, by artist": scoreReal(catalogNames("album")),
  "tracks and aliases, by artist": scoreReal(catalogNames("track")),
});
const artistNames = artists.map(({ text }) => text);
console.table(Object.fromEntries([100, 2000, 50_000].map((size) => [size, scoreMadeUp(artistNames, size)])));
console.table([timeMillion()]);
