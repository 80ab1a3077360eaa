import { decodeHTML } from "entities";
import type { LabelledComment } from "../../contracts/comment.ts";
import type { Entity } from "../../contracts/entity.ts";
import { Count, type UsageFile } from "../../core/domain/usage-file.ts";
import { foldWords } from "../../core/text/tokenize.ts";

/** Everyday words are used so many times in a million words, and not always with a capital. */
const EVERYDAY_USES = [1.5, 600];
const EVERYDAY_CAPITALS = 0.75;

/** The same for "Levi's", "levis" and "LEVI". */
export function nameId(name: string): string {
  return foldWords(decodeHTML(name))
    .join("")
    .replace(/(?<=...)s$/, "");
}

export function labelledNames(comments: readonly LabelledComment[]): string[] {
  return comments.flatMap(({ text, mentions }) => mentions.map(({ start, end }) => text.slice(start, end)));
}

/** A flat catalog: an entity for each name, with its other spellings as aliases. */
export function listOf(names: readonly string[], type: string): Entity[] {
  const spellings = new Map<string, Set<string>>();
  for (const name of names) {
    const id = nameId(name);
    if (id) spellings.set(id, (spellings.get(id) ?? new Set<string>()).add(decodeHTML(name)));
  }
  return Array.from(spellings, ([id, [name, ...aliases]]) => ({ id, type, name, aliases }));
}

/** Links each label to the entity that `listOf` makes of its name, or to the one that `shortFor` gives for that id. */
export function linkByName(
  comments: readonly LabelledComment[],
  type: string,
  shortFor = new Map<string, string>(),
): LabelledComment[] {
  return comments.map((comment) => ({
    ...comment,
    mentions: comment.mentions.map(({ start, end }) => {
      const id = nameId(comment.text.slice(start, end));
      return { start, end, type, entity: shortFor.get(id) ?? id };
    }),
  }));
}

/** Everyday words, written as names. They stand in for every "Gap" and "Slack" that a user's list may hold. */
export function everydayNames({ phrases, counts, domainWords }: UsageFile): string[] {
  return phrases.flatMap((word, at) => {
    const uses = (counts[Count.Ordinary][at] * 1e6) / domainWords;
    const everyday =
      uses >= EVERYDAY_USES[0] &&
      uses <= EVERYDAY_USES[1] &&
      counts[Count.Capitalised][at] < counts[Count.Telling][at] * EVERYDAY_CAPITALS;
    return everyday && /^[a-z]{3,9}(?<!ed|ing|ly|s)$/.test(word) ? word[0].toUpperCase() + word.slice(1) : [];
  });
}

type Label = LabelledComment["mentions"][number];

/** Writes each mention another way, and moves the labels to fit. */
export function rewrite(comment: LabelledComment, change: (surface: string, label: Label) => string): LabelledComment {
  let text = "";
  let at = 0;
  const mentions = comment.mentions.map((label) => {
    const start = text.length + label.start - at;
    text += comment.text.slice(at, label.start) + change(comment.text.slice(label.start, label.end), label);
    at = label.end;
    return { ...label, start, end: text.length };
  });
  return { ...comment, text: text + comment.text.slice(at), mentions };
}

/** Only ASCII letters change, so that the labels stay in place. */
export function lowerCased(comment: LabelledComment): LabelledComment {
  return { ...comment, text: comment.text.replace(/[A-Z]/g, (letter) => letter.toLowerCase()) };
}
