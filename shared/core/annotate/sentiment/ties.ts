import { Gap } from "../../text/fold.ts";
import type { Tokens } from "../../text/tokens.ts";
import { Role } from "./lexicon.ts";
import { isVerb, Mood, type Opinion, type Target } from "./opinions.ts";

/** How an opinion is bound to its target, from the firmest to the loosest. */
export const Tie = {
  /** By grammar: "love Smile", "Smile is great", "the best is Smile", "best song: Smile". */
  Direct: 0,
  Close: 1,
  Clause: 2,
  Sentence: 3,
  NextSentence: 4,
  Later: 5,
  Earlier: 6,
  Unreal: 7,
  Reported: 8,
  Elsewhere: 9,
} as const;

export const TIES = 10;

const OBJECT_REACH = 2;
const CLOSE_REACH = 4;
const COPULA_REACH = 6;

/** Of the targets on either side of an opinion, the one that it is about. */
export function targetOf(opinion: Opinion, targets: Target[]): Target | undefined {
  const at = opinion.targetsBefore;
  const before = at > 0 ? targets[at - 1] : undefined;
  const after = at < targets.length ? targets[at] : undefined;
  if (after === undefined || (after.measure !== 0 && after.clause === opinion.clause)) return before;
  if (before === undefined) return after;
  if (after.clause !== opinion.clause) {
    return after.sentence === opinion.sentence && before.sentence !== opinion.sentence ? after : before;
  }
  if (before.clause !== opinion.clause || isVerb(opinion.role)) return after;
  // "Smile is great and LDN is not", but "Smile rules and the worst is LDN".
  const isComplement = before.roleAfter === Role.copula && opinion.first - before.last <= CLOSE_REACH;
  return !isComplement && (after.first - opinion.last === 1 || after.roleBefore === Role.copula) ? after : before;
}

export function tieOf(tokens: Tokens, opinion: Opinion, target: Target): number {
  if (opinion.mood === Mood.Unreal) return Tie.Unreal;
  if (opinion.mood === Mood.Reported) return Tie.Reported;
  if (opinion.mood === Mood.Elsewhere || target.roleAfter === Role.thing) return Tie.Elsewhere;
  if (opinion.clause === target.clause) return tieInClause(tokens, opinion, target);
  const ahead = opinion.sentence - target.sentence;
  if (ahead === 0) return Tie.Sentence;
  return ahead === 1 ? Tie.NextSentence : ahead > 0 ? Tie.Later : Tie.Earlier;
}

function tieInClause(tokens: Tokens, opinion: Opinion, target: Target): number {
  const leads = opinion.last < target.first;
  const distance = leads ? target.first - opinion.last : opinion.first - target.last;
  if (leads && isVerb(opinion.role) && distance <= OBJECT_REACH) return Tie.Direct;
  const isLinked = leads
    ? target.roleBefore === Role.copula || (tokens.gaps[target.first] & Gap.Colon) !== 0
    : target.roleAfter === Role.copula || distance <= 1;
  if (isLinked && distance <= COPULA_REACH) return Tie.Direct;
  return distance <= CLOSE_REACH ? Tie.Close : Tie.Clause;
}
