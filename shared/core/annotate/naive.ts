import type { Scene } from "../disambiguate/scene.ts";
import { Candidate, Spot } from "../disambiguate/spot.ts";
import { FORM, NO_NAME, OWNER } from "../spot/dictionary.ts";
import { Form, Kind, kindOf, wordsOf, writingFlags } from "../spot/form.ts";
import type { Spots } from "../spot/spotter.ts";

/** Takes every exact name as a mention: of the page's owner if it can be, else of the best known entity. */
export function naiveCandidates({ compiled, tokens, scope, setting, day }: Scene, spots: Spots): Candidate[] {
  const { dictionary } = compiled;
  const { postings } = dictionary;
  const found: Candidate[] = [];
  for (let at = 0; at < spots.count; at++) {
    const [first, last] = [spots.firsts[at], spots.lasts[at]];
    const stop = writingFlags(tokens, first, last) & Form.Stop;
    let best = NO_NAME;
    for (let posting = spots.names[at]; posting !== NO_NAME; posting = dictionary.next(posting)) {
      const form = postings[posting + FORM];
      const onPage = postings[posting + OWNER] === setting.pageOwner;
      if (kindOf(form) > Kind.Alias || stop & ~form || Math.min(last - first, 6) >= wordsOf(form)) continue;
      if ((best !== NO_NAME && !onPage) || !scope.allows(postings[posting], day)) continue;
      best = posting;
      if (onPage) break;
    }
    if (best === NO_NAME) continue;
    const spot = new Spot(first, last, spots.starts[at], spots.ends[at], spots.names[at], 0, 0);
    const candidate = new Candidate(spot, postings[best], postings[best + OWNER], postings[best + FORM], 0);
    candidate.strength = 1;
    found.push(candidate);
  }
  return found;
}
