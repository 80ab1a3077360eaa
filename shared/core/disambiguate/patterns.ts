import { NamedropError } from "../../contracts/errors.ts";
import { Role, type Rules, roleOfType } from "../domain/rules.ts";
import { Stat } from "../domain/usage.ts";
import { matchSteps, NO_MATCH, parseSteps, type SlotReader, type Step } from "../restrict/cue-pattern.ts";
import { Kind, kindOf, roleOf, wordsOf } from "../spot/form.ts";
import { Shape } from "../text/tokens.ts";
import type { Scene } from "./scene.ts";
import type { Candidate, Spot } from "./spot.ts";

export interface Pattern {
  source: string;
  /** A bit for each role that it vouches for. */
  roles: number;
  /** The steps outward from the name. */
  before: Step[];
  after: Step[];
  /** Whether it needs a related spot, as `_ by {owner}` does. */
  paired: boolean;
  /** Whether the name must start with a capital. */
  capitalised: boolean;
}

export interface PatternMatch {
  pattern: Pattern;
  /** The tokens just outside it. */
  before: number;
  after: number;
}

/** Beside a domain term, a phrase more ordinary than this is still more likely grammar than a name. */
const MOST_ORDINARY = 7.5;

/** Patterns that are nearly always right, such as `<track> by <artist>`. In their source, `_` is the name. */
export class Patterns {
  /** The words that stand just before, and just after, a name in some pattern. */
  readonly openers = new Set<string>();
  readonly closers = new Set<string>();
  private readonly patterns: Pattern[];

  constructor(rules: Rules) {
    this.patterns = rules.patterns.flatMap(({ types, match, capitalised }) =>
      match.map((source) => {
        const sides = source.split("_");
        if (sides.length !== 2)
          throw new NamedropError("BAD_DOMAIN", `the pattern "${source}" needs one _ for the name`);
        const unknown = types.find((type) => roleOfType(rules, type) < 0);
        if (unknown !== undefined)
          throw new NamedropError(
            "BAD_DOMAIN",
            `the pattern "${source}" is for ${unknown}, which is not under "types"`,
          );
        const [before, after] = sides.map((side) => parseSteps(side, rules.words));
        const roles = types.reduce((bits, type) => bits | (1 << roleOfType(rules, type)), 0);
        return { source, roles, before: before.reverse(), after, paired: source.includes("{"), capitalised };
      }),
    );
    for (const { before, after } of this.patterns) {
      addNearest(before, this.openers);
      addNearest(after, this.closers);
    }
  }

  /** Whether some pattern would vouch for a name on these tokens, by the words around them alone. */
  frames(scene: Scene, first: number, last: number, row: number): boolean {
    return (
      !isOrdinary(scene, row) &&
      this.patterns.some((pattern) => !pattern.paired && around(scene, pattern, first, last, NO_SLOTS))
    );
  }

  /** The first pattern that vouches for a candidate. */
  match(scene: Scene, candidate: Candidate): PatternMatch | undefined {
    const { spot, form } = candidate;
    if ((!spot.framed && spot.neighbours.length === 0) || !isPlain(candidate)) return;
    const slot: SlotReader = (kind, token, direction) => {
      for (const other of spot.neighbours) {
        if ((direction > 0 ? other.first : other.last) !== token) continue;
        if (pairs(candidate, other, kind)) return direction > 0 ? other.last + 1 : other.first - 1;
      }
      return NO_MATCH;
    };
    for (const pattern of this.patterns) {
      if (
        !(pattern.roles & (1 << roleOf(form))) ||
        (pattern.paired ? spot.neighbours.length === 0 || spot.last < spot.first : !spot.framed)
      )
        continue;
      const match = around(scene, pattern, spot.first, spot.last, slot);
      if (match) return match;
    }
  }
}

const NO_SLOTS: SlotReader = () => NO_MATCH;

function around(
  scene: Scene,
  pattern: Pattern,
  first: number,
  last: number,
  slot: SlotReader,
): PatternMatch | undefined {
  if (pattern.capitalised && (last < first || !(scene.tokens.shapes[first] & Shape.FirstCapital))) return;
  const after = matchSteps(scene, pattern.after, 0, last + 1, 1, slot);
  const before = after === NO_MATCH ? after : matchSteps(scene, pattern.before, 0, first - 1, -1, slot);
  return before === NO_MATCH ? undefined : { pattern, before, after };
}

const isOrdinary = ({ compiled }: Scene, row: number): boolean =>
  compiled.usage.stat(row, Stat.OrdinaryRate) > MOST_ORDINARY;

/** The name in full and as it is spelt, and not a part of a likely longer one. */
function isPlain({ spot, form }: Candidate): boolean {
  return spot.cost === 0 && kindOf(form) <= Kind.Trimmed && spot.last - spot.first < wordsOf(form) && spot.inside < 0.5;
}

function pairs(candidate: Candidate, other: Spot, kind: string): boolean {
  return other.candidates.some((partner) => {
    const [title, owner] = kind === "{owner}" ? [candidate, partner] : [partner, candidate];
    return title.owner === owner.entity && roleOf(title.form) !== Role.Owner && isPlain(partner);
  });
}

function addNearest(steps: Step[], words: Set<string>): void {
  for (const step of steps) {
    if (step.kind === "words") for (const word of step.words) words.add(word);
    if (!step.optional) return;
  }
}
