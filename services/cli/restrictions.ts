import { NamedropError } from "../../shared/contracts/errors.ts";
import type { Settings } from "../../shared/contracts/settings.ts";
import { countRestriction, findMisfits } from "../../shared/core/restrict/count.ts";
import type { Restriction } from "../../shared/core/restrict/scope.ts";
import type { OpenCatalog } from "../../shared/io/catalogs/open-catalogs.ts";
import type { CorrectedCatalog } from "../../shared/io/live/stored-catalogs.ts";
import type { Store } from "../../shared/io/redis/store.ts";
import { counted, note } from "./terminal.ts";

export async function catalogsIn(store: Store, settings?: Pick<Settings, "domain">): Promise<CorrectedCatalog[]> {
  // `annotate` uses this file too, and must not wait for the Redis client to load.
  const { listCatalogs } = await import("../../shared/io/redis/catalogs.ts");
  const { StoredCatalogs } = await import("../../shared/io/live/stored-catalogs.ts");
  return new StoredCatalogs(store, settings).open(await listCatalogs(store));
}

/** Refuses a restriction that does not parse, or that names an attribute or entity that no catalog has. */
export function checkRestriction(expression: string, catalogs: OpenCatalog[]): void {
  const misfits = findMisfits(expression, catalogs);
  if (misfits.length > 0) throw new NamedropError("BAD_RESTRICTION", misfits.join("; "));
}

/** The restrictions of `--restrict`, checked, with a note of what each leaves. */
export function flagRestrictions(expressions: string[], catalogs: OpenCatalog[]): Restriction[] {
  return expressions.map((expression, place) => {
    checkRestriction(expression, catalogs);
    note(`The restriction leaves ${describeRemainder(expression, catalogs)}.`);
    return { name: `restrict-${place + 1}`, expression };
  });
}

/** Says how much of each catalog a restriction leaves today. */
export function describeRemainder(expression: string, catalogs: OpenCatalog[]): string {
  const today = new Date().toISOString();
  const parts = catalogs.map(({ name, compiled, domain }) => {
    const { owners, entities } = countRestriction(expression, compiled, domain, today);
    const [owner = "owner"] = Object.entries(domain.rules.types).find(([, role]) => role === "owner") ?? [];
    const all = counted(compiled.catalog.entities.length, "entity", "entities");
    return `${counted(owners, owner)} and ${entities.toLocaleString("en")} of ${all} in ${name}`;
  });
  return parts.join("; ") || "an unknown share, as no catalog is loaded";
}
