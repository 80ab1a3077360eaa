import type { LabelledComment, Span } from "../../../shared/contracts/comment.ts";
import type { CompiledCatalog } from "../../../shared/core/catalog/compile.ts";
import { FORM, NO_NAME } from "../../../shared/core/spot/dictionary.ts";
import { Kind, kindOf } from "../../../shared/core/spot/form.ts";
import type { Found } from "../../../shared/learn/evaluate/score.ts";
import { pageOwnerOf } from "../../../shared/learn/study/naive-spots.ts";

/**
 * Links a peer's spans to the catalog: to the page's artist or their titles if it can, else to the most popular sense.
 * With `shortForms`, a span may also be any short form that namedrop's index has, and namedrop ranks the senses.
 */
export function lookUp(
  compiled: CompiledCatalog,
  comment: LabelledComment,
  spans: Span[],
  shortForms = false,
): Found[] {
  const { catalog, dictionary } = compiled;
  const pageOwner = pageOwnerOf(compiled, comment);
  const popularity = (entity: number): number => catalog.data.popularity[entity] || 0;
  return spans.flatMap((span) => {
    const senses: number[] = [];
    const name = dictionary.find(comment.text.slice(span.start, span.end));
    for (let posting = name; posting !== NO_NAME; posting = dictionary.next(posting)) {
      if (shortForms || kindOf(dictionary.postings[posting + FORM]) <= Kind.Alias)
        senses.push(dictionary.postings[posting]);
    }
    if (!shortForms) senses.sort((a, b) => popularity(b) - popularity(a));
    const entity = senses.find((sense) => catalog.owner(sense) === pageOwner) ?? senses[0];
    if (entity === undefined) return [];
    return { ...span, entity: catalog.id(entity), type: catalog.type(entity), confidence: 1 };
  });
}
