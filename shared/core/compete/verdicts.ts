import type { Comment, LabelledComment, Span } from "../../contracts/comment.ts";
import { NamedropError } from "../../contracts/errors.ts";
import { keyOf } from "../../contracts/identity.ts";
import { readComment } from "../../contracts/read-comment.ts";
import type { Mark, VerdictMessage } from "../../contracts/verdict.ts";
import { type Id, idOf } from "../count/entry.ts";
import { overlap } from "../disambiguate/spot.ts";
import { type Book, type Case, dayOf, isWaiting, type Verdict } from "./book.ts";
import type { Panel } from "./panel.ts";
import { essentials, exitOf } from "./queue.ts";

export interface Receipt {
  panel: Pick<Panel, "read" | "find">;
  /** For a comment that does not name its own. */
  threshold: number;
  /** The timestamp of its record. */
  received: number;
  now: number;
}

const refuse = (message: string): NamedropError => new NamedropError("BAD_VERDICT", message);

export const caseKey = ({ id, source }: Case["comment"]): Id => idOf(keyOf({ source, id }));

export function commentOf({ comment }: VerdictMessage): Case["comment"] {
  const { id, ...fields } = readComment({ ...comment });
  if (id === undefined) throw refuse("comment.id: missing");
  return essentials({ id, ...fields });
}

/** Whether two marks cannot both hold, or say the same. */
function clash(a: Mark, b: Mark): boolean {
  if (!overlap(a, b)) return false;
  const settles = ({ verdict, entity }: Mark): boolean => verdict === "right" || (verdict === "wrong" && !entity);
  return a.entity === b.entity || (settles(a) && settles(b));
}

function readMarks({ marks, comment: { text } }: VerdictMessage, panel: Receipt["panel"]): Mark[] {
  const read: Mark[] = [];
  for (const [at, { start, end, surface, entity = null, verdict, type: given }] of marks.entries()) {
    if (end <= start || end > text.length || (surface !== undefined && surface !== text.slice(start, end))) {
      throw refuse(`marks.${at}: the span does not fit the text; offsets count UTF-16 code units`);
    }
    const mark = { start, end, entity, type: (entity && panel.find(entity)?.type) ?? given, verdict };
    if (verdict === "right" && !mark.type) throw refuse(`marks.${at}: give an entity of the catalog, or a type`);
    const other = read.findIndex((each) => clash(each, mark) && [each.verdict, verdict].includes("right"));
    if (other >= 0) throw refuse(`marks.${at}: it overlaps marks.${other}, and both cannot hold`);
    read.push(mark);
  }
  return read;
}

const latestOf = ({ marks, completeAt }: Verdict): number => Math.max(completeAt ?? 0, ...marks.map(({ at }) => at));

/** A mark gives way to a later one that clashes with it, and to a later complete verdict. */
function merge(last: Verdict, marks: Mark[], at: number, complete: boolean): Verdict {
  if (at < (last.completeAt ?? 0)) return last;
  const kept = last.marks.filter((old) => old.at > at || !(complete || marks.some((mark) => clash(old, mark))));
  const added = marks.filter((mark) => !kept.some((old) => clash(old, mark))).map((mark) => ({ ...mark, at }));
  const all = [...kept, ...added].sort((a, b) => a.start - b.start || a.at - b.at);
  return { ...last, marks: all, completeAt: complete ? at : last.completeAt };
}

/** Taking a verdict a second time changes nothing. */
export function takeVerdict(book: Book, message: VerdictMessage, receipt: Receipt): void {
  const { panel, received, now } = receipt;
  const comment = commentOf(message);
  const marks = readMarks(message, panel);
  const { complete = false, chance, judgedAt } = message;
  if (marks.length === 0 && !complete) throw refuse("it says nothing; give marks, or complete");
  // A wrong clock must not shut later verdicts out.
  const at = Math.min(judgedAt ? Date.parse(judgedAt) : received, received, now);
  const key = caseKey(comment);
  let last = book.cases.get(key);
  if (last && last.comment.text !== comment.text) {
    if (isWaiting(last)) throw refuse("the comment has been edited, and its text is now another");
    if (last.verdict && at < latestOf(last.verdict)) return;
    last = undefined;
  }
  const { model, threshold = receipt.threshold } = message.comment.versions ?? {};
  const next: Case = { comment, day: dayOf(at), threshold, ...last };
  next.verdict ??= { marks: [], completeAt: null, model, readings: panel.read(next.comment) };
  next.verdict = { ...merge(next.verdict, marks, at, complete), chance: next.verdict.chance ?? chance };
  if (complete && last && isWaiting(last)) next.exit = exitOf(book, last, now);
  book.put(key, next);
}

function gapsBetween(spans: Span[], length: number): Span[] {
  const gaps: Span[] = [];
  let from = 0;
  for (const { start, end } of [...spans, { start: length, end: length }]) {
    if (start > from) gaps.push({ start: from, end: start });
    from = Math.max(from, end);
  }
  return gaps;
}

/** A judged comment as `train` and `evaluate` take it. Whatever nobody judged is under `ignore`. */
export function labelsOf(comment: Comment, { marks, completeAt }: Verdict): LabelledComment {
  const { text } = comment;
  const spanOf = ({ start, end }: Span) => ({ start, end, surface: text.slice(start, end) });
  const [right, wrong, unsure] = ["right", "wrong", "unsure"].map((word) => marks.filter((m) => m.verdict === word));
  const settled = marks.filter((mark) => right.includes(mark) || (wrong.includes(mark) && mark.entity === null));
  const ignore = completeAt === null ? gapsBetween(settled, text.length) : unsure;
  return {
    ...comment,
    mentions: right.map((mark) => ({ ...spanOf(mark), type: mark.type as string, entity: mark.entity })),
    ignore: ignore.map(({ start, end }) => ({ start, end })),
    wrong: wrong.flatMap(({ entity, ...span }) => (entity === null ? [] : { ...spanOf(span), entity })),
  };
}
