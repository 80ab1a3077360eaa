import * as fc from "fast-check";

/** Any UTF-16 code unit, so lone surrogates too. */
const codeUnit = fc.integer({ min: 0, max: 0xffff }).map((code) => String.fromCharCode(code));

const AWKWARD = [
  ..."aZ7sS  \n.,!?$&'’\"<>[]()/#@*_-÷İßøﬁ中ก\u0301\u200b\ufeff\0",
  ...["🔥", "𝐀", "\ud83d", "\udd25", "'s", "&amp;", "&#39;", "&eacute;", "&#x1F525;", "&gt;", "\n> ", "Dr."],
  ...["<b>", "</b>", "<br>", '<a href="x">', "<blockquote>", "</blockquote>", "[quote]", "[/quote]", "[img]", "[/img]"],
  ...["](/x)", "https://", "example.com"],
];

/** A fragment that gives a tokenizer trouble. */
export const awkwardPiece = fc.oneof(
  { arbitrary: fc.constantFrom(...AWKWARD), weight: 6 },
  codeUnit,
  fc.string({ unit: "grapheme", maxLength: 2 }),
);

export const joined = (piece, maxLength, separator = "") =>
  fc.array(piece, { maxLength, size: "max" }).map((pieces) => pieces.join(separator));

export const awkwardText = joined(awkwardPiece, 40);

export const wordOf = (letters, minLength, maxLength) =>
  fc.string({ unit: fc.constantFrom(...letters), minLength, maxLength, size: "max" });

/** Checks a property on the same inputs in every run. */
export const check = (property, numRuns = 500) => fc.assert(property, { seed: 1, numRuns });
