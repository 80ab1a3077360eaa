/** The costs of edits, in tenths of a plain insertion, deletion or substitution. */
export const Cost = { Respelling: 2, Doubling: 4, Neighbour: 6, Swap: 6, Plain: 10, ByEar: 10 } as const;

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
  for (let j = 1; j <= word.length; j++) table[j] = table[j - 1] + gapCost(word, j - 1);
  for (let i = 1; i <= typed.length; i++) {
    const row = i * WIDTH;
    const a = typed.charCodeAt(i - 1);
    const extra = gapCost(typed, i - 1);
    table[row] = table[row - WIDTH] + extra;
    for (let j = 1; j <= word.length; j++) {
      const b = word.charCodeAt(j - 1);
      const change = a === b ? 0 : NEIGHBOURS[a * 128 + b] ? Cost.Neighbour : Cost.Plain;
      let best = Math.min(
        table[row - WIDTH + j - 1] + change,
        table[row - WIDTH + j] + extra,
        table[row + j - 1] + gapCost(word, j - 1),
      );
      if (i > 1 && j > 1 && a === word.charCodeAt(j - 2) && b === typed.charCodeAt(i - 2)) {
        best = Math.min(best, table[row - 2 * WIDTH + j - 2] + Cost.Swap);
      }
      table[row + j] = best;
    }
  }
  return table[typed.length * WIDTH + word.length];
}

/** A key that words share when they sound alike: `beyonsay` and `beyonce`, `metalika` and `metallica`. */
export function soundKey(word: string): number {
  let key = 7;
  let previous = "";
  for (let at = 0; at < word.length; at++) {
    const sound = soundAt(word, at);
    if (sound === "" || sound === previous) continue;
    key = (Math.imul(key, 0x01000193) + sound.charCodeAt(0)) | 0;
    previous = sound;
  }
  return key;
}

function soundAt(word: string, at: number): string {
  const next = word[at + 1];
  switch (word[at]) {
    case "a":
    case "e":
    case "i":
    case "o":
    case "u":
    case "y":
      return "a";
    case "h":
    case "w":
      return at === 0 ? word[at] : "";
    case "c":
      return next === "h" ? "C" : next === "e" || next === "i" || next === "y" ? "s" : "k";
    case "s":
      return next === "h" ? "C" : "s";
    case "p":
      return next === "h" ? "f" : "p";
    case "g":
      return next === "h" && at > 0 ? "" : "g";
    case "q":
    case "x":
      return "k";
    case "z":
      return "s";
    default:
      return word[at];
  }
}

/** The most that a spot of so many letters may cost. `narrow` says that few entities are in question. */
export function allowance(letters: number, narrow: boolean): number {
  const length = letters + (narrow ? 2 : 0);
  if (length < 5) return Cost.Respelling;
  if (length < 7) return length === 5 ? Cost.Doubling : Cost.Neighbour;
  return length < 12 ? Cost.Plain : length < 18 ? Cost.Plain + Cost.Neighbour : 2 * Cost.Plain;
}
