import { buildCatalog } from "../../shared/core/catalog/builder.ts";
import { compileCatalog } from "../../shared/core/catalog/compile.ts";
import { readDomain } from "../../shared/core/domain/read-domain.ts";
import { readDomainFiles } from "../../shared/io/domain/domains.ts";

const files = await readDomainFiles("music");

/** The music domain without its model, for the stages that come before it. */
export const domain = readDomain({ ...files, model: undefined });

/** The same without word counts. It compiles a catalog at once, and takes no word for an ordinary one. */
export const bareDomain = readDomain({ ...files, model: undefined, usage: undefined });

export const compile = (entities, withDomain = bareDomain) => compileCatalog(buildCatalog(entities), withDomain);

export const artist = (id, name, attrs = {}, rest = {}) => ({ id, type: "artist", name, attrs, ...rest });

const release =
  (type) =>
  (id, name, owner, released = undefined) => ({ id, type, name, parents: [owner], attrs: { released } });
export const album = release("album");
export const track = release("track");

/** A few real facts, with gaps. */
export const ENTITIES = [
  artist(
    "adele",
    "Adele",
    { kind: "person", gender: "female", born: "1988-05-05", country: "GB", genres: ["pop", "blue-eyed soul"] },
    { popularity: 0.95 },
  ),
  album("adele/19", "19", "adele", "2008-01-28"),
  album("adele/21", "21", "adele", "2011-01-24"),
  album("adele/25", "25", "adele", "2015-11-20"),
  track("adele/hello", "Hello", "adele", "2015-10-23"),
  track("adele/rolling", "Rolling in the Deep", "adele", "2010-11-29"),
  artist(
    "richie",
    "Lionel Richie",
    { kind: "person", gender: "male", born: "1949-06-20", country: "US" },
    { popularity: 0.7 },
  ),
  track("richie/hello", "Hello", "richie", "1984-02"),
  artist(
    "beatles",
    "The Beatles",
    { kind: "Group", born: 1960, country: "GB", genres: ["rock", "pop"] },
    { popularity: 1 },
  ),
  album("beatles/help", "Help!", "beatles", "1965-08-06"),
  track("beatles/yesterday", "Yesterday", "beatles", "1965"),
  artist("bjork", "Björk"),
  track("bjork/joga", "Jóga", "bjork"),
];
