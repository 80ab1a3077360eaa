import { NamedropError } from "../../contracts/errors.ts";
import { DEFAULT_FLOOR, describeShares, inForce, leaderOf } from "../../core/compete/lineup.ts";
import type { Blob } from "./blobs.ts";
import type { CatalogRecord, StoredLineup } from "./setup.ts";

/** The name of a domain's own model. */
const OWN = "default";
const KEPT_CHANGES = 50;

export function soleModel(
  domain: string,
  name = OWN,
  version: string | null = null,
  file: Blob | null = null,
): StoredLineup {
  return { domain, models: [{ name, version, file, share: 100 }], floor: DEFAULT_FLOOR, pinned: null };
}

/** Models stay through later loads of the catalog, as long as the domain has the same name. */
export function lineupOf({ editions: [{ domain }], lineups: [lineup] }: CatalogRecord): StoredLineup {
  return lineup.domain === domain.name ? lineup : soleModel(domain.name);
}

const contentOf = (lineup: StoredLineup): string =>
  JSON.stringify([
    lineup.floor,
    lineup.pinned,
    lineup.models.map(({ name, version, share }) => [name, version, share]),
  ]);

function note(record: CatalogRecord, cause: string): void {
  const change = { at: new Date().toISOString(), cause, shares: describeShares(lineupOf(record)) };
  record.changes = [change, ...record.changes].slice(0, KEPT_CHANGES);
}

/** A change by hand. One that changes nothing, as a nightly load may, does not use up the way back. */
export function editLineup(record: CatalogRecord, cause: string, edit: (lineup: StoredLineup) => void): void {
  const last = lineupOf(record);
  const next = structuredClone(last);
  edit(next);
  const isSame = contentOf(next) === contentOf(last);
  record.lineups = isSame ? [next, ...record.lineups.slice(1)] : [next, last];
  if (!isSame) note(record, cause);
}

/** A move that the scores call for. If it makes another leader, the way back is the old leader, pinned. */
export function moveShares(record: CatalogRecord, cause: string, shares: number[]): void {
  const last = lineupOf(record);
  const next = { ...last, models: last.models.map((model, at) => ({ ...model, share: shares[at] })) };
  const [before, after] = [last, next].map((lineup) => leaderOf(inForce(lineup)).name);
  record.lineups = before === after ? [next, ...record.lineups.slice(1)] : [next, { ...last, pinned: before }];
  note(record, cause);
}

/** Swaps the lineup with the one before it, so that a second rollback undoes the first. */
export function rollBackLineup(record: CatalogRecord): void {
  if (record.lineups.length < 2) {
    throw new NamedropError("NO_PREVIOUS", `the catalog ${record.name} has had no other model`);
  }
  record.lineups.reverse();
  note(record, "rollback");
}
