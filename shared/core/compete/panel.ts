import type { Comment } from "../../contracts/comment.ts";
import type { EntityChoice, Names, Proposal } from "../../contracts/models.ts";
import { Annotator } from "../annotate/annotator.ts";
import type { NamedCatalog } from "../annotate/finder.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { overlap } from "../disambiguate/spot.ts";
import type { Restriction } from "../restrict/scope.ts";
import { NO_NAME } from "../spot/dictionary.ts";
import { foldWords } from "../text/tokenize.ts";
import type { Case, Readings } from "./book.ts";

const LEAST_CONFIDENCE = 0.05;
/** A near miss is put to the reviewer from this confidence up. */
const LEAST_PROPOSED = 0.2;
const NAMES_SHOWN = 8;

function choiceOf(catalog: Catalog, entity: number): EntityChoice {
  const owner = catalog.owner(entity);
  return {
    entity: catalog.id(entity),
    type: catalog.type(entity),
    name: catalog.name(entity),
    owner: owner === entity ? "" : catalog.name(owner),
  };
}

/** Every live model, reading in shadow. Annotation is deterministic, so each gives what it would have in a worker. */
export class Panel {
  private readonly catalogs: NamedCatalog[];
  private readonly annotators: [string, Annotator][];

  constructor(models: { version: string; catalogs: NamedCatalog[] }[], restrictions: Restriction[] = []) {
    this.catalogs = models[0].catalogs;
    this.annotators = models.map(({ version, catalogs }) => [
      version,
      new Annotator({ catalogs, restrictions, threshold: LEAST_CONFIDENCE }),
    ]);
  }

  read(comment: Comment): Readings {
    const readings = this.annotators.map(([version, annotator]) => {
      const { mentions } = annotator.annotate(comment);
      return [
        version,
        mentions.map(({ start, end, entity, type, confidence }) => ({ start, end, entity, type, confidence })),
      ];
    });
    return Object.fromEntries(readings);
  }

  find(id: string): EntityChoice | undefined {
    for (const { compiled } of this.catalogs) {
      const entity = compiled.catalog.find(id);
      if (entity >= 0) return choiceOf(compiled.catalog, entity);
    }
  }

  /** What a reviewer is asked about, in the order of the text: the marks so far, and what any model offers. */
  propose({ comment, threshold, verdict }: Case): Proposal[] {
    const offered = Object.values(this.read(comment))
      .flat()
      .filter(({ confidence }) => confidence >= Math.min(threshold, LEAST_PROPOSED));
    const proposals: Proposal[] = [];
    for (const item of [...(verdict?.marks ?? []), ...offered]) {
      const { start, end, entity, type = "" } = item;
      if (proposals.some((other) => overlap(other, item) && other.entity === entity)) continue;
      const named = (entity && this.find(entity)) || {
        type,
        name: entity ?? comment.text.slice(start, end),
        owner: "",
      };
      proposals.push({ start, end, ...named, entity, verdict: "verdict" in item ? item.verdict : undefined });
    }
    return proposals.sort((a, b) => a.start - b.start);
  }

  /** The best known entities with this id or spelling, of those whose owner's name holds `owner`. */
  search(text: string, owner = ""): Names {
    const part = foldWords(owner).join("");
    const entities = this.catalogs.flatMap(({ compiled: { catalog, dictionary, index } }) => {
      const found = new Set([catalog.find(text)].filter((entity) => entity >= 0));
      for (let at = dictionary.find(text); at !== NO_NAME; at = dictionary.next(at)) found.add(dictionary.postings[at]);
      return [...found]
        .filter(
          (entity) =>
            part === "" ||
            foldWords(catalog.name(catalog.owner(entity)))
              .join("")
              .includes(part),
        )
        .sort((a, b) => index.standing.level[b] - index.standing.level[a])
        .slice(0, NAMES_SHOWN)
        .map((entity) => choiceOf(catalog, entity));
    });
    return { entities, types: [...new Set(this.catalogs.flatMap(({ domain }) => Object.keys(domain.rules.types)))] };
  }
}
