import { MAX_NAME_LENGTH } from "../../../contracts/entity.ts";
import { NamedropError } from "../../../contracts/errors.ts";
import { type Fields, isFields } from "../../../contracts/json.ts";
import { nameWords } from "../../../core/spot/dictionary.ts";
import { at, listAt, word } from "../../comments/format.ts";
import type { Sighting } from "./sightings.ts";
import { baseTitle } from "./titles.ts";

/** Various Artists. The other special artists have names in square brackets. */
const VARIOUS = "89ad4ac3-39f7-470e-963a-56509c546377";
const PLACEHOLDER = /^\[[^\]]*\]$/;
const KINDS: Record<string, string> = { person: "person", group: "group", orchestra: "group", choir: "group" };
const NOT_ALBUMS = new Set(["single", "broadcast"]);

/** Labels, areas and places have a sort name too, and one of these besides. */
const isArtist = (record: Fields): boolean =>
  "sort-name" in record && !["label-code", "iso-3166-1-codes", "coordinates"].some((key) => key in record);

export const isMusicBrainz = (record: Fields): boolean =>
  "sort-name" in record ||
  "artist-credit" in record ||
  "primary-type" in record ||
  "release-group" in record ||
  "release-events" in record;

/** The known parts of a date: `1997-??` is `1997`. */
const dateOf = (value: unknown): string | undefined => /^\d{4}(?:-\d\d){0,2}/.exec(String(value))?.[0];

function nameOf(value: unknown): string | undefined {
  const name = typeof value === "string" ? value.trim() : "";
  return name === "" || name.length > MAX_NAME_LENGTH || PLACEHOLDER.test(name) ? undefined : name;
}

const aliasesOf = (record: unknown): string[] =>
  listAt(record, "aliases").flatMap((alias) =>
    word(at(alias, "type")) === "search hint" ? [] : (nameOf(at(alias, "name")) ?? []),
  );

/** An artist's own record, or the few fields of it that another record holds. */
function artistOf(artist: unknown): Sighting | undefined {
  const [id, name, gender] = [at(artist, "id"), nameOf(at(artist, "name")), word(at(artist, "gender"))];
  if (typeof id !== "string" || id === VARIOUS || !name) return undefined;
  const attrs = {
    kind: at(KINDS, word(at(artist, "type"))),
    gender: gender === "" || gender === "not applicable" ? undefined : gender,
    born: dateOf(at(artist, "life-span", "begin")),
    country: at(artist, "country") || undefined,
  };
  return { id: `artist:${id}`, name, aliases: aliasesOf(artist), attrs };
}

function readArtist(record: Fields, found: Sighting[]): void {
  const artist = artistOf(record);
  if (!artist) return;
  found.push({ ...artist, isOwnRecord: true });
  for (const relation of listAt(record, "relations")) {
    const other = at(relation, "type") === "member of band" && artistOf(at(relation, "artist"));
    if (!other) continue;
    const [member, group] = at(relation, "direction") === "backward" ? [other, artist] : [artist, other];
    found.push(member, { ...group, members: [member.id] });
  }
}

/** The ids of the artists in the first of these records that has a credit, without special artists. */
function creditOf(records: unknown[], found: Sighting[]): string[] {
  const credit = records.map((record) => listAt(record, "artist-credit")).find((list) => list.length > 0) ?? [];
  const artists = credit.map((part) => artistOf(at(part, "artist"))).filter((artist) => artist !== undefined);
  found.push(...artists);
  return artists.map(({ id }) => id);
}

function readTrack(title: unknown, owners: string[], date: unknown, found: Sighting[], album?: Sighting): void {
  const full = nameOf(title);
  if (!full || owners.length === 0) return;
  const name = baseTitle(full);
  const id = `${owners[0].replace("artist:", "track:")}/${nameWords(name).join("")}`;
  const albums = album && [`${album.attrs.released ?? "9999"}~ ${album.id}`];
  found.push({ id, name, owners, albums, attrs: { released: dateOf(date) } });
}

/** A single is known by its track, and a compilation of various artists by its tracks alone. */
function readReleaseGroup(group: unknown, found: Sighting[], release?: Fields): Sighting | undefined {
  const [id, name, date] = [at(group, "id"), nameOf(at(group, "title")), at(group, "first-release-date")];
  const type = word(at(group, "primary-type"));
  const owners = creditOf([group, release], found);
  if (type === "single" && !release && !name?.includes(" / ")) readTrack(name, owners, date, found);
  if (typeof id !== "string" || !name || owners.length === 0 || NOT_ALBUMS.has(type)) return undefined;
  const attrs = { released: dateOf(date) ?? dateOf(release?.date) };
  const album = { id: `album:${id}`, name, aliases: aliasesOf(group), owners, attrs, isOwnRecord: !release };
  found.push(album);
  return album;
}

function readRelease(release: Fields, found: Sighting[]): void {
  // A pseudo-release only translates the titles of a real one.
  if (word(release.status) === "pseudo-release") return;
  const album = readReleaseGroup(release["release-group"], found, release);
  for (const medium of listAt(release, "media")) {
    for (const track of [at(medium, "pregap"), ...listAt(medium, "tracks")]) {
      const recording = at(track, "recording");
      const owners = creditOf([recording, track, release], found);
      const date = dateOf(at(recording, "first-release-date")) ?? release.date;
      readTrack(at(recording, "title") ?? at(track, "title"), owners, date, found, album);
    }
  }
}

/** What one record of a dump says of artists, albums and tracks. Its fields tell its kind. */
export function readRecord(record: unknown): Sighting[] {
  const found: Sighting[] = [];
  if (!isFields(record) || typeof record.id !== "string") throw notKnown();
  if (isArtist(record)) readArtist(record, found);
  else if ("media" in record || "release-group" in record) readRelease(record, found);
  else if ("primary-type" in record) readReleaseGroup(record, found);
  else if ("video" in record) readTrack(record.title, creditOf([record], found), record["first-release-date"], found);
  else throw notKnown();
  return found;
}

const notKnown = (): NamedropError =>
  new NamedropError("BAD_ENTITY", "not a MusicBrainz artist, release group, release or recording");
