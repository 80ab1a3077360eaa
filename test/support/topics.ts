import { seededRandom } from "../../shared/learn/logistic.ts";

/** Words of one subject have vectors that lie close together. */
export const SUBJECTS = {
  tickets: "ticket presale scalper seats queue resale barcode refund".split(" "),
  album: "album tracklist preorder vinyl single release deluxe sleeve".split(" "),
  family: "wedding divorce husband girlfriend baby engaged dating marriage".split(" "),
};
const LETTERS = "bdfgklmnprstvz";
export const FILLER = Array.from({ length: 196 }, (_, n) => `${LETTERS[n % 14]}u${LETTERS[Math.floor(n / 14)]}o`);

const random = seededRandom(7);
const noise = (size: number) => Array.from({ length: 24 }, () => size * (random() - 0.5));

export const VECTORS: [string, number[]][] = [
  ...FILLER.map((word): [string, number[]] => [word, noise(1)]),
  ...Object.values(SUBJECTS).flatMap((words, subject) =>
    words.map((word): [string, number[]] => [word, noise(0.4).map((value, at) => value + (at === subject ? 2 : 0))]),
  ),
];
export const GLOVE = VECTORS.map(([word, vector]) => `${word} ${vector.join(" ")}\n`).join("");

/** Comments of filler words, with three of a subject's if one is given. */
export function commentsOn(subject: keyof typeof SUBJECTS | undefined, count: number, seed = 1) {
  const draw = seededRandom(seed * 7919 + 104_729 * (subject?.charCodeAt(0) ?? 0));
  const some = (words: string[], length: number) =>
    Array.from({ length }, () => words[Math.floor(draw() * words.length)]);
  return Array.from({ length: count }, () =>
    [...some(FILLER, 6), ...(subject ? some(SUBJECTS[subject], 3) : [])].join(" "),
  );
}
