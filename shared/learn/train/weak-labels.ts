import type { Comment, LabelledComment, Span } from "../../contracts/comment.ts";
import { withoutOverlaps } from "../../core/disambiguate/choose.ts";
import type { PatternMatch } from "../../core/disambiguate/patterns.ts";
import type { Scene } from "../../core/disambiguate/scene.ts";
import { type Candidate, holds, type Spot } from "../../core/disambiguate/spot.ts";
import { Casing, casingOf, isQuoted } from "../../core/disambiguate/writing.ts";
import { Role } from "../../core/domain/rules.ts";
import { Stat } from "../../core/domain/usage.ts";
import { Kind, kindOf, rankOf, roleOf, wordsOf } from "../../core/spot/form.ts";
import { type Room, sceneOf } from "./lessons.ts";

/** A phrase is a name when it mostly has capitals and belongs to the domain; it is ordinary when it seldom has them. */
const NAME_CAPITALS = 0.65;
const NAME_LEAN = 2;
const ORDINARY_CAPITALS = 0.3;
/** How far the best known entity must outrank the others to be taken for the one meant. */
const CLEAR_LEAD = 5;

interface Label extends Pick<Candidate, "spot" | "strength"> {
  candidate: Candidate;
  match?: PatternMatch;
}

/**
 * Labels a raw comment where that is nearly always right: by the domain's patterns, and where a name is unmistakable.
 * The patterns' own words are blanked out, so that a model has to learn from the rest. Doubtful spots go to `ignore`.
 */
export function labelWeakly(raw: Comment, room: Room): LabelledComment {
  const comment: LabelledComment = { ...raw, mentions: [] };
  const scene = sceneOf({ comment, room });
  const { catalog } = scene.compiled;
  const spots = room.reader.spots(scene);
  const doubtful = spots.filter((spot) => !isOrdinary(scene, spot));
  const labels = withoutOverlaps(spots.flatMap((spot) => labelSpot(scene, spot, room) ?? [])).filter(
    ({ spot }) => !doubtful.some((other) => holds(other, spot) && other.cost === 0),
  );
  comment.mentions = labels.map(({ spot: { start, end }, candidate: { entity } }) => ({
    start,
    end,
    type: catalog.type(entity),
    entity: catalog.id(entity),
  }));
  comment.ignore = doubtful
    .filter((spot) => !labels.some((label) => holds(label.spot, spot) || sameSpan(label.spot, spot)))
    .map(({ start, end }) => ({ start, end }));

  const { starts, ends } = scene.tokens;
  for (const { match } of labels) {
    for (let token = (match?.before ?? 0) + 1; match && token < match.after; token++) {
      const [start, end] = [starts[token], ends[token]];
      if (comment.mentions.some((mention) => mention.start <= start && end <= mention.end)) continue;
      comment.text = comment.text.slice(0, start) + " ".repeat(end - start) + comment.text.slice(end);
    }
  }
  return comment;
}

const sameSpan = (a: Span, b: Span): boolean => a.start === b.start && a.end === b.end;

function labelSpot(scene: Scene, spot: Spot, { reader }: Room): Label | undefined {
  const { pageOwner, linked } = scene.setting;
  const label = (candidate: Candidate | undefined, match?: PatternMatch): Label | undefined =>
    candidate && { spot, strength: match ? 2 : 1, candidate, match };
  const vouched = spot.candidates
    .flatMap((candidate) => label(candidate, reader.patterns.match(scene, candidate)) ?? [])
    .filter(({ match }) => match);
  if (vouched.length > 0) {
    const best = clearBest(
      vouched.map(({ candidate }) => candidate),
      pageOwner,
    );
    return vouched.find(({ candidate }) => candidate === best);
  }

  const { usage } = scene.compiled;
  const capitalised = usage.stat(spot.row, Stat.Capitalised);
  const lean = usage.stat(spot.row, Stat.DomainRate) - usage.stat(spot.row, Stat.OrdinaryRate);
  const fitting = spot.candidates.filter(({ form }) => spot.cost === 0 && spot.last - spot.first < wordsOf(form));
  const inFull = fitting.filter(({ form }) => kindOf(form) <= Kind.Trimmed);
  const marked =
    isQuoted(scene.tokens, spot.first, spot.last) ||
    (capitalised > 0.15 && casingOf(scene, spot.first, spot.last) === Casing.Capitalised);
  const onPage = inFull.filter(({ owner }) => owner === pageOwner);
  if (marked && onPage.length > 0) return label(clearBest(onPage, pageOwner));
  if (capitalised < NAME_CAPITALS) return;
  const byShortName = fitting.filter(
    ({ entity, form }) => entity === pageOwner || (roleOf(form) === Role.Owner && (linked.get(entity) ?? 0) > 0.7),
  );
  if (byShortName.length === 1) return label(byShortName[0]);
  const best = lean > NAME_LEAN ? clearBest(fitting, pageOwner) : undefined;
  return best && (inFull.includes(best) || roleOf(best.form) === Role.Owner) ? label(best) : undefined;
}

function clearBest(candidates: Candidate[], pageOwner: number): Candidate | undefined {
  const onPage = candidates.filter(({ owner }) => owner === pageOwner);
  if (onPage.length > 0) return onPage.length === 1 || onPage[0].entity === pageOwner ? onPage[0] : undefined;
  return candidates.length < 2 || rankOf(candidates[0].form) - rankOf(candidates[1].form) >= CLEAR_LEAD
    ? candidates[0]
    : undefined;
}

function isOrdinary(scene: Scene, { first, last, row, cost, candidates }: Spot): boolean {
  const { usage } = scene.compiled;
  const casing = casingOf(scene, first, last);
  if (casing === Casing.Capitalised || isQuoted(scene.tokens, first, last))
    return usage.stat(row, Stat.OrdinaryRate) > 10;
  if (cost > 0 || candidates.every(({ form }) => last - first >= wordsOf(form)))
    return casing <= Casing.LowerThroughout;
  return usage.stat(row, Stat.Capitalised) < ORDINARY_CAPITALS;
}
