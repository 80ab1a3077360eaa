// Times tokenizing and spotting: `exact`, with `aliases`, or with `misspellings` too. See matchers.ts for the job.
import { readFileSync } from "node:fs";
import { compileCatalog } from "../../shared/core/catalog/compile.ts";
import { Patterns } from "../../shared/core/disambiguate/patterns.ts";
import { type Word, WordReader } from "../../shared/core/disambiguate/words.ts";
import { CueReader } from "../../shared/core/restrict/cues.ts";
import { Spotter } from "../../shared/core/spot/spotter.ts";
import { Tokenizer } from "../../shared/core/text/tokenize.ts";
import { readCatalog } from "../../shared/io/catalogs/catalog-file.ts";
import { openCatalog } from "../../shared/io/catalogs/open-catalogs.ts";
import { loadDomain } from "../../shared/io/domain/domains.ts";
import { processorSecondsOf } from "./figures.ts";
import type { Job, Timing } from "./matchers.ts";

const [mode, jobFile] = process.argv.slice(2);
const job: Job = JSON.parse(readFileSync(jobFile, "utf8"));
const texts = job.batches.flat();

const began = performance.now();
const domain = await loadDomain();
const compiled = await (mode === "exact"
  ? compileCatalog(await readCatalog(job.catalog, domain.rules), domain, { exact: true })
  : openCatalog(job.compiled, domain));
const startUp = (performance.now() - began) / 1000;

const spotter = new Spotter(compiled.dictionary);
const tokenizer = new Tokenizer();
let hits = 0;

/** Each pass starts with no word's readings in the cache. */
function onePass(texts: string[]): void {
  const reader = new WordReader(compiled, domain, new CueReader(domain.rules, compiled), new Patterns(domain.rules));
  const words: Word[] | undefined = mode === "misspellings" ? [] : undefined;
  hits = 0;
  for (const text of texts) {
    const tokens = tokenizer.comment(text);
    if (words) reader.read(tokens, words);
    hits += spotter.spot(tokens, words).count;
  }
}

// Sources differ, so the warm-up takes from all of them.
onePass(texts.filter((_, at) => at % 2 === 0));
const seconds = processorSecondsOf(() => onePass(texts));
console.log(JSON.stringify({ texts: texts.length, hits, seconds, startUp } satisfies Timing));
