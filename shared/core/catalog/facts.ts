import { type Fact, Role } from "../domain/rules.ts";
import { Memo } from "../tables/memo.ts";
import type { Catalog } from "./catalog.ts";
import { type Day, daysBetween, daysFromAnniversary, yearsBetween } from "./dates.ts";
import type { Profile } from "./profile.ts";

interface History {
  /** The first release, or a group's founding. */
  start: Day;
  /** The dates of the owner's collections, in order. */
  collections: Day[];
}

/** Facts that follow from the catalog as of a date. NaN is unknown, as is every fact without a date. */
export class Facts {
  private readonly catalog: Catalog;
  private readonly profile: Profile;
  private readonly histories = new Memo(50_000, (owner: number) => this.readHistory(owner));

  constructor(catalog: Catalog, profile: Profile) {
    this.catalog = catalog;
    this.profile = profile;
  }

  released(entity: number): Day {
    return this.profile.released[this.catalog.data.attrRows[entity]] || Number.NaN;
  }

  get(fact: Fact, entity: number, day: Day): number {
    if (Number.isNaN(day)) return Number.NaN;
    if (fact === "daysSinceRelease") return daysBetween(this.released(entity), day);
    const owner = this.catalog.owner(entity);
    if (fact === "age") return yearsBetween(this.born(owner), day);
    if (fact === "daysFromBirthday") return daysFromAnniversary(this.born(owner), day);

    const { start, collections } = this.histories.get(owner);
    if (fact === "career") return yearsBetween(start, day);
    const count = collections.findLastIndex((released) => released <= day) + 1;
    if (fact === "collections") return collections.length > 0 ? count : Number.NaN;
    if (count === 0) return Number.NaN;
    return yearsBetween(collections[fact === "yearsSinceFirstCollection" ? 0 : count - 1], day);
  }

  private born(owner: number): Day {
    return this.profile.born[this.catalog.data.attrRows[owner]] || Number.NaN;
  }

  private readHistory(owner: number): History {
    let start = this.profile.isGroup[this.catalog.data.attrRows[owner]] ? this.born(owner) : Number.NaN;
    const collections: Day[] = [];
    for (const entity of this.catalog.owned(owner)) {
      const released = this.released(entity);
      if (Number.isNaN(released)) continue;
      if (!(start <= released)) start = released;
      if (this.profile.roles[entity] === Role.Collection) collections.push(released);
    }
    return { start, collections: collections.sort((a, b) => a - b) };
  }
}
