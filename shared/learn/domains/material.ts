import type { Comment, LabelledComment } from "../../contracts/comment.ts";
import type { Entity } from "../../contracts/entity.ts";
import { buildCatalog } from "../../core/catalog/builder.ts";
import { compileCatalog } from "../../core/catalog/compile.ts";
import type { Domain } from "../../core/domain/domain.ts";
import { readTerms, Term } from "../../core/domain/rules.ts";
import { Stat } from "../../core/domain/usage.ts";
import { readUsage } from "../../core/domain/usage-file.ts";
import { foldWords } from "../../core/text/tokenize.ts";
import { seededRandom, shuffle } from "../logistic.ts";
import type { TrainingData } from "../train/course.ts";
import { labelByCapitals, usesOf } from "./capitals.ts";
import type { FieldData } from "./data.ts";
import { everydayNames, labelledNames, linkByName, listOf, lowerCased, nameId, rewrite } from "./names.ts";

const SEED = 1;
/** The shares of comments that are also written in lower case, and with their names typed another way. */
const LOWER_CASED = 0.3;
const RETYPED = 0.4;
const LONGEST_TEXT = 400;
/** Titles with a higher ordinary rate are everyday words, which chat about films has too few of. */
const EVERYDAY_TITLE = 7;
const SURNAME = /^\p{L}+ (\p{L}{4,})$/u;
const BRAND_TYPES = ["corporation", "product"];

/** Prepares what each shipped domain's model learns from. */
export class Material {
  private readonly data: FieldData;
  private readonly domain: Domain;
  private readonly random = seededRandom(SEED);

  constructor(data: FieldData, domain: Domain) {
    this.data = data;
    this.domain = domain;
  }

  general(): Promise<TrainingData> {
    const { wnut, fashion, redial } = this.data;
    const labelled = [...this.sample(wnut.train.filter(hasMentions), 1500), ...fashion.train.filter(hasMentions)];
    return this.fromNames([...labelled, ...this.sample(redial.train.filter(hasMentions), 400)], [], [], "entity", 1200);
  }

  brands(): Promise<TrainingData> {
    const { wnut, fashion } = this.data;
    const companies = wnut.train.map((tweet) => only(tweet, BRAND_TYPES)).filter(hasMentions);
    const otherNames = wnut.train.filter(({ mentions }) => mentions.every(({ type }) => !BRAND_TYPES.includes(type)));
    return this.fromNames(
      [...fashion.train, ...companies],
      fashion.gazetteer,
      this.sample(otherNames, 500),
      "brand",
      400,
    );
  }

  async film(): Promise<TrainingData> {
    const { redial, other, fans, music } = this.data;
    const compiled = await compileCatalog(buildCatalog(redial.films), this.domain);
    const { catalog, usage } = compiled;
    // Nothing in a turn tells a film from its remake, so the model learns to take the first, and cues do the rest.
    const firstNamesake = (id: string | null): string =>
      catalog.id(compiled.lookUp(catalog.name(catalog.find(id ?? "")))[0]);
    const turns = onOwnPages(this.sample(redial.train, 2600)).map((turn) => ({
      ...turn,
      mentions: turn.mentions.map((label) => ({ ...label, entity: firstNamesake(label.entity) })),
    }));
    const everyday = redial.films.filter(
      ({ name }) => usage.stat(usage.ofWords(foldWords(name)), Stat.OrdinaryRate) > EVERYDAY_TITLE,
    );
    const renamed = this.sample(
      turns.filter(({ mentions }) => mentions.length === 1),
      250,
    ).map((turn) => {
      const { id, name } = this.pick(everyday);
      return rewrite({ ...turn, mentions: [{ ...turn.mentions[0], entity: firstNamesake(id) }] }, () => name);
    });
    const terms = readTerms(this.domain.rules);
    const kinds = ({ text, thread }: Comment): number[] =>
      foldWords(`${text} ${thread ?? ""}`).flatMap((word) => terms.get(word) ?? []);
    const notOnFilms = (comment: Comment): boolean =>
      kinds(comment).every((kind) => kind === Term.Away) && !/^reddit-(movies|television|books)/.test(comment.id ?? "");
    // What fans say of songs and albums, said of a film's title.
    const onSongs = fans
      .filter((comment) => notOnFilms(comment) && kinds({ text: comment.text }).length > 0)
      .map((comment) =>
        rewrite(comment, (surface, { type }) =>
          type === "artist" ? surface : like(surface, this.pick(redial.films).name),
        ),
      );
    const titles = redial.films.map(({ name }) => name);
    const chanceUses = usesOf(titles, this.short(music).filter(notOnFilms))
      .map((comment) => labelByCapitals(comment, compiled))
      .filter((comment) => !hasMentions(comment));
    const filmTalk = other.trained.filter(({ id }) => id?.startsWith("reddit-movies"));
    return {
      ...this.basics(compiled),
      labelled: [
        ...this.withCopies(turns, (title) => this.retype(title)),
        ...filmTalk.map((comment) => labelByCapitals(comment, compiled)),
        ...renamed,
      ],
      other: [...other.trained.filter(notOnFilms), ...onSongs]
        .map(({ text }): Comment => ({ text }))
        .concat(chanceUses),
    };
  }

