/** The costs of edits, in tenths of a plain insertion, deletion or substitution. */
export const Cost = { Respelling: 2, Doubling: 4, Neighbour: 6, Swap: 6, Plain: 10, ByEar: 8 } as const;

export const MAX_WORD_LENGTH = 24;

const KEYBOARD = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
const NEIGHBOURS = new Uint8Array(128 * 128);
KEYBOARD.forEach((keys, row) => {
  for (let at = 0; at < keys.length; at++) {
    for (const other of [keys[at + 1], KEYBOARD[row + 1]?.[at - 1], KEYBOARD[row + 1]?.[at]]) {
      if (!other) continue;
      NEIGHBOURS[keys.charCodeAt(at) * 128 + other.charCodeAt(0)] = 1;
      NEIGHBOURS[other.charCodeAt(0) * 128 + keys.charCodeAt(at)] = 1;
    }
  }
});

const WIDTH = MAX_WORD_LENGTH + 1;
const table = new Int32Array(WIDTH * WIDTH);

const gapCost = (word: string, at: number): number =>
  at > 0 && word.charCodeAt(at) === word.charCodeAt(at - 1) ? Cost.Doubling : Cost.Plain;

/** Levenshtein distance between two ASCII words, with the slips that typists make costing less. */
export function editCost(typed: string, word: string): number {
  // What the words share at either end costs nothing. One letter of it stays, as it may be doubled or swapped.
  const shorter = Math.min(typed.length, word.length);
  let head = 0;
  while (head < shorter && typed.charCodeAt(head) === word.charCodeAt(head)) head++;
  let tail = 0;
  while (head + tail < shorter && typed.charCodeAt(typed.length - 1 - tail) === word.charCodeAt(word.length - 1 - tail))
    tail++;
  head = Math.max(head - 1, 0);
  tail = Math.max(tail - 1, 0);
  const rows = typed.length - head - tail;
  const columns = word.length - head - tail;

  for (let j = 1; j <= columns; j++) table[j] = table[j - 1] + gapCost(word, head + j - 1);
  for (let i = 1; i <= rows; i++) {
    const row = i * WIDTH;
    const a = typed.charCodeAt(head + i - 1);
    const extra = gapCost(typed, head + i - 1);
    table[row] = table[row - WIDTH] + extra;
    for (let j = 1; j <= columns; j++) {
      const b = word.charCodeAt(head + j - 1);
      const change = a === b ? 0 : NEIGHBOURS[a * 128 + b] ? Cost.Neighbour : Cost.Plain;
      const missing = table[j] - table[j - 1];
      let best = Math.min(
        table[row - WIDTH + j - 1] + change,
        table[row - WIDTH + j] + extra,
        table[row + j - 1] + missing,
      );
      if (i > 1 && j > 1 && a === word.charCodeAt(head + j - 2) && b === typed.charCodeAt(head + i - 2)) {
        best = Math.min(best, table[row - 2 * WIDTH + j - 2] + Cost.Swap);
      }
      table[row + j] = best;
    }
  }
  return table[rows * WIDTH + columns];
}

const VOWEL = 97;
const SILENT = 0;

const SOUND_RULES: [RegExp, string][] = [
  [/^[aeiouy]/, "a"],
  [/^(?:[hw]|g[hn])/, "\0"],
  [/^[cs]h/, "C"],
  [/^(?:c[eiy]|z)/, "s"],
  [/^[cqx]/, "k"],
  [/^ph/, "f"],
];

/** The sound of each letter, by the letter that follows it. */
const SOUNDS = new Uint8Array(128 * 128);
for (const letter of KEYBOARD.join("")) {
  for (const next of `\0${KEYBOARD.join("")}`) {
    const sound = SOUND_RULES.find(([spelling]) => spelling.test(letter + next))?.[1] ?? letter;
    SOUNDS[letter.charCodeAt(0) * 128 + next.charCodeAt(0)] = sound.charCodeAt(0);
  }
}

/** A key that words share when they sound alike: `beyonsay` and `beyonce`, `metalika` and `metallica`. */
export function soundKey(word: string): number {
  let key = 7;
  let spoken = key;
  let previous = SILENT;
  for (let at = 0; at < word.length; at++) {
    const letter = word.charCodeAt(at);
    const sound =
      SOUNDS[letter * 128 + (at + 1 < word.length ? word.charCodeAt(at + 1) : 0)] || (at === 0 ? letter : SILENT);
    if (sound === SILENT || sound === previous) continue;
    key = (Math.imul(key, 0x01000193) + sound) | 0;
    // Vowels at the end are often silent.
    if (sound !== VOWEL) spoken = key;
    previous = sound;
  }
  return spoken;
}

/** The most that a spot of so many letters may cost. `narrow` says that few entities are in question. */
export function allowance(letters: number, narrow: boolean): number {
  const length = letters + (narrow ? 2 : 0);
  if (length < 5) return Cost.Respelling;
  if (length < 7) return length === 5 ? Cost.Doubling : Cost.Neighbour;
  return length < 12 ? Cost.Plain : length < 18 ? Cost.Plain + Cost.Neighbour : 2 * Cost.Plain;
}
