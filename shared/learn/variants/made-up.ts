import { Cost, editCost } from "../../core/spot/spelling.ts";

type Vary = (name: string, random: () => number) => string;

const ALPHABET = [..."abcdefghijklmnopqrstuvwxyz"];
const ENDINGS = [" Inc.", ", Inc", " Ltd", " Corporation", " GmbH"];

export const pick = <T>(items: readonly T[], random: () => number): T => items[Math.floor(random() * items.length)];

/** Changes a name at one of its small letters that another follows. */
function slip(change: (letter: string, next: string, random: () => number) => string): Vary {
  return (name, random) => {
    const at = pick([...name.matchAll(/[a-z](?=[a-z])/g)], random)?.index;
    return at === undefined ? name : name.slice(0, at) + change(name[at], name[at + 1], random) + name.slice(at + 2);
  };
}

const NEIGHBOURS = new Map(ALPHABET.map((key) => [key, ALPHABET.filter((to) => editCost(key, to) === Cost.Neighbour)]));

/** Ways to make up a variant. One that does not fit a name returns it as it is. */
export const VARIATIONS: Record<string, Vary> = {
  "neighbouring key": slip((letter, next, random) => pick(NEIGHBOURS.get(letter) as string[], random) + next),
  "swapped letters": slip((letter, next) => next + letter),
  "doubled letter": slip((letter, next) => letter + letter + next),
  "dropped letter": slip((_, next) => next),
  punctuation: (name, random) => name.replace(" ", pick(["", "-", ". "], random)),
  "Last, First": (name) => name.replace(/^(\S+) (\S+)$/, "$2, $1"),
  "word order": (name) => name.replace(/^(\S+) (.+)$/, "$2 $1"),
  initials: (name) => (/^([A-Z][a-z]+( |$)){3,}$/.test(name) ? name.replace(/[^A-Z]/g, "") : name),
  "added ending": (name, random) => name + pick(ENDINGS, random),
};
