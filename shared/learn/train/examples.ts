import type { LabelledComment } from "../../contracts/comment.ts";
import { NamedropError } from "../../contracts/errors.ts";
import type { CompiledCatalog } from "../../core/catalog/compile.ts";
import { Role, type Rules, roleOfType } from "../../core/domain/rules.ts";
import { Stat } from "../../core/domain/usage.ts";
import { foldWords, Tokenizer } from "../../core/text/tokenize.ts";
import { Shape } from "../../core/text/tokens.ts";

const SLOT = /\{(\w+)\}|\((\w+)\)/g;
const STARS = 6000;
const BEST_TITLES = 25;
/** Half of the titles are drawn from everyday words: those between these ordinary rates. */
const EVERYDAY = [3, 9];
const MOST_PHRASE_WORDS = 3;
const MOST_SENTENCE = 100;

export interface Example {
  comment: LabelledComment;
  /** The entities that a roster needs for the sentence to teach anything. */
  entities: number[];
}

export function readTemplates(text: string): string[] {
  return text.split(/\r?\n/).filter((line) => line.trim() !== "" && !line.startsWith("#"));
}

/** Fills a domain's invented sentences with names from the catalog, written in the ways that people write them. */
export class ExampleWriter {
  private readonly compiled: CompiledCatalog;
  private readonly rules: Rules;
  private readonly random: () => number;
  private readonly stars: number[];
  /** In a catalog without popularity: the owners whose names are everyday words. */
  private readonly everyday: number[];
  private readonly unspaced: [number, string][];

  constructor(compiled: CompiledCatalog, rules: Rules, random: () => number) {
    const { catalog, profile, index } = compiled;
    this.compiled = compiled;
    this.rules = rules;
    this.random = random;
    const owners = [...profile.roles.keys()].filter((entity) => profile.roles[entity] === Role.Owner);
    const fame = (owner: number): number => index.standing.level[owner] + index.standing.estimated[owner];
    owners.sort((a, b) => fame(b) - fame(a));
    this.stars = owners.slice(0, STARS);
    this.everyday = index.standing.hasPopularity
      ? []
      : owners.filter((owner) => this.rate(owner) > EVERYDAY[0] && this.rate(owner) < EVERYDAY[1]);
    const tokenizer = new Tokenizer();
    this.unspaced = owners
      .slice(0, 3 * STARS)
      .flatMap((owner) =>
        [catalog.name(owner), ...catalog.aliases(owner)]
          .filter((name) => name.length > 2 && tokenizer.name(name).shapes[0] & Shape.Unspaced)
          .map((name): [number, string] => [owner, name]),
      );
  }

