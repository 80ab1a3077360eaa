import type { Named } from "../../contracts/charts.ts";
import { NamedropError } from "../../contracts/errors.ts";
import { NO_ENTITY } from "../catalog/catalog.ts";
import type { CompiledCatalog } from "../catalog/compile.ts";
import { parseDay } from "../catalog/dates.ts";
import type { Series } from "../count/series.ts";
import type { Tally } from "../count/tally.ts";
import type { Domain } from "../domain/domain.ts";
import { findMisfits } from "../restrict/count.ts";
import { compileCondition, Truth } from "../restrict/evaluate.ts";
import { parseRestriction } from "../restrict/parse.ts";
import { Memo } from "../tables/memo.ts";

export type Catalogs = readonly { compiled: CompiledCatalog; domain: Domain }[];
export type Filter = (series: Series) => boolean;

const KEPT_FILTERS = 32;

export const nameOf = ({ entity, name, type }: Series): Named => ({ entity, name, type });

/** What the catalogs know of a tally's entities. An entity that none of them has owns itself. */
export class Directory {
  readonly tally: Tally;
  readonly catalogs: Catalogs;
  /** By place in the tally. */
  private readonly listings: { catalog: number; entity: number; owner: Series }[] = [];
  private readonly alone: Series[][] = [];
  private readonly owned: Series[][] = [];
  private readonly mentionedTypes = new Set<string>();
  private readonly filters = new Memo(KEPT_FILTERS, (key: string) =>
    this.compile(...(JSON.parse(key) as [string, string])),
  );

  constructor(tally: Tally, catalogs: Catalogs) {
    this.tally = tally;
    this.catalogs = catalogs;
  }

  /** Looks up the entities that are new. An owner gets a series even if nobody has named it. */
  update(): void {
    const { tally, listings, owned } = this;
    while (listings.length < tally.series.length) {
      const series = tally.series[listings.length];
      const listing = { catalog: 0, entity: NO_ENTITY, owner: series };
      for (const [place, { compiled }] of this.catalogs.entries()) {
        const { catalog } = compiled;
        const entity = catalog.find(series.entity);
        if (entity === NO_ENTITY) continue;
        const top = catalog.owner(entity);
        const owner = tally.seriesOf(catalog.id(top), catalog.type(top), catalog.name(top));
        Object.assign(listing, { catalog: place, entity, owner });
        break;
      }
      listings.push(listing);
      this.mentionedTypes.add(series.type);
      this.alone.push([series]);
      while (owned.length < tally.series.length) owned.push([]);
      owned[listing.owner.place].push(series);
    }
  }

  /** Those of the domains first, in their order. */
  types(): string[] {
    const declared = this.catalogs.flatMap(({ domain }) => Object.keys(domain.rules.types));
    const listed = this.catalogs.flatMap(({ compiled }) => compiled.catalog.data.typeNames);
    return [...new Set([...declared, ...listed, ...this.mentionedTypes])];
  }

  owner(series: Series): Series {
    return this.listings[series.place].owner;
  }

  /** The series whose mentions count for this one. Rolled up, that is none unless it is an owner. */
  group(series: Series, rollup: boolean): readonly Series[] {
    return (rollup ? this.owned : this.alone)[series.place];
  }

  /** Passes the entities that are known to meet a restriction on an ISO day. */
  filter(expression: string, day: string): Filter {
    return this.filters.get(JSON.stringify([expression, day]));
  }

  private compile(expression: string, date: string): Filter {
    const [misfit] = findMisfits(expression, [...this.catalogs]);
    if (misfit) throw new NamedropError("BAD_RESTRICTION", misfit);
    const condition = parseRestriction(expression);
    const tests = this.catalogs.map(({ compiled, domain }) => compileCondition(condition, compiled, domain.rules));
    const day = parseDay(date);
    const verdicts: (boolean | undefined)[] = [];
    return ({ place }) => {
      while (verdicts.length <= place) verdicts.push(undefined);
      const { catalog, entity } = this.listings[place];
      verdicts[place] ??= entity !== NO_ENTITY && tests[catalog](entity, day) === Truth.Yes;
      return verdicts[place];
    };
  }
}
