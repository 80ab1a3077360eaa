import { NO_ENTITY } from "../catalog/catalog.ts";
import { daysBetween } from "../catalog/dates.ts";
import { Role, Term } from "../domain/rules.ts";
import { Stat } from "../domain/usage.ts";
import {
  Form,
  Kind,
  kindOf,
  MAX_FORM_WORDS,
  rankOf,
  roleOf,
  spellingHash,
  spellingOf,
  wordsOf,
  writingFlags,
} from "../spot/form.ts";
import type { Groups } from "../tables/groups.ts";
import { F } from "./feature-names.ts";
import type { Scene } from "./scene.ts";
import type { Candidate } from "./spot.ts";
import { termBeside } from "./spot-features.ts";

/** By `Kind`, from the most to the least trustworthy. */
const KIND_ORDER = [0, 1, 2, 3, 6, 4, 5, 7, 8, 10, 9, 11];
const ANNOUNCED_DAYS = 180;
const RECENT_DAYS = 730;
/** Scopes outside these sizes count as the nearest one. */
const SCOPE_SIZES = [100, 100_000];

/** Writes the features of the entity, of how its name is spelt, and of its ties to the page and thread. */
export function describeCandidate(scene: Scene, candidate: Candidate): void {
  describeForm(scene, candidate);
  describeFame(scene, candidate);
  describeSetting(scene, candidate);
}

function describeForm(scene: Scene, { spot, form, row }: Candidate): void {
  const { tokens } = scene;
  const { first, last } = spot;
  row[F.kind] = KIND_ORDER[kindOf(form)];
  row[F.shortForm] = kindOf(form) > Kind.Trimmed ? 1 : 0;
  row[F.addedSpaces] = Math.sign(Math.min(Math.max(last - first + 1, 1), MAX_FORM_WORDS) - wordsOf(form));
  row[F.sameSpelling] = spellingHash(tokens.text, spot.start, spot.end) === spellingOf(form) ? 1 : 0;
  row[F.addedPunctuation] =
    (writingFlags(tokens, first, last) & Form.Punctuated ? 1 : 0) - (form & Form.Punctuated ? 1 : 0);
  row[F.nameInCapitals] = form & Form.AllCapitals ? 1 : 0;
  const role = roleOf(form);
  const { usage } = scene.compiled;
  const other = role === Role.Collection ? Role.Work : Role.Collection;
  row[F.usuallyBesideTerm] = usage.stat(spot.row, Stat.Beside + role);
  row[F.usuallyOfType] =
    (row[F.usuallyBesideTerm] + 0.01) / (row[F.usuallyBesideTerm] + usage.stat(spot.row, Stat.Beside + other) + 0.02);
  row[F.termsOfType] =
    Math.sign(scene.termCounts[role]) - (role === Role.Owner ? 0 : Math.sign(scene.termCounts[other]));
  row[F.termBefore] = termFit(termBeside(scene, first - 1, first), roleOf(form));
  row[F.termAfter] = termFit(termBeside(scene, last + 1, last + 1), roleOf(form));
}

/** 0 for no term, 1 for a general one, 2 for one of the entity's type; negative for one of another type. */
function termFit(term: number, role: number): number {
  if (term === Term.None) return 0;
  return term === Term.General ? 1 : term === role ? 2 : term === Role.Owner ? -2 : -1;
}

function describeFame({ compiled, scope, day }: Scene, candidate: Candidate): void {
  const { spot, entity, owner, form, place, row } = candidate;
  const { level, estimated, buzz, hasPopularity } = compiled.index.standing;
  const { popularity } = compiled.catalog.data;
  const missing = hasPopularity ? -0.1 : -1;
  row[F.role] = roleOf(form);
  row[F.popularity] = Number.isNaN(popularity[entity]) ? missing : level[entity] / 100;
  row[F.ownerPopularity] = Number.isNaN(popularity[owner]) ? missing : level[owner] / 100;
  row[F.standing] = estimated[entity] / 100;
  row[F.ownerStanding] = estimated[owner] / 100;
  row[F.buzz] = buzz[entity] / 10;
  row[F.ownerBuzz] = buzz[owner] / 10;
  row[F.shareOfFullName] = row[F.buzz] - row[F.domainRate];
  row[F.rank] = rankOf(form);
  row[F.place] = Math.min(place, 10);
  let rival = 0;
  let rivalInRole = 0;
  let namesake = 0;
  let namesakeLead = 0;
  let rivalBuzz = 0;
  let shortFor = 0;
  for (const other of spot.candidates) {
    if (other === candidate) continue;
    rival = Math.max(rival, rankOf(other.form));
    if (other.owner === owner && kindOf(other.form) <= Kind.Trimmed) {
      namesake = 3 - roleOf(other.form);
      namesakeLead = level[entity] + estimated[entity] - level[other.entity] - estimated[other.entity];
    }
    if (roleOf(other.form) !== Role.Owner) rivalBuzz = Math.max(rivalBuzz, buzz[other.entity]);
    else if (kindOf(other.form) > Kind.Trimmed) shortFor = Math.max(shortFor, buzz[other.entity]);
    if (roleOf(other.form) === roleOf(form)) rivalInRole = Math.max(rivalInRole, rankOf(other.form));
  }
  row[F.namesake] = namesake;
  row[F.namesakeLead] = namesakeLead / 100;
  row[F.buzzLead] = (buzz[entity] - (roleOf(form) === Role.Owner ? shortFor : rivalBuzz)) / 10;
  row[F.lead] = Math.min(rankOf(form) - rival, 20);
  row[F.leadInRole] = Math.min(rankOf(form) - rivalInRole, 20);
  const age = Number.isNaN(day) ? day : daysBetween(compiled.facts.released(entity), day);
  row[F.unreleased] = age < -ANNOUNCED_DAYS ? 1 : 0;
  row[F.recent] = age >= -ANNOUNCED_DAYS && age < RECENT_DAYS ? 1 : 0;
  row[F.scopeSize] = Math.log10(Math.min(Math.max(scope.size, SCOPE_SIZES[0]), SCOPE_SIZES[1]));
  // Roughly the log odds of this entity among so many, against those words turning up by chance.
  row[F.fameAgainstChance] =
    rankOf(form) / 6 - 2 * row[F.scopeSize] - row[F.ordinaryRate] + Math.min(row[F.surprise], 20) / 4;
}

function describeSetting({ compiled, setting }: Scene, { entity, owner, row }: Candidate): void {
  const { pageOwner, linked, thread } = setting;
  row[F.hasPage] = pageOwner === NO_ENTITY ? 0 : 1;
  row[F.ownerIsPage] = owner === pageOwner ? 1 : 0;
  row[F.creditsPage] = owner === pageOwner || credits(compiled.catalog.data.parents, entity, pageOwner) ? 1 : 0;
  row[F.linkedToPage] = linked.get(owner) ?? 0;
  row[F.inThread] = thread.get(entity) ?? 0;
  row[F.ownerInThread] = thread.get(owner) ?? 0;
}

/** Whether `parent` is any of an entity's parents. */
export function credits({ starts, items }: Groups, entity: number, parent: number): boolean {
  if (parent === NO_ENTITY) return false;
  for (let at = starts[entity]; at < starts[entity + 1]; at++) if (items[at] === parent) return true;
  return false;
}
