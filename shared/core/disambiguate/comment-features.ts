import { Role } from "../domain/rules.ts";
import { roleOf } from "../spot/form.ts";
import { credits } from "./candidate-features.ts";
import { F } from "./feature-names.ts";
import type { Scene } from "./scene.ts";
import { type Candidate, relateSpots, type Spot } from "./spot.ts";
import { type Support, Voice } from "./support.ts";

/** The places of the features that are read twice: from the gate's strengths, then from the first look's. */
const BY_GATE = [
  F.ownerNamed,
  F.ownerTitles,
  F.ownerBeside,
  F.otherOwnerBeside,
  F.sameRoleBeside,
  F.insideLonger,
  F.aroundShorter,
  F.acrossOther,
  F.otherMentions,
];
const BY_FIRST_LOOK = [
  F.sureOwnerNamed,
  F.sureOwnerTitles,
  F.sureOwnerBeside,
  F.sureOtherOwnerBeside,
  F.sureSameRoleBeside,
  F.sureInsideLonger,
  F.sureAroundShorter,
  F.sureAcrossOther,
  F.sureOtherMentions,
];

/** Writes how the spots support one another, as far as the gate could tell. */
export function describeCompany(scene: Scene, spots: readonly Spot[], support: Support): void {
  const total = totalStrength(spots);
  for (const spot of spots) {
    for (const candidate of spot.candidates) {
      writeSupport(scene, candidate, support, total, BY_GATE);
      candidate.row[F.gateOdds] = spot.odds;
      candidate.row[F.ownerLinked] = support.of(Voice.Linked, candidate.owner, spot);
    }
    for (const candidate of spot.candidates) {
      let rival = 0;
      for (const other of spot.candidates) if (other !== candidate) rival = Math.max(rival, closeness(other.row));
      candidate.row[F.rivalIsNearer] = rival - closeness(candidate.row);
    }
  }
}

function closeness(row: Float32Array): number {
  const linked = row[F.role] === Role.Owner ? Math.max(row[F.linkedToPage], row[F.ownerLinked]) : 0;
  return Math.max(row[F.creditsPage], row[F.ownerInThread], row[F.ownerNamed], 0.7 * row[F.ownerTitles], linked);
}

/** Writes the same again from each candidate's own strength, and what its rivals and repeats say. */
export function describeCompanyAgain(scene: Scene, spots: readonly Spot[], support: Support): void {
  const { starts, items } = scene.compiled.catalog.data.parents;
  support.clear();
  for (const spot of spots) {
    let strength = 0;
    for (const candidate of spot.candidates) {
      strength += candidate.strength;
      if (spots.length === 1) continue;
      const voice = roleOf(candidate.form) === Role.Owner ? Voice.Named : Voice.Title;
      support.add(voice, candidate.owner, spot, candidate.strength);
      support.add(Voice.Repeated, candidate.entity, spot, candidate.strength);
      for (let at = starts[candidate.entity] + 1; at < starts[candidate.entity + 1]; at++) {
        support.add(Voice.Part, items[at], spot, candidate.strength);
      }
    }
    spot.strength = strength;
  }
  relateSpots(spots);
  const total = totalStrength(spots);
  for (const spot of spots) {
    for (const candidate of spot.candidates) {
      writeSupport(scene, candidate, support, total, BY_FIRST_LOOK);
      candidate.row[F.rivalCandidates] = Math.max(spot.strength - candidate.strength, 0);
      let related = support.of(Voice.Part, candidate.entity, spot);
      for (let at = starts[candidate.entity] + 1; at < starts[candidate.entity + 1] && spots.length > 1; at++) {
        related = Math.max(
          related,
          support.of(Voice.Repeated, items[at], spot),
          support.of(Voice.Part, items[at], spot),
        );
      }
      candidate.row[F.sureSameCollection] = related;
      candidate.row[F.sureRepeated] = support.of(Voice.Repeated, candidate.entity, spot);
    }
  }
}

function totalStrength(spots: readonly Spot[]): number {
  let total = 0;
  for (const spot of spots) total += spot.strength;
  return total;
}

function writeSupport(
  { compiled }: Scene,
  candidate: Candidate,
  support: Support,
  total: number,
  places: number[],
): void {
  const { spot, entity, owner, form, row } = candidate;
  const { parents } = compiled.catalog.data;
  let tied = 0;
  let otherOwner = 0;
  let sameRole = 0;
  for (const neighbour of spot.neighbours) {
    for (const other of neighbour.candidates) {
      const isOwner = roleOf(other.form) === Role.Owner;
      if (isOwner === (roleOf(form) === Role.Owner)) sameRole = Math.max(sameRole, other.strength);
      else if (isOwner ? credits(parents, entity, other.entity) : credits(parents, other.entity, entity)) {
        tied = Math.max(tied, other.strength);
      } else otherOwner = Math.max(otherOwner, other.strength);
    }
  }
  row[places[0]] = support.of(Voice.Named, owner, spot);
  row[places[1]] = support.of(Voice.Title, owner, spot);
  row[places[2]] = tied;
  row[places[3]] = otherOwner;
  row[places[4]] = sameRole;
  row[places[5]] = spot.inside;
  row[places[6]] = spot.around;
  row[places[7]] = spot.across;
  row[places[8]] = Math.min(Math.max(total - spot.strength - spot.inside - spot.around - spot.across, 0), 4);
}
