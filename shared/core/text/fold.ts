/** What a character is to the tokenizer. */
export const Char = {
  Unknown: 0,
  Lower: 1,
  Upper: 2,
  Digit: 3,
  /** A letter of a script that has no case. */
  Caseless: 4,
  /** A letter of a script written without spaces: a token by itself. */
  Unspaced: 5,
  /** Belongs to the letter before it. */
  Mark: 6,
  Invisible: 7,
  Apostrophe: 8,
  Separator: 9,
} as const;

/** What stands between a token and the one before it. */
export const Gap = {
  Space: 1,
  /** A full stop, question mark or exclamation mark. */
  Stop: 2,
  /** A line break, block tag, link or quoted reply. No name crosses it. */
  Wall: 4,
  Comma: 8,
  Colon: 16,
  Dash: 32,
  Slash: 64,
  Open: 128,
  Close: 256,
  Quote: 512,
  Hash: 1024,
  At: 2048,
  Emoji: 4096,
  Symbol: 8192,
  /** Markdown emphasis or an inline tag. */
  Emphasis: 16384,
  Link: 32768,
} as const;

export interface Folded {
  kind: number;
  /** The folded letters; for a separator, its plain form. */
  text: string;
  gap: number;
}

// Letters that Unicode does not decompose.
const PLAIN_LETTERS = new Map(
  Object.entries({ ø: "o", ß: "ss", æ: "ae", œ: "oe", ð: "d", đ: "d", þ: "th", ł: "l", ı: "i", ħ: "h", ς: "σ" }),
);

const GAPS: [RegExp, number][] = [
  [/[\n\r\v\f\u0085\u2028\u2029]/, Gap.Wall],
  [/\s/, Gap.Space],
  [/[.!?。।؟]/, Gap.Stop],
  [/[,;、،]/, Gap.Comma],
  [/:/, Gap.Colon],
  [/[\p{Pd}−~]/u, Gap.Dash],
  [/[/\\|•·]/, Gap.Slash],
  [/["„「」『』《》\p{Pi}\p{Pf}]/u, Gap.Quote],
  [/\p{Ps}/u, Gap.Open],
  [/\p{Pe}/u, Gap.Close],
  [/#/, Gap.Hash],
  [/@/, Gap.At],
  [/[*_]/, Gap.Emphasis],
  [/[\p{Extended_Pictographic}\p{Emoji_Presentation}]/u, Gap.Emoji],
];

const UNSPACED =
  /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const ACCENTS = /[\u0300-\u036f]/g;

function describe(char: string): Folded {
  if (/['‘’ʼ`´′＇]/.test(char)) return { kind: Char.Apostrophe, text: "'", gap: Gap.Quote };
  if (/\p{Default_Ignorable_Code_Point}/u.test(char)) return { kind: Char.Invisible, text: "", gap: 0 };
  if (/\p{M}/u.test(char)) return { kind: Char.Mark, text: char.replace(ACCENTS, ""), gap: 0 };
  const plain = char.normalize("NFKC");
  if (!/[\p{L}\p{Nd}\p{Nl}]/u.test(char)) {
    return { kind: Char.Separator, text: plain, gap: GAPS.find(([chars]) => chars.test(plain))?.[1] ?? Gap.Symbol };
  }
  const apart = /\p{sc=Hangul}/u.test(char) ? plain : char.normalize("NFKD");
  const lower = apart.toLowerCase().replace(ACCENTS, "");
  return { kind: letterKind(plain), text: PLAIN_LETTERS.get(lower) ?? lower, gap: 0 };
}

function letterKind(char: string): number {
  if (UNSPACED.test(char)) return Char.Unspaced;
  if (/\p{Nd}/u.test(char)) return Char.Digit;
  if (/[\p{Lu}\p{Lt}]/u.test(char)) return Char.Upper;
  return /\p{Ll}/u.test(char) ? Char.Lower : Char.Caseless;
}

const MAX_KNOWN = 100_000;
const known = new Map<number, Folded>();

/** The one folding of names and comments: case, accents, and full-width and styled forms. */
export function foldChar(codePoint: number): Folded {
  let folded = known.get(codePoint);
  if (folded === undefined) {
    folded = describe(String.fromCodePoint(codePoint));
    if (known.size < MAX_KNOWN) known.set(codePoint, folded);
  }
  return folded;
}
