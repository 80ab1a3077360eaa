/** Tokens from `start` up to, and not including, `end`. */
export interface TypedSpan {
  start: number;
  end: number;
  type: string;
}

/** How labels spell spans: Begin, Inside and Outside, or those with Last and Unit (a span of one token). */
export const SCHEMES = ["BIO", "BILOU"] as const;
export type Scheme = (typeof SCHEMES)[number];

export const OUTSIDE = "O";

const typeOf = (label: string): string => label.slice(2);
const goesOn = (label: string): boolean => label[0] === "I" || label[0] === "L";
const staysOpen = (label: string): boolean => label[0] === "B" || label[0] === "I";

export function labelsOf(types: Iterable<string>, scheme: Scheme): string[] {
  const letters = [...scheme.replace(OUTSIDE, "")];
  return [OUTSIDE, ...[...types].flatMap((type) => letters.map((letter) => `${letter}-${type}`))];
}

/** The labels of one span's tokens. */
export function spell({ start, end, type }: TypedSpan, scheme: Scheme): string[] {
  const letters = `B${"I".repeat(end - start - 1)}`;
  const closed = scheme === "BIO" ? letters : letters.replace(/^B$/, "U").replace(/I$/, "L");
  return Array.from(closed, (letter) => `${letter}-${type}`);
}

/** A label for each of `length` tokens. A span that overlaps an earlier one of the list is left out. */
export function toLabels(spans: readonly TypedSpan[], length: number, scheme: Scheme): string[] {
  const labels = new Array<string>(length).fill(OUTSIDE);
  for (const span of spans) {
    if (labels.slice(span.start, span.end).some((label) => label !== OUTSIDE)) continue;
    for (const [at, label] of spell(span, scheme).entries()) labels[span.start + at] = label;
  }
  return labels;
}

/** Reads either scheme. A label that goes on with nothing begins a span. */
export function toSpans(labels: readonly string[]): TypedSpan[] {
  const spans: TypedSpan[] = [];
  for (const [at, label] of labels.entries()) {
    if (label === OUTSIDE) continue;
    if (at > 0 && continues(labels[at - 1], label)) spans[spans.length - 1].end++;
    else spans.push({ start: at, end: at + 1, type: typeOf(label) });
  }
  return spans;
}

function continues(from: string, to: string): boolean {
  return staysOpen(from) && goesOn(to) && typeOf(from) === typeOf(to);
}

export function mayFollow(from: string, to: string, scheme: Scheme): boolean {
  return goesOn(to) || (scheme === "BILOU" && staysOpen(from)) ? continues(from, to) : true;
}
