import { NamedropError } from "../../contracts/errors.ts";
import { type FeedQuery, type Interest, MAX_INTERESTS, type Wishes } from "../../contracts/feeds.ts";
import type { Catalogs } from "../chart/directory.ts";
import { readPeriod } from "../chart/period.ts";
import { parseQuery } from "./query.ts";
import { findSubject } from "./subject.ts";

/** Where interests are kept. */
export interface InterestStore {
  /** In order of name. */
  list(): Promise<Interest[]>;
  put(interest: Interest): Promise<void>;
  remove(name: string): Promise<void>;
}

export class MemoryInterests implements InterestStore {
  private readonly byName = new Map<string, Interest>();

  async list(): Promise<Interest[]> {
    return [...this.byName.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  async put(interest: Interest): Promise<void> {
    this.byName.set(interest.name, interest);
  }

  async remove(name: string): Promise<void> {
    this.byName.delete(name);
  }
}

const withoutBlanks = <T extends object>(fields: T): T =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined && value !== "")) as T;

/** The saved interests. */
export class Interests {
  private readonly store: InterestStore;
  private readonly catalogs: () => Catalogs;

  constructor(store: InterestStore, catalogs: () => Catalogs) {
    this.store = store;
    this.catalogs = catalogs;
  }

  list(): Promise<Interest[]> {
    return this.store.list();
  }

  /** Replaces the one of that name, unless its feed would be refused. An entity's name is kept as its id. */
  async save(given: Interest): Promise<Interest> {
    parseQuery(given.query);
    readPeriod({ ...given, tz: given.tz || "UTC" }, 0);
    const catalogs = this.catalogs();
    const entity = findSubject(catalogs, given, () => catalogs.length === 0)?.entity;
    const interest = withoutBlanks({ ...given, entity });
    if ((await this.list()).filter(({ name }) => name !== given.name).length >= MAX_INTERESTS) {
      throw new NamedropError("TOO_LARGE", `a namespace holds ${MAX_INTERESTS} interests at most; remove some`);
    }
    await this.store.put(interest);
    return interest;
  }

  async remove(name: string): Promise<Interest> {
    const interest = await this.get(name);
    await this.store.remove(name);
    return interest;
  }

  /** A request, with what its interest adds to it. */
  async complete({ interest, ...request }: FeedQuery): Promise<Wishes & { limit: number }> {
    if (interest === undefined) return request;
    const { name: _, from, days, ...saved } = await this.get(interest);
    return { ...saved, ...(!request.from && !request.days && { from, days }), ...withoutBlanks(request) };
  }

  private async get(name: string): Promise<Interest> {
    const interest = (await this.list()).find((one) => one.name === name);
    if (interest) return interest;
    throw new NamedropError("NOT_FOUND", `no interest is named ${JSON.stringify(name)}; see namedrop interest list`);
  }
}
