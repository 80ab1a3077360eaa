import type { Comment } from "../../contracts/comment.ts";
import type { Finder } from "../../core/annotate/finder.ts";
import { LIKELY, withoutOverlaps } from "../../core/disambiguate/choose.ts";
import type { Scene } from "../../core/disambiguate/scene.ts";
import type { Candidate } from "../../core/disambiguate/spot.ts";
import { edgeAt } from "../../core/disambiguate/writing.ts";
import { Counts } from "../../core/discover/generate/counts.ts";
import { packHabit, pageKey } from "../../core/discover/unknown/habits.ts";
import { ROLES, Term } from "../../core/domain/rules.ts";
import { roleOf } from "../../core/spot/form.ts";
import { Gap } from "../../core/text/fold.ts";
import { mix } from "../../core/text/hash.ts";
import { Tokenizer } from "../../core/text/tokenize.ts";
import { Shape } from "../../core/text/tokens.ts";

/** A linked name, or a run of words that look like one. */
interface Run {
  role: number;
  words: number[];
  page: number;
  /** Hashes of what stands before and after it. */
  sides: number[];
}

const UNLINKED = ROLES.length;
const KINDS = UNLINKED + 1;
const RARE = 3;
const MOST_WORDS = 5;
const LEAST_USES = 2;
/** So many runs of the usual kinds smooth what one side tells. */
const SMOOTHING = 20;

function looksLikeName({ tokens, words, capitalShare }: Scene, token: number): boolean {
  const { text, term, ordinaryRate, capitalised } = words[token];
  const shape = tokens.shapes[token];
  if (text.length < 2 || term !== Term.None || !(shape & (Shape.Lower | Shape.Upper))) return false;
  if (ordinaryRate < RARE || (capitalised > 0.5 && ordinaryRate < 3 * RARE)) return true;
  return (shape & (Shape.FirstCapital | Shape.SentenceStart)) === Shape.FirstCapital && capitalShare < 0.5;
}

function readRuns(scene: Scene, linked: Candidate[]): Run[] {
  const { tokens, words } = scene;
  const at: (Candidate | undefined)[] = [];
  for (const candidate of linked)
    for (let token = candidate.spot.first; token <= candidate.spot.last; ) at[token++] = candidate;
  const symbol = (token: number): number => {
    if (token < 0 || token >= tokens.count) return 0;
    const candidate = at[token];
    return candidate ? 1 + roleOf(candidate.form) : words[token].ordinaryRate < RARE ? -1 : words[token].high;
  };
  const page = pageKey(scene);
  const runs: Run[] = [];
  for (let first = 0, last = 0; first < tokens.count; first = ++last) {
    const candidate = at[first];
    if (candidate) last = candidate.spot.last;
    else if (!looksLikeName(scene, first)) continue;
    else
      while (
        last + 1 < tokens.count &&
        tokens.gaps[last + 1] === Gap.Space &&
        !at[last + 1] &&
        looksLikeName(scene, last + 1)
      )
        last++;
    if (last - first >= MOST_WORDS) continue;
    runs.push({
      role: candidate ? roleOf(candidate.form) : UNLINKED,
      words: Array.from(tokens.highs.subarray(first, last + 1)),
      page,
      sides: [mix(symbol(first - 1), edgeAt(tokens, first)), mix(symbol(last + 1), ~edgeAt(tokens, last + 1))],
    });
  }
  return runs;
}

/**
 * Learns what stands beside the linked names of each role, and then gives each word the mean verdict of its
 * neighbours over all its uses. One comment seldom tells a drummer from a city, and a hundred do.
 */
export function learnHabits(comments: readonly Comment[], finder: Finder): Counts {
  const tokenizer = new Tokenizer();
  const runs = comments.flatMap((comment) => {
    const { scene, candidates } = finder.find(tokenizer.comment(comment.text), comment, LIKELY);
    return readRuns(scene, withoutOverlaps(candidates));
  });
  const sides = new Counts();
  const prior = new Array<number>(KINDS).fill(1 / (runs.length + 1));
  for (const run of runs) {
    prior[run.role] += 1 / runs.length;
    for (const side of run.sides) sides.add(mix(side, run.role), 1);
  }

  const verdicts = new Map<number, number[]>();
  const onPages = new Counts();
  const habits = new Counts();
  for (const run of runs) {
    const odds = prior.map((share, kind) =>
      run.sides.reduce((product, side) => (product * (sides.get(mix(side, kind)) + SMOOTHING * share)) / share, share),
    );
    const total = odds.reduce((sum, each) => sum + each);
    for (const word of run.words) {
      const sums = verdicts.getOrInsertComputed(word, () => [...prior]);
      for (let kind = 0; kind < KINDS; kind++) sums[kind] += odds[kind] / total;
      const uses = run.page === 0 ? 0 : onPages.add(mix(run.page, word), 1);
      if (uses >= LEAST_USES) habits.add(mix(run.page, word), uses === LEAST_USES ? uses : 1);
    }
  }
  for (const [word, sums] of verdicts) {
    const total = sums.reduce((sum, each) => sum + each);
    const roles = sums.slice(0, UNLINKED).map((sum) => Math.sqrt(sum / total));
    if (Math.round(total - 1) >= LEAST_USES) habits.add(word, packHabit(total - 1, roles));
  }
  return habits;
}
