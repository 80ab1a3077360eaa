import type { Entity } from "../../../contracts/entity.ts";
import type { Fields } from "../../../contracts/json.ts";

const MAX_ALBUMS = 3;
const MAX_GUESTS = 5;

/** What one record says of one entity. The id starts with the type. */
export interface Sighting {
  id: string;
  name: string;
  /** The record is the entity's own, so its name and credit stand. */
  isOwnRecord?: boolean;
  aliases?: string[];
  /** The main artist first. */
  owners?: string[];
  /** Each a date, a space and an id, so that they sort by date. */
  albums?: string[];
  members?: string[];
  attrs: Fields;
}

const OWN_RECORD_VOTES = 2 ** 32;

/** The key with the most votes; of equals, the first in sorting order. */
const winner = (votes: Map<string, number>): string =>
  [...votes].reduce((best, next) => (next[1] > best[1] || (next[1] === best[1] && next[0] < best[0]) ? next : best))[0];

const sortedUnion = (a: string[], b: string[] = []): string[] => (b.length > 0 ? [...new Set([...a, ...b])].sort() : a);

/** All the sightings of one entity, folded so that their order does not matter. */
export class Folded {
  private readonly names = new Map<string, number>();
  private readonly credits = new Map<string, number>();
  private readonly attrs: Fields = {};
  private aliases: string[] = [];
  private albums: string[] = [];
  private members: string[] = [];

  add({ name, isOwnRecord, aliases, owners = [], albums, members, attrs }: Sighting): void {
    const votes = isOwnRecord ? OWN_RECORD_VOTES : 1;
    const credit = owners.slice(0, 1 + MAX_GUESTS).join(" ");
    this.names.set(name, (this.names.get(name) ?? 0) + votes);
    this.credits.set(credit, (this.credits.get(credit) ?? 0) + votes);
    this.aliases = sortedUnion(this.aliases, aliases);
    this.albums = sortedUnion(this.albums, albums).slice(0, MAX_ALBUMS);
    this.members = sortedUnion(this.members, members);
    for (const [attr, value] of Object.entries(attrs)) {
      // The earliest date, and within one year or month the fuller: a tilde sorts after a hyphen.
      if (this.attrs[attr] === undefined || `${value}~` < `${this.attrs[attr]}~`) this.attrs[attr] = value;
    }
  }

  entity(id: string): Entity {
    const name = winner(this.names);
    const owners = winner(this.credits).split(" ").filter(Boolean);
    const attrs = Object.entries(this.attrs).sort();
    if (this.members.length > 0) attrs.push(["members", this.members]);
    return {
      id,
      type: id.slice(0, id.indexOf(":")),
      name,
      aliases: this.aliases.filter((alias) => alias !== name),
      parents: [...new Set([...owners, ...this.albums.map((album) => album.split(" ")[1])])],
      attrs: Object.fromEntries(attrs),
    };
  }
}
