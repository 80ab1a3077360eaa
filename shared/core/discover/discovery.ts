import { type Discovered, type DiscoverQuery, type Example, MAX_VARIANTS } from "../../contracts/discover.ts";
import { readCounts } from "../catalog/compile.ts";
import type { Correction } from "../catalog/edit/correction.ts";
import type { Catalogs } from "../chart/directory.ts";
import { describePeriod, readPeriod } from "../chart/period.ts";
import { readComments } from "../count/counted-comment.ts";
import type { Ledger } from "../count/ledger.ts";
import { Replica } from "../count/replica.ts";
import type { Domain } from "../domain/domain.ts";
import { Guesser } from "./guess.ts";
import type { NoteStore } from "./notes.ts";
import { commonest, rankNames, type Witness } from "./rank.ts";
import { Sightings, withNotes } from "./sightings.ts";

const EXAMPLES = 3;
/** Characters on either side of the name in an example. */
const CONTEXT = 120;

/** What is known already. */
export interface Known<Opened extends Catalogs = Catalogs> {
  catalogs: Opened;
  /** The first catalog's, or the one to use if there is none. */
  domain: Domain;
  corrections: Correction[];
}

/** The names that a correction settles. */
export function namesIn(correction: Correction): string[] {
  if (correction.action === "add-entity") return [correction.entity.name, ...(correction.entity.aliases ?? [])];
  if (correction.action === "reject") return correction.names;
  return correction.action === "add-alias" ? [correction.name] : [];
}

/** Ranks the unknown names of a ledger's comments. It reads nothing until it is first asked. */
export class Discovery {
  private readonly ledger: Ledger;
  private readonly replica: Replica<Sightings>;
  private readonly clock: () => number;

  constructor(ledger: Ledger, notes: NoteStore, clock = Date.now) {
    this.ledger = ledger;
    this.replica = new Replica(withNotes(ledger, notes), () => new Sightings());
    this.clock = clock;
  }

  async rank(query: DiscoverQuery, { catalogs, domain, corrections }: Known): Promise<Discovered> {
    const period = readPeriod(query, this.clock());
    await this.replica.sync();
    const sightings = [...this.replica.arrangement.byId.values()].filter(({ time, source }) => {
      return time >= period.from && time < period.to && (!query.source || source === query.source);
    });
    const background = { language: domain.language, usage: catalogs[0]?.compiled.usage ?? readCounts(domain).usage };
    const domains = [domain, ...catalogs.map((catalog) => catalog.domain)];
    const guesser = new Guesser(catalogs, domains);

    const open = rankNames(sightings, new Set(corrections.flatMap(namesIn)), background).flatMap((ranked) => {
      const type = commonest(ranked.witnesses, ({ use }) => use.type)?.item.use.type as string;
      if (query.type && type !== query.type.toLowerCase()) return [];
      const company = guesser.company(ranked.witnesses);
      return guesser.isListed(ranked.spellings[0], type, company) ? [] : { ...ranked, type, company };
    });
    const names = open.slice(0, query.limit).map(async ({ spellings, witnesses, mentions, type, company }) => ({
      name: spellings[0],
      variants: spellings.slice(0, MAX_VARIANTS),
      people: witnesses.length,
      mentions,
      type,
      owner: guesser.isOwner(type) ? null : company,
      aliasOf: guesser.aliasOf(spellings, type, company),
      examples: await this.examples(witnesses.slice(0, EXAMPLES)),
    }));
    const types = [...new Set(domains.flatMap(({ rules }) => Object.keys(rules.types)))];
    return { ...describePeriod(period), total: open.length, types, names: await Promise.all(names) };
  }

  private async examples(witnesses: Witness[]): Promise<Example[]> {
    const ids = witnesses.map(({ sighting }) => sighting.id);
    return (await readComments(this.ledger, ids)).flatMap((comment, at) => {
      if (!comment) return [];
      const { id, source, time, text } = comment;
      const { start, end } = witnesses[at].use;
      const before = start > CONTEXT ? text.slice(start - CONTEXT, start).replace(/^\S*/, "…") : text.slice(0, start);
      const after = text.length > end + CONTEXT ? text.slice(end, end + CONTEXT).replace(/\S*$/, "…") : text.slice(end);
      return { id, source, time, before, surface: text.slice(start, end), after };
    });
  }
}