  /** For sets that mark names and have no catalog. It is made of their names, and of everyday words. */
  private async fromNames(
    originals: LabelledComment[],
    listed: string[],
    other: Comment[],
    type: string,
    everydayWords: number,
  ): Promise<TrainingData> {
    const marked = onOwnPages(originals);
    const everyday = this.sample(this.domain.usage ? everydayNames(readUsage(this.domain.usage)) : [], everydayWords);
    const people = new Map(
      labelledNames(marked.map((comment) => only(comment, ["person"])))
        .filter((name) => SURNAME.test(name))
        .map((name) => [nameId(name.replace(SURNAME, "$1")), nameId(name)]),
    );
    // Without aliases, the other spellings of a name teach what a list's owner would not think to write down.
    const entities = listOf([...labelledNames(marked), ...listed, ...everyday], type)
      .filter(({ id }) => !people.has(id))
      .map(({ id, name }): Entity => ({ id, type, name }));
    const compiled = await compileCatalog(buildCatalog(entities), this.domain);
    const link = (comments: LabelledComment[]): LabelledComment[] => linkByName(comments, type, people);
    const renamed = this.sample(marked, marked.length / 3)
      .filter(hasMentions)
      .map((comment) => rewrite(comment, (surface) => like(surface, this.pick(everyday))));
    const fullNames = new Set(people.values());
    const copies = this.withCopies(link(marked), (name) =>
      fullNames.has(nameId(name)) ? name.replace(SURNAME, "$1") : this.retype(name),
    );
    const { trained } = this.data.other;
    const uses = usesOf(everyday, [...this.short(trained), ...this.short(this.data.music)]);
    const plain = [...new Set([...this.short(trained, 3000), ...uses])]
      .map((comment) => labelByCapitals(comment, compiled, people))
      .map((comment) => (this.random() < LOWER_CASED ? lowerCased(comment) : comment));
    return {
      ...this.basics(compiled),
      labelled: [...copies, ...link(renamed), ...plain.filter(hasMentions)],
      other: [...plain.filter((comment) => !hasMentions(comment)), ...other.map(({ text }) => ({ text }))],
    };
  }

  /** Adds copies that are typed with less care. */
  private withCopies(comments: LabelledComment[], retype: (name: string) => string): LabelledComment[] {
    return comments.flatMap((comment) => {
      const draw = this.random();
      if (draw < LOWER_CASED) return [comment, lowerCased(comment)];
      return draw < LOWER_CASED + RETYPED && comment.mentions.length > 0
        ? [comment, rewrite(comment, retype)]
        : [comment];
    });
  }

  private retype(name: string): string {
    return this.pick([
      name.toLowerCase(),
      name.toLowerCase(),
      name.toUpperCase(),
      name[0] + name.slice(1).toLowerCase(),
      name.replace(/^The /, "").replace(/[:,.!'’]/g, ""),
    ]);
  }

  private basics(compiled: TrainingData["compiled"]): Omit<TrainingData, "labelled" | "other"> {
    return { compiled, domain: this.domain, unlabelled: [], seed: SEED };
  }

  private short(comments: readonly Comment[], most = comments.length): Comment[] {
    return this.sample(
      comments.filter(({ text }) => text.length <= LONGEST_TEXT),
      most,
    );
  }

  private sample<T>(items: readonly T[], most: number): T[] {
    return shuffle([...items], this.random).slice(0, most);
  }

  private pick<T>(items: readonly T[]): T {
    return items[Math.floor(this.random() * items.length)];
  }
}

const hasMentions = ({ mentions }: LabelledComment): boolean => mentions.length > 0;

/** A name in lower case, if the one that it replaces was. */
const like = (surface: string, name: string): string => (/[A-Z]/.test(surface) ? name : name.toLowerCase());

function only(comment: LabelledComment, types: string[]): LabelledComment {
  return { ...comment, mentions: comment.mentions.filter(({ type }) => types.includes(type)) };
}

/** Folds are dealt by page, so a made-up one keeps a comment's copies in its fold. */
function onOwnPages(comments: readonly LabelledComment[]): LabelledComment[] {
  return comments.map((comment, at) => ({ ...comment, about: `original ${at}` }));
}