  /** Gives nothing if the owner that was drawn has too few titles for the sentence. */
  write(template: string): Example | undefined {
    const { catalog } = this.compiled;
    const owner =
      this.everyday.length > 0 && this.random() < 0.5
        ? this.pick(this.everyday)
        : this.stars[Math.floor(this.random() ** 2 * this.stars.length)];
    if (owner === undefined) return;
    const lower = this.random() < 0.4;
    const comment: LabelledComment = { text: "", mentions: [] };
    const entities: number[] = [];
    let at = 0;
    for (const match of template.matchAll(SLOT)) {
      const filling = this.fill(match[1] ?? match[2], owner, entities, match[2] !== undefined);
      if (filling === undefined) return;
      if (filling === null) continue;
      const [entity, name] = filling;
      const before = template.slice(at, match.index);
      let surface = lower ? name.toLowerCase() : this.random() < 0.08 ? name.toUpperCase() : name;
      if (/[#@]$/.test(before)) surface = surface.replaceAll(" ", "");
      const start = comment.text.length + before.length;
      comment.text += before + surface;
      if (match[1])
        comment.mentions.push({
          start,
          end: comment.text.length,
          type: catalog.type(entity),
          entity: catalog.id(entity),
        });
      entities.push(entity);
      at = match.index + match[0].length;
    }
    comment.text += template.slice(at);
    if (!lower && this.random() < 0.5) comment.text = comment.text.replace(/^[a-z]/, (letter) => letter.toUpperCase());
    if (this.random() < 0.06 && comment.text.toUpperCase().length === comment.text.length)
      comment.text = comment.text.toUpperCase();
    if (entities.length === 0) entities.push(...this.lookAlikes(template));
    if (template.includes("{short}") || this.random() < (at === 0 ? 0.6 : 0.35)) {
      comment.about = catalog.id(at === 0 && entities.length > 0 ? catalog.owner(this.pick(entities)) : owner);
    }
    return { comment, entities: [owner, ...entities.flatMap((entity) => [entity, catalog.owner(entity)])] };
  }

  /** Puts a sentence on another subject on the page of an owner one of whose titles it holds by chance. */
  misplace(text: string): Example | undefined {
    const { catalog } = this.compiled;
    const sentence = this.pick(text.split(/(?<=[.!?])\s+|\n+/));
    const entities = sentence.length > MOST_SENTENCE ? [] : this.lookAlikes(sentence);
    const title = this.pick(
      entities.filter((entity) => catalog.owner(entity) !== entity && this.rate(entity) < EVERYDAY[1] - 2),
    );
    if (title === undefined) return;
    const owner = catalog.owner(title);
    return { comment: { text: sentence, about: catalog.id(owner), mentions: [] }, entities: [owner, title] };
  }

  /** The ordinary rate of an entity's name. */
  private rate(entity: number): number {
    const { catalog, usage } = this.compiled;
    return usage.stat(usage.ofWords(foldWords(catalog.name(entity))), Stat.OrdinaryRate);
  }

  /** An entity and its name; null for round brackets that are no slot. */
  private fill(slot: string, owner: number, taken: number[], mayBeText: boolean): [number, string] | null | undefined {
    const { catalog, profile, index } = this.compiled;
    const named = (entity: number | undefined): [number, string] | undefined =>
      entity === undefined ? undefined : [entity, this.misspell(catalog.name(entity))];
    if (slot === "other") return named(this.pick(this.stars));
    if (slot === "unspaced") return this.pick(this.unspaced);
    if (slot === "short") {
      const words = catalog.name(owner).split(" ");
      return words.length === 2 &&
        catalog.attrs(owner)[this.rules.attrs.born] &&
        !profile.isGroup[catalog.data.attrRows[owner]]
        ? [owner, words[0]]
        : undefined;
    }
    const role = roleOfType(this.rules, slot);
    if (role < 0 && mayBeText) return null;
    if (role < 0)
      throw new NamedropError("BAD_DOMAIN", `an example has the slot {${slot}}, which is no type of the domain`);
    if (role === Role.Owner) return named(owner);
    const best = [...catalog.owned(owner)]
      .filter((entity) => profile.roles[entity] === role && !taken.includes(entity))
      .sort((a, b) => index.standing.level[b] - index.standing.level[a])
      .slice(0, role === Role.Work ? BEST_TITLES : BEST_TITLES / 4);
    const usable = best.filter((entity) => this.rate(entity) < EVERYDAY[1]);
    const everyday = usable.filter((entity) => this.rate(entity) > EVERYDAY[0]);
    return named(this.pick(everyday.length > 0 && this.random() < 0.5 ? everyday : usable));
  }

  /** The well-known entities whose names a plain sentence holds by chance. */
  private lookAlikes(sentence: string): number[] {
    const { level, hasPopularity } = this.compiled.index.standing;
    const words = sentence.split(" ");
    return words.flatMap((_, first) =>
      Array.from({ length: MOST_PHRASE_WORDS }, (_, extra) =>
        this.compiled.lookUp(words.slice(first, first + extra + 1).join(" ")).slice(0, 1),
      )
        .flat()
        .filter((entity) => (level[entity] > 40 || !hasPopularity) && this.random() < 0.6),
    );
  }

  /** Now and then drops, doubles or swaps a letter, stretches the last, spells as in chat, or gives initials. */
  private misspell(name: string): string {
    const at = 2 + Math.floor(this.random() * (name.length - 4));
    if (name.length < 7 || this.random() > 0.18 || !/^[a-z]{2}$/.test(name.slice(at, at + 2))) return name;
    const words = name.split(" ");
    return this.pick([
      name.slice(0, at) + name.slice(at + 1),
      name.slice(0, at + 1) + name.slice(at),
      name.slice(0, at) + name[at + 1] + name[at] + name.slice(at + 2),
      name.replace(/[a-z]$/, "$&$&$&$&"),
      name.replace(/\byou\b/gi, "u").replace(/\blove\b/gi, "luv"),
      words.length > 2
        ? words
            .map(([initial]) => initial)
            .join("")
            .toUpperCase()
        : name.replace(/^The /, ""),
    ]);
  }

  private pick<T>(items: readonly T[]): T {
    return items[Math.floor(this.random() * items.length)];
  }
}
