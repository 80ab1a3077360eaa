import { NamedropError } from "../../../contracts/errors.ts";
import { foldKey } from "../../../contracts/json.ts";
import { type Rules, roleOfType } from "../../../core/domain/rules.ts";
import { Memo } from "../../../core/tables/memo.ts";
import type { Columns } from "../../files/rows/header.ts";

/** The headings that people give an entity's own fields, folded. */
const OWN_HEADINGS = {
  id: "id",
  type: "type category",
  name: "name title",
  aliases: "aliases alias aka alsoknownas nickname nicknames othernames",
  parents: "parents parent",
  popularity: "popularity",
  attrs: "attrs",
};

/** What the headings and types of a roster mean in a domain. */
export class Vocabulary implements Columns {
  readonly plain = "name";
  readonly needs: string;
  readonly rules: Rules;
  /** The attributes that hold dates. */
  readonly dates: string[];
  private readonly meanings = new Map<string, string>();
  private readonly fields = new Memo(1000, (heading: string) => this.lookUp(heading) ?? null);

  constructor(rules: Rules) {
    this.rules = rules;
    this.dates = [rules.attrs.born, rules.attrs.released];
    const types = Object.keys(rules.types);
    this.needs = `a column called ${["name", ...types].join(" or ")}`;
    const own = Object.entries(OWN_HEADINGS).map(([field, words]) => [field, words.split(" ")] as const);
    for (const [field, words] of [...own, ...Object.entries(rules.roster.synonyms)]) {
      for (const word of words) this.meanings.set(foldKey(word), field);
    }
    for (const field of [...types, ...this.dates, ...rules.roster.lists, rules.attrs.members]) {
      this.meanings.set(foldKey(field), field);
    }
  }

  /** An entity's own field, a type or an attribute. */
  fieldOf(heading: string): string | undefined {
    return this.fields.get(heading) ?? undefined;
  }

  suffice(fields: string[]): boolean {
    return fields.some((field) => field === "name" || this.roleOf(field) >= 0);
  }

  /** -1 for what is not one of the domain's types. */
  roleOf(type: string): number {
    return roleOfType(this.rules, type);
  }

  /** The domain's first type of a role, or its first of all. */
  typeFor(role: number): string {
    const types = Object.keys(this.rules.types);
    return types.find((type) => this.roleOf(type) === role) ?? types[0];
  }

  /** The domain's type that a word means, else the word as a type of its own. */
  readType(written: string): string {
    const known = this.fieldOf(written);
    if (known !== undefined && this.roleOf(known) >= 0) return known;
    const type = wordsOf(written).join("-");
    if (/^\p{L}/u.test(type)) return type;
    throw new NamedropError("BAD_ENTITY", `type: expected a word such as ${Object.keys(this.rules.types).join(", ")}`);
  }

  /** A heading that the domain does not know, as an attribute that a restriction can name. */
  attrOf(heading: string): string {
    return /^[a-z]\w*$/.test(heading) ? heading : wordsOf(heading).join("_");
  }

  /** "Artists", "Artist Name" and "Artist Name(s)" all mean what "artist" does. */
  private lookUp(heading: string): string | undefined {
    const folded = foldKey(heading);
    const singular = this.meanings.get(folded) ?? this.meanings.get(folded.replace(/s$/, ""));
    const stem = this.meanings.get(folded.replace(/(?:name|title)s?$/, ""));
    return singular ?? (stem !== undefined && this.roleOf(stem) >= 0 ? stem : undefined);
  }
}

const wordsOf = (text: string): string[] =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? [];
