import { groupByKey } from "../../tables/groups.ts";
import { reviseColumn, reviseGroups, reviseStrings } from "../../tables/revise.ts";
import { reviseTexts } from "../../tables/texts.ts";
import { Catalog, type CatalogData, NO_ENTITY } from "../catalog.ts";
import { reviseIds } from "../id-index.ts";
import type { Draft, Written } from "./draft.ts";

/** The catalog that a draft describes. It shares with the base each column that stays the same. */
export function reviseCatalog(draft: Draft): Catalog {
  const { base, written, removed, typeNames } = draft;
  const lists = Array.from(draft.aliases, ([row, list]) => [row, list.length > 0 ? JSON.stringify(list) : ""] as const);
  const data: CatalogData = { ...base.data, typeNames, aliases: reviseTexts(base.data.aliases, new Map(lists)) };
  if (written.size === 0 && removed.size === 0) return new Catalog(data);

  const changes = <T>(read: (written: Written, place: number) => T): Map<number, T> =>
    new Map(Array.from(written, ([row, each], place) => [row, read(each, place)]));
  const attrSets = data.attrSets.starts.length - 1;
  const ids = changes(({ entity }) => entity.id);
  const attrs = Array.from(written.values(), ({ entity }, place) => {
    return [attrSets + place, JSON.stringify(entity.attrs ?? {})] as const;
  });
  const types = changes(({ entity }) => typeNames.indexOf(entity.type));
  const names = changes(({ entity }) => entity.name);
  const parents = changes((each) => each.parents);
  const popularity = changes(({ entity }) => entity.popularity ?? Number.NaN);
  const attrRows = changes((_, place) => attrSets + place);
  const owners = reviseColumn(data.owners, new Map(Array.from(draft.moved, (row) => [row, draft.owner(row)])));

  const byId = reviseIds(base.data.byId, ids.keys(), removed, (row) => ids.get(row) ?? base.id(row));
  // A removed entity keeps its row, but neither its id nor its owner leads there.
  const liveOwners = reviseColumn(owners, new Map(Array.from(removed, (row) => [row, NO_ENTITY])));
  return new Catalog({
    ...data,
    types: reviseColumn(data.types, types),
    ids: reviseTexts(data.ids, ids),
    byId,
    names: reviseTexts(data.names, names),
    parents: reviseGroups(data.parents, parents),
    owners,
    byOwner: groupByKey(liveOwners, owners.length).items,
    popularity: reviseColumn(data.popularity, popularity),
    attrRows: reviseColumn(data.attrRows, attrRows),
    attrSets: reviseStrings(data.attrSets, new Map(attrs)),
  });
}
